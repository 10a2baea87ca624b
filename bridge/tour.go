package bridge

import (
	"context"
	"errors"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/internal/tour"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// TourClient is the id of the client that makes a newcomer's first call. It is paired only while the tour lasts.
const TourClient = tour.ClientID

// ErrTourDenied is returned when the user denied the tour's call.
var ErrTourDenied = tour.ErrDenied

// A Glimpse is what the tour's call returned.
type Glimpse struct {
	TabCount int    `json:"tabCount"`
	Title    string `json:"title"`
	URL      string `json:"url"`
}

// TourTabs asks to list the user's tabs.
func (a *App) TourTabs(ctx context.Context) (seen Glimpse, err error) {
	err = a.tourClient().Call(ctx, "get_windows_and_tabs", map[string]any{}, &seen)
	return seen, err
}

// TourCleanBrowser asks to open an address in the clean browser, which stays until [App.EndTour].
func (a *App) TourCleanBrowser(ctx context.Context, address string) (seen Glimpse, err error) {
	err = a.tourClient().Call(ctx, "chrome_navigate", map[string]any{"url": address, "isolated": true}, &seen)
	return seen, err
}

// EndTour unpairs the tour's client, which ends all that it was allowed.
func (a *App) EndTour() error {
	clients, err := a.store.Clients()
	if err != nil || !slices.ContainsFunc(clients, func(c store.Client) bool { return c.ID == TourClient }) {
		return err
	}
	defer a.watchers.notify()
	a.gate.EndClient(TourClient)
	return errors.Join(a.store.DeleteClient(TourClient), a.gate.Forget(TourClient))
}

func (a *App) tourClient() tour.Client {
	return tour.Client{Home: a.options.Home, Book: a.book, Version: Version}
}
