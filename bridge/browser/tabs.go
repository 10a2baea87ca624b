package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/tabs"
)

func (c *Call) navigationSettings() navigate.Settings {
	background := c.hub.config.BackgroundTabs() || c.Client().Permit().Unattended()
	return navigate.Settings{Loading: c.loading, BackgroundTabs: background}
}

// Open loads an address. Unless it is given a tab, it takes the client's own tab on that address, or a new one.
func (c *Call) Open(ctx context.Context, o Opening) (Effect, error) {
	return navigate.Open(ctx, c.call, o, c.navigationSettings(), nil)
}

// Travel goes back (-1) or forward (1) in a tab's history, or reloads it (0).
func (c *Call) Travel(ctx context.Context, where Where, step int) (Effect, error) {
	return navigate.Go(ctx, c.call, where, navigate.Direction(step), c.loading)
}

// Tabs lists the tabs of every profile that the user allows, and counts the profiles that they did not.
func (c *Call) Tabs(ctx context.Context) (all []TabInfo, refused int, err error) {
	return tabs.List(ctx, c.call)
}

// KnownTabs is [Call.Tabs] as far as the client's grants go, so it needs no prompt. Whole is false if that is not all.
func (c *Call) KnownTabs(ctx context.Context) (known []TabInfo, whole bool) {
	return tabs.Known(ctx, c.call)
}

// Current returns the session's current tab, or 0. It is meant if the client opened it or chose it.
func (c *Call) Current() (tabID int64, meant bool) { return tabs.Current(c.call.Session) }

// Choose makes a tab the session's current one, and with raise brings it to the front.
func (c *Call) Choose(ctx context.Context, where Where, raise bool) error {
	return tabs.Choose(ctx, c.call, where, raise)
}

// Switch brings a tab to the front and raises its window.
func (c *Call) Switch(ctx context.Context, where Where) (TabInfo, error) {
	return tabs.Switch(ctx, c.call, where)
}

// Close closes the tabs with these ids, or else those on or below an address, or else the current one.
// An address that ends in * stands for all that begin so.
func (c *Call) Close(ctx context.Context, ids []int64, address string) (Closed, error) {
	return tabs.Close(ctx, c.call, ids, address)
}

// Resize gives a tab's page a viewport of this size until the task ends. The user's window keeps its own.
func (c *Call) Resize(ctx context.Context, where Where, width, height int64) (TabInfo, error) {
	return tabs.Resize(ctx, c.call, where, width, height)
}

// Emulate replaces a tab's emulation. It lasts until the task ends.
func (c *Call) Emulate(ctx context.Context, where Where, e Emulation) error {
	return tabs.Emulate(ctx, c.call, where, e)
}
