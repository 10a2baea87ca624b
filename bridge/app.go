// Package bridge is Tabwarden without a screen. It starts and stops the parts, and an [App] is how an interface reaches them.
package bridge

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/internal/download"
	"github.com/tabwarden/tabwarden/bridge/internal/durable"
	"github.com/tabwarden/tabwarden/bridge/internal/listen"
	"github.com/tabwarden/tabwarden/bridge/internal/parts"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/search/model"
	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/server"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// Version is the version of the product. FyneApp.toml and the extension's manifest state the same.
const Version = "0.1.0"

// DefaultPort is the port that mcp-chrome's configurations name.
const DefaultPort = 12306

// A Mode says who answers the prompts.
type Mode string

// The modes.
const (
	ModeTray     Mode = "tray"
	ModeTerminal Mode = "terminal"
	ModeJSON     Mode = "json"
)

// Options say how to start.
type Options struct {
	Home     home.Dir
	Port     int // zero picks a free one
	Mode     Mode
	Prompter consent.Prompter
	// BrowserURL is a debugging port to attach to, in place of the one in the settings.
	BrowserURL string
	// Raise shows the main window when the app is started a second time. It is nil without a screen.
	Raise func()
	// Quit has the caller of [Start] close the app.
	Quit func()
	// AskSecret has the user type a flow's secret. It is nil without a screen.
	AskSecret func(context.Context, library.SecretRequest) (value string, remember bool, err error)
	// TaskEnded, if set, is given each task's last state, on a goroutine of its own.
	TaskEnded func(consent.TaskState)
	// Translate, if set, puts what Tabwarden shows in the browser into the user's language.
	Translate func(consent.Message) string
	// Notify, if set, tells the user that a scheduled run has failed or has found a change. It must not block.
	Notify func(title, body consent.Message)
	// SkipSchedules is for an app that was started to carry out one command.
	SkipSchedules bool
}

// An App is a running Tabwarden. Its methods are safe for concurrent use; those that return an error may touch the disk or the keyring.
type App struct {
	options  Options
	store    *store.Store
	record   *durable.Record
	book     pairing.Book
	pictures *secret.Box
	gate     *consent.Gate
	hub      *browser.Hub
	flows    *library.Library
	server   *server.Server
	model    *model.Model
	download *download.Job
	socket   net.Listener
	watchers watchers
	ctx      context.Context // ends on Close
	cancel   context.CancelFunc
	work     sync.WaitGroup
	unlock   func()
	// storeFault says why the database is unusable. While it is set, every call is denied.
	storeFault string
	assistant  *assistant.Service
	parts      parts.Live
	rows       *library.Rows
	schedules  *library.Schedules

	// changing is held from a change of settings or origins until the gate has it.
	changing sync.Mutex

	accessLimit accessLimit

	mu        sync.Mutex
	settings  store.Settings
	origins   []string // the web origins that may call
	port      int
	portFault string
	debugPort debugPort
	// versionFault says that another version was started while this one ran.
	versionFault string
}

