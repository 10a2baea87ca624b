package transfer

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/document"
	"github.com/tabwarden/tabwarden/consent"
)

// unfinishedTimeout is how long a reading waits for its download to end.
const unfinishedTimeout = 15 * time.Second

var (
	errNotDownloaded = fault.New(fault.NotFound, "this task has downloaded no such file, and no other file can be read. "+
		"Download it, then give the path or the file name that the result reports.")
	errUnfinished  = fault.New(fault.Timeout, "the file is still being downloaded. Wait for its end, then call again.")
	errFileChanged = fault.New(fault.PageChanged,
		"the file was changed, moved or deleted after its download, so it was not read. Download it again.")
)

// ReadDownload returns the text of a file that the task has downloaded, by its whole path or by its name.
// The path is only compared with those of the task's downloads, so it tells nothing of the disk.
func ReadDownload(ctx context.Context, call *approval.Call, path string) (document.Document, error) {
	caused := action.CausedDownloadsOf(call.Session)
	download, found := caused.Newest(func(d action.CausedDownload) bool {
		if d.Filename == "" { // an older file of the same name must not be taken for this one
			return path == d.SuggestedName && !d.Ended() && !d.Late
		}
		return path == d.Name() || path == action.ShownFileName(d.Name()) || filepath.Clean(path) == d.Filename
	})
	if found && download.Filename == "" {
		return document.Document{}, errUnfinished
	}
	// A late download may be the user's own. It counts once they have agreed to give out its path.
	if !found || download.Late && !wasReported(call.Session, download.Browser, download.ID) {
		return document.Document{}, errNotDownloaded
	}
	description := approval.Description{
		Verb: consent.Say("verb.readDownload", "read a file that it downloaded"),
		Sentence: consent.Say("action.readDownload", "Read the downloaded file {{.Path}}").
			With("Path", approval.QuoteExactly(download.Filename)),
	}
	a := approval.InBrowser(description, download.Browser, approval.ReadOf(download.Site))
	if server := consent.OriginOf(cmp.Or(download.FinalURL, download.URL)); server != "" {
		a.Need(approval.ReadOf(server))
	}
	a.BindTo(download.ID)
	return approval.Get(ctx, call, a, func(pass driver.Pass) (document.Document, error) {
		if !download.Ended() {
			_, _ = caused.Search(pass, download.Browser) // in case a failed search has ended the following of it
		}
		caused.Await(pass, unfinishedTimeout, func() bool {
			download, _ = caused.ByID(download.Browser, download.ID)
			return download.Ended()
		})
		data, err := contentOf(download)
		if err := cmp.Or(context.Cause(pass), err); err != nil {
			return document.Document{}, err
		}
		return document.Read(pass, download.Name(), data)
	})
}

// contentOf returns the bytes of a download, if its path still leads to the very file that the browser wrote.
func contentOf(download action.CausedDownload) ([]byte, error) {
	switch {
	case download.State == action.DownloadInterrupted:
		return nil, downloadFailed(download.Download)
	case !download.Ended():
		return nil, errUnfinished
	case download.FileSize > document.MaxSize:
		return nil, document.ErrTooLarge
	}
	isUnchanged := func(now os.FileInfo, err error) bool {
		saved := download.File
		return err == nil && saved != nil && now.Mode().IsRegular() && os.SameFile(saved, now) &&
			now.Size() == saved.Size() && now.ModTime().Equal(saved.ModTime())
	}
	// This look comes before the file is opened, since a pipe in its place would hang.
	if !isUnchanged(os.Lstat(download.Filename)) {
		return nil, errFileChanged
	}
	file, err := os.Open(download.Filename)
	if err != nil {
		return nil, fault.New(fault.NotFound, "the system does not let the file be read. Tell the user.")
	}
	defer file.Close()
	data := make([]byte, download.File.Size())
	if _, err := io.ReadFull(file, data); err != nil || !isUnchanged(file.Stat()) {
		return nil, errFileChanged
	}
	return data, nil
}
