package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/presence"
	"github.com/tabwarden/tabwarden/consent"
)

// Presence says where a task stands in the browser.
type Presence = presence.State

// PresenceOf returns that of a client's task.
func (h *Hub) PresenceOf(client consent.Client) Presence {
	return presence.StateOf(h.tasks.Session(client))
}

// ShowTabOf brings the tab that a client last worked in on screen. It is for the user alone.
func (h *Hub) ShowTabOf(ctx context.Context, client consent.Client) error {
	return presence.Show(ctx, h.tasks.Session(client))
}

// PictureOf returns a JPEG of that tab, or nil. It is for the user alone.
func (h *Hub) PictureOf(ctx context.Context, client consent.Client) []byte {
	return presence.Picture(ctx, h.config.Gate, h.tasks.Session(client))
}
