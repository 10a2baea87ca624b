package listen

import (
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

// A failingListener fails a number of times before it accepts.
type failingListener struct {
	net.Listener
	failures int
}

func (l *failingListener) Accept() (net.Conn, error) {
	if l.failures > 0 {
		l.failures--
		return nil, errors.New("too many open files")
	}
	conn, _ := net.Pipe()
	return conn, nil
}

func (*failingListener) Close() error { return nil }

func TestAFailureDoesNotEndAccepting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if conn, err := Persistently(&failingListener{failures: 30}).Accept(); conn == nil || err != nil {
			t.Errorf("got %v, %v", conn, err)
		}
	})
}

func TestClosingEndsTheRetries(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := Persistently(&failingListener{failures: 1000})
		time.AfterFunc(time.Minute, func() { _ = l.Close() })
		if _, err := l.Accept(); !errors.Is(err, net.ErrClosed) {
			t.Errorf("got %v", err)
		}
	})
}
