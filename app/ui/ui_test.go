package ui

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/zalando/go-keyring"

	"github.com/tabwarden/tabwarden/app/ui/internal/consentdialog"
	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// A user works the main window of a real app.
type user struct {
	*shell
	tb     testing.TB
	screen *uitest.App
	home   home.Dir
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// newHome makes a home whose database holds what seed puts there.
func newHome(tb testing.TB, seed func(*store.Store)) home.Dir {
	tb.Helper()
	dir := home.Dir(tb.TempDir())
	db, err := store.Open(dir.Database())
	must(tb, err)
	if seed != nil {
		seed(db)
	}
	must(tb, db.Close())
	return dir
}

func start(tb testing.TB, page string, dir home.Dir, port int) user {
	tb.Helper()
	keyring.MockInit()
	newUserFolder(tb)
	screen := uitest.New(tb)
	s := newShell(tb.Context(), screen)
	s.prompter = consentdialog.New(screen, fyne.Window.Show, s.ctx)
	var err error
	s.app, err = bridge.Start(bridge.Options{Home: dir, Port: port, Mode: bridge.ModeTray, Prompter: s.prompter})
	must(tb, err)
	tb.Cleanup(s.app.Close)
	tb.Cleanup(func() { s.finish(time.Minute) })
	s.hasTray = true
	go s.follow()
	s.open()
	u := user{s, tb, screen, dir}
	u.click(page)
	return u
}

func (u user) top() fyne.CanvasObject { return uitest.Top(u.window) }

func (u user) sees(text string) bool { return strings.Contains(uitest.Text(u.top()), text) }

func (u user) await(text string) {
	u.tb.Helper()
	u.screen.Until("the text “"+text+"”", func() bool { return u.sees(text) })
}

func (u user) click(labels ...string) {
	u.tb.Helper()
	for _, label := range labels {
		u.screen.Until("the control “"+label+"”", func() bool { return uitest.Control(u.top(), label) != nil })
		uitest.Click(uitest.Control(u.top(), label))
	}
}

// fill types into the first field.
func (u user) fill(text string) {
	u.screen.Until("a field", func() bool { return len(uitest.All[*widgets.Entry](u.top())) > 0 })
	field := uitest.All[*widgets.Entry](u.top())[0]
	field.SetText("")
	test.Type(field, text)
}
