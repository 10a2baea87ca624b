package observe

import (
	"context"
	"net/http"
	"sync"
	"unicode/utf8"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A NumberedExchange keeps its number while the tab stays on its site. One that was over before the
// watching began has no RequestID, headers or bodies, and may have no method.
type NumberedExchange struct {
	Number int
	Exchange
	// Earlier is set if the tab has since left the page that made it.
	Earlier bool
}

// traffic is a log of a tab's requests that goes on while it is read.
type traffic struct {
	lease *task.Lease
	// past holds what the page remembered of its requests when the watching began. They are numbered first.
	past []Exchange

	mu  sync.Mutex
	log *requestLog
	// pageChanged is set once the tab has left the page on which the watching began.
	pageChanged bool
	// earlierCount is how many of the log's requests were made by pages that the tab has left.
	earlierCount int
}

// trafficByTab holds a task's traffic, by *driver.Tab.
type trafficByTab struct{ sync.Map }

// Traffic lists a page's requests, and goes on gathering until the task ends or the tab leaves the site.
func Traffic(
	ctx context.Context, call *approval.Call, where task.Where,
) (all []NumberedExchange, dropped int, err error) {
	sentence := consent.Say("action.listRequests", "List this page's requests")
	all, err = watch(ctx, call, where, sentence, func(pass driver.Pass, top *driver.Document) ([]NumberedExchange, error) {
		t, err := trafficOf(pass, call, top)
		if err != nil {
			return nil, err
		}
		secrets.Learn(pass, top)
		all, dropped = t.list(newViewer(pass, call, top.Tab, top.Origin))
		return all, nil
	})
	return all, dropped, err
}

// trafficOf returns the task's traffic for a tab, and starts it if there is none.
func trafficOf(pass driver.Pass, call *approval.Call, top *driver.Document) (*traffic, error) {
	byTab := task.Local[trafficByTab](call.Session)
	stored, _ := byTab.Load(top.Tab)
	if running, exists := stored.(*traffic); exists && !running.lease.Ended() {
		return running, nil
	}
	top.Session.ReportRequests(pass)
	past, err := driver.Run[[]Exchange](pass, top, driver.QuickTimeout, "pastRequests", nil)
	if err != nil {
		return nil, err
	}
	t := &traffic{lease: task.NewLease(pass, top), past: past, log: newRequestLog(top.Origin, true)}
	t.lease.Listen(t.onEvent)
	byTab.Store(top.Tab, t)
	return t, nil
}

func (t *traffic) onEvent(event driver.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if event.Method == network.RequestWillBeSent.Method {
		sent := driver.Decode[driver.RequestEvent](event)
		if sent.Type == "Document" && sent.FrameID == t.lease.Tab.MainFrame() && sent.RedirectResponse == nil {
			t.pageChanged = true
			t.earlierCount = t.log.count()
		}
	}
	t.log.onEvent(event)
}

func (t *traffic) list(viewer viewer) (shown []NumberedExchange, dropped int) {
	var all []NumberedExchange
	t.mu.Lock()
	for i, x := range t.past {
		x.URL = driver.ShortAddress(x.URL)
		all = append(all, NumberedExchange{Number: i + 1, Exchange: x, Earlier: t.pageChanged})
	}
	dropped = t.log.dropped
	for i, x := range t.log.exchanges {
		index := dropped + i
		all = append(all, NumberedExchange{Number: len(t.past) + index + 1, Exchange: *x, Earlier: index < t.earlierCount})
	}
	t.mu.Unlock()
	for _, numbered := range all {
		if x, visible := viewer.exchange(numbered.Exchange); visible {
			numbered.Exchange = x
			shown = append(shown, numbered)
		}
	}
	return shown, dropped
}

// An Inspection is one request in full.
type Inspection struct {
	NumberedExchange
	// RequestFile and ResponseFile are where the bodies were saved.
	RequestFile, ResponseFile string
}

// InspectOptions name one request of [Traffic], and the files for its bodies, if they are to be saved.
type InspectOptions struct {
	Number                        int
	SaveRequestAs, SaveResponseAs string
}

// Inspect returns one request with its bodies.
func Inspect(
	ctx context.Context, call *approval.Call, where task.Where, options InspectOptions, to files.Destination,
) (Inspection, error) {
	sentence := consent.Say("action.inspectRequest", "Read request {{.Number}} of this page, and what it returned")
	a, err := planWatch(ctx, call, where, sentence.With("Number", options.Number))
	if err != nil {
		return Inspection{}, err
	}
	requestPath, err := to.PlanSave(&a, options.SaveRequestAs)
	if err != nil {
		return Inspection{}, err
	}
	responsePath, err := to.PlanSave(&a, options.SaveResponseAs)
	if err != nil {
		return Inspection{}, err
	}
	return runWatch(ctx, call, a, func(pass driver.Pass, top *driver.Document) (Inspection, error) {
		found, err := findExchange(pass, call, top, options.Number)
		if err != nil {
			return Inspection{}, err
		}
		inspection := Inspection{NumberedExchange: found}
		inspection.RequestFile, err = saveBody(pass, requestPath, found.RequestBody)
		if err != nil {
			return inspection, err
		}
		inspection.ResponseFile, err = saveBody(pass, responsePath, found.ResponseBody)
		return inspection, err
	})
}

func findExchange(pass driver.Pass, call *approval.Call, top *driver.Document, number int) (NumberedExchange, error) {
	t, err := trafficOf(pass, call, top)
	if err != nil {
		return NumberedExchange{}, err
	}
	secrets.Learn(pass, top)
	viewer := newViewer(pass, call, top.Tab, top.Origin)
	all, _ := t.list(viewer)
	for _, x := range all {
		if x.Number == number {
			x.ResponseBody, x.BodyNote = responseBody(pass, top, x.Exchange)
			x.ResponseBody = viewer.body(x.ResponseBody)
			return x, nil
		}
	}
	return NumberedExchange{}, fault.New(fault.NotFound,
		"this page has no request with that reqid. List them with list_network_requests.")
}

// saveBody returns the path that it has written, or "" if there was nothing to save or no file was asked for.
func saveBody(pass driver.Pass, path, body string) (string, error) {
	if path == "" || body == "" {
		return "", nil
	}
	return path, files.Save(pass, path, []byte(body))
}

// responseBody returns a body, or why there is none.
func responseBody(pass driver.Pass, top *driver.Document, x Exchange) (body, note string) {
	// The id of a redirect comes to stand for where it leads, which may be any site.
	isRedirect := x.Status/100 == 3 && x.Status != http.StatusNotModified
	switch {
	case !mayReadBody(pass, top.Origin, x.URL):
		return "", noteNotAllowed
	case x.RequestID == "":
		return "", "The request was over before you began to watch. Reload the page to record it."
	case x.Status == 0 || isRedirect:
		return "", "It is a redirect, or has had no answer."
	}
	data, err := fetchBody(pass, top.Session, driver.QuickTimeout, x.RequestID)
	switch {
	case err != nil:
		return "", noteNotKept
	case len(data) > driver.MaxBodySize:
		return "", "It is over the limit of 1 MiB."
	case !utf8.Valid(data):
		return "", noteNotText
	}
	return string(data), ""
}
