package transfer

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// recentDownload is how lately a download must have begun to count, if the task was not seen to cause it.
const recentDownload = time.Minute

// A Download is a file that the browser is saving, or has saved.
type Download = action.Download

// A DownloadQuery says which download to wait for.
type DownloadQuery struct {
	// NameContains is a part of its file name or its address.
	NameContains string
	// Complete waits for its end, and not only for its path.
	Complete bool
	Timeout  time.Duration
}

// reportedDownloads holds the public ids of the downloads that a task has been told about.
type reportedDownloads struct{ sync.Map }

// A downloadWatcher looks for one download on behalf of a call.
type downloadWatcher struct {
	call    *approval.Call
	browser *driver.Browser
	query   DownloadQuery
}

// A foundDownload is a download with the site on which it began.
type foundDownload struct {
	Download
	site string
}

// AwaitDownload waits for the newest download that the task has not been told about. Its path is
// known only once it has begun, so that is asked for by itself.
func AwaitDownload(ctx context.Context, call *approval.Call, query DownloadQuery) (Download, error) {
	tab, err := call.Session.FindTab(ctx, task.Where{})
	if err != nil {
		return Download{}, err
	}
	site := tab.Site()
	if call.Session.Selection().TabID == 0 { // an address that was a download leaves no tab
		site = cmp.Or(action.CausedDownloadsOf(call.Session).LatestSite(), site)
	}
	watcher := downloadWatcher{call: call, browser: tab.Browser, query: query}
	waiting := approval.Description{
		Verb:     approval.VerbRead,
		Sentence: consent.Say("action.awaitDownload", "Wait for a download from this site"),
	}
	found, err := approval.Get(ctx, call, approval.InBrowser(waiting, tab.Browser, approval.ReadOf(site)), watcher.await)
	if err != nil {
		return Download{}, err
	}
	return watcher.reveal(ctx, found)
}

func (w downloadWatcher) reveal(ctx context.Context, found foundDownload) (Download, error) {
	description := approval.Description{
		Verb: consent.Say("verb.revealDownload", "learn where a download is saved"),
		Sentence: consent.Say("action.revealDownload", "Give out the path of the download {{.Path}}").
			With("Path", approval.QuoteExactly(found.Filename)),
	}
	a := approval.InBrowser(description, w.browser, consent.Need{Scope: consent.FilesDownload, Origin: found.site})
	return approval.Get(ctx, w.call, a, func(driver.Pass) (Download, error) {
		download := found.Download
		w.markReported(download)
		download.URL = consent.Plain(consent.WithoutCredentials(w.browser.Secrets.Hide(download.URL)), 500)
		download.Referrer = ""
		download.FinalURL = ""
		return download, nil
	})
}

func (w downloadWatcher) await(pass driver.Pass) (foundDownload, error) {
	timeout := time.After(w.query.Timeout)
	for {
		changed := w.browser.DownloadsChanged.Next()
		found, err := w.newest(pass)
		switch {
		case err != nil:
			return foundDownload{}, err
		case found.State == action.DownloadInterrupted:
			w.markReported(found.Download)
			return found, downloadFailed(found.Download)
		case found.Filename != "" && (!w.query.Complete || found.State == action.DownloadComplete):
			return found, nil
		}
		select {
		case <-changed:
		case <-timeout:
			return foundDownload{}, fault.New(fault.Timeout,
				"no such download ended within %v. Start it with a click first, or wait longer.", w.query.Timeout)
		case <-pass.Done():
			return foundDownload{}, context.Cause(pass)
		}
	}
}

func downloadFailed(download Download) error {
	return fault.New(fault.RequestFailed, "the download failed (%s). Start it again, or tell the user.", download.Error)
}

// newest returns the newest download that matches and that the client may know of, or the zero value.
func (w downloadWatcher) newest(pass driver.Pass) (foundDownload, error) {
	caused := action.CausedDownloadsOf(w.call.Session)
	downloads, err := caused.Search(pass, w.browser)
	matches := func(text string) bool {
		return strings.Contains(strings.ToLower(text), strings.ToLower(w.query.NameContains))
	}
	for _, download := range downloads {
		// The browser may save "report.csv" as "report (1).csv", which the client cannot know.
		own, _ := caused.ByID(w.browser, download.ID)
		if !matches(filepath.Base(download.Filename)) && !matches(own.SuggestedName) && !matches(download.URL) {
			continue
		}
		if site := w.siteOf(pass, download); site != "" {
			return foundDownload{download, site}, nil
		}
	}
	return foundDownload{}, err
}

func (w downloadWatcher) markReported(download Download) {
	task.Local[reportedDownloads](w.call.Session).Store(w.browser.PublicID(download.ID), true)
}

func wasReported(session *task.Session, b *driver.Browser, id int64) bool {
	_, reported := task.Local[reportedDownloads](session).Load(b.PublicID(id))
	return reported
}

// siteOf returns the site on which a download began, or "" if it is none of the client's business.
func (w downloadWatcher) siteOf(pass driver.Pass, download Download) string {
	reported := wasReported(w.call.Session, w.browser, download.ID)
	server := consent.OriginOf(download.FinalURL)
	began, _ := time.Parse(time.RFC3339, download.StartTime)
	if reported || server != "" && w.call.Gate.Forbids(server) || time.Since(began) > consent.TaskLimit {
		return ""
	}
	if own, caused := action.CausedDownloadsOf(w.call.Session).ByID(w.browser, download.ID); caused {
		return own.Site
	}
	if w.call.Since.Sub(began) > recentDownload {
		return ""
	}
	for _, origin := range []string{consent.OriginOf(download.Referrer), consent.OriginOf(download.URL)} {
		if origin != "" && pass.Reveal(origin) {
			return origin
		}
	}
	return ""
}
