// Package assets holds the files that are built into the binary.
package assets

import "embed"

// Icons holds icons/app.png, the smaller icons/logo.png, and icons/tray-STATE.png for the states off, on, working, waiting,
// paused and recording.
//
//go:embed icons/*.png
var Icons embed.FS

// Assistant holds the assistant's page, under assistant/.
//
//go:embed assistant
var Assistant embed.FS

// Translations holds the interface's words in each language but English: the screens' own texts as
// translations/TAG.json, messages by id as translations/messages/TAG.json, and the texts of the assistant's page as
// translations/assistant/TAG.json.
//
//go:embed translations/*.json translations/messages/*.json translations/assistant/*.json
var Translations embed.FS
