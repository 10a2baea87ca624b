// Package extension holds the browser extension, so that the binary can unpack it.
package extension

import "embed"

// ID is the extension's id in every browser. It follows from the key in the manifest.
const ID = "nccccpgodegdilhfonpefeonkoaefgbh"

// Host is the name under which the extension looks for the relay.
const Host = "app.tabwarden.relay"

// Files is the unpacked extension.
//
//go:embed manifest.json *.js *.html *.css icons all:_locales
var Files embed.FS
