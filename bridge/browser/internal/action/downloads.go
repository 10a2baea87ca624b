package action

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
)

const (
	// downloadKeyLength is how much of an address tells downloads apart. A data: address can be huge.
	downloadKeyLength = 500
	// searchedDownloads is how many of the newest downloads are looked at.
	searchedDownloads = 50
	// lateDownloadWindow is how long a site may take to make the file that an action asked for.
	lateDownloadWindow = 5 * time.Minute
	// listingDelay is how far apart a tab's event and the start of its download in the browser's list may be.
	listingDelay = 5 * time.Second
)

// A Download is a file that the browser is saving, or has saved.
type Download struct {
	ID        int64  `json:"id"`
	Filename  string `json:"filename"` // the whole path
	URL       string `json:"url"`
	Referrer  string `json:"referrer,omitempty"`
	Mime      string `json:"mime"`
	FileSize  int64  `json:"fileSize"`
	State     string `json:"state"`
	Error     string `json:"error,omitempty"`
	StartTime string `json:"startTime"`
	EndTime   string `json:"endTime,omitempty"`
	FinalURL  string `json:"finalUrl,omitempty"`
}

// The states in which a download ends.
const (
	DownloadComplete    = "complete"
	DownloadInterrupted = "interrupted"
)

// A CausedDownload is a download that an action of a task has set off.
type CausedDownload struct {
	// Download is zero until the browser has listed it.
	Download
	Browser *driver.Browser
	// Site is that of the action.
	Site string
	// SuggestedName is the site's name for the file. The browser changes it if it is taken.
	SuggestedName string
	// Late is set if it began so long after the action that the user may have started it.
	Late bool
	// File is the file as it was when the download ended. It is nil until then, and if the file was not as the browser said.
	File os.FileInfo

	// The browser's list does not say which tab a download came from, so it is found by its address and its time:
	// between from and until, and as near to seen as can be.
	address           string
	from, seen, until time.Time
}

// Name is the name that the browser has given the file, or "" if it has not said yet.
func (d CausedDownload) Name() string {
	if d.Filename == "" {
		return ""
	}
	return filepath.Base(d.Filename)
}

// Ended reports whether the download is complete or has failed.
func (d CausedDownload) Ended() bool {
	return d.State == DownloadComplete || d.State == DownloadInterrupted
}

// CausedDownloads follows the downloads that a task has set off.
type CausedDownloads struct {
	changed driver.Signal

	mu  sync.Mutex
	all []*CausedDownload // oldest first
}

// CausedDownloadsOf returns the downloads that the session's task has caused.
func CausedDownloadsOf(session *task.Session) *CausedDownloads {
	return task.Local[CausedDownloads](session)
}

func downloadKey(address string) string { return address[:min(len(address), downloadKeyLength)] }

// follow keeps a download up to date until it or the task ends. It does not wait.
func (c *CausedDownloads) follow(forTask driver.Pass, d *CausedDownload) {
	c.mu.Lock()
	c.all = append(c.all, d)
	c.mu.Unlock()
	go func() {
		giveUp := time.After(time.Until(d.until))
		for {
			changed := d.Browser.DownloadsChanged.Next()
			if _, err := c.Search(forTask, d.Browser); err != nil || c.now(d).Ended() {
				return
			}
			select {
			case <-changed:
			case <-giveUp:
				if c.dropIfUnlisted(d) {
					return
				}
			case <-forTask.Done():
				return
			}
		}
	}()
}

func (c *CausedDownloads) dropIfUnlisted(d *CausedDownload) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d.State != "" {
		return false
	}
	c.all = slices.DeleteFunc(c.all, func(other *CausedDownload) bool { return other == d })
	return true
}

// Search returns a browser's newest downloads, whoever began them, and brings the task's own up to date with them.
func (c *CausedDownloads) Search(pass driver.Pass, b *driver.Browser) ([]Download, error) {
	query := driver.Args{"orderBy": []string{"-startTime"}, "limit": searchedDownloads}
	listed, err := driver.Chrome[[]Download](pass, b, "downloads.search", query)
	if err == nil {
		c.update(b, listed)
		c.changed.Raise()
	}
	return listed, err
}

func (c *CausedDownloads) update(b *driver.Browser, listed []Download) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, d := range c.all {
		if d.Browser != b || d.Ended() {
			continue
		}
		if entry, found := c.entryOf(d, listed); found {
			d.Download = entry
		}
		if d.State != DownloadComplete {
			continue
		}
		if info, err := os.Lstat(d.Filename); err == nil && info.Mode().IsRegular() && info.Size() == d.FileSize {
			// On Windows a file's identity is looked up only when it is first compared.
			_ = os.SameFile(info, info)
			d.File = info
		}
	}
}

// entryOf finds a download in the browser's list. The caller holds the mutex.
func (c *CausedDownloads) entryOf(d *CausedDownload, listed []Download) (entry Download, found bool) {
	var nearest time.Duration
	for _, candidate := range listed {
		if owner := c.withID(d.Browser, candidate.ID); owner == d {
			return candidate, true
		} else if owner != nil || d.State != "" {
			continue
		}
		began, _ := time.Parse(time.RFC3339, candidate.StartTime)
		sameAddress := d.address == downloadKey(candidate.URL) || d.address == downloadKey(candidate.FinalURL)
		// The browser gives its times in whole milliseconds.
		inTime := !began.Before(d.from.Truncate(time.Millisecond)) && !began.After(d.until)
		if distance := began.Sub(d.seen).Abs(); sameAddress && inTime && (!found || distance < nearest) {
			entry = candidate
			nearest = distance
			found = true
		}
	}
	return entry, found
}

func (c *CausedDownloads) withID(b *driver.Browser, id int64) *CausedDownload {
	for _, d := range c.all {
		if d.Browser == b && d.State != "" && d.ID == id {
			return d
		}
	}
	return nil
}

func (c *CausedDownloads) now(d *CausedDownload) CausedDownload {
	c.mu.Lock()
	defer c.mu.Unlock()
	return *d
}

// ByID returns the task's download with one of a browser's ids.
func (c *CausedDownloads) ByID(b *driver.Browser, id int64) (_ CausedDownload, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d := c.withID(b, id); d != nil {
		return *d, true
	}
	return CausedDownload{}, false
}

// Newest returns the newest of the task's downloads that passes a test. The test must take no lock.
func (c *CausedDownloads) Newest(test func(CausedDownload) bool) (_ CausedDownload, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, d := range slices.Backward(c.all) {
		if test(*d) {
			return *d, true
		}
	}
	return CausedDownload{}, false
}

// LatestSite returns the site of the task's latest download, or "" if it has caused none.
func (c *CausedDownloads) LatestSite() string {
	latest, _ := c.Newest(func(d CausedDownload) bool { return d.State != "" || d.SuggestedName != "" })
	return latest.Site
}

// Await waits until a condition on the task's downloads holds, and reports whether it did in time.
func (c *CausedDownloads) Await(ctx context.Context, limit time.Duration, holds func() bool) bool {
	timeout := time.After(limit)
	for {
		changed := c.changed.Next()
		if holds() {
			return true
		}
		select {
		case <-changed:
		case <-timeout:
			return false
		case <-ctx.Done():
			return false
		}
	}
}
