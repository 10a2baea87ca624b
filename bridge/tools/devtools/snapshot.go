package devtools

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/consent"
)

// A uid is a ref in chrome-devtools-mcp's spelling: ref_7 is 1_7.
type uid string

const (
	uidPrefix = "1_"
	rootUID   = uidPrefix + "0"
)

var uidShape = regexp.MustCompile(`^` + uidPrefix + `\d+$`)

// target names no element that exists if the uid is not one of ours.
func (u uid) target() browser.Target {
	if !uidShape.MatchString(string(u)) {
		u = rootUID
	}
	return browser.Target{Ref: "ref_" + strings.TrimPrefix(string(u), uidPrefix)}
}

// state matches one of an outline's states, such as [checked] or [level=2]. They come before any quoted value.
var state = regexp.MustCompile(`^ \[([a-z ]+)(?:=([\w-]+))?\]`)

func wordLine(l browser.Line) string {
	text := strings.Repeat("  ", min(l.Depth, 20)+1)
	if ref := l.Ref(); ref != "" {
		text += "uid=" + uidPrefix + strings.TrimPrefix(ref, "ref_") + " "
	}
	text += strings.TrimPrefix(l.Label, "text ")
	states := l.States
	for found := state.FindStringSubmatch(states); found != nil; found = state.FindStringSubmatch(states) {
		if text, states = text+" "+strings.ReplaceAll(found[1], " ", "-"), states[len(found[0]):]; found[2] != "" {
			text += `="` + found[2] + `"`
		}
	}
	if address, isLink := strings.CutPrefix(states, " href="); isLink {
		states = " url=" + address
	}
	return text + states
}

func outline(page *browser.Page) (string, error) {
	o, err := page.Outline(false, "")
	lines := []string{fmt.Sprintf("uid=%s RootWebArea %q url=%q", rootUID, consent.Plain(page.Title, 300), page.URL)}
	for _, l := range o.Lines {
		lines = append(lines, wordLine(l))
	}
	return strings.Join(lines, "\n") + "\n", err
}

func (j *job) snapshot(page *browser.Page) error {
	text, err := outline(page)
	if err == nil {
		j.say("## Latest page snapshot", text)
	}
	return err
}

type snapshotArgs struct {
	onPage
	Verbose  bool   `json:"verbose,omitempty" doc:"Not needed: all that the page shows is listed."`
	FilePath string `json:"filePath,omitempty" doc:"Save it there instead."`
	tools.Paging
}

func (c catalog) TakeSnapshot() tools.Tool {
	return define(c, about{
		Name: "take_snapshot", Harmless: true,
		Description: "Outline the page as text, with a uid for each element. For a frame that is not-granted, take_screenshot of its uid asks the user.",
	}, func(ctx context.Context, j *job, a snapshotArgs) error {
		reading := browser.Reading{Action: "Read", Sentence: phrase.Read(), SaveAs: fileName(a.FilePath, ".txt"), Outlines: true}
		return j.Read(ctx, j.where, reading, func(page *browser.Page) error {
			if a.FilePath == "" {
				return j.snapshot(page)
			}
			text, err := outline(page)
			if err != nil {
				return err
			}
			path, err := page.Save([]byte(text))
			j.say("Saved snapshot to " + path + ".")
			return err
		})
	})
}

type waitArgs struct {
	onPage
	Text    []string `json:"text" range:"1 50" doc:"Any one of these will do."`
	Timeout int      `json:"timeout,omitempty" range:"0 600000" doc:"In ms (5000)."`
}

func (c catalog) WaitFor() tools.Tool {
	return define(c, about{Name: "wait_for", Description: "Wait until the page shows a text, and return a snapshot.", ReadOnly: true},
		func(ctx context.Context, j *job, a waitArgs) error {
			text := consent.Quote(strings.Join(a.Text, " or "), 120)
			reading := browser.Reading{Action: "Watch for the text " + text + " in", Sentence: phrase.WatchFor(text)}
			reading.Awaits = &browser.Wait{Texts: a.Text, Limit: millis(cmp.Or(a.Timeout, 5000))}
			return j.Read(ctx, j.where, reading, func(page *browser.Page) error {
				if err := page.AwaitAny(a.Text, true, reading.Awaits.Limit); err != nil {
					return err
				}
				texts, _ := json.Marshal(a.Text)
				j.say(fmt.Sprintf("Element matching one of %s found.", texts))
				return j.snapshot(page)
			})
		})
}
