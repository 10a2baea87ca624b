package bridge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/tabwarden/tabwarden/bridge/doctor"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// Examine checks every link of a home from outside its app. The port is the one that the app would take if it is not running.
func Examine(ctx context.Context, dir home.Dir, port int) doctor.Checkup {
	facts := doctor.Facts{Home: dir, Version: Version, Port: port}
	status, err := statusOf(dir)
	if err == nil {
		facts.App = status.forDoctor()
	} else if !errors.Is(err, native.ErrNotRunning) {
		facts.NoAnswer = err
	}
	if _, err := os.Stat(dir.Database()); err == nil {
		s, err := store.Open(dir.Database())
		if facts.DatabaseFault = err; err == nil {
			defer s.Close()
			facts.Book = &pairing.Book{Store: s}
			facts.WriteFault = writeFault(ctx, s, status)
		}
	}
	return doctor.Examine(ctx, facts)
}

// writeFault says why the database cannot be written. A running app has just tried, and its word is the one that counts.
func writeFault(ctx context.Context, s *store.Store, status Status) error {
	switch {
	case !status.Running:
		return s.CheckWritable(ctx)
	case status.DatabaseProblem != "":
		return errors.New(status.DatabaseProblem)
	}
	return nil
}

// statusOf gives up on an app that hangs.
func statusOf(dir home.Dir) (Status, error) {
	var reply Reply
	answered := make(chan error, 1)
	go func() {
		var err error
		reply, err = Send(dir, Command{Do: CommandStatus})
		answered <- err
	}()
	select {
	case err := <-answered:
		return reply.Status, err
	case <-time.After(doctor.Patience):
		return Status{}, fmt.Errorf("no answer in %v", doctor.Patience)
	}
}

// Examine checks every link of this app. It may take seconds, as when the keyring is locked.
func (a *App) Examine(ctx context.Context) doctor.Checkup {
	facts := doctor.Facts{Home: a.options.Home, Version: Version, Port: a.options.Port, App: a.Status().forDoctor(), Book: &a.book}
	if a.storeFault != "" {
		facts.Book, facts.DatabaseFault = nil, errors.New(a.storeFault)
	} else {
		facts.WriteFault = a.store.CheckWritable(ctx)
	}
	return doctor.Examine(ctx, facts)
}

func (s Status) forDoctor() *doctor.App {
	app := &doctor.App{Version: s.Version, Endpoint: s.Endpoint, Listening: s.Listening, Access: s.Access, Browsers: s.Browsers,
		DebugPortProblem: s.DebugPortProblem}
	for _, e := range s.Extensions {
		app.Extensions = append(app.Extensions, doctor.Extension(e))
	}
	return app
}

// Home is the app's home.
func (a *App) Home() home.Dir { return a.options.Home }
