package ui

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
)

// notifications takes the place of the desktop's.
type notifications chan string

func (n notifications) Notify(title, body string) error {
	n <- title + ": " + body
	return nil
}

func TestTheFirstStartTeachesTheWayBackToTheWindow(t *testing.T) {
	u := start(t, "Home", newHome(t, nil), 0)
	shown := make(notifications, 2)
	u.notifier = shown
	u.greet()
	u.screen.Until("the greeting", func() bool { return u.isNewUser })
	u.await("right-click the icon")
	u.click("Hide these steps")
	u.screen.Until("the advice to go", func() bool { return !u.sees("right-click the icon") })

	u.close()
	if got, want := <-shown, "Tabwarden keeps running: "+trayAdvice(); got != want {
		t.Errorf("the notification reads %q, want %q", got, want)
	}
	if u.isNewUser {
		t.Error("the next closing would notify again")
	}
}

func TestReopeningGoesToTheDialogOrElseToTheWindow(t *testing.T) {
	u := start(t, "Home", newHome(t, nil), 0)
	u.close()
	go func() { _, _ = bridge.Send(u.home, bridge.Command{Do: bridge.CommandAddClient, Name: "Zed"}) }()
	u.screen.Until("the dialog", u.prompter.Raise)
	u.reopen()
	if u.window != nil {
		t.Error("the window opened, and took the keyboard from the dialog")
	}

	u.app.Stop()
	u.screen.Until("the dialog to go", func() bool { return !u.prompter.Raise() })
	u.reopen()
	if u.window == nil {
		t.Error("the window did not open")
	}
}
