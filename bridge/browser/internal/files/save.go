// Package files adds the files on this machine that an action reads or writes to that action, and then does so.
package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// maxPathLength keeps a path short enough for the prompt to show it whole.
	maxPathLength = 480
	// maxCopies is how many files of one name are numbered.
	maxCopies = 10_000
)

var unsafeInName = regexp.MustCompile(`[/\\:*?"<>|\s]+|\.\.+`)

// A Destination says where a call may save files.
type Destination struct {
	// Folder is the downloads folder.
	Folder string
	// WholePaths also allows an absolute path that the agent gave.
	WholePaths bool
}

// PlanSave picks a free path for a name that the agent chose, and adds it to an action.
// The name must end in an extension of our choice. An empty name plans nothing, and gives an empty path.
func (d Destination) PlanSave(a *approval.Action, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	extension := filepath.Ext(name)
	folder := d.Folder
	stem := safeStem(name, extension)
	if d.WholePaths && filepath.IsAbs(name) {
		folder = resolveLinks(filepath.Dir(name))
		stem = strings.TrimSuffix(filepath.Base(name), extension)
	}
	if len(folder)+len(stem) > maxPathLength {
		return "", fault.New(fault.TooLarge, "a path may have %d bytes at most. Choose a shorter one.", maxPathLength)
	}
	for n := 1; n < maxCopies; n++ {
		path := filepath.Join(folder, stem+extension)
		if n > 1 {
			path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", stem, n, extension))
		}
		if taken, _ := os.Lstat(path); taken == nil {
			a.SavePaths = append(a.SavePaths, path)
			a.Need(consent.Need{Scope: consent.FilesDownload, Origin: a.Site})
			return path, nil
		}
	}
	return "", fault.New(fault.BadArgument, "too many files have that name already. Choose another.")
}

// safeStem returns a name without its extension, and without anything that could lead out of a folder.
func safeStem(name, extension string) string {
	stem := consent.Plain(strings.TrimSuffix(name, extension), 60)
	stem = strings.Trim(unsafeInName.ReplaceAllString(stem, "_"), "._…")
	stem = strings.TrimSuffix(stem, extension)
	if !filepath.IsLocal(stem) { // it is empty, or names a device on Windows
		return "file_" + stem
	}
	return stem
}

// resolveLinks follows the links in as much of a folder's path as exists, so that the user is shown
// where a file will really be.
func resolveLinks(folder string) string {
	if resolved, err := filepath.EvalSymlinks(folder); err == nil {
		return resolved
	}
	parent := filepath.Dir(folder)
	if parent == folder {
		return folder
	}
	return filepath.Join(resolveLinks(parent), filepath.Base(folder))
}

// Save writes a file that was approved. It neither replaces a file nor follows a link.
func Save(pass driver.Pass, path string, data []byte) error {
	if err := context.Cause(pass); err != nil {
		return err
	}
	if err := writeNew(path, data); err != nil {
		return fault.New(fault.Denied, "the file cannot be saved (%v). Tell the user, or go on without saving.", err)
	}
	return nil
}

func writeNew(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
		return err
	}
	return nil
}
