// Package ui is Tabwarden on screen: the tray icon, the main window and the consent dialog.
package ui

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/systray"

	"github.com/tabwarden/tabwarden/app/away"
	"github.com/tabwarden/tabwarden/app/ui/internal/consentdialog"
	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/consent"
)

// logoutPatience is how long closing the app may hold up a logout.
const logoutPatience = 5 * time.Second

// ProbeArgument is the one with which [Run] starts the program again. It must then call [Probe].
const ProbeArgument = desktop.ProbeArgument

// Probe says why the display cannot draw a window. It must be called on the main goroutine.
func Probe() error { return desktop.Probe() }

// Run starts the tray app, with the home and port of options, and returns when it has quit. It must be called
// on the main goroutine. If another process has the home, it opens nothing and the error is home.ErrRunning.
func Run(options bridge.Options) error {
	// Tried first, so that a second start needs no display, and one without a display does not mark the home as the tray's.
	unlock, err := options.Home.Lock()
	if err != nil {
		desktop.YieldForeground()
		return err
	}
	unlock()
	cache := filepath.Join(string(options.Home), "cache")
	desktop.KeepShadersIn(cache)
	if err := desktop.CheckScreen(); err != nil {
		return fmt.Errorf(`%w; "tabwarden serve" runs without one, and asks on the terminal`, err)
	}
	desktop.KeepFontIndexIn(cache)

	signalled, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s := newShell(signalled, newFyneApp())
	options.Mode = bridge.ModeTray
	s.prompter = consentdialog.New(s.fyne, desktop.ShowAbove, s.ctx)
	s.prompter.Overlooked = s.remind
	options.Prompter, options.AskSecret = s.prompter, s.prompter.Secret
	options.Translate = i18n.Text
	options.TaskEnded = func(task consent.TaskState) { s.do(func() { s.taskEnded(task) }) }
	options.Notify = func(title, body consent.Message) { s.do(func() { s.notify(i18n.Text(title), i18n.Text(body)) }) }
	options.Raise = func() { s.do(s.open) }
	options.Quit = func() { s.do(s.quit) }
	if s.app, err = bridge.Start(options); err != nil {
		return err
	}
	shutDown := sync.OnceFunc(func() {
		s.finish(time.Second)
		s.app.Close()
	})
	defer shutDown()
	desktop.Requests{
		Reopen:    func() { s.do(s.reopen) },
		Terminate: func() { waitAtMost(logoutPatience, shutDown) },
	}.Handle()
	go away.Watch(s.ctx, s.app.UserLeft)

	s.now = overviewOf(s.app)
	s.useLanguage(s.app.Settings().Language)
	// With a theme set before it runs, Fyne does not create its settings folder.
	s.applyTheme()
	if session := desktop.Join(s.ctx); session != nil {
		s.notifier = session
		s.tray, s.hasTray = newTray(s), session.HasTray()
		go session.WatchTray(func(present bool) { s.do(func() { s.trayChanged(present) }) })
		go session.WatchDark(func(dark bool) { s.do(func() { s.systemDark = dark; s.applyTheme() }) })
	} else {
		s.open()
	}
	go s.follow()
	go s.greet()

	// Fyne quits on these signals itself, but misses one that comes before it runs.
	ended := make(chan struct{})
	defer context.AfterFunc(signalled, func() {
		select {
		case <-ended:
		case <-time.After(time.Second):
			fyne.Do(s.quit)
		}
	})()
	s.fyne.Run()
	close(ended)
	if runtime.GOOS == "windows" {
		systray.Quit() // Fyne leaves the icon behind unless a window has focus
	}
	return nil
}

func newFyneApp() fyne.App {
	// Given an id, Fyne would keep a preferences file outside the home.
	app.SetMetadata(fyne.AppMetadata{Name: "Tabwarden", Version: bridge.Version, Icon: widgets.Asset("logo"), Migrations: map[string]bool{"fyneDo": true}})
	f := app.NewWithID("")
	// Fyne queues this hook, which only saves preferences, while it empties the queue; now and then it waits for it for ever.
	f.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }).SetOnStoppedHookExecuted(nil)
	return f
}
