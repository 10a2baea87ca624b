package native

import (
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// Relay copies frames between a browser and the app of a home until the browser hangs up.
// It outlives the app, and tells the extension whenever the app comes or goes.
func Relay(browser *Conn, dir home.Dir) error {
	var app atomic.Pointer[Conn]
	hungUp := make(chan struct{})
	defer func() {
		close(hungUp)
		if conn := app.Load(); conn != nil {
			_ = conn.Close()
		}
	}()
	go followApp(browser, dir, &app, hungUp)
	for {
		frame, err := browser.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if conn := app.Load(); conn != nil {
			_ = conn.Write(frame) // followApp sees the same failure
		}
	}
}

func followApp(browser *Conn, dir home.Dir, app *atomic.Pointer[Conn], hungUp <-chan struct{}) {
	tell := func(running bool) {
		_ = browser.WriteJSON(map[string]any{"method": "Relay.app", "params": map[string]bool{"running": running}})
	}
	tell(false)
	for {
		conn := awaitApp(dir, redialPause, hungUp)
		if conn == nil {
			return
		}
		app.Store(conn)
		tell(true)
		for frame, err := conn.Read(); err == nil; frame, err = conn.Read() {
			_ = browser.Write(frame) // Relay sees the same failure
		}
		app.Store(nil)
		_ = conn.Close()
		tell(false)
		select {
		case <-hungUp:
			return
		case <-time.After(firstPause): // an app that is quitting may accept a connection only to close it
		}
	}
}
