package cli

import (
	"io"
	"log"
	"os"

	"gopkg.in/natefinch/lumberjack.v2"
)

// keepLog copies the app's messages into the home, in at most three files of a megabyte.
func (c *cli) keepLog() {
	var to io.Writer = &lumberjack.Logger{Filename: c.home.Log(), MaxSize: 1, MaxBackups: 2}
	stderr, _ := os.Stderr.Stat()
	if start, _ := os.Stat(c.home.StartLog()); !os.SameFile(stderr, start) { // or that file would grow without end
		to = tee{to, os.Stderr}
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
