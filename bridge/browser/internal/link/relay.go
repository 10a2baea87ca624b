package link

import (
	"context"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge/native"
)

// Relay is a [chromedp.Transport] that reaches the extension through the native messaging relay.
type Relay struct{ *native.Conn }

// Read implements [chromedp.Transport].
func (r Relay) Read(_ context.Context, message *cdproto.Message) error {
	frame, err := r.Conn.Read()
	if err != nil {
		return err
	}
	return jsonv2.Unmarshal(frame, message, chromedp.DefaultUnmarshalOptions)
}

// Write implements [chromedp.Transport].
func (r Relay) Write(_ context.Context, message *cdproto.Message) error {
	frame, err := jsonv2.Marshal(message, chromedp.DefaultMarshalOptions)
	if err != nil {
		return err
	}
	return r.WriteToExtension(frame)
}
