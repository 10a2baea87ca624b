package read

import "github.com/tabwarden/tabwarden/bridge/fault"

// maxReadSize is the most that one read may give, with all its frames. The page scripts hold each document to it.
const maxReadSize = 8 << 20

var errTooLarge = fault.New(fault.TooLarge,
	"one read may give %d MiB at most, and this page has more with its frames. Read one element of it.", maxReadSize>>20)

// countRead adds what a document has given to the size of the reading, and fails if that is over the limit.
func (p *Page) countRead(size int) error {
	p.bytesRead += size
	if p.bytesRead > maxReadSize {
		return errTooLarge
	}
	return nil
}
