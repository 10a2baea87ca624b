package scheduler

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/timing"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const day = 24 * time.Hour

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A computer in Berlin has the real database, gate and scheduler, on a fake clock. Its runs only pass the gate.
type computer struct {
	t    *testing.T
	path string
	zone *time.Location

	store     *store.Store
	gate      *consent.Gate
	scheduler *Scheduler
	changes   chan struct{}
	quit      func()
	revision  atomic.Int64
	// slept is how far the wall clock is ahead of the timers, which stand still during sleep.
	slept         atomic.Int64
	browserClosed atomic.Bool
	prompts       atomic.Int64

	mu      sync.Mutex
	ran     []string
	notices []string
	// page is what a run does. It returns its one output.
	page func(ctx context.Context) (string, error)
}

// onComputer runs a test from a time in the year 2000, in which summer time began on 26 March and ended on 29 October.
func onComputer(t *testing.T, from string, test func(*computer)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		c := &computer{t: t, path: filepath.Join(t.TempDir(), "db"), zone: must(time.LoadLocation("Europe/Berlin"))}
		c.answers("5", nil)
		c.until(from)
		c.start()
		defer func() { c.quit() }()
		c.saveFlow(1)
		test(c)
	})
}

func (c *computer) now() time.Time { return time.Now().Add(time.Duration(c.slept.Load())).In(c.zone) }

func (c *computer) distanceTo(moment string) time.Duration {
	return must(time.ParseInLocation("2006 2 Jan 15:04", "2000 "+moment, c.zone)).Sub(c.now())
}

func (c *computer) until(moment string) {
	time.Sleep(c.distanceTo(moment))
	synctest.Wait()
}

func (c *computer) sleepUntil(moment string) {
	c.gate.Interrupt(consent.Verbatim("sleep"))
	synctest.Wait()
	c.slept.Add(int64(c.distanceTo(moment)))
}

func (c *computer) signal() {
	select {
	case c.changes <- struct{}{}:
	default:
	}
}

func (c *computer) changed() {
	c.revision.Add(1)
	c.signal()
}

func (c *computer) Ask(context.Context, consent.Prompt) (consent.Answer, error) {
	c.prompts.Add(1)
	return consent.Once, nil
}

func (c *computer) start() {
	c.store = must(store.Open(c.path))
	c.changes = make(chan struct{}, 1)
	c.gate = consent.NewGate(consent.Config{Prompter: c, Record: c.store, Permits: must(c.store.Permits()), Changed: c.signal})
	c.gate.SetAccess(true)
	c.scheduler = New(Config{
		Store: c.store, Gate: c.gate, Now: c.now, Run: c.run, Revision: c.revision.Load, Changed: c.changed,
		Connected: func(consent.Profile) bool { return !c.browserClosed.Load() },
		Notify: func(title, body consent.Message) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.notices = append(c.notices, title.String()+": "+body.String())
		},
	})
	ctx, cancel := context.WithCancel(context.Background())
	var watching sync.WaitGroup
	watching.Go(func() { c.scheduler.Watch(ctx, c.changes) })
	c.quit = func() {
		c.gate.SetAccess(false)
		cancel()
		watching.Wait()
		_ = c.store.Close()
	}
	synctest.Wait()
}

func (c *computer) saveFlow(version int) {
	f := store.Flow{ID: "f", Version: version, Flow: &flow.Flow{Name: "Price", Slug: "price"}}
	if err := c.store.SaveFlows(f); err != nil {
		c.t.Fatal(err)
	}
	c.changed()
	synctest.Wait()
}

func planOf(client consent.Client) consent.Request {
	needs := []consent.Need{{Scope: consent.PageRead, Origin: "https://shop.test"}}
	return consent.Request{Client: client, Profile: consent.Profile{ID: "p"}, Needs: needs, Plan: &consent.Plan{Hash: "h"}}
}

func (c *computer) approve(when string, lasts time.Duration) int64 {
	r := planOf(consent.CommandLine())
	r.Plan.Series = &consent.Series{Hashes: []string{"h"}, Until: c.now().Add(lasts)}
	pass := must(c.gate.Authorize(context.Background(), r))
	defer pass.Finish(consent.OutcomeOK)
	c.prompts.Store(0)
	schedule := store.Schedule{FlowID: "f", Version: 1, PermitID: must(pass.Permit()).ID(), Until: r.Plan.Series.Until}
	schedule.When = when
	schedule.Next = must(timing.Parse(when)).Next(c.now())
	return must(c.scheduler.Put(schedule))
}

