package direct

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// findBrowser returns the first of some commands and paths that can be run. With none, its error is [exec.ErrNotFound].
func findBrowser(candidates []string) (string, error) {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("no browser is installed: %w", exec.ErrNotFound)
}

// browserCandidates lists where a system may have a browser, with Chrome and Chromium before the others.
// chromedp's own list lacks most of those that the extension can be installed in.
func browserCandidates(system string) []string {
	switch system {
	case "darwin":
		return macCandidates()
	case "windows":
		return windowsCandidates()
	}
	return []string{
		"headless_shell", "headless-shell", "chromium", "chromium-browser",
		"google-chrome", "google-chrome-stable", "google-chrome-beta", "google-chrome-unstable",
		"/usr/bin/google-chrome", "/usr/local/bin/chrome", "/snap/bin/chromium", "chrome",
		"microsoft-edge", "microsoft-edge-stable", "brave-browser", "brave", "vivaldi", "vivaldi-stable",
	}
}

// macCandidates also looks in the user's own Applications, where someone who is no administrator installs.
func macCandidates() (paths []string) {
	for _, name := range []string{"Chromium", "Google Chrome", "Microsoft Edge", "Brave Browser", "Vivaldi"} {
		for _, root := range []string{"/", os.Getenv("HOME")} {
			if root != "" {
				paths = append(paths, filepath.Join(root, "Applications", name+".app", "Contents", "MacOS", name))
			}
		}
	}
	return paths
}

// windowsCandidates looks among the programs of all users, and among the user's own.
func windowsCandidates() []string {
	programs := []string{
		"Google/Chrome/Application/chrome.exe",
		"Chromium/Application/chrome.exe",
		"Microsoft/Edge/Application/msedge.exe",
		"BraveSoftware/Brave-Browser/Application/brave.exe",
		"Vivaldi/Application/vivaldi.exe",
	}
	paths := []string{"chrome.exe"}
	for _, program := range programs {
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"} {
			if root := os.Getenv(variable); root != "" {
				paths = append(paths, filepath.Join(root, program))
			}
		}
	}
	return append(paths, "msedge.exe")
}
