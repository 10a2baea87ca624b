//go:build linux

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDesktopTrayOpensTheAssistant(t *testing.T) {
	d := newDesktop(t)
	tray := d.startPanel()
	bin := t.TempDir() // holds the desktop's default browser, which notes what it is given
	check(t, os.WriteFile(filepath.Join(bin, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >\"$0.link\"\n"), 0o700))
	d.env = append(d.env, "PATH="+bin+":"+os.Getenv("PATH"))
	a := d.startTray(newHome())
	var link []byte
	tray.choose("Open the assistant", func() bool {
		link, _ = os.ReadFile(filepath.Join(bin, "xdg-open.link"))
		return len(link) > 0
	})
	page, code, _ := strings.Cut(strings.TrimSpace(string(link)), "#code=")
	equal(t, "the page", page, strings.TrimSuffix(a.home.status().Endpoint, "mcp")+"assistant")
	response, err := http.Post(page+"/pair", "application/json", strings.NewReader(`{"code":"`+code+`"}`))
	check(t, err)
	defer response.Body.Close()
	contains(t, a.home.run(t, "client", "list"), "Assistant")
}
