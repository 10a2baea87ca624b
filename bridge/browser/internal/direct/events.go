package direct

import (
	"cmp"
	"slices"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// keptDownloads is how many are remembered.
const keptDownloads = 50

// A download is as chrome.downloads describes one.
type download struct {
	ID        int64  `json:"id"`
	Filename  string `json:"filename"`
	URL       string `json:"url"`
	FinalURL  string `json:"finalUrl"`
	FileSize  int64  `json:"fileSize"`
	State     string `json:"state"`
	Error     string `json:"error"`
	StartTime string `json:"startTime"`
	EndTime   string `json:"endTime"`

	guid string
}

// watch has the browser report its tabs and downloads. Where and whether it saves a download stays its own affair.
func (t *Transport) watch() error {
	profile, err := t.defaultProfile()
	if err != nil {
		return err
	}
	t.mu.Lock()
	t.profile = profile
	t.mu.Unlock()
	if _, err := call(t, "", target.SetDiscoverTargets, target.SetDiscoverTargetsParams{Discover: true, Filter: ofType("page")}); err != nil {
		return err
	}
	_, err = call(t, "", browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorDefault, EventsEnabled: new(true)})
	return err
}

func (t *Transport) defaultProfile() (cdp.BrowserContextID, error) {
	contexts, err := call(t, "", target.GetBrowserContexts, cdp.Empty{})
	if err != nil || contexts.DefaultBrowserContextID != "" {
		return contexts.DefaultBrowserContextID, err
	}
	// An older browser tells it only by where a new tab opens.
	made, err := call(t, "", target.CreateTarget, target.CreateTargetParams{URL: blank, Background: new(true)})
	if err != nil {
		return "", err
	}
	info, err := t.info(made.TargetID)
	_, _ = call(t, "", target.CloseTarget, target.CloseTargetParams(made))
	return info.BrowserContextID, err
}

// observe learns from an event, and reports whether the extension would have passed it on.
func (t *Transport) observe(event *cdproto.Message) (passOn bool) {
	if name, params := t.learn(event); name != "" {
		t.deliver(&cdproto.Message{Method: cdproto.MethodType(name), Params: encode(params)})
	}
	return event.SessionID != "" || string(event.Method) == target.DetachedFromTarget.Method
}

// learn returns the extension's event that one of the browser's amounts to, if any.
func (t *Transport) learn(event *cdproto.Message) (name string, params map[string]any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch string(event.Method) {
	case page.WindowOpen.Method:
		t.opening = decode[page.EventWindowOpen](event.Params).URL
	case page.JavascriptDialogOpening.Method, page.JavascriptDialogClosed.Method:
		if closing, is := t.dialogs.Load(event.SessionID); is {
			select {
			case closing.(chan bool) <- decode[map[string]any](event.Params)["result"] == false:
			default:
			}
		}
	case target.TargetCreated.Method:
		info := decode[target.EventTargetCreated](event.Params).TargetInfo
		if info == nil || info.Subtype != "" || info.BrowserContextID != t.profile {
			break
		}
		t.pages, t.latest, t.gone[info.TargetID] = append(t.pages, info.TargetID), info.TargetID, make(chan struct{})
		if address := cmp.Or(info.URL, t.opening); info.OpenerID != "" {
			t.opening = ""
			return "chrome.tabOpened", map[string]any{"sourceTabId": numberOf(info.OpenerID), "tabId": numberOf(info.TargetID), "url": address}
		}
	case target.TargetDestroyed.Method:
		if id := decode[target.EventTargetDestroyed](event.Params).TargetID; t.gone[id] != nil {
			close(t.gone[id])
			delete(t.gone, id)
			t.pages = slices.DeleteFunc(t.pages, func(other target.ID) bool { return other == id })
		}
	case browser.DownloadWillBegin.Method:
		begun := decode[browser.EventDownloadWillBegin](event.Params)
		t.downloads = slices.Insert(t.downloads[:min(len(t.downloads), keptDownloads)], 0, &download{
			ID: numberOf(target.ID(begun.GUID)), URL: begun.URL, FinalURL: begun.URL, State: "in_progress", StartTime: now(), guid: begun.GUID,
		})
	case browser.DownloadProgress.Method:
		progress := decode[browser.EventDownloadProgress](event.Params)
		i := slices.IndexFunc(t.downloads, func(d *download) bool { return d.guid == progress.GUID })
		if i < 0 || progress.State == browser.DownloadProgressStateInProgress {
			break
		}
		d := t.downloads[i]
		d.State, d.Filename, d.FileSize, d.EndTime = "complete", progress.FilePath, int64(progress.ReceivedBytes), now()
		if progress.State == browser.DownloadProgressStateCanceled {
			d.State, d.Error = "interrupted", "cancelled or broken off"
		}
		return "chrome.downloadsChanged", nil
	}
	return "", nil
}

func now() string { return time.Now().UTC().Format(time.RFC3339Nano) }

func (t *Transport) listDownloads() (newestFirst []download) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range t.downloads {
		newestFirst = append(newestFirst, *d)
	}
	return newestFirst
}
