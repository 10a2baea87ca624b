package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/transfer"
	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

// Table is what [Page.Table] returns.
type Table = read.Table

// Document is the text of a file.
type Document = document.Document

// ReadDownload returns the text of a file that the task has downloaded, by its whole path or by its name.
func (c *Call) ReadDownload(ctx context.Context, path string) (Document, error) {
	return transfer.ReadDownload(ctx, c.call, path)
}

// ContinueShot returns the tab and the shot that the cursor of a [Picture] stands for.
func ContinueShot(cursor string) (Where, Shot, error) { return read.ContinueShot(cursor) }
