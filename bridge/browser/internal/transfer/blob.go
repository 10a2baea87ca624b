package transfer

import (
	"context"
	"crypto/rand"
	"io"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

// chunkSize, in base64, still fits one message to the extension.
const chunkSize = 720 << 10

// A blob is some bytes that the page scripts hold in a document, for as long as the pass lasts.
type blob struct {
	pass driver.Pass
	doc  *driver.Document
	name string
}

func newBlob(pass driver.Pass, doc *driver.Document) blob {
	b := blob{pass: pass, doc: doc, name: rand.Text()}
	context.AfterFunc(pass, func() {
		cleanup := pass.ForCleanup()
		_ = doc.Do(cleanup, "abortSend", driver.Args{"blob": b.name}) // in case a response is still coming into it
		_ = doc.Do(cleanup, "dropBlob", driver.Args{"blob": b.name})
	})
	return b
}

// fill appends all that a reader gives.
func (b blob) fill(from io.Reader) error {
	chunk := make([]byte, chunkSize)
	for {
		n, readErr := io.ReadFull(from, chunk)
		request := driver.Args{"blob": b.name, "data": chunk[:n]}
		if _, err := driver.Run[any](b.pass, b.doc, driver.WorkTimeout, "addPiece", request); err != nil {
			return err
		}
		if driver.IsAny(readErr, io.EOF, io.ErrUnexpectedEOF) {
			return nil
		}
		if readErr != nil {
			return readErr
		}
	}
}

// A blobReader brings a blob out of the page, one chunk at a time.
type blobReader struct {
	blob
	size, offset int64
	unread       []byte
}

func (r *blobReader) Read(buffer []byte) (int, error) {
	if len(r.unread) == 0 {
		if r.offset >= r.size {
			return 0, io.EOF
		}
		request := driver.Args{"blob": r.name, "from": r.offset, "size": chunkSize}
		chunk, err := driver.Run[[]byte](r.pass, r.doc, driver.WorkTimeout, "readPiece", request)
		if err != nil {
			return 0, err
		}
		r.unread = chunk
		r.offset += chunkSize
	}
	n := copy(buffer, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
