package main

import (
	"github.com/tabwarden/tabwarden/app/ui"
	"github.com/tabwarden/tabwarden/bridge"
)

// runTray runs the tray app until it quits. It must be called on the main goroutine.
func runTray(options bridge.Options) error {
	show := leaveConsole()
	err := ui.Run(options)
	show(err)
	return err
}
