package setup_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/home"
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
	t.Parallel()
	h := harness.NewHome()
	user := make(answers, 1)
	s := harness.NewSite(t, "127.0.0.1")
	app := check.Must(bridge.Start(bridge.Options{Home: home.Dir(h), Mode: bridge.ModeTerminal, Prompter: user}))
	defer app.Close()
	address := s.Page(`<title>First</title>`)

	_, err := app.TourCleanBrowser(t.Context(), address)
	check.Equal(t, "denied", errors.Is(err, bridge.ErrTourDenied), true)
	check.Equal(t, "visits after Deny", len(s.Seen("/page1")), 0)
	user <- consent.Once
	check.Equal(t, "title", check.Must(app.TourCleanBrowser(t.Context(), address)).Title, "First")
	check.Equal(t, "visits", len(s.Seen("/page1")), 1)
	check.NoError(t, app.EndTour())
	check.Equal(t, "clients left", len(check.Must(app.Clients())), 0)
	check.Eventually(t, "the clean browser is gone", func() bool {
		return len(check.Must(filepath.Glob(filepath.Join(home.Dir(h).CleanProfiles(), "*")))) == 0
	})

	browser := harness.StartChromium(t, h, harness.ChromiumOptions{})
	defer browser.Kill()
	h.AwaitBrowsers(t, 1)
	check.Equal(t, "the first profile's name", app.Status().Browsers[0], "Chromium")
	user <- consent.Once
	check.Equal(t, "tabs", check.Must(app.TourTabs(t.Context())).TabCount, 1)
	last := h.Activity(t)[2]
	check.Equal(t, "the record", last.Client+" "+last.Tool+" "+last.Outcome, "Tabwarden’s tour get_windows_and_tabs ok")
}
