package tools_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestDevToolsLongPageComesInParts(t *testing.T) {
	t.Parallel()
	w := devToolsWorld(t)
	newPage(w, `<body style="margin:0"><div style="height:1960px"></div><div style="height:600px;background:#f00"></div>`)
	first := w.OK("take_screenshot", args{"fullPage": true})
	check.Equal(t, "height", harness.DecodePicture(t, first.Pictures[0]).Bounds().Dy(), 2000)
	last := w.OK("take_screenshot", args{"cursor": harness.FirstMatch(t, first.Text, `with cursor "(.+)"`)})
	check.Contains(t, last.Text, "part 2 of 2")
	check.Equal(t, "the end is red", harness.ColorShare(harness.DecodePicture(t, last.Pictures[0]), 0) > 0.95, true)
}
