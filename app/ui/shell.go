package ui

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/consentdialog"
	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/store"
)

const (
	// redrawEvery bounds how often a busy agent can make the screen redraw.
	redrawEvery = 100 * time.Millisecond
	// trayGrace lets a panel restart without the window jumping up.
	trayGrace = 3 * time.Second
)

// A shell ties the tray and the main window to the app.
type shell struct {
	fyne   fyne.App
	app    *bridge.App
	ctx    context.Context // ends on quitting
	cancel context.CancelFunc
	// loaders are the goroutines that read the data of pages.
	loaders sync.WaitGroup

	// The rest belongs to the UI thread.
	prompter   *consentdialog.Prompter
	notifier   notifier // nil without a session bus
	tray       *tray    // nil without a session bus
	window     *window  // nil while closed
	now        overview
	language   string    // as the settings name it
	lastClick  time.Time // on the tray icon
	hasTray    bool
	standsIn   bool // the window is open only because there is no tray
	isNewUser  bool // the window opened for the first steps, and has not been closed since
	systemDark bool
	flows      flowsState
}

func newShell(ctx context.Context, f fyne.App) *shell {
	s := &shell{fyne: f}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" { // elsewhere Fyne has not asked yet, and says dark
		s.systemDark = f.Settings().ThemeVariant() == theme.VariantDark
	}
	s.ctx, s.cancel = context.WithCancel(ctx)
	return s
}

// finish ends the shell's work. It gives pages some time to finish reading, since the app is about to close.
func (s *shell) finish(patience time.Duration) {
	s.cancel()
	waitAtMost(patience, s.loaders.Wait)
}

// waitAtMost returns when work has, or when patience runs out. The work then goes on.
func waitAtMost(patience time.Duration, work func()) {
	done := make(chan struct{})
	go func() {
		work()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(patience):
	}
}

// do runs f on the UI thread. Once Fyne has stopped it would run f at once, on windows that are gone.
func (s *shell) do(f func()) {
	if s.ctx.Err() == nil {
		fyne.Do(func() {
			if s.ctx.Err() == nil {
				f()
			}
		})
	}
}

func (s *shell) quit() {
	s.cancel()
	s.fyne.Driver().Quit()
}

// follow redraws after each change, until the app quits.
func (s *shell) follow() {
	changes, stop := s.app.Watch()
	defer stop()
	listPublished := publishedFlows(s.app)
	for {
		now := overviewOf(s.app)
		published := listPublished()
		s.do(func() {
			s.now = now
			s.flows.published = published
			s.redraw()
		})
		pause := time.After(redrawEvery)
		select {
		case <-changes:
			<-pause
		case <-s.ctx.Done():
			return
		}
	}
}

func (s *shell) redraw() {
	if chosen := s.app.Settings().Language; chosen != s.language {
		s.useLanguage(chosen)
	}
	s.applyTheme()
	s.followRecording()
	if s.tray != nil && s.hasTray {
		s.tray.draw()
	}
	if s.window != nil {
		s.window.refresh()
	}
}

// greet opens the window at start if the user has something to do there.
func (s *shell) greet() {
	// Browsers and clients take a moment to reconnect, so their absence says nothing yet. The log does.
	entries, _ := s.app.Activity(store.Filter{}, 0, 1)
	isNew := !s.app.Settings().GuideClosed && (!s.app.Installed() || len(entries) == 0)
	if isNew || len(s.app.Status().Problems) > 0 {
		s.do(func() {
			s.open()
			s.isNewUser = isNew
		})
	}
}

// useLanguage puts the window and the browsers into a language. The tray follows at its next redraw.
func (s *shell) useLanguage(code string) {
	s.language = code
	i18n.Use(code)
	go s.app.LanguageChanged()
	if s.window != nil {
		s.window.build(s.window.page)
	}
}

func (s *shell) applyTheme() {
	choice := s.app.Settings().Theme
	want := widgets.Theme{Dark: choice == "dark" || choice == "" && s.systemDark, Chinese: i18n.Code() == "zh"}
	if s.fyne.Settings().Theme() != want {
		s.fyne.Settings().SetTheme(want)
		widgets.LoadFonts()
	}
}

func (s *shell) open() {
	s.standsIn = false
	if s.window == nil {
		s.window = newWindow(s)
	}
	s.window.Show()
	s.window.RequestFocus()
}

// reopen answers a user who opens the running app. A dialog that waits comes first, since a menu bar app is not among
// those that Command-Tab switches to, and this is then the way to reach the dialog by keyboard.
func (s *shell) reopen() {
	if !s.prompter.Raise() {
		s.open()
	}
}

// complain opens the window to show an error of something that was started from the tray.
func (s *shell) complain(err error) {
	s.open()
	s.window.complain(err)
}

// close destroys the window, to give its memory back. Without a tray nothing would be left to see, so it quits.
func (s *shell) close() {
	if !s.hasTray {
		s.quit()
		return
	}
	s.window.leave()
	desktop.Close(s.window.Window)
	s.window, s.standsIn = nil, false
	if s.isNewUser {
		s.isNewUser = false
		s.notify(lang.L("Tabwarden keeps running"), trayAdvice())
	}
	time.AfterFunc(time.Second, debug.FreeOSMemory) // once Fyne has let go of it; an idle app would not collect for minutes
}

func (s *shell) trayChanged(present bool) {
	wait := time.Duration(0)
	if s.hasTray {
		wait = trayGrace
	}
	s.hasTray = present
	if present && s.standsIn {
		s.close()
	}
	s.redraw()
	if !present {
		time.AfterFunc(wait, func() {
			s.do(func() {
				if !s.hasTray && s.window == nil {
					s.open()
					s.standsIn = true
				}
			})
		})
	}
}
