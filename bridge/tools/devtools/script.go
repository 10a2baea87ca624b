package devtools

import (
	"context"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

const scriptLimit = 30 * time.Second

type scriptArgs struct {
	onPage
	Function         string `json:"function,omitempty" doc:"Such as () => document.title, or (el) => el.value. Its value must fit JSON."`
	SourcePath       string `json:"sourcePath,omitempty" doc:"The absolute path of a file to run instead."`
	Format           string `json:"format,omitempty" enum:"function script" doc:"A script takes no args, and its value is its last statement's."`
	Args             []uid  `json:"args,omitempty" range:"0 20" doc:"The uids of the elements to call the function with."`
	FilePath         string `json:"filePath,omitempty" doc:"Save the value there instead."`
	DialogAction     string `json:"dialogAction,omitempty" doc:"If it opens a dialog: accept (default), dismiss, or the answer to a prompt."`
	WaitForStableDom bool   `json:"waitForStableDom,omitempty" doc:"Not needed: the call waits only for what the script set off."`
}

func (c catalog) EvaluateScript() tools.Tool {
	return define(c, about{
		Name:        "evaluate_script",
		Description: "Run JavaScript in the page. The user must read and approve every script, so use it only where no other tool will do.",
	}, evaluate)
}

func evaluate(ctx context.Context, j *job, a scriptArgs) error {
	f := browser.Function{Source: a.Function, Path: a.SourcePath, Classic: a.Format == "script", SaveAs: fileName(a.FilePath, ".json"), Limit: scriptLimit}
	if (strings.TrimSpace(a.Function) == "") == (a.SourcePath == "") {
		return badArgument("this needs exactly one of function and sourcePath")
	} else if f.Classic && len(a.Args) > 0 {
		return badArgument("only a function takes args")
	}
	for _, u := range a.Args {
		f.Refs = append(f.Refs, u.target().Ref)
	}
	result, saved, err := j.Run(ctx, j.where, f)
	switch {
	case err != nil:
		return err
	case saved != "":
		j.say("Script ran on page. Output saved to " + saved + ".")
	case result.Value != "":
		j.say("Script ran on page and returned:", "```json", result.Value, "```")
	}
	if result.Dialog != nil {
		text := &a.DialogAction
		if a.DialogAction == "" || a.DialogAction == "accept" {
			text = nil
		}
		// The script has run, so a refusal here is no failure of the call.
		if after, err := j.Answer(ctx, j.where, a.DialogAction != "dismiss", text); err != nil {
			j.say("The dialog was not answered: " + Vocabulary().Failure(err))
		} else {
			j.say("The script opened a " + result.Dialog.Type + " dialog, which was answered. Any value that came after it is lost.")
			result.Effect = after
		}
	}
	j.report("", result.Effect)
	return nil
}
