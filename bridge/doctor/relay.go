package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/setup"
)

func (e *exam) connected() bool { return e.App != nil && len(e.App.Browsers) > 0 }

// byPortAlone reports whether the user does without the extension, and so without what starts it.
func (e *exam) byPortAlone() bool {
	return (e.connected() || e.App != nil && e.App.DebugPortProblem != "") && len(e.App.Extensions) == 0 && !slices.ContainsFunc(e.browsers, chosen)
}

func chosen(b setup.Browser) bool { return b.Chosen }

const notNeeded = "Not needed: the browser is reached through its debugging port."

func (e *exam) manifests() {
	if e.byPortAlone() {
		e.ok(notNeeded, "")
		return
	} else if !slices.ContainsFunc(e.browsers, chosen) {
		e.find(Broken, "No browser has been told where the relay is.", "", runInstall)
	}
	for _, b := range e.browsers {
		switch {
		case !b.Chosen:
		case b.Manifest == setup.ManifestMissing:
			e.find(Broken, "A browser’s host manifest is gone.", b.Title, runInstall)
		case b.Manifest == setup.ManifestDamaged:
			e.find(Broken, "A browser’s host manifest is damaged.", b.Title, runInstall)
		case b.Manifest == setup.ManifestForeign:
			e.find(Broken, "A browser’s host manifest leads to another Tabwarden home.", b.Title, runInstall)
		default:
			e.ok("A browser knows where the relay is.", b.Title)
		}
	}
}

// relay starts the relay's program with no environment at all, which is less than any browser gives it.
func (e *exam) relay(ctx context.Context) {
	if e.byPortAlone() {
		e.ok(notNeeded, "")
		return
	}
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	path := e.Home.Relay()
	info, missing := os.Stat(path)
	if missing != nil {
		e.find(Broken, "The relay is missing.", path, runInstall)
		return
	}
	cmd := exec.CommandContext(ctx, path, "version")
	cmd.Env = []string{"PATH="}
	var out, complaints strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &complaints
	err := cmd.Run()
	version := strings.TrimSpace(strings.TrimPrefix(out.String(), "tabwarden "))
	switch {
	case errors.Is(err, fs.ErrPermission) && info.Mode()&0o100 != 0:
		e.find(Broken, "The system lets no program run from the relay’s folder.", err.Error(), "Choose a --home on a disk that is not mounted noexec.")
	case errors.Is(err, fs.ErrPermission):
		e.find(Broken, "The relay is not executable.", path, runInstall)
	case err != nil:
		e.find(Broken, "The relay does not start.", strings.TrimSpace(err.Error()+" "+complaints.String()), runInstall)
	case version != e.Version:
		e.find(Warning, "The relay has another version than this program.", versions(version, e.Version), runInstall)
	default:
		e.ok("The relay starts, and needs nothing from PATH.", path)
	}
}
