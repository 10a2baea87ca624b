package e2e

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	homes "github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/consent"
)

// answers is a user who gives these, one for each dialog.
type answers chan consent.Answer

func (a answers) Ask(context.Context, consent.Prompt) (consent.Answer, error) {
	select {
	case answer := <-a:
		return answer, nil
	default:
		return consent.Deny, nil
	}
}

func TestTheTourAsksLikeAnyClientAndLeavesNothing(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	h, user, s := newHome(), make(answers, 1), newSite(t, "127.0.0.1")
	app := must(bridge.Start(bridge.Options{Home: homes.Dir(h), Mode: bridge.ModeTerminal, Prompter: user}))
	defer app.Close()
	address := s.page(`<title>First</title>`)

	_, err := app.TourCleanBrowser(t.Context(), address)
	equal(t, "denied", errors.Is(err, bridge.ErrTourDenied), true)
	equal(t, "visits after Deny", len(s.seen("/page1")), 0)
	user <- consent.Once
	equal(t, "title", must(app.TourCleanBrowser(t.Context(), address)).Title, "First")
	equal(t, "visits", len(s.seen("/page1")), 1)
	check(t, app.EndTour())
	equal(t, "clients left", len(must(app.Clients())), 0)
	eventually(t, "the clean browser is gone", func() bool {
		return len(must(filepath.Glob(filepath.Join(homes.Dir(h).CleanProfiles(), "*")))) == 0
	})

	browser := startChromium(t, h, chromiumOptions{})
	defer browser.kill()
	h.awaitBrowsers(t, 1)
	equal(t, "the first profile's name", app.Status().Browsers[0], "Chromium")
	user <- consent.Once
	equal(t, "tabs", must(app.TourTabs(t.Context())).TabCount, 1)
	last := h.activity(t)[2]
	equal(t, "the record", last.Client+" "+last.Tool+" "+last.Outcome, "Tabwarden’s tour get_windows_and_tabs ok")
}
