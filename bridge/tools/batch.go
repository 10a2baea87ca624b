package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

type batchArgs struct {
	Steps []batchStep `json:"steps" range:"1 50"`
	paging
}

type batchStep struct {
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

type boundStep struct {
	tool      string
	canonical []byte
	run       work
}

func (c catalog) Batch() Tool {
	return define(about{
		name: "chrome_batch",
		description: "Run several steps under one approval, stopping at the first failure. A step is chrome_navigate, chrome_read_page, " +
			"chrome_get_web_content, chrome_click_element, chrome_fill_or_select, chrome_keyboard, chrome_computer, chrome_upload_file, " +
			"chrome_read_table, chrome_screenshot or chrome_javascript. On a page that an earlier step opens, name controls by element.",
		scopes: "those of its steps", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a batchArgs) (reply, error) {
		steps, err := bindSteps(c.all, a.Steps)
		if err != nil {
			return reply{}, err
		}
		var results []fields
		var pictures [][]byte
		err = call.Together(ctx, func(ctx context.Context) error {
			results, pictures = nil, nil
			for i, step := range steps {
				call.Step(step.tool, step.canonical)
				result, err := runStep(ctx, call, step, i == len(steps)-1)
				if err == nil && result.fields["formInvalid"] != nil {
					err = fault.New(fault.BadArgument, "%s. Mend that field first.", encode(result.fields["note"]))
				}
				if err != nil {
					return withResults(call.StepFailed(err, i+1, len(steps)), results, call.Rehearsing())
				}
				results, pictures = append(results, result.fields), append(pictures, result.pictures...)
			}
			return nil
		})
		result := paged(call, results, inList, func(part []fields) reply { return answer(fields{"completed": len(results), "results": part}) })
		result.pictures = pictures
		return result, err
	})
}

func runStep(ctx context.Context, call *browser.Call, step boundStep, isLast bool) (reply, error) {
	if !isLast { // the agent knew the pages on the way
		defer call.SkipArrivals()()
	}
	return step.run(ctx, call)
}

// withResults adds to a failure what the steps before it brought back, as far as it fits, since they must not run again.
func withResults(failure error, results []fields, rehearsing bool) error {
	const room = 20_000
	text := ""
	for i, result := range results {
		if line := encode(result); !rehearsing && len(text)+len(line) <= room {
			text += fmt.Sprintf("\nStep %d gave %s.", i+1, line)
		}
	}
	return fault.Suffix(failure, text)
}

// bindSteps checks every step before any runs.
func bindSteps(all []Tool, steps []batchStep) ([]boundStep, error) {
	bound := make([]boundStep, len(steps))
	for i, step := range steps {
		at := slices.IndexFunc(all, func(t Tool) bool { return t.about.name == step.Tool && t.about.batchable })
		if at < 0 {
			return nil, fault.New(fault.BadArgument, "step %d: %s cannot be a step. Call it by itself.", i+1, consent.Quote(step.Tool, 60))
		}
		canonical, run, err := all[at].bind(step.Arguments)
		if err != nil {
			return nil, fault.Prefix(err, "step %d: ", i+1)
		}
		bound[i] = boundStep{step.Tool, canonical, run}
	}
	return bound, nil
}
