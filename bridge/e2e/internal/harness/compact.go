//go:build unix

package harness

import (
	"context"
	"encoding/json"
	"os"
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// This file lets a test that was written for /mcp run on the compact route and through "tabwarden call".
// It reads their text back into the fields of /mcp, so the test finds only what a model would have been told.

var (
	placeLine   = regexp.MustCompile(`^tab (\d+) ?([^ "]*) ?(".*")?$`)
	memberLine  = regexp.MustCompile(`^(\w+):(?: (.*))?$`)
	outlineLine = regexp.MustCompile(`^( *)(\w+)?(?: ?("(?:[^"\\]|\\.)*"))?(?: e(\d+))?(.*)$`)
	hiddenCount = regexp.MustCompile(`(?m)^tips: (\d+) pieces of invisible text`)
	pictureLine = regexp.MustCompile(`(?m)^picture: (.+)$`)
)

// OnCompactRoute returns a new agent of the world's client on /mcp/compact.
func (w *World) OnCompactRoute() *Agent {
	agent := Connect(w.T, w.Endpoint+"/compact", w.Token)
	agent.readsCompact = true
	return agent
}

// inShell returns an agent whose every call is a run of "tabwarden call".
func (w *World) inShell() *Agent {
	pictures := w.T.TempDir()
	send := func(_ context.Context, tool string, arguments any) Result {
		printed, failure, err := w.Shell(tool, string(check.Must(json.Marshal(arguments))), "--pictures", pictures)
		if err != nil {
			return Result{Text: strings.TrimSpace(strings.TrimPrefix(failure, "tabwarden: ")), Failed: true}
		}
		result := Result{Text: strings.TrimSpace(pictureLine.ReplaceAllString(printed, ""))}
		for _, line := range pictureLine.FindAllStringSubmatch(printed, -1) {
			result.Pictures = append(result.Pictures, check.Must(os.ReadFile(line[1])))
		}
		return result
	}
	return &Agent{T: w.T, Client: w.Client, send: send, readsCompact: true}
}

// compactFields returns the fields that a compact result tells. Those of a batch's steps are merged.
func compactFields(text string) map[string]any {
	fields := map[string]any{}
	var page []string
	inPage := false
	list := "" // the member whose items are being listed
	for line := range strings.SplitSeq(text, "\n") {
		place := placeLine.FindStringSubmatch(line)
		member := memberLine.FindStringSubmatch(line)
		switch {
		case line == "<page>" || line == "</page>":
			inPage = line == "<page>"
		case inPage:
			page = append(page, line)
		case place != nil:
			fields["tabId"] = jsonOrText(place[1])
			fields["navigationOccurred"] = true // of an action, the place is told only then
			fields["url"] = place[2]
			fields["title"] = jsonOrText(place[3])
		case member != nil:
			list = member[1]
			fields[list] = jsonOrText(member[2])
		case list != "":
			items, _ := fields[list].([]any)
			fields[list] = append(items, jsonOrText(line))
		}
	}
	if hidden := hiddenCount.FindStringSubmatch(text); hidden != nil {
		fields["stats"] = map[string]any{"hidden": jsonOrText(hidden[1])}
	}
	// The text does not say which field a page's words came from.
	for _, name := range []string{"textContent", "markdown", "htmlContent", "text", "result"} {
		fields[name] = strings.Join(page, "\n")
	}
	fields["pageContent"] = longOutline(page)
	fields["changes"] = fields["pageContent"]
	return fields
}

func jsonOrText(text string) (value any) {
	if json.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	return value
}

// longOutline spells the lines of a compact outline as /mcp does.
func longOutline(lines []string) string {
	var long []string
	for _, line := range lines {
		parts := outlineLine.FindStringSubmatch(line)
		indent, role, name, ref, states := parts[1], parts[2], parts[3], parts[4], parts[5]
		if role == "" {
			role = "text"
		}
		spelled := indent + indent + "- " + strings.TrimSpace(role+" "+name)
		if ref != "" {
			spelled += " [ref=ref_" + ref + "]"
		}
		long = append(long, spelled+states)
	}
	return strings.Join(long, "\n")
}
