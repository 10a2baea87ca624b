// Package script runs an agent's own JavaScript in a page.
package script

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const noteUnanswered = "The script did not return: it opened a dialog or left the page."

// An Evaluation is the outcome of a script.
type Evaluation struct {
	action.Effect
	// Value is the returned string itself, or JSON for anything else.
	Value string
	// Redacted is set if the value of a secret field was taken out of it.
	Redacted bool
	Took     time.Duration
}

// withoutSecrets hides the values of a tab's secret fields.
func (e Evaluation) withoutSecrets(tab *driver.Tab) Evaluation {
	if e.Value == "" {
		return e
	}
	hidden := secrets.Of(tab).Hider()(e.Value)
	e.Redacted = hidden != e.Value
	e.Value = hidden
	return e
}

// describeCode shows all of the code, whose start goes into the sentence's placeholder Code too.
func describeCode(sentence consent.Message, code string) approval.Description {
	return approval.Description{
		Verb:     approval.VerbScript,
		Sentence: sentence.With("Code", consent.Quote(code, approval.ValueInSentence)),
		Detail:   consent.Verbatim(code),
	}
}

// EvaluateKind is the [approval.Kind] of running a script once.
type EvaluateKind struct{ Code string }

// Describe implements [approval.Kind].
func (k EvaluateKind) Describe(approval.Action) approval.Description {
	return describeCode(consent.Say("action.runCode", "Run this script: {{.Code}}"), k.Code)
}

// Evaluate runs the body of an async function in the page's own world.
func Evaluate(
	ctx context.Context, call *approval.Call, where task.Where, code string, timeout time.Duration,
) (Evaluation, error) {
	return evaluateAs(ctx, call, where, EvaluateKind{Code: code}, code, timeout)
}

// EvaluateWith is [Evaluate] for a flow: the code reads values from the object vars, and its result is always JSON.
// If a site is named, it runs on no other.
func EvaluateWith(
	ctx context.Context, call *approval.Call, site, code string, vars map[string]any, timeout time.Duration,
) (Evaluation, error) {
	if page, err := approval.FindPage(ctx, call, task.Where{}); err == nil && site != "" && page.Origin != site {
		return Evaluation{}, fault.New(fault.NotFound,
			"the step is for %s, and the tab is on another site.", approval.SiteName(site))
	}
	encoded, err := json.Marshal(vars)
	if err != nil {
		return Evaluation{}, err
	}
	// The array around the result makes even a string come back as JSON.
	wrapped := "const vars = JSON.parse(" + stringLiteral(string(encoded)) + ");\n" +
		"return [await (async () => {\n" + code + "\n})()]"
	result, err := evaluateAs(ctx, call, task.Where{}, EvaluateKind{Code: code}, wrapped, timeout)
	result.Value = strings.TrimSuffix(strings.TrimPrefix(result.Value, "["), "]")
	return result, err
}

// evaluateAs runs code that may be a wrapper around what the user is shown.
func evaluateAs(
	ctx context.Context, call *approval.Call, where task.Where, shown EvaluateKind, code string, timeout time.Duration,
) (Evaluation, error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return Evaluation{}, err
	}
	var result Evaluation
	a := approval.InPage(shown, page, consent.PageScript)
	result.Effect, err = action.InPage(ctx, call, a, func(run *action.Run) error {
		in, err := mainWorld(run.Pass, run.Doc)
		if err != nil {
			return err
		}
		began := time.Now()
		result.Value, err = execute(run, in, code, timeout)
		result.Took = time.Since(began)
		noteIfUnanswered(run, err)
		return err
	})
	return result.withoutSecrets(page.Tab), err
}

func noteIfUnanswered(run *action.Run, err error) {
	if action.Interrupted(err) {
		run.Unanswered = true
		run.Note = noteUnanswered
	}
}

// stringLiteral writes a text as JavaScript, so that it stays text.
func stringLiteral(text string) string {
	literal, _ := json.Marshal(text) //nolint:errchkjson // it is a string
	return string(literal)
}
