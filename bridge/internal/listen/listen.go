// Package listen keeps a listener accepting connections after an error.
package listen

import (
	"errors"
	"log/slog"
	"net"
	"sync"
	"time"
)

// The pause after a failure doubles from the first of these to the second.
const (
	shortestPause = 5 * time.Millisecond
	longestPause  = time.Second
)

// Persistently returns a listener whose Accept fails only once it is closed.
// Other failures pass by themselves, as when the process has run out of file descriptors.
func Persistently(inner net.Listener) net.Listener {
	return &listener{Listener: inner, closed: make(chan struct{})}
}

type listener struct {
	net.Listener
	closed    chan struct{}
	closeOnce sync.Once
}

func (l *listener) Accept() (net.Conn, error) {
	for pause := shortestPause; ; pause = min(2*pause, longestPause) {
		conn, err := l.Listener.Accept()
		if err == nil || errors.Is(err, net.ErrClosed) {
			return conn, err
		}
		if pause == shortestPause {
			slog.Warn("cannot accept a connection, and will go on trying", "error", err)
		}
		select {
		case <-l.closed:
			return nil, net.ErrClosed
		case <-time.After(pause):
		}
	}
}

func (l *listener) Close() error {
	l.closeOnce.Do(func() { close(l.closed) })
	return l.Listener.Close()
}
