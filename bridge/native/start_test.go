package native

import (
	"net"
	"os"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// newHome has a short path, since macOS limits that of a socket.
func newHome(t *testing.T) home.Dir {
	dir, err := os.MkdirTemp("", "home")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return home.Dir(dir)
}

func startApp(t *testing.T, dir home.Dir) net.Listener {
	listener, err := Listen(dir)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = readGreeting(listener) }()
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func readGreeting(listener net.Listener) ([]byte, error) {
	stream, err := listener.Accept()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	return NewConn(stream).Read()
}

func TestAWaitingRelayIsWokenByTheAppsStart(t *testing.T) {
	dir := newHome(t)
	_ = startApp(t, dir).Close() // an earlier run
	started := false
	conn := awaitApp(dir, func(failures int, watched bool) time.Duration {
		if !watched {
			t.Fatal("the folder is not watched")
		}
		if failures > 0 {
			return 0
		}
		started = true
		startApp(t, dir)
		return time.Hour // so only the start can end this wait
	}, nil)
	defer conn.Close()
	if !started {
		t.Error("it connected to an app that had quit")
	}
}

func TestARelayFindsAnAppsFirstStartByDialling(t *testing.T) {
	dir := newHome(t)
	conn := awaitApp(dir, func(failures int, watched bool) time.Duration {
		if watched && failures <= 2 {
			t.Error("a missing folder counts as watched")
		}
		if failures == 2 {
			startApp(t, dir)
		}
		return 0
	}, nil)
	_ = conn.Close()
}

func TestARelayStopsWaitingWhenItsBrowserHangsUp(t *testing.T) {
	hungUp := make(chan struct{})
	close(hungUp)
	if awaitApp(newHome(t), redialPause, hungUp) != nil {
		t.Error("it connected to nothing")
	}
}

func TestTheRedialBacksOff(t *testing.T) {
	for _, c := range []struct {
		failures int
		watched  bool
		want     time.Duration
	}{
		{0, true, 250 * time.Millisecond},
		{3, true, 2 * time.Second},
		{1_000_000, true, 10 * time.Second},
		{1_000_000, false, time.Second},
	} {
		if got := redialPause(c.failures, c.watched); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
