// Package extension holds the browser extension, so that the binary can unpack it.
package extension

import (
	"embed"
	"encoding/json"
	"strings"
)

// ID is the unpacked extension's id in every browser. It follows from the key in the manifest.
const ID = "nccccpgodegdilhfonpefeonkoaefgbh"

// storeIDs are the ids that stores have given the extension, with spaces between them. It is in no store yet.
// An extension with one of these ids may start the relay. docs/contributing/store.md says how to add one.
const storeIDs = ""

// IDs lists every id that the extension has: [ID], and then those of the stores.
func IDs() []string { return strings.Fields(ID + " " + storeIDs) }

// Permissions lists the APIs that the manifest asks for.
func Permissions() []string {
	var manifest struct{ Permissions []string }
	data, _ := Files.ReadFile("manifest.json")
	_ = json.Unmarshal(data, &manifest) // it is built in
	return manifest.Permissions
}

// Host is the name under which the extension looks for the relay.
const Host = "app.tabwarden.relay"

// Files is the unpacked extension.
//
//go:embed manifest.json *.js *.html *.css icons all:_locales
var Files embed.FS
