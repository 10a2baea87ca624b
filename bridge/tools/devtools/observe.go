package devtools

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

type inPages struct {
	onPage
	PageSize int `json:"pageSize,omitempty" range:"1 10000" doc:"Default: all."`
	PageIdx  int `json:"pageIdx,omitempty" range:"0 10000" doc:"From 0."`
}

// part words the part of a list that was asked for.
func (a inPages) part(j *job, lines []string, dropped int) {
	size := cmp.Or(a.PageSize, len(lines))
	at, count := a.PageIdx, (len(lines)+size-1)/size
	if at >= count {
		at = 0
		j.say("Invalid page number provided. Showing first page.")
	}
	end := min((at+1)*size, len(lines))
	j.say(fmt.Sprintf("Showing %d-%d of %d (Page %d of %d).", at*size+1, end, len(lines), at+1, count))
	if at+1 < count {
		j.say(fmt.Sprint("Next page: ", at+1))
	}
	if at > 0 {
		j.say(fmt.Sprint("Previous page: ", at-1))
	}
	if dropped > 0 {
		j.say(fmt.Sprintf("The oldest %d are no longer kept.", dropped))
	}
	j.say(lines[at*size : end]...)
}

type consoleArgs struct {
	inPages
	Types           []string `json:"types,omitempty" enum:"log debug info error warn dir dirxml table trace clear startGroup startGroupCollapsed endGroup assert profile profileEnd count timeEnd verbose issue"`
	Preserved       bool     `json:"includePreservedMessages,omitempty" default:"false" doc:"Also those of this site's earlier pages, since you first listed them."`
	Traces          bool     `json:"includeStackTraces,omitempty" default:"false" doc:"Say where each was logged."`
	ServiceWorkerID string   `json:"serviceWorkerId,omitempty" doc:"Not supported."`
}

func typeOf(m browser.Message) string { return strings.TrimSuffix(m.Level, "ing") } // warning is warn

func placeOf(m browser.Message) string { return fmt.Sprintf("at %s:%d", m.URL, m.LineNumber) }

func (c catalog) ListConsoleMessages() tools.Tool {
	return define(c, about{Name: "list_console_messages", Description: "List what the page has logged since it loaded.", ReadOnly: true},
		func(ctx context.Context, j *job, a consoleArgs) error {
			if a.ServiceWorkerID != "" {
				return fault.New(fault.Unsupported, "an extension's worker is out of every agent's reach. Leave serviceWorkerId out.")
			}
			console, err := j.Console(ctx, j.where, browser.ConsoleRead{Earlier: a.Preserved})
			var lines []string
			for _, m := range console.Messages {
				line := fmt.Sprintf("msgid=%d [%s] %s (%d args)", m.Number, typeOf(m), m.Text, m.Arguments)
				if a.Traces && m.URL != "" {
					line += "\n  " + placeOf(m)
				}
				if len(a.Types) == 0 || slices.Contains(a.Types, typeOf(m)) {
					lines = append(lines, line)
				}
			}
			if j.say("## Console messages"); len(lines) == 0 {
				j.say("<no console messages found>")
			} else {
				a.part(j, lines, console.Dropped)
			}
			return err
		})
}

type messageArgs struct {
	onPage
	ID int `json:"msgid" doc:"From list_console_messages."`
}

func (c catalog) GetConsoleMessage() tools.Tool {
	return define(c, about{Name: "get_console_message", Description: "Get one console message, and where it was logged.", ReadOnly: true},
		func(ctx context.Context, j *job, a messageArgs) error {
			console, err := j.Console(ctx, j.where, browser.ConsoleRead{Earlier: true})
			i := slices.IndexFunc(console.Messages, func(m browser.Message) bool { return m.Number == a.ID })
			if err != nil || i < 0 {
				return cmp.Or(err, fault.New(fault.NotFound, "this page has no message with that msgid. List them with list_console_messages."))
			}
			m := console.Messages[i]
			if j.say(fmt.Sprint("ID: ", m.Number), "Message: "+typeOf(m)+"> "+m.Text); m.URL != "" {
				j.say("### Stack trace", placeOf(m))
			}
			return nil
		})
}

type requestsArgs struct {
	inPages
	Types     []string `json:"resourceTypes,omitempty" enum:"document stylesheet image media font script texttrack xhr fetch prefetch eventsource websocket manifest signedexchange ping cspviolationreport preflight fedcm other"`
	Preserved bool     `json:"includePreservedRequests,omitempty" default:"false" doc:"Also those of this site's earlier pages, since you first listed them."`
}

func statusOf(x browser.Exchange) string {
	switch {
	case x.Status != 0:
		return strconv.FormatInt(x.Status, 10)
	case x.RequestID == "":
		return "unknown"
	}
	return cmp.Or(x.Error, "pending")
}

func (c catalog) ListNetworkRequests() tools.Tool {
	return define(c, about{
		Name: "list_network_requests", ReadOnly: true,
		Description: "List the page's requests. Methods, headers and bodies are recorded only from the first call on: reload to get them all.",
	}, func(ctx context.Context, j *job, a requestsArgs) error {
		all, dropped, err := j.Traffic(ctx, j.where)
		var lines []string
		for _, x := range all {
			if (a.Preserved || !x.Earlier) && (len(a.Types) == 0 || slices.Contains(a.Types, strings.ToLower(x.Type))) {
				lines = append(lines, fmt.Sprintf("reqid=%d %s %s [%s]", x.Number, cmp.Or(x.Method, "UNKNOWN"), x.URL, statusOf(x.Exchange)))
			}
		}
		if j.say("## Network requests"); len(lines) == 0 {
			j.say("No requests found.")
		} else {
			a.part(j, lines, dropped)
		}
		return err
	})
}

type requestArgs struct {
	onPage
	ID           int    `json:"reqid,omitempty" doc:"From list_network_requests."`
	RequestFile  string `json:"requestFilePath,omitempty" doc:"Save the request's body there instead."`
	ResponseFile string `json:"responseFilePath,omitempty" doc:"Save the response's body there instead."`
}

func (c catalog) GetNetworkRequest() tools.Tool {
	return define(c, about{Name: "get_network_request", Description: "Get one request's headers and bodies. Cookies and credentials are hidden.", Harmless: true},
		func(ctx context.Context, j *job, a requestArgs) error {
			if a.ID == 0 {
				return badArgument("this needs a reqid from list_network_requests")
			}
			x, err := j.Inspect(ctx, j.where, a.ID, fileName(a.RequestFile, ".network-request"), fileName(a.ResponseFile, ".network-response"))
			j.say("## Request "+x.URL, "Status: "+statusOf(x.Exchange))
			j.half("Request", x.RequestHeaders, x.RequestBody, x.RequestFile)
			j.half("Response", x.ResponseHeaders, cmp.Or(x.ResponseBody, x.BodyNote), x.ResponseFile)
			return err
		})
}

// half words a request or its response.
func (j *job) half(which string, headers map[string]string, body, saved string) {
	j.say("### " + which + " Headers")
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		j.say("- " + name + ":" + headers[name])
	}
	if saved != "" {
		body = "Saved to " + saved + "."
	}
	if body != "" {
		j.say("### "+which+" Body", body)
	}
}
