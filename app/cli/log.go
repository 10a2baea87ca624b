package cli

import (
	"io"
	"log"
	"os"
	"sync"

	"gopkg.in/natefinch/lumberjack.v2"
)

// keepLog copies the app's messages into the home, in at most three files of a megabyte. Screen leads to stderr.
func (c *cli) keepLog(screen io.Writer) {
	var to io.Writer = &lumberjack.Logger{Filename: c.home.Log(), MaxSize: 1, MaxBackups: 2}
	stderr, _ := os.Stderr.Stat()
	if start, _ := os.Stat(c.home.StartLog()); !os.SameFile(stderr, start) { // or that file would grow without end
		to = tee{to, screen}
	}
	log.SetOutput(to)
}

// A tee writes to each, though one may fail: a disk fills up, and Windows takes stderr away with the console.
type tee []io.Writer

func (t tee) Write(line []byte) (int, error) {
	for _, w := range t {
		_, _ = w.Write(line)
	}
	return len(line), nil
}

// maxHeld bounds what a heldLog keeps back. The home's log has the rest.
const maxHeld = 64 << 10

// A heldLog keeps messages back while a question waits, since they would break into it and into what is being typed.
type heldLog struct {
	mu      sync.Mutex
	out     io.Writer
	holding bool
	held    []byte
}

func (l *heldLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.holding {
		return l.out.Write(line)
	} else if len(l.held) < maxHeld {
		l.held = append(l.held, line...)
	}
	return len(line), nil
}

func (l *heldLog) hold() (release func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.holding = true
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		_, _ = l.out.Write(l.held)
		l.holding, l.held = false, nil
	}
}
