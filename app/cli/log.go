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
		to = io.MultiWriter(to, os.Stderr)
	}
	log.SetOutput(to)
}
