package ui

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
)

// The rows of the mirrors, in their order.
const (
	modelsMirror = iota
	runtimesMirror
)

func (u user) openMirrorForm(row int) {
	var buttons []*widget.Button
	u.screen.Until("the rows of the mirrors", func() bool {
		buttons = slices.DeleteFunc(uitest.All[*widget.Button](u.top()), func(b *widget.Button) bool { return b.Text != "Set a mirror…" })
		return len(buttons) > row
	})
	uitest.Click(buttons[row])
}

func TestBothModelsComeFromTheMirrorInSettings(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/environment")
	u := start(t, "Settings", newHome(t, nil), 0)
	u.await(server.URL + "/environment")
	u.openMirrorForm(modelsMirror)
	u.fill("mirror.test")
	u.click("Save")
	u.await("is not the address of a mirror")
	u.fill(server.URL + "/chosen/")
	u.click("Save")
	u.await(server.URL + "/chosen")

	u.click("Turn on", "Download the model for English (91 MB)")
	u.await("404 Not Found for /chosen/sentence-transformers/")
	u.click("Use a file…")
	u.fill("makers/small/small.gguf")
	u.click("Use this model")
	u.await("404 Not Found for /chosen/makers/small/")

	u.openMirrorForm(modelsMirror)
	u.fill("")
	u.click("Save")
	u.await(server.URL + "/environment")
}
