package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/script"
)

// Evaluate runs the body of an async function in the page's own world.
func (c *Call) Evaluate(ctx context.Context, where Where, code string, limit time.Duration) (Evaluation, error) {
	return script.Evaluate(ctx, c.call, where, code, limit)
}

// EvaluateWith is [Call.Evaluate] for a flow: the code reads values from the object vars, and its result is always
// JSON. If a site is named, it runs on no other.
func (c *Call) EvaluateWith(
	ctx context.Context, site, code string, vars map[string]any, limit time.Duration,
) (Evaluation, error) {
	return script.EvaluateWith(ctx, c.call, site, code, vars, limit)
}

// Run runs a function in the page's own world. Saved is the path of the file, if one was asked for.
func (c *Call) Run(ctx context.Context, where Where, f Function) (result Evaluation, saved string, err error) {
	return script.CallFunction(ctx, c.call, where, f, c.saveTo)
}

// Inject runs a script that may leave listeners behind, in the page's world or in an isolated one.
// The page is reloaded when the approval's lease ends.
func (c *Call) Inject(ctx context.Context, where Where, code string, isolated bool) (Effect, error) {
	return script.Inject(ctx, c.call, where, code, isolated)
}

// Command sends a command to the script that was injected into a tab, and returns its answer.
func (c *Call) Command(ctx context.Context, where Where, name, payload string) (Evaluation, error) {
	return script.Command(ctx, c.call, where, name, payload)
}

// CallPageTool calls a tool that the page offers through WebMCP, with a JSON object, and returns what it answers.
func (c *Call) CallPageTool(ctx context.Context, where Where, name string, input []byte) (string, Effect, error) {
	return script.CallPageTool(ctx, c.call, where, name, input)
}
