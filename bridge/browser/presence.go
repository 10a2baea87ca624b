package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/presence"
	"github.com/tabwarden/tabwarden/consent"
)

// MaxMessageLength is how many characters the message of [Call.AskUser] may have.
const MaxMessageLength = presence.MaxMessageLength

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

// AskUser hands a tab over to the user with a message, and returns the tab's id when they say that they are done.
func (c *Call) AskUser(ctx context.Context, where Where, message string) (tabID int64, err error) {
	return presence.HandOver(ctx, c.call, where, message)
}
