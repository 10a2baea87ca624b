// Tabwarden lets an AI client work in the Chrome you are signed in to, and asks you first.
// This one program is the tray app, the command line and the relay that browsers start.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/tabwarden/tabwarden/app/cli"
	_ "github.com/tabwarden/tabwarden/app/tabwarden/internal/locale"
	"github.com/tabwarden/tabwarden/app/ui"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
)

func main() {
	run := cli.New(runTray).Execute
	if len(os.Args) > 1 && strings.HasPrefix(os.Args[1], "chrome-extension://") {
		run = runRelay
	} else if len(os.Args) > 1 && os.Args[1] == ui.ProbeArgument {
		run = ui.Probe
	}
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "tabwarden:", err)
		os.Exit(1)
	}
}

func runRelay() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	browser := struct {
		io.ReadCloser
		io.Writer
	}{os.Stdin, os.Stdout}
	return native.Relay(native.NewConn(browser), home.OfRelay(self))
}
