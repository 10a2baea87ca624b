package action

import (
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// namingTimeout is how long an action waits for the browser to name the file of its download.
	namingTimeout = 2 * time.Second
	// maxDownloadsOfAction keeps a page that starts downloads without end from having them all followed.
	maxDownloadsOfAction = 50
)

// A StartedDownload is a download that the page began. The browser saves it as the user has set.
type StartedDownload struct {
	// Filename is the name that the browser has given the file. Until the browser has said, it is the site's name
	// for the file, or empty if that is the name of an earlier download.
	Filename string `json:"filename,omitempty"`
	// SuggestedName is the site's name for the file. It is set only together with State.
	SuggestedName string `json:"suggestedName,omitempty"`
	// State is set, to "in_progress" or "interrupted", unless the file has its name and may still be saved.
	State string `json:"state,omitempty"`
}

type downloadEvent struct {
	Name string `json:"suggestedFilename"`
	URL  string `json:"url"`
}

// A downloadCause is the latest action in a tab, to which the downloads that begin there are put down.
// The mutex of the tab's [sideEffects] guards it.
type downloadCause struct {
	forTask   driver.Pass
	downloads *CausedDownloads
	browser   *driver.Browser
	site      string
	began     time.Time
	count     int
	// untold is the latest download that no result has told of.
	untold *CausedDownload
}

// beginAction makes a run the cause of the tab's next downloads.
func (s *sideEffects) beginAction(r *Run) {
	cause := &downloadCause{
		forTask:   r.Pass.ForTask(),
		downloads: CausedDownloadsOf(r.call.Session),
		browser:   r.Tab.Browser,
		site:      r.action.Site,
		began:     time.Now(),
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cause != nil && s.cause.downloads == cause.downloads {
		cause.untold = s.cause.untold
	}
	s.cause = cause
}

// onDownload is for a download that has begun in the tab.
func (c *downloadCause) onDownload(event downloadEvent, late bool) {
	if c == nil || late && time.Since(c.began) > lateDownloadWindow {
		return
	}
	now := time.Now()
	d := &CausedDownload{SuggestedName: event.Name, Late: late, from: c.began, until: now.Add(listingDelay)}
	if earliest := now.Add(-listingDelay); earliest.After(d.from) {
		d.from = earliest
	}
	if c.follow(d, event.URL) && !late {
		c.untold = d
	}
}

// onPopup is for a tab that the page has opened. If its address gives a file, the tab closes with no event of ours.
func (c *downloadCause) onPopup(popup driver.Popup) {
	if c != nil {
		c.follow(&CausedDownload{from: c.began, until: time.Now().Add(lateDownloadWindow)}, popup.URL)
	}
}

func (c *downloadCause) follow(d *CausedDownload, address string) bool {
	c.count++
	if c.count > maxDownloadsOfAction || address == "" || c.forTask.Err() != nil {
		return false
	}
	d.Browser = c.browser
	d.Site = c.site
	d.address = downloadKey(address)
	d.seen = time.Now()
	c.downloads.follow(c.forTask, d)
	return true
}

func (s *sideEffects) hasDownload() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.cause != nil && s.cause.untold != nil
}

// takeDownload tells of the latest download by the name that the browser really gives it. It returns nil if there is none.
func (s *sideEffects) takeDownload(pass driver.Pass) *StartedDownload {
	s.mu.Lock()
	downloads := s.cause.downloads
	followed := s.cause.untold
	s.cause.untold = nil
	s.mu.Unlock()
	if followed == nil {
		return nil
	}
	var d CausedDownload
	downloads.Await(pass, namingTimeout, func() bool {
		d = downloads.now(followed)
		return d.Name() != "" || d.Ended()
	})
	if d.State != DownloadInterrupted && d.Name() != "" {
		return &StartedDownload{Filename: ShownFileName(d.Name())}
	}
	unnamed := &StartedDownload{SuggestedName: ShownFileName(d.SuggestedName), State: "in_progress"}
	if d.State == DownloadInterrupted {
		unnamed.State = DownloadInterrupted
	}
	_, isTaken := downloads.Newest(func(earlier CausedDownload) bool {
		return earlier.Name() != "" && earlier.SuggestedName == d.SuggestedName
	})
	if !isTaken {
		unnamed.Filename = unnamed.SuggestedName
	}
	return unnamed
}

// ShownFileName is a download's name as results give it.
func ShownFileName(name string) string { return consent.Plain(name, 255) }
