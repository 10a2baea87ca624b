package direct

import (
	"slices"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/target"
)

// keptDownloads is how many earlier downloads are kept when a new one begins.
const keptDownloads = 50

// A download has the shape of a chrome.downloads.DownloadItem.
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

// onDownloadBegin records a new download. The caller holds the mutex.
func (t *Transport) onDownloadBegin(event browser.EventDownloadWillBegin) {
	begun := &download{
		ID:        tabIDOf(target.ID(event.GUID)), // a download needs a stable number, just as a tab does
		URL:       event.URL,
		FinalURL:  event.URL,
		State:     "in_progress",
		StartTime: timestamp(),
		guid:      event.GUID,
	}
	kept := t.downloads[:min(len(t.downloads), keptDownloads)]
	t.downloads = slices.Insert(kept, 0, begun)
}

// onDownloadProgress returns the extension's event if a download has ended, and nil otherwise. The caller holds the mutex.
func (t *Transport) onDownloadProgress(event browser.EventDownloadProgress) *cdproto.Message {
	i := slices.IndexFunc(t.downloads, func(d *download) bool { return d.guid == event.GUID })
	if i < 0 || event.State == browser.DownloadProgressStateInProgress {
		return nil
	}
	d := t.downloads[i]
	d.State = "complete"
	d.Filename = event.FilePath
	d.FileSize = int64(event.ReceivedBytes)
	d.EndTime = timestamp()
	if event.State == browser.DownloadProgressStateCanceled {
		d.State = "interrupted"
		d.Error = "cancelled or broken off"
	}
	return extensionEvent("chrome.downloadsChanged", nil)
}

func timestamp() string { return time.Now().UTC().Format(time.RFC3339Nano) }

func (t *Transport) listDownloads() (newestFirst []download) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, d := range t.downloads {
		newestFirst = append(newestFirst, *d)
	}
	return newestFirst
}
