package script

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// CallPageTool calls a tool that the page offers through WebMCP, with a JSON object, and returns what it answers.
func CallPageTool(
	ctx context.Context, call *approval.Call, where task.Where, name string, input json.RawMessage,
) (result string, effect action.Effect, err error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return "", effect, err
	}
	tool, err := findPageTool(ctx, page, name)
	if err != nil {
		return "", effect, approval.FailAfterRead(ctx, call, page, err)
	}
	a := approval.InPage(approval.Description{
		Verb:     consent.Say("verb.callPageTool", "use a tool of a page in your browser"),
		Sentence: consent.Say("action.callPageTool", "Call the page's tool {{.Name}}").With("Name", consent.Quote(name, 80)),
		Detail:   consent.Verbatim(string(input)),
	}, page, consent.PageAct)
	a.Judge(risk.OfPageTool(tool.Name, tool.Description, func() bool { return page.Top.MayHaveOpenSocket(ctx) }))
	a.BindTo(tool.Description)
	effect, err = action.InPage(ctx, call, a, func(run *action.Run) error {
		result, err = runPageTool(run, tool, input)
		return err
	})
	return Evaluation{Value: result}.withoutSecrets(page.Tab).Value, effect, err
}

func findPageTool(ctx context.Context, page approval.PageContext, name string) (driver.PageTool, error) {
	var tools []driver.PageTool
	if page.Top != nil {
		var err error
		tools, err = page.Top.PageTools(ctx)
		if err != nil {
			return driver.PageTool{}, err
		}
	}
	i := slices.IndexFunc(tools, func(tool driver.PageTool) bool { return tool.Name == name })
	if i < 0 {
		return driver.PageTool{}, fault.New(fault.NotFound,
			"the page offers no tool named %s. Leave the name out to list its tools.", consent.Quote(name, 80))
	}
	return tools[i], nil
}

func runPageTool(run *action.Run, tool driver.PageTool, input json.RawMessage) (string, error) {
	type reply struct{ Result, Thrown string }
	// This fails if the page has gone while the user was asked.
	fields, err := driver.Run[secrets.Fields](run.Pass, run.Doc, driver.QuickTimeout, "observeScript", nil)
	if err != nil {
		return "", err
	}
	secrets.Note(run.Doc, fields)
	run.Scripted = true
	run.Sent = true
	request := driver.Args{"name": tool.Name, "description": tool.Description, "input": input}
	answer, err := driver.Run[reply](run.Pass, run.Doc, driver.WorkTimeout, "callPageTool", request)
	switch {
	case action.Interrupted(err):
		run.Unanswered = true
		run.Note = "The page's tool did not answer: it opened a dialog or left the page."
	case errors.Is(err, driver.ErrUnresponsive):
		return "", fault.New(fault.OutcomeUnknown, "the page's tool did not answer in time. Read the page before you repeat it.")
	case answer.Thrown != "":
		thrown := secrets.FreshHider(run.Pass, run.Doc)(answer.Thrown)
		return "", fault.New(fault.ScriptFailed,
			"the page's tool failed with %s. It may have done a part, so read the page.", consent.Quote(thrown, 300))
	}
	return answer.Result, err
}
