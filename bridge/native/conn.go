// Package native carries messages between a browser's extension, the relay and the app.
// docs/contributing/wire.md describes the protocol.
package native

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"unicode/utf8"
)

// Protocol is the version of the wire protocol. It changes only when an older peer could not follow.
const Protocol = 1

const (
	// maxFrame is the most that Chrome sends in one message.
	maxFrame = 64 << 20
	// chunkAbove is the most that Chrome takes in one message: anything larger kills the port.
	chunkAbove = 1 << 20
	// chunkSize leaves room for every byte to be escaped as six.
	chunkSize = 160 << 10
)

// A Conn sends and receives frames: a 32-bit length in the machine's byte order, then that much JSON.
// One goroutine may read while any number write.
type Conn struct {
	in     *bufio.Reader
	mu     sync.Mutex
	out    io.Writer
	closer io.Closer
}

// NewConn frames a stream.
func NewConn(stream io.ReadWriteCloser) *Conn {
	return &Conn{in: bufio.NewReaderSize(stream, 32<<10), out: stream, closer: stream}
}

// Close closes the stream.
func (c *Conn) Close() error { return c.closer.Close() }

// Read returns the next frame.
func (c *Conn) Read() ([]byte, error) {
	var header [4]byte
	if _, err := io.ReadFull(c.in, header[:]); err != nil {
		return nil, err
	}
	size := binary.NativeEndian.Uint32(header[:])
	if size > maxFrame {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d MiB", size, maxFrame>>20)
	}
	frame := make([]byte, size)
	_, err := io.ReadFull(c.in, frame)
	return frame, err
}

// ReadJSON decodes the next frame into v.
func (c *Conn) ReadJSON(v any) error {
	frame, err := c.Read()
	if err != nil {
		return err
	}
	return json.Unmarshal(frame, v)
}

// Write sends one frame.
func (c *Conn) Write(frame []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.write(frame)
}

func (c *Conn) write(frame []byte) error {
	_, err := c.out.Write(append(binary.NativeEndian.AppendUint32(make([]byte, 0, 4+len(frame)), uint32(len(frame))), frame...))
	return err
}

// WriteJSON sends v as one frame.
func (c *Conn) WriteJSON(v any) error {
	frame, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return c.Write(frame)
}

type chunk struct {
	Chunk string `json:"chunk"`
	Last  bool   `json:"last"`
}

// WriteToExtension sends a message of any size, in chunks if Chrome would refuse it whole.
func (c *Conn) WriteToExtension(message []byte) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(message) <= chunkAbove {
		return c.write(message)
	}
	for len(message) > 0 {
		end := min(chunkSize, len(message))
		for end < len(message) && end > chunkSize-utf8.UTFMax && !utf8.RuneStart(message[end]) {
			end--
		}
		frame, err := json.Marshal(chunk{string(message[:end]), end == len(message)})
		if err != nil {
			return err
		}
		if err := c.write(frame); err != nil {
			return err
		}
		message = message[end:]
	}
	return nil
}
