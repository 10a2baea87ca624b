package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// handOverText words a hand-over for the terminal.
func handOverText(p consent.Prompt) string {
	var b strings.Builder
	fmt.Fprintf(&b, "\n%s wants to %s\n", p.Client, p.Verb)
	for _, line := range [][2]string{{"Site", p.Site}, {"Browser", p.Browser}, {"Action", p.Action}} {
		if line[1] != "" {
			fmt.Fprintf(&b, "  %s: %s\n", line[0], line[1])
		}
	}
	for _, warning := range p.Warnings {
		fmt.Fprintf(&b, "  Take care: %s\n", warning)
	}
	b.WriteString("  No client can see this tab until you answer.\n")
	b.WriteString("    show    Show the tab\n")
	b.WriteString("    done    Done: give the tab back\n")
	b.WriteString("    deny    Decline\n")
	fmt.Fprintf(&b, "Type a word. Silence declines at %s: ", p.Deadline.Format(time.TimeOnly))
	return b.String()
}

// takeHandOverAnswer is [takeAnswer] for a hand-over. Enter alone is no answer, since it could be meant as either.
func takeHandOverAnswer(p consent.Prompt, line string) (answer consent.Answer, again string) {
	switch strings.ToLower(line) {
	case "done", string(consent.Once):
		return consent.Once, ""
	case "decline", string(consent.Deny):
		return consent.Deny, ""
	case "show":
		if p.ShowTab != nil {
			go p.ShowTab()
		}
		return consent.Deny, "Type “done” when you have finished in the tab: "
	}
	return consent.Deny, "Type one of the words above: "
}