// Start starts the app. The error is [home.ErrRunning] if another process has the home.
// The tray app starts even if its port is taken, and says so in [Status.Problems].
func Start(o Options) (*App, error) {
	unlock, err := o.Home.Lock()
	if err != nil {
		return nil, err
	}
	a := &App{options: o, unlock: unlock, port: o.Port, pictures: secret.NewBox(picturesKeyName(o.Home))}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	config := consent.Config{
		Prompter:  o.Prompter,
		Parallel:  o.Mode == ModeJSON,
		Changed:   a.watchers.notify,
		TaskEnded: o.TaskEnded,
	}
	if err := a.load(&config); err != nil {
		slog.Error("every call will be denied", "error", err)
		a.store, a.storeFault = store.Unavailable(err), err.Error()
		a.record = durable.New(a.store, o.Home.Database(), a.watchers.notify)
		_ = a.record.Restore(&config, &a.settings) // so that a new change is added to those that wait
	}
	config.Record = a.record
	a.book = pairing.Book{Store: a.store}
	a.gate = consent.NewGate(config)
	a.model = model.In(o.Home.Model())
	a.download = download.NewJob(a.ctx, &a.work, a.watchers.notify)
	a.hub = browser.NewHub(browser.Config{
		Model:            a.model,
		Gate:             a.gate,
		Downloads:        o.Home.Downloads(),
		CleanProfiles:    o.Home.CleanProfiles(),
		Slot:             a.store.ProfileSlot,
		BackgroundTabs:   func() bool { return a.Settings().BackgroundTabs },
		KeepsPictures:    func() bool { return a.Settings().KeepPictures },
		Listening:        a.listening,
		Recording:        func() bool { return a.flows.Recording().Active },
		Record:           a.recordFromPopup,
		AssistantAddress: a.assistantAddress,
		AssistantLink:    a.linkForSidePanel,
		KeepPicture:      a.keepPicture,
		Changed:          a.watchers.notify,
		Translate:        o.Translate,
	})
	a.flows = a.newLibrary()
	a.rows = library.NewRows(a.flows, a.gate, o.Home.Downloads())
	a.schedules = library.NewSchedules(a.flows, a.gate, o.Notify)
	a.parts = parts.Live{Store: parts.In(o.Home.AssistantParts()), Job: download.NewJob(a.ctx, &a.work, a.watchers.notify)}
	a.assistant = a.newAssistant()
	a.server = server.New(server.Config{Assistant: a.assistant, Version: Version, Hub: a.hub, Gate: a.gate, Flows: a.flows,
		PlainNames: a.PlainNames, PairedOnly: func() bool { return a.Settings().PairedOnly }, Doorman: doorman{a}, Changed: a.watchers.notify})
	if err := a.open(); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

func (a *App) load(config *consent.Config) (err error) {
	if a.store, err = store.Open(a.options.Home.Database()); err != nil {
		return err
	}
	var errs [6]error
	a.settings, errs[0] = a.store.Settings()
	config.Grants, errs[1] = a.store.Grants()
	config.Blocks, errs[2] = a.store.Blocks()
	a.origins, errs[3] = a.allowedOrigins()
	config.Modes, errs[4] = a.store.SiteModes()
	config.Permits, errs[5] = a.store.Permits()
	for _, err := range errs {
		if err != nil {
			_ = a.store.Close()
			return fmt.Errorf("the database %s is damaged (%w); it was left as it is: restore it, or move it away to start afresh",
				a.options.Home.Database(), err)
		}
	}
	a.record = durable.New(a.store, a.options.Home.Database(), a.watchers.notify)
	if err := a.record.Restore(config, &a.settings); err != nil {
		return errors.Join(err, a.store.Close())
	}
	return nil
}

func (a *App) open() (err error) {
	if address := a.options.BrowserURL; address != "" {
		if err := browser.CheckDebugPort(address); err != nil {
			return fmt.Errorf("--browser-url: %w", err)
		}
	}
	_ = os.RemoveAll(a.options.Home.CleanProfiles()) // left by a crash
	tray, settings := a.options.Mode == ModeTray, a.Settings()
	if a.options.Mode == ModeJSON && settings.TrayUsed && !settings.JSONPrompter {
		return errors.New("the tray app has used this home, so a program may answer its prompts only if you switch on " +
			"“Let a program answer prompts” on the Settings page; or choose another --home")
	}
	if tray && !settings.TrayUsed && a.storeFault == "" {
		if err := a.ChangeSettings(func(s *store.Settings) { s.TrayUsed = true }); err != nil {
			a.storeFault = "the database cannot be written (" + err.Error() + ")"
		}
	}
	a.applyPolicy()
	if tray {
		a.restoreSwitch(settings)
	} else {
		a.moveSwitch(true, time.Time{})
	}
	if err := a.Listen(); err != nil && !tray {
		return err
	}
	a.settleIn()
	if a.socket, err = native.Listen(a.options.Home); err != nil {
		return fmt.Errorf("cannot open the socket for browsers: %w", err)
	}
	a.socket = listen.Persistently(a.socket)
	a.followDebugPort()
	a.work.Go(socketServer{a}.accept)
	a.work.Go(a.tidy)
	a.work.Go(a.updatePopups)
	a.work.Go(a.watchSchedules)
	a.work.Go(func() { a.record.Retry(a.ctx) })
	return nil
}

// Close denies what waits, cancels what runs, lets go of every tab and frees the home. It closes no tab.
func (a *App) Close() {
	a.moveSwitch(false, time.Time{})
	a.server.Close()
	a.cancel()
	if a.socket != nil {
		_ = a.socket.Close()
	}
	a.work.Wait()
	a.accessLimit.saving.Wait()
	a.flows.Wait()
	a.hub.Wait()
	if err := a.store.Close(); err != nil {
		slog.Error("cannot close the database", "error", err)
	}
	a.unlock()
}

// Stop denies what waits, cancels what runs, ends all tasks and switches all schedules off. Access stays as it is.
func (a *App) Stop() { a.gate.StopBecause(consent.Say("refusal.stopped", "the user pressed Stop")) }

// UserLeft is Stop for when the screen locks or the machine goes to sleep. It leaves the schedules on.
func (a *App) UserLeft() {
	a.gate.WidenPause()
	a.gate.Interrupt(consent.Say("refusal.userLeft", "the screen was locked or the machine went to sleep"))
}

// Interrupt is Stop for Ctrl+C in a command that started the app for itself. It leaves the schedules on.
func (a *App) Interrupt() {
	a.gate.Interrupt(consent.Say("refusal.stopped", "the user pressed Stop"))
}
