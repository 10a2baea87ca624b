package tools

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

type runOptions struct {
	TabTarget      string  `json:"tabTarget,omitempty" enum:"current new"`
	Refresh        bool    `json:"refresh,omitempty" doc:"Reload the page first."`
	CaptureNetwork bool    `json:"captureNetwork,omitempty" doc:"Log the page's requests."`
	ReturnLogs     bool    `json:"returnLogs,omitempty"`
	TimeoutMs      float64 `json:"timeoutMs,omitempty" range:"0 3600000" doc:"For the whole run."`
}

type flowRunArgs struct {
	FlowID   string          `json:"flowId" doc:"An id or slug from record_replay_list_published."`
	Args     json.RawMessage `json:"args,omitempty" doc:"The values of its variables."`
	StartURL string          `json:"startUrl,omitempty" doc:"In place of the first address that it opens."`
	runOptions
	paging
}

func (c catalog) FlowRun() Tool {
	return define(about{
		name:        "record_replay_flow_run",
		description: "Run one of the user's published flows, with one approval. If it is still running when the call returns, repeat the call to wait for it.",
		scopes:      "those of the flow's steps, as one plan", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a flowRunArgs) (reply, error) {
		var arguments fields
		if a.Args != nil && json.Unmarshal(a.Args, &arguments) != nil {
			return reply{}, fault.New(fault.BadArgument, "args must be an object. Give each variable's value under its name.")
		}
		return c.runFlow(ctx, call, a.FlowID, arguments, a.runOptions, a.StartURL)
	})
}

// FlowDefinition returns a published flow as a tool, with or without a dot in its name.
func FlowDefinition(f store.Flow, plain bool) mcp.Tool {
	return mcp.NewToolWithRawSchema(map[bool]string{false: flow.ToolPrefix, true: flow.PlainToolPrefix}[plain]+f.Slug, f.ToolDescription(), f.Schema())
}

// FlowTool returns the tool that a name stands for, if that is flow.SLUG or flow_SLUG. It can be run, but has no definition.
func FlowTool(flows *library.Library, name string) (tool Tool, is bool) {
	if !strings.HasPrefix(name, flow.ToolPrefix) && !strings.HasPrefix(name, flow.PlainToolPrefix) {
		return tool, false
	}
	slug := name[len(flow.ToolPrefix):]
	options := schemaOf(reflect.TypeFor[runOptions]())
	tool.about.name = flow.ToolPrefix + consent.Plain(slug, 64)
	tool.bind = func(encoded []byte) ([]byte, work, error) {
		arguments, err := parse(encoded)
		if err != nil {
			return nil, nil, badArguments(err)
		}
		canonical := encode(arguments)
		given := maps.Clone(arguments)
		maps.DeleteFunc(given, func(name string, _ any) bool { return options.Properties[name] == nil })
		maps.DeleteFunc(arguments, func(name string, _ any) bool { return options.Properties[name] != nil })
		var o runOptions
		_, err = options.decode(encode(given), &o)
		return canonical, func(ctx context.Context, call *browser.Call) (reply, error) {
			return catalog{flows: flows}.runFlow(ctx, call, slug, arguments, o, "")
		}, err
	}
	return tool, true
}

func (c catalog) runFlow(ctx context.Context, call *browser.Call, name string, arguments fields, o runOptions, startURL string) (reply, error) {
	f, err := c.flows.GetPublished(name)
	if err != nil {
		return reply{}, err
	}
	arguments = withoutAliases(f.Flow, arguments)
	outcome, err := c.flows.Run(ctx, library.Request{Client: call.Client(), Tool: flow.ToolPrefix + f.Slug, Flow: f, Arguments: arguments, Options: replay.Options{
		NewTab: o.TabTarget == "new", Refresh: o.Refresh, CaptureNetwork: o.CaptureNetwork, Timeout: millis(o.TimeoutMs), StartURL: startURL,
	}})
	if outcome == nil {
		return reply{}, err
	}
	call.Inherit(outcome.Receipt)
	withLogs := o.ReturnLogs || o.CaptureNetwork
	r := paged(call, runParts(outcome, withLogs), inList, func(parts []runPart) reply { return runReply(outcome, parts, withLogs) })
	if r.failure, r.pictures = err, slices.Clone(outcome.Pictures); outcome.Failure != nil {
		r.pictures = append(r.pictures, outcome.Failure)
	}
	if r.fields["nextCursor"] != nil {
		r.fields["note"] = "For the rest, pass nextCursor as the cursor of record_replay_flow_run, with the flowId."
	}
	return r, nil
}

// A runPart is a piece of a result that can be cut: an output, some of a long one, or a log entry.
type runPart struct {
	Name  string
	Value any
}

func runParts(o *library.Outcome, withLogs bool) (parts []runPart) {
	for _, name := range slices.Sorted(maps.Keys(o.Outputs)) {
		value := o.Outputs[name]
		items, isList := value.([]any)
		switch {
		case len(encode(value)) < pageBytes/2:
			parts = append(parts, runPart{name, value})
		case isList && !slices.ContainsFunc(items, func(item any) bool { return inList(item) > pageBytes/2 }):
			for _, item := range items {
				parts = append(parts, runPart{name, []any{item}})
			}
		default:
			for _, piece := range pieces(flow.Text(value)) {
				parts = append(parts, runPart{name, piece})
			}
		}
	}
	for _, entry := range o.Logs {
		if entry.Repair, entry.Entry = nil, 0; withLogs || entry.Status == replay.Warning {
			parts = append(parts, runPart{Value: entry})
		}
	}
	return parts
}

func runReply(o *library.Outcome, parts []runPart, withLogs bool) reply {
	outputs, logs, screenshots := fields{}, []any{}, fields{}
	for _, part := range parts {
		switch before := outputs[part.Name].(type) {
		case []any:
			outputs[part.Name] = append(slices.Clip(before), part.Value.([]any)...)
		case string:
			outputs[part.Name] = before + part.Value.(string)
		default:
			if part.Name == "" {
				logs = append(logs, part.Value)
			} else {
				outputs[part.Name] = part.Value
			}
		}
	}
	if o.Failure != nil {
		screenshots["onFailure"] = "the last image block of this result"
	}
	done, failed := o.Count(replay.Success, replay.Warning), o.Count(replay.Failed)
	r := answer(fields{
		"runId": "run_" + strconv.FormatInt(o.RunID, 10), "success": o.Error == "", "url": nil, "outputs": outputs, "screenshots": screenshots, "paused": false,
		"summary": fields{"total": done + failed, "success": done, "failed": failed, "tookMs": o.Took.Milliseconds()},
	})
	if o.URL != "" {
		r.fields["url"] = o.URL
	}
	if withLogs || len(logs) > 0 {
		r.fields["logs"] = logs
	}
	return r
}