func (c *computer) run(
	ctx context.Context, _ store.Flow, _ store.ScheduleSettings, client consent.Client,
) (map[string]any, consent.Message) {
	pass, err := c.gate.Authorize(ctx, planOf(client))
	if err != nil {
		return nil, consent.Verbatim(err.Error())
	}
	defer pass.Finish(consent.OutcomeOK)
	c.mu.Lock()
	c.ran = append(c.ran, c.now().Format("2 Jan 15:04 MST"))
	page := c.page
	c.mu.Unlock()
	price, err := page(pass.Context())
	if err != nil {
		return nil, consent.Verbatim(err.Error())
	}
	return map[string]any{"price": price, "item": "tea"}, consent.Message{}
}

func (c *computer) does(page func(context.Context) (string, error)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.page = page
}

func (c *computer) answers(price string, err error) {
	c.does(func(context.Context) (string, error) { return price, err })
}

// hangs makes the runs last until they are cancelled.
func (c *computer) hangs() {
	c.does(func(ctx context.Context) (string, error) {
		<-ctx.Done()
		return "", context.Cause(ctx)
	})
}

// expect checks the runs and the notices since it was last called. No run may have asked.
func (c *computer) expect(runs string, notices ...string) {
	c.t.Helper()
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	if got := strings.Join(c.ran, ", "); got != runs || c.prompts.Load() != 0 {
		c.t.Errorf("the runs were %q with %d prompts, want %q", got, c.prompts.Load(), runs)
	}
	same := len(c.notices) == len(notices)
	for i := 0; same && i < len(notices); i++ {
		same = strings.Contains(c.notices[i], notices[i])
	}
	if !same {
		c.t.Errorf("the notices were %q, want %q", c.notices, notices)
	}
	c.ran = nil
	c.notices = nil
}

func (c *computer) expectOff(id int64, want store.OffReason) {
	c.t.Helper()
	schedule := must(c.scheduler.find(id))
	if permits := must(c.store.Permits()); schedule.On() || schedule.OffBecause != want || len(permits) > 0 {
		c.t.Errorf("the schedule is %+v with the permits %v, want it off as %s", schedule, permits, want)
	}
}

func TestADailyRunKeepsItsHourAcrossSummerTime(t *testing.T) {
	onComputer(t, "24 Mar 12:00", func(c *computer) {
		c.approve("0 9 * * *", 30*day)
		c.approve("30 2 * * *", 30*day)
		c.until("27 Mar 12:00")
		c.expect("25 Mar 02:30 CET, 25 Mar 09:00 CET, 26 Mar 03:30 CEST, 26 Mar 09:00 CEST, 27 Mar 02:30 CEST, 27 Mar 09:00 CEST")
	})
	onComputer(t, "28 Oct 12:00", func(c *computer) {
		c.approve("30 2 * * *", 30*day)
		c.until("30 Oct 12:00")
		c.expect("29 Oct 02:30 CEST, 30 Oct 02:30 CET")
	})
}

func TestRunsMissedInSleepAreMadeUpOnce(t *testing.T) {
	onComputer(t, "23 Mar 12:00", func(c *computer) {
		c.approve("0 9 * * *", 30*day)
		c.until("24 Mar 18:00")
		c.sleepUntil("27 Mar 14:00") // over three runs, and the change to summer time
		c.until("28 Mar 10:00")
		c.expect("24 Mar 09:00 CET, 27 Mar 14:00 CEST, 28 Mar 09:00 CEST")
	})
}

func TestRunsMissedWhileTheAppWasClosedAreMadeUpOnce(t *testing.T) {
	onComputer(t, "23 Mar 12:00", func(c *computer) {
		c.approve("0 9 * * *", 30*day)
		c.until("24 Mar 09:01")
		c.quit()
		c.start()
		c.expect("24 Mar 09:00 CET")
		c.quit()
		c.until("27 Mar 14:00")
		c.start()
		c.until("28 Mar 10:00")
		c.expect("27 Mar 14:00 CEST, 28 Mar 09:00 CEST")
	})
}

