package browser

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// longestPath keeps a path short enough for the prompt to show it whole.
const longestPath = 480

var unsafeInName = regexp.MustCompile(`[/\\:*?"<>|\s]+|\.\.+`)

// planSave picks a free path in the downloads folder for a name that the agent chose, and adds it to a request.
// The name ends in the extension of our choice.
func (c *Call) planSave(r *consent.Request, name string) (string, error) {
	extension := filepath.Ext(name)
	stem := strings.Trim(unsafeInName.ReplaceAllString(consent.Plain(strings.TrimSuffix(name, extension), 60), "_"), "._…")
	if stem = strings.TrimSuffix(stem, extension); !filepath.IsLocal(stem) { // empty, or a device on Windows
		stem = "file_" + stem
	}
	folder := c.hub.config.Downloads
	if c.wholePaths && filepath.IsAbs(name) {
		folder, stem = resolved(filepath.Dir(name)), strings.TrimSuffix(filepath.Base(name), extension)
	}
	if len(folder)+len(stem) > longestPath {
		return "", fault.New(fault.TooLarge, "a path may have %d bytes at most. Choose a shorter one.", longestPath)
	}
	for n := 1; n < 10_000; n++ {
		path := filepath.Join(folder, stem+extension)
		if n > 1 {
			path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", stem, n, extension))
		}
		if taken, _ := os.Lstat(path); taken == nil {
			r.Action += " and save it as " + consent.Quote(path, 500)
			r.Needs = append(r.Needs, consent.Need{Scope: consent.FilesDownload, Origin: r.Site})
			return path, nil
		}
	}
	return "", fault.New(fault.BadArgument, "too many files have that name already. Choose another.")
}

// save writes a file that was approved. It neither replaces a file nor follows a link.
func save(ctx context.Context, path string, data []byte) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		var file *os.File
		if file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			_, err = file.Write(data)
			if err = errors.Join(err, file.Close()); err != nil {
				_ = os.Remove(path)
			}
		}
	}
	if err != nil {
		return fault.New(fault.Denied, "the file cannot be saved (%v). Tell the user, or go on without saving.", err)
	}
	return nil
}

// TakeWholePaths lets the call save a file at an absolute path that the agent gave, and not only in the downloads folder.
func (c *Call) TakeWholePaths() { c.wholePaths = true }

// resolved follows the links in as much of a folder's path as exists, so that the user is shown where a file will really be.
func resolved(folder string) string {
	if found, err := filepath.EvalSymlinks(folder); err == nil {
		return found
	} else if parent := filepath.Dir(folder); parent != folder {
		return filepath.Join(resolved(parent), filepath.Base(folder))
	}
	return folder
}
