package approval

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Batch puts several steps under one prompt. It calls steps first for a dry run, in which nothing happens and results
// are empty, and then for real. Each step still passes the gate, so one that is not as it was shown asks by itself.
func Batch(ctx context.Context, c *Call, steps func(context.Context, *Call) error) error {
	if c.IsDryRun() || c.within != nil { // these steps are part of a larger whole
		return steps(ctx, c)
	}
	planned, whole, err := planBatch(ctx, c, steps)
	if err != nil {
		return err
	}
	return c.Run(ctx, whole, func(pass driver.Pass) error {
		if pass.Asked() {
			again, _, err := planBatch(pass, c, steps)
			if err != nil || !slices.EqualFunc(planned, again, isStillAsShown) {
				return ErrChanged
			}
		}
		approver := &batch{gate: c.Gate, planned: planned, asked: pass.Asked()}
		approver.call = c.Within(pass).Using(approver)
		approver.call.allNeeds = whole.Needs
		approver.call.turns = heldTurns{}
		defer approver.call.turns.release()
		defer c.CoverSteps(approver.call)
		return steps(pass, approver.call)
	})
}

// isStillAsShown compares a step from before the prompt with the same one after it.
// An element that was not there yet may have come meanwhile. It is compared with what was shown when its turn comes.
func isStillAsShown(shown, now plannedStep) bool {
	wasToCome := shown.action.Target != nil && shown.action.Target.Doc == nil
	return shown.binding == now.binding || wasToCome && shown.key == now.key && shown.action.Page == now.action.Page
}

// planBatch does a dry run, and returns what its steps would ask for, and one action that covers them all.
func planBatch(ctx context.Context, c *Call, steps func(context.Context, *Call) error) ([]plannedStep, Action, error) {
	dry := &dryRun{}
	dry.call = c.Using(dry)
	dry.call.finder = dry
	if err := steps(ctx, dry.call); err != nil {
		return nil, Action{}, err
	}
	if len(dry.steps) == 0 {
		return nil, Action{}, fault.New(fault.BadArgument, "there are no steps. Give at least one.")
	}
	// The first step gives the prompt its site and its picture.
	first := dry.steps[0].action
	whole := Action{
		Kind:     stepList(dry.steps),
		Browser:  first.Browser,
		Site:     first.Site,
		Page:     first.Page,
		outlined: first.Target,
		SendsTo:  first.SendsTo,
		Pin:      first.Pin,
		// Each step has its own entry in the log.
		// Until a step is reached, it may not be known that its field is secret.
		Unlogged: true,
	}
	for _, step := range dry.steps {
		if step.action.Browser.Profile().ID != first.Browser.Profile().ID {
			return nil, Action{}, fault.New(fault.BadArgument,
				"the steps are in different browser profiles. Make one call for each.")
		}
		whole.BindTo(step.binding)
		whole.Need(step.action.Needs...)
		listWarnings(&whole, step)
	}
	return dry.steps, whole, nil
}

// listWarnings adds a step's warnings to those of the whole, whose approval then covers them.
func listWarnings(whole *Action, step plannedStep) {
	for _, warning := range step.action.Warnings {
		if whole.Plan == nil {
			whole.Plan = &consent.Plan{Listed: map[string][]string{}}
		}
		whole.Warn(warning)
		whole.Plan.Listed[step.key] = append(whole.Plan.Listed[step.key], warning.String())
	}
}

// A stepList is the [Kind] of a whole batch.
type stepList []plannedStep

func (steps stepList) Describe(Action) Description {
	const indent = "   "
	var lines []consent.Message
	var list []consent.PlanStep
	severalSites := slices.ContainsFunc(steps, func(step plannedStep) bool { return step.action.Site != steps[0].action.Site })
	for i, step := range steps {
		wording := step.action.Wording()
		var site consent.Message
		if severalSites && step.action.Site != "" {
			site = consent.Verbatim(SiteName(step.action.Site) + ": ")
		}
		entry := consent.PlanStep{
			Number:   strconv.Itoa(i + 1),
			Sentence: consent.Join("", site, wording.Action.MarkGiven(isCallersValue)),
			Risks:    risksOf(step.action, wording),
		}
		lines = append(lines, consent.Join("", consent.Verbatim(entry.Number+". "), site, wording.Action))
		if step.action.Risk.Effect != "" {
			lines = append(lines, indented(consent.Join("", consent.Verbatim("→ "), wording.Verb), indent))
		}
		if !wording.Detail.Empty() {
			lines = append(lines, indented(wording.Detail, indent))
			entry.Details = []consent.Message{consent.Given(wording.Detail)}
		}
		list = append(list, entry)
	}
	sentence := consent.Say("action.doSteps", "Do these {{.Count}} steps in order").With("Count", len(steps))
	if len(steps) == 1 {
		sentence = consent.Say("action.doStep", "Do this step")
	}
	return Description{
		Verb:     consent.Say("verb.batch", "do several things in your browser"),
		Sentence: sentence,
		Detail:   Lines(lines...),
		Steps:    list,
	}
}

// risksOf returns a step's warnings, and before them its effect if that says more than they do.
func risksOf(a Action, wording consent.Wording) []consent.Message {
	if a.Risk.Effect == "" || a.Risk.Amount == "" && len(wording.Warnings) > 0 {
		return wording.Warnings
	}
	effect := consent.Say("plan.effect", "It would {{.Verb}}.").With("Verb", wording.Verb)
	return append([]consent.Message{effect}, wording.Warnings...)
}

// isCallersValue reports whether a placeholder in a step's sentence holds what the agent gave.
// The phrases for an element and for a page's dialog hold the page's words under the same names.
func isCallersValue(id, placeholder string) bool {
	if strings.HasPrefix(id, "element.") || strings.HasPrefix(id, "dialog.") {
		return false
	}
	return slices.Contains([]string{"Text", "Address", "File", "Path", "Keys", "Code"}, placeholder)
}

// indented puts a margin before each line of a detail, so that none of them passes for a step.
func indented(detail consent.Message, margin string) consent.Message {
	withMargins := detail.MapText(func(text string) string { return strings.ReplaceAll(text, "\n", "\n"+margin) })
	return consent.Join("", consent.Verbatim(margin), withMargins)
}

// StepFailed words the failure of a step of a batch, after the steps before it have had their effect.
func StepFailed(c *Call, err error, step, total int) error {
	if step == 1 || c.IsDryRun() {
		return fault.Prefix(err, "no step was done, since step %d of %d failed: ", step, total)
	}
	return Partly(err, fmt.Sprintf("%d of %d steps were done", step-1, total), fmt.Sprintf("go on from step %d", step))
}
