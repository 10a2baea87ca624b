package tools

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

type consoleArgs struct {
	Pattern           string `json:"pattern,omitempty" doc:"A regular expression that the text must match."`
	OnlyErrors        bool   `json:"onlyErrors,omitempty"`
	IncludeExceptions bool   `json:"includeExceptions,omitempty" default:"true"`
	MaxMessages       int    `json:"maxMessages,omitempty" default:"100" range:"1 10000" doc:"The newest so many."`
	Limit             int    `json:"limit,omitempty" range:"0 10000" doc:"Same as maxMessages."`
	Mode              string `json:"mode,omitempty" enum:"snapshot buffer" doc:"buffer also keeps the site's earlier pages, from your first call on."`
	Buffer            bool   `json:"buffer,omitempty" doc:"Same as mode: buffer."`
	Clear             bool   `json:"clear,omitempty" doc:"Forget the messages before reading."`
	ClearAfterRead    bool   `json:"clearAfterRead,omitempty"`
	URL               string `json:"url,omitempty" doc:"Open this address first."`
	Background        bool   `json:"background,omitempty" doc:"Open it behind the user's tab."`
	paging
	inWindow
}

var slashedPattern = regexp.MustCompile(`(?s)^/(.*)/([gimsuy]*)$`)

func (catalog) Console() Tool {
	return define(about{
		name:        "chrome_console",
		description: "Read a page's console messages and uncaught exceptions.",
		scopes:      "network.observe",
	}, func(ctx context.Context, call *browser.Call, a consoleArgs) (reply, error) {
		if parts := slashedPattern.FindStringSubmatch(a.Pattern); parts != nil { // as JavaScript writes one
			a.Pattern = map[bool]string{true: "(?i)"}[strings.Contains(parts[2], "i")] + parts[1]
		}
		pattern, err := regexp.Compile(a.Pattern)
		if err != nil {
			return reply{}, fault.New(fault.BadArgument, "the pattern is not understood (%s). Mend it.", consent.Plain(err.Error(), 200))
		}
		var console browser.Console
		how := browser.ConsoleRead{Earlier: a.Buffer || a.Mode == "buffer", ClearBefore: a.Clear, ClearAfter: a.ClearAfterRead}
		err = afterOpening(ctx, call, a.URL, a.Background, a.where(), func(ctx context.Context, where browser.Where) error {
			console, err = call.Console(ctx, where, how)
			return err
		})
		all := slices.DeleteFunc(console.Messages, func(m browser.Message) bool {
			return m.Exception && !a.IncludeExceptions || a.OnlyErrors && m.Level != "error" && m.Level != "assert" || !pattern.MatchString(m.Text)
		})
		older := max(len(all)-cmp.Or(a.Limit, a.MaxMessages), 0)
		messages, exceptions := splitExceptions(all[older:])
		about := fields{
			"tabId": console.TabID, "tabUrl": console.URL, "tabTitle": console.Title, "messageCount": len(messages), "exceptionCount": len(exceptions),
			"messageLimitReached": older+console.Dropped > 0, "droppedMessageCount": older + console.Dropped,
		}
		return paged(call, all[older:], inList, func(part []browser.Message) reply {
			messages, exceptions := splitExceptions(part)
			return answer(about, fields{"messages": messages, "exceptions": exceptions})
		}), err
	})
}

func splitExceptions(all []browser.Message) (messages, exceptions []browser.Message) {
	messages, exceptions = []browser.Message{}, []browser.Message{}
	for _, m := range all {
		if m.Exception {
			exceptions = append(exceptions, m)
		} else {
			messages = append(messages, m)
		}
	}
	return messages, exceptions
}
