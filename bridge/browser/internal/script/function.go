package script

import (
	"context"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Function is an agent's code whose value comes back as JSON.
type Function struct {
	// Source is a function, or with Classic a whole script. Path names a file that holds it instead.
	Source, Path string
	Classic      bool
	// Refs name the elements that the function is called with.
	Refs []string
	// SaveAs, if set, is the name of a file for the value.
	SaveAs string
	Limit  time.Duration
}

// functionKind is the [approval.Kind] of calling a function.
type functionKind struct {
	source string
	// file is where the source was read from, or nil.
	file *files.Source
	// unreadable says why the file gave no source. It is told only after the prompt.
	unreadable error
	arguments  []*driver.Element
}

func (k *functionKind) Describe(a approval.Action) approval.Description {
	description := EvaluateKind{Code: k.source}.Describe(a)
	if k.file != nil {
		description.Sentence = consent.Say("action.runFile", "Run the script in {{.File}}").With("File", k.file.Shown)
	}
	for _, el := range k.arguments {
		description.Sentence = consent.Say("action.withArgument", "{{.Action}}, with {{.Element}}").
			With("Action", description.Sentence).
			With("Element", approval.ElementName(el))
	}
	return description
}

// CallFunction runs a function in the page's own world. Saved is the path of the file, if one was asked for.
func CallFunction(
	ctx context.Context, call *approval.Call, where task.Where, f Function, to files.Destination,
) (result Evaluation, saved string, err error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil {
		return result, "", err
	}
	kind := &functionKind{source: f.Source}
	a := approval.InPage(kind, page, consent.PageScript)
	if f.Path != "" {
		kind.file, err = files.PlanUpload(call, &a, files.File{Path: f.Path})
		if err != nil {
			return result, "", err
		}
		kind.source, kind.unreadable = kind.file.Script()
		a.Unlogged = true
	}
	kind.arguments, err = findArguments(ctx, call, page, f.Refs)
	if err == nil {
		saved, err = to.PlanSave(&a, f.SaveAs)
	}
	if err != nil {
		return result, "", err
	}
	result.Effect, err = action.InPage(ctx, call, a, func(run *action.Run) (err error) {
		result.Value, err = invoke(run, kind, f)
		noteIfUnanswered(run, err)
		if run.Unanswered {
			saved = ""
		}
		if err != nil || saved == "" {
			return err
		}
		secrets.Learn(run.Pass, run.Doc)
		return files.Save(run.Pass, saved, []byte(result.withoutSecrets(run.Tab).Value))
	})
	return result.withoutSecrets(page.Tab), saved, err
}

func findArguments(
	ctx context.Context, call *approval.Call, page approval.PageContext, refs []string,
) ([]*driver.Element, error) {
	var elements []*driver.Element
	for _, ref := range refs {
		el, err := approval.FindInPage(ctx, call, page, approval.Target{Ref: ref}, driver.ToLook)
		if err != nil {
			return nil, err
		}
		if el.Doc != page.Top {
			return nil, fault.New(fault.Unsupported,
				"a script cannot be given an element of a frame. Open the frame's own address.")
		}
		elements = append(elements, el)
	}
	return elements, nil
}

func invoke(run *action.Run, kind *functionKind, f Function) (string, error) {
	if kind.unreadable != nil {
		return "", kind.unreadable
	}
	in, err := mainWorld(run.Pass, run.Doc)
	if err != nil {
		return "", err
	}
	arguments, err := handOver(run, in, kind.arguments)
	if err != nil {
		return "", err
	}
	expression := "(" + strings.TrimRight(kind.source, "; \t\r\n") + "\n)(..." + arguments + ")"
	if f.Classic {
		expression = "(0, eval)(" + stringLiteral(kind.source) + ")"
	}
	return execute(run, in, "return JSON.stringify(await "+expression+")", f.Limit)
}

// handOver passes elements from our world to the page's, and returns an expression that gives them as an array, once.
func handOver(run *action.Run, to world, elements []*driver.Element) (string, error) {
	if len(elements) == 0 {
		return "[]", nil
	}
	var objects []*runtime.CallArgument
	for _, el := range elements {
		object, err := run.Doc.ResolveInMainWorld(run.Pass, el.ID, objectGroup)
		if err != nil {
			return "", err
		}
		objects = append(objects, &runtime.CallArgument{ObjectID: object})
	}
	global := hiddenGlobal()
	_, err := run.Doc.CallFunction(run.Pass, driver.QuickTimeout, runtime.CallFunctionOnParams{
		ObjectID:            to.object,
		Arguments:           objects,
		FunctionDeclaration: "function (...all) { " + global + " = () => (delete " + global + ", all) }",
	})
	return global + "()", err
}
