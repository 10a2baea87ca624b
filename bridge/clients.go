package bridge

import (
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// Clients lists the paired clients.
func (a *App) Clients() ([]store.Client, error) { return a.store.Clients() }

// Pair adds a client and returns its token. Origin is empty unless the client is a web page.
func (a *App) Pair(name, origin string) (pairing.Token, error) {
	token, err := a.book.Add(name, origin)
	return token, errors.Join(err, a.reloadOrigins())
}

// RenameClient changes a client's name.
func (a *App) RenameClient(id, name string) error {
	defer a.watchers.notify()
	return a.book.Rename(id, name)
}

// RotateToken replaces a client's token and ends its task.
func (a *App) RotateToken(id string) (pairing.Token, error) {
	a.gate.EndClient(id)
	defer a.gate.EndClient(id) // again, for what it began before the old token stopped working
	return a.book.Rotate(id)
}

// RemoveClient unpairs a client and ends all its grants.
func (a *App) RemoveClient(c store.Client) error {
	a.gate.EndClient(c.ID)
	return errors.Join(a.book.Remove(c), a.gate.Forget(c.ID), a.reloadOrigins())
}

// Muted says until when clients are muted, by id. The empty id stands for all unverified callers.
func (a *App) Muted() map[string]time.Time { return a.gate.State().Muted }

// Unmute lets a muted client ask again.
func (a *App) Unmute(id string) { a.gate.Unmute(id) }

// Origins lists the web origins that are allowed to call, and those that tried.
func (a *App) Origins() ([]store.Origin, error) { return a.store.Origins() }

// AllowOrigin lets the pages of an origin call. Agents can no longer visit it.
func (a *App) AllowOrigin(address string) error {
	origin, err := pairing.WebOrigin(address)
	if err != nil {
		return err
	}
	return errors.Join(a.store.AllowOrigin(origin), a.reloadOrigins())
}

// ForgetOrigin withdraws an allowed origin, or dismisses one that tried.
func (a *App) ForgetOrigin(origin string) error {
	return errors.Join(a.store.ForgetOrigin(origin), a.reloadOrigins())
}

func (a *App) allowedOrigins() (allowed []string, err error) {
	origins, err := a.store.Origins()
	for _, o := range origins {
		if o.Allowed {
			allowed = append(allowed, o.Origin)
		}
	}
	return allowed, err
}

func (a *App) reloadOrigins() error {
	a.changing.Lock()
	defer a.changing.Unlock()
	origins, err := a.allowedOrigins()
	if err != nil {
		return err
	}
	a.mu.Lock()
	a.origins = origins
	a.mu.Unlock()
	a.applyPolicy()
	return nil
}

// doorman tells the server who may come in.
type doorman struct{ app *App }

func (d doorman) Verify(token string) (consent.Client, error) {
	d.app.endAccessIfDue() // just after a sleep, a call under a standing grant could come before the next check
	c, err := d.app.book.Verify(token)
	return consent.Client{ID: c.ID, Name: c.Name}, err
}

func (d doorman) Allows(origin string) bool {
	d.app.mu.Lock()
	allowed := slices.Contains(d.app.origins, origin)
	d.app.mu.Unlock()
	if canonical, err := pairing.WebOrigin(origin); !allowed && err == nil && canonical == origin && len(origin) < 300 {
		if err := d.app.store.SeeOrigin(origin, time.Now()); err != nil {
			slog.Warn("cannot note a refused origin", "error", err)
		}
		d.app.watchers.notify()
	}
	return allowed
}

func (d doorman) SessionEnded(session string) { d.app.gate.EndSession(session) }
