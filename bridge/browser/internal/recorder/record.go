package recorder

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// pollInterval is how often new tabs are looked for. They send no event until they can be attached to.
	pollInterval = 300 * time.Millisecond
	// maxMoments ends a recording that has run away. Merging leaves far fewer steps than there are moments.
	maxMoments = 10 * flow.MaxSteps
	// maxCommands is how many presses of the marker's buttons can wait for a poll to end.
	maxCommands = 16
)

var (
	verbRecord = consent.Say("verb.record", "record a flow")
	needRecord = consent.Need{Scope: consent.FlowsRecord}
)

// Options connect a recording to whoever has started it. Only ProfileID may be left out.
type Options struct {
	// ProfileID names the browser profile. Without it, that is the one that the user is in.
	ProfileID string
	// Begun is called once the first page is being recorded.
	Begun func()
	// Stop ends the recording when it is closed.
	Stop <-chan struct{}
	// Merge makes steps of moments, for the marker's list and its Undo.
	Merge func([]Moment) []flow.Step
	// Changed is given the steps so far, after each change.
	Changed func([]flow.Step)
}

// A recording follows the user through one tab, and all that open after it.
// Only its own goroutine touches the fields that have no lock.
type recording struct {
	options   Options
	translate func(consent.Message) string

	pass    driver.Pass
	call    *approval.Call
	browser *driver.Browser
	// ignored holds the tabs that were open before, which are none of its business.
	ignored map[int64]bool
	tabs    map[int64]*recordedTab
	// loggedSites are those that the log has an entry for. LastLogged is when the latest was written.
	loggedSites map[string]bool
	lastLogged  time.Time
	// pollNow asks for a poll before the next tick.
	pollNow  chan struct{}
	commands chan command

	// openTabs and steps are as of the last poll.
	openTabs []driver.ChromeTab
	steps    []flow.Step
	// pausedAt holds each tab's address when the user paused. It is nil unless they have.
	pausedAt map[int64]string
	// picking is the kind of step that the user is picking an element for, if any.
	picking flow.Kind

	documents armedDocuments
	timeline  timeline
}

// Record notes what the user does until they stop, the last tab is closed, or the approval ends.
// It is for the user alone: no tool may call it.
func Record(
	ctx context.Context, call *approval.Call, o Options, translate func(consent.Message) string,
) ([]Moment, error) {
	first, err := call.Session.Preferring(call.Session.BrowserWithProfile(o.ProfileID)).FrontTab(ctx, 0)
	if err != nil {
		return nil, err
	}
	sentence := consent.Say("action.record",
		"Record what you do in {{.Tab}} and in tabs that open after it, until you stop. "+
			"Blocked sites are left out. A password goes to your keyring, never into the flow")
	description := approval.Description{Verb: verbRecord, Sentence: sentence.With("Tab", approval.TabName(first.ChromeTab))}
	a := approval.InBrowser(description, first.Browser, needRecord)
	a.BindTo(first.ID)
	return approval.Get(ctx, call.Using(approval.Patient{Gate: call.Gate}), a, func(pass driver.Pass) ([]Moment, error) {
		r, err := newRecording(pass, call.Within(pass), first)
		if err != nil {
			return nil, err
		}
		r.options = o
		r.translate = translate
		r.follow()
		return r.end(), nil
	})
}

func newRecording(pass driver.Pass, call *approval.Call, first task.FoundTab) (*recording, error) {
	open, err := first.Browser.Tabs(pass)
	if err != nil {
		return nil, err
	}
	r := &recording{
		pass:        pass,
		call:        call,
		browser:     first.Browser,
		ignored:     map[int64]bool{},
		tabs:        map[int64]*recordedTab{},
		loggedSites: map[string]bool{},
		pollNow:     make(chan struct{}, 1),
		commands:    make(chan command, maxCommands),
	}
	for _, tab := range open {
		r.ignored[tab.ID] = tab.ID != first.ID
	}
	return r, nil
}

func (r *recording) follow() {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	reportBegun := sync.OnceFunc(r.options.Begun)
	for r.poll() {
		reportBegun()
		select {
		case <-r.pollNow:
		case <-ticker.C:
		case c := <-r.commands:
			if c == commandStop {
				return
			}
			r.obey(c)
		case <-r.options.Stop:
			return
		case <-r.pass.Done():
			return
		}
	}
}

// poll brings new tabs and documents into the recording, and reports whether there is anything left to record.
func (r *recording) poll() bool {
	open, err := r.browser.Tabs(r.pass)
	if err != nil {
		return false
	}
	open = slices.DeleteFunc(open, func(tab driver.ChromeTab) bool { return r.ignored[tab.ID] })
	r.openTabs = open
	r.updateSteps()
	for id, recorded := range r.tabs {
		if !slices.ContainsFunc(open, func(tab driver.ChromeTab) bool { return tab.ID == id }) {
			delete(r.tabs, id)
			recorded.release()
			r.timeline.add(Moment{Step: flow.Step{Kind: flow.CloseTab}, TabID: id})
		}
	}
	for _, tab := range open {
		if !r.allows(tab.Site()) {
			r.tabs[tab.ID].release()
		} else if r.logSite(tab.Site()) == nil {
			r.recordTab(tab)
		}
	}
	r.documents.forgetReplaced()
	return len(open) > 0 && r.timeline.length() < maxMoments
}

func (r *recording) allows(origin string) bool { return !r.call.Gate.Forbids(origin) }

// logSite leaves an entry in the log for each site, and one now and then, which keeps the task from idling.
func (r *recording) logSite(site string) error {
	if r.loggedSites[site] && time.Since(r.lastLogged) < consent.TaskIdle/2 {
		return nil
	}
	sentence := consent.Say("action.recordSite", "Record what you do on this site")
	a := approval.InBrowser(approval.Description{Verb: verbRecord, Sentence: sentence}, r.browser, needRecord)
	a.Site = site
	return r.call.Run(r.pass, a, func(driver.Pass) error {
		r.loggedSites[site] = true
		r.lastLogged = time.Now()
		return nil
	})
}

// recordTab attaches to a tab, or does so again after it has shown a page that cannot be attached
// to, and arms its documents.
func (r *recording) recordTab(found driver.ChromeTab) {
	recorded, known := r.tabs[found.ID]
	if !recorded.attached() {
		recorded.release()
		tab, detach, err := r.browser.Attach(r.pass, found.ID)
		if err != nil {
			return
		}
		opening := Moment{Step: flow.Step{Kind: flow.Navigate, URL: found.Address()}, TabID: found.ID}
		if !known { // with its page set, it becomes no step if a page has opened the tab
			opening.Page = opening.URL
		}
		r.timeline.add(opening)
		recorded = listenToTab(r, tab, detach)
		r.tabs[found.ID] = recorded
	}
	r.documents.armTab(r.pass, recorded.tab, r.allows, r.requestFor)
}

// end takes the markers down, lets go of the tabs, and returns all that did not touch a forbidden site.
func (r *recording) end() []Moment {
	r.documents.disarm(r.pass.ForCleanup())
	for _, recorded := range r.tabs {
		recorded.release()
	}
	return r.allowedOf(r.timeline.all())
}

// allowedOf deletes the moments that touched a forbidden site.
func (r *recording) allowedOf(moments []Moment) []Moment {
	return slices.DeleteFunc(moments, func(m Moment) bool {
		return m.Site != "" && !r.allows(m.Site) || m.URL != "" && !r.allows(driver.SiteOf(m.URL))
	})
}
