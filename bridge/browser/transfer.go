package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/transfer"
)

// Uploaded is the outcome of [Call.GiveFile].
type Uploaded = transfer.Uploaded

// GiveFile sets a file input, presses a button and answers its chooser, or drops the file on any other element.
// With no target, it answers the chooser that the last action opened. With add, an input keeps the files that it has.
func (c *Call) GiveFile(ctx context.Context, where Where, target Target, file File, add bool) (Uploaded, error) {
	return transfer.Upload(ctx, c.call, where, target, file, add)
}

// Upload is [Call.GiveFile]. It returns the names of the files that the page was given.
func (c *Call) Upload(
	ctx context.Context, where Where, target Target, file File, add bool,
) (effect Effect, names []string, err error) {
	uploaded, err := c.GiveFile(ctx, where, target, file, add)
	return uploaded.Effect, uploaded.Files, err
}

// Send sends a request from a page of its own origin. A redirect to any other is not followed.
func (c *Call) Send(ctx context.Context, request Request) (Response, error) {
	return transfer.Send(ctx, c.call, request)
}

// AwaitDownload waits for the newest download that the task has not been told about.
func (c *Call) AwaitDownload(
	ctx context.Context, nameContains string, complete bool, limit time.Duration,
) (Download, error) {
	query := transfer.DownloadQuery{NameContains: nameContains, Complete: complete, Timeout: limit}
	return transfer.AwaitDownload(ctx, c.call, query)
}
