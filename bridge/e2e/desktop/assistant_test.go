package desktop_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestDesktopTrayOpensTheAssistant(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	tray := d.StartPanel()
	bin := t.TempDir() // holds the desktop's default browser, which notes what it is given
	check.NoError(t, os.WriteFile(filepath.Join(bin, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >\"$0.link\"\n"), 0o700))
	d.Env = append(d.Env, "PATH="+bin+":"+os.Getenv("PATH"))
	a := d.StartTray(harness.NewHome())
	var link []byte
	tray.Choose("Open the assistant", func() bool {
		link, _ = os.ReadFile(filepath.Join(bin, "xdg-open.link"))
		return len(link) > 0
	})
	page, code, _ := strings.Cut(strings.TrimSpace(string(link)), "#code=")
	check.Equal(t, "the page", page, strings.TrimSuffix(a.Home.Status().Endpoint, "mcp")+"assistant")
	response, err := http.Post(page+"/pair", "application/json", strings.NewReader(`{"code":"`+code+`"}`))
	check.NoError(t, err)
	defer response.Body.Close()
	check.Contains(t, a.Home.Run(t, "client", "list"), "Assistant")
}
