package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/transfer"
)

// Upload puts a file into a file input, or drops it on another element. With add, an input that takes several
// keeps those that it has. It returns the names of the files that the input then holds.
func (c *Call) Upload(
	ctx context.Context, where Where, target Target, file File, add bool,
) (effect Effect, names []string, err error) {
	return transfer.Upload(ctx, c.call, where, target, file, add)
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
