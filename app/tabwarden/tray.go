package main

import (
	"errors"

	"github.com/tabwarden/tabwarden/bridge"
)

func runTray(bridge.Options) error {
	return errors.New(`this build has no tray app; use "tabwarden serve"`)
}