func TestARunWaitsForAccessTheBrowserAndTheEndOfAPause(t *testing.T) {
	onComputer(t, "1 Feb 12:30", func(c *computer) {
		c.approve("0 * * * *", day)
		c.gate.SetAccess(false)
		c.until("1 Feb 15:10")
		c.browserClosed.Store(true)
		c.gate.SetAccess(true)
		c.until("1 Feb 16:10")
		c.gate.SetPaused(true)
		c.browserClosed.Store(false)
		c.until("1 Feb 17:10")
		c.expect("")
		c.gate.SetPaused(false)
		c.until("1 Feb 18:10")
		c.expect("1 Feb 17:10 CET, 1 Feb 18:00 CET")
	})
}

func TestFailuresAndChangedOutputsAreTold(t *testing.T) {
	onComputer(t, "1 Feb 12:30", func(c *computer) {
		c.approve("0 * * * *", day)
		c.until("1 Feb 14:10")
		c.expect("1 Feb 13:00 CET, 1 Feb 14:00 CET")
		c.answers("", errors.New("no price"))
		c.until("1 Feb 15:10")
		c.expect("1 Feb 15:00 CET", "A scheduled run of “Price” failed: no price")
		c.quit()
		c.start()
		c.answers("6", nil)
		c.until("1 Feb 17:10")
		c.expect("1 Feb 16:00 CET, 1 Feb 17:00 CET", "“Price” found a change: These outputs differ from the last run's: price")
	})
}

func TestARunThatACrashCutShortIsToldAndNotRepeated(t *testing.T) {
	onComputer(t, "1 Feb 12:30", func(c *computer) {
		c.approve("0 * * * *", day)
		c.hangs()
		c.until("1 Feb 13:05")
		_ = c.store.Close() // nothing more reaches the disk
		c.quit()
		c.expect("1 Feb 13:00 CET")
		c.answers("5", nil)
		c.start()
		c.until("1 Feb 14:10")
		c.expect("1 Feb 14:00 CET", "some of its steps may have been done")
	})
}

func TestWhatEndsAnApprovalCancelsItsRunForGood(t *testing.T) {
	for reason, end := range map[store.OffReason]func(*computer, int64){
		store.OffStopped: func(c *computer, _ int64) { c.gate.Stop("Stop") },
		store.OffEdited:  func(c *computer, _ int64) { c.saveFlow(2) },
		store.OffByUser:  func(c *computer, id int64) { _ = c.scheduler.SwitchOff(id) },
	} {
		onComputer(t, "1 Feb 12:30", func(c *computer) {
			id := c.approve("0 * * * *", day)
			c.hangs()
			c.until("1 Feb 13:05")
			end(c, id)
			synctest.Wait()
			if last := must(c.scheduler.find(id)).Last; last.UnderWay || last.Failure.Empty() {
				t.Errorf("%s: the run is %+v", reason, last)
			}
			told := strings.Contains(strings.Join(c.notices, "\n"), OffWording(reason).String())
			if !told {
				t.Errorf("%s: the notices were %q", reason, c.notices)
			}
			c.notices = nil
			c.quit()
			c.start()
			c.until("1 Feb 18:00")
			c.expect("1 Feb 13:00 CET")
			c.expectOff(id, reason)
		})
	}
}

func TestAnApprovalRunsOutEvenInSleep(t *testing.T) {
	onComputer(t, "1 Feb 12:00", func(c *computer) {
		id := c.approve("0 9 * * *", 3*day)
		c.until("2 Feb 12:00")
		c.sleepUntil("9 Feb 12:00")
		c.until("10 Feb 12:00")
		c.expect("2 Feb 09:00 CET", "The schedule of “Price” is off: Its approval has run out.")
		c.expectOff(id, store.OffExpired)
	})
}

func TestASingleRunEndsItsSchedule(t *testing.T) {
	onComputer(t, "1 Feb 12:00", func(c *computer) {
		id := c.approve("@at 2000-02-01T13:00:00+01:00", day)
		c.until("1 Feb 18:00")
		c.expect("1 Feb 13:00 CET")
		c.expectOff(id, store.OffFinished)
	})
}
