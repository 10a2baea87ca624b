package phrase

import "github.com/tabwarden/tabwarden/consent"

// WatchFor words waiting for a text, which is already quoted. Its placeholder Subject is still to be filled.
func WatchFor(text string) consent.Message {
	return consent.Say("tool.watchForText", "Watch for the text {{.Text}} in {{.Subject}}").With("Text", text)
}
