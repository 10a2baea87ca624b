package driver

import (
	"context"
	"net/http"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// The browser sends a paused request on when the debugger is detached, and any other extension can cause that by
// adding a frame. So a request that waits for the user is parked: it is pointed at an address that leads nowhere, and
// paused again at the failure. All that a detach then lets go is that failure. A redirect brings the request back,
// with its method and its body.

// nowhere is an address for which the browser opens no connection.
const nowhere = "data:,"

// ErrEscaped is for a request that the browser sent before it could be parked.
var ErrEscaped = fault.New(fault.OutcomeUnknown,
	"Chrome sent the page's request before the user could be asked, because another extension put a frame into "+
		"the page at that moment. Tell the user, and read the page before you repeat anything.")

var (
	errParkedLost = fault.New(fault.RequestFailed,
		"the request was dropped while the user was asked, by the page or because another extension put a frame into it. "+
			"Read the page, then repeat the action.")
	errRefusesRedirect = fault.New(fault.RequestFailed,
		"the page did not take its request back after the wait for the user. Repeat the action.")
)

// A parkingLot hands the pauses that parking causes to those who wait for them.
type parkingLot struct {
	tab *Tab
	// awaited holds a chan fetch.RequestID for each request whose next pause is awaited.
	awaited sync.Map
	// unparkable holds the addresses for which the page follows no redirect. Their requests are only paused.
	unparkable sync.Map
}

// receive reports whether a pause is one that parking has caused.
func (lot *parkingLot) receive(request PausedRequest) bool {
	for _, id := range []fetch.RequestID{request.RequestID, request.RedirectedRequestID} {
		if waiter, found := lot.awaited.LoadAndDelete(id); found {
			waiter.(chan fetch.RequestID) <- request.RequestID
			return true
		}
	}
	return false
}

// A parking follows one request. Only the goroutine that answers the request uses it.
type parking struct {
	lot *parkingLot
	// resumptions is the tab's count from when the request was paused.
	resumptions int64
	// id is the one that the request has got on its way back, or "".
	id fetch.RequestID
}

func (lot *parkingLot) newParking() *parking {
	return &parking{lot: lot, resumptions: lot.tab.Resumptions()}
}

// present returns the id under which the request is paused now.
func (p *parking) present(request PausedRequest) (id fetch.RequestID, wasParked bool) {
	if p.id == "" {
		return request.RequestID, false
	}
	return p.id, true
}

// ParkDuring calls ask, and keeps the request from leaving meanwhile, even if the debugger is detached.
// After an error, the request must be aborted.
func (r PausedRequest) ParkDuring(ask func() error) error {
	lot := r.parking.lot
	address, _, _ := strings.Cut(r.Request.URL, "?")
	if _, unparkable := lot.unparkable.Load(address); unparkable || lot.tab.Browser.Route != ViaExtension {
		return ask()
	}
	id, _ := r.parking.present(r)
	_, parked, err := lot.nextPause(id, func(ctx context.Context) error {
		params := fetch.ContinueRequestParams{RequestID: id, URL: nowhere, InterceptResponse: new(true)}
		_, err := link.Call(ctx, r.session, fetch.ContinueRequest, params)
		return err
	})
	if !parked && r.parking.wasCutOff() {
		return ErrEscaped
	}
	if err != nil { // the page has given the request up
		return errParkedLost
	}
	if err := ask(); err != nil {
		return err
	}
	r.parking.id, parked, err = lot.nextPause(id, func(ctx context.Context) error {
		back := []*fetch.HeaderEntry{
			{Name: "Location", Value: r.Request.URL},
			// A request to another origin follows only a redirect that allows its sender.
			{Name: "Access-Control-Allow-Origin", Value: r.RequestHeader("Origin")},
			{Name: "Access-Control-Allow-Credentials", Value: "true"},
		}
		_, err := link.Call(ctx, r.session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID:       id,
			ResponseCode:    http.StatusTemporaryRedirect,
			ResponseHeaders: back,
			Body:            []byte(" "), // with none, the browser keeps the failure
		})
		return err
	})
	switch {
	case parked:
		return nil
	case err != nil || r.parking.wasCutOff():
		return errParkedLost
	}
	lot.unparkable.Store(address, true)
	return errRefusesRedirect
}

// wasCutOff reports whether the browser has detached the debugger since the request was paused.
func (p *parking) wasCutOff() bool {
	return p.lot.tab.Resumptions() != p.resumptions || p.lot.tab.Status().Dead != nil
}

// nextPause answers a paused request, and waits until it is paused again.
func (lot *parkingLot) nextPause(
	id fetch.RequestID, answer func(context.Context) error,
) (next fetch.RequestID, paused bool, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), QuickTimeout)
	defer cancel()
	waiter := make(chan fetch.RequestID, 1)
	lot.awaited.Store(id, waiter)
	defer lot.awaited.Delete(id)
	if err := answer(ctx); err != nil {
		return "", false, err
	}
	select {
	case next = <-waiter:
		return next, true, nil
	case <-ctx.Done():
		return "", false, nil
	}
}
