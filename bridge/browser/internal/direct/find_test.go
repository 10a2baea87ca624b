package direct

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEachSystemsBrowsersAreFoundAndChromeComesFirst(t *testing.T) {
	// Each list goes from the last choice to the first.
	for system, programs := range map[string][]string{
		"linux": {"vivaldi", "brave-browser", "microsoft-edge", "google-chrome"},
		"darwin": {
			"Applications/Vivaldi.app/Contents/MacOS/Vivaldi",
			"Applications/Brave Browser.app/Contents/MacOS/Brave Browser",
			"Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
			"Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		},
		"windows": {
			"local/Vivaldi/Application/vivaldi.exe",
			"programs/BraveSoftware/Brave-Browser/Application/brave.exe",
			"x86/Microsoft/Edge/Application/msedge.exe",
			"local/Google/Chrome/Application/chrome.exe",
		},
	} {
		root := t.TempDir()
		folders := map[string]string{"PATH": "", "HOME": "", "LOCALAPPDATA": "local", "ProgramFiles": "programs", "ProgramFiles(x86)": "x86"}
		for variable, folder := range folders {
			t.Setenv(variable, filepath.Join(root, folder))
		}
		// This machine's own browsers are left out.
		candidates := slices.DeleteFunc(browserCandidates(system), func(path string) bool {
			return filepath.IsAbs(path) && !strings.HasPrefix(path, root)
		})
		if found, err := findBrowser(candidates); !errors.Is(err, exec.ErrNotFound) {
			t.Errorf("%s with no browser gives %q and %v", system, found, err)
		}
		for _, program := range programs {
			path := filepath.Join(root, program)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o700)); err != nil {
				t.Fatal(err)
			}
			if found, err := findBrowser(candidates); found != path {
				t.Errorf("%s gives %q and %v, want %s", system, found, err, program)
			}
		}
	}
}
