package observe

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const app = "https://app.test/"

var (
	equal   = browsertest.Equal
	outcome = browsertest.Outcome
)

// capturing starts a capture with bodies, in tab 1.
func capturing(t *testing.T, options CaptureOptions, test func(*testing.T, *browsertest.World)) {
	browsertest.Run(t, func(t *testing.T, w *browsertest.World) {
		w.Chrome.OpenTab(app)
		w.Answer(consent.ForTask)
		options.Bodies = true
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			_, _, err := StartCapture(ctx, call, task.Where{}, options, navigate.Settings{})
			return err
		}), "")
		test(t, w)
	})
}

func stopCapture(w *browsertest.World) (captured Captured, err error) {
	synctest.Wait()
	err = w.Call(func(ctx context.Context, call *approval.Call) (err error) {
		captured, err = StopCapture(ctx, call)
		return err
	})
	return captured, err
}

func TestCaptureHidesCredentialsAndOtherSitesBodies(t *testing.T) {
	capturing(t, CaptureOptions{}, func(t *testing.T, w *browsertest.World) {
		w.Chrome.Fetch(1, app+"api?token=abc123", map[string]string{"Cookie": "sid=1"}, "own")
		w.Chrome.Fetch(1, "https://bank.test/balance", nil, "foreign")
		captured, err := stopCapture(w)
		outcome(t, err, "")
		own := captured.Exchanges[0]
		equal(t, "address", own.URL, app+"api?token="+consent.Dots)
		equal(t, "cookie", own.RequestHeaders["cookie"], consent.Dots)
		equal(t, "own body", own.ResponseBody, "own")
		equal(t, "foreign body", captured.Exchanges[1].ResponseBody+captured.Exchanges[1].BodyNote, noteNotAllowed)
	})
}

func TestCaptureEndsWhenTheTabLeavesTheSite(t *testing.T) {
	capturing(t, CaptureOptions{}, func(t *testing.T, w *browsertest.World) {
		w.Chrome.Fetch(1, app+"before", nil, "")
		w.Chrome.Navigate(1, "https://bank.test/")
		w.Chrome.Navigate(1, app)
		w.Chrome.Fetch(1, app+"after", nil, "")
		captured, err := stopCapture(w)
		outcome(t, err, "")
		equal(t, "ended, and requests", fmt.Sprint(captured.Ended, len(captured.Exchanges)), "true 1")
	})
}

func TestCaptureEndsAfterItsIdleTime(t *testing.T) {
	capturing(t, CaptureOptions{Idle: time.Minute}, func(t *testing.T, w *browsertest.World) {
		for _, pause := range []time.Duration{50 * time.Second, 50 * time.Second, 70 * time.Second} {
			time.Sleep(pause)
			w.Chrome.Fetch(1, app+"api", nil, "")
		}
		captured, err := stopCapture(w)
		outcome(t, err, "")
		equal(t, "ended, and requests", fmt.Sprint(captured.Ended, len(captured.Exchanges)), "true 2")
	})
}

func TestCaptureGoesWithItsTask(t *testing.T) {
	capturing(t, CaptureOptions{}, func(t *testing.T, w *browsertest.World) {
		w.Chrome.Fetch(1, app+"api", nil, "")
		w.Gate.Stop("the user pressed Stop")
		equal(t, "attached", w.Chrome.Attached(1), false)
		_, err := stopCapture(w)
		outcome(t, err, fault.NotFound)
	})
}

func TestCaptureKeepsTheNewestWithinItsLimits(t *testing.T) {
	log := newRequestLog("https://a.example", false)
	sent := driver.RequestEvent{DocumentURL: log.origin, Type: "Fetch"}
	sent.Request.URL = log.origin + "/api"
	sent.Request.PostData = strings.Repeat("x", 64<<10)
	for i := range maxEntries + 5 {
		sent.RequestID = network.RequestID(fmt.Sprint(i))
		log.add(sent)
	}
	bodies := 0
	for _, x := range log.exchanges {
		bodies += len(x.RequestBody)
	}
	equal(t, "kept, pending and dropped", fmt.Sprint(len(log.exchanges), len(log.pending), log.dropped), "10000 10000 5")
	equal(t, "oldest", log.exchanges[0].RequestID, "5")
	equal(t, "bodies within the limit", bodies <= maxTotalBodySize, true)
}

func TestCaptureLeavesOutBlockedSitesAndOtherSitesRedirects(t *testing.T) {
	capturing(t, CaptureOptions{}, func(t *testing.T, w *browsertest.World) {
		w.Block("https://bank.test")
		w.Chrome.FetchRedirected(1, app+"go", "https://bank.test/me", "https://bank.test/users/ada")
		w.Chrome.FetchRedirected(1, "https://shop.test/me", "https://shop.test/users/ada")
		captured, err := stopCapture(w)
		outcome(t, err, "")
		var shown []string
		for _, x := range captured.Exchanges {
			shown = append(shown, x.URL+" > "+x.ResponseHeaders["location"])
		}
		equal(t, "requests", strings.Join(shown, ", "),
			app+"go > [blocked site], https://shop.test/me > , https://shop.test > ")
	})
}
