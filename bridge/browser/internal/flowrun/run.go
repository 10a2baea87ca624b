package flowrun

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// A PlannedStep says which step of the plan acts from here on.
type PlannedStep struct {
	Number string
	// Site and Name, if set, are those of the element that the plan named. Its warnings are listed for no other.
	Site, Name string
	// Masked is set if the step uses a secret. It then stands for the step's own words in prompts and in the log.
	Masked string
	// MaskedSentence is Masked as a message. If it is set, it is used in its place.
	MaskedSentence consent.Message
	// Unlisted is set if what the step sends could not be shown in the plan.
	Unlisted bool
	// Pinned is set if the step is meant for Site alone, and has no target that would keep it there.
	Pinned bool
	// Presses is set if the step presses a mouse button or a key.
	Presses bool
	// Risk holds the warnings that the plan listed for the step, which the live page may give no sign of.
	Risk consent.Message
}

func (s PlannedStep) masked() consent.Message {
	return cmp.Or(s.MaskedSentence, consent.Verbatim(s.Masked))
}

// StepOutcome is what is known of the step that is under way.
type StepOutcome struct {
	// Entry is the log entry of its last action.
	Entry int64
	// Asked is set if the user was asked during it, and Sent if any of its input has gone to the page.
	Asked, Sent bool
	// SecretField is set if it was to type into a password, card or one-time-code field.
	SecretField bool
}

// A Run is an approved plan while its steps run. It is their [approval.Approver].
type Run struct {
	// Call is the one that the steps use.
	Call *approval.Call
	// Pass is the approval of the whole plan.
	Pass driver.Pass
	// Hide is applied to all that the steps put into prompts and into the log.
	Hide    func(string) string
	Outcome StepOutcome

	step PlannedStep
	// presentName is what the element that the step names is called now. It is empty until that has been found.
	presentName string
	// renamed is set if the step has found an element of another name than the plan listed.
	renamed bool
	// shown holds the needs that the user has seen, in the plan or since.
	shown    []consent.Need
	requests *requestLog // nil unless they are watched

	rehearsal *approval.Rehearsal // nil in a real run
	// lastInput is when a step last sent anything to a page.
	lastInput time.Time
}

func newRun(pass driver.Pass, call *approval.Call, session *task.Session, needs []consent.Need) *Run {
	run := &Run{Pass: pass, Hide: func(text string) string { return text }, shown: slices.Clone(needs)}
	run.Call = call.Within(pass).Using(run).AlsoNotifying(run.onEvent)
	run.Call.Session = session
	run.Call.Since = time.Time{} // no client waits for a step, so each prompt gets the whole wait
	return run
}

// BeginStep says that a step of the plan begins.
func (r *Run) BeginStep(step PlannedStep) {
	r.step = step
	r.presentName = ""
	r.renamed = false
	r.Outcome = StepOutcome{}
	r.Call.SetTool(r.Call.Tool(), []byte(rand.Text())) // no two steps are identical calls
	// A pause is waited out here, so that it does not use up the step's timeout. If the run ends meanwhile, the step fails.
	_ = r.Call.AwaitUser(r.Pass, nil)
}

// NoteFound lets the plan cover the element that the step names, even if an earlier release gave it that name and it
// has another now. It does nothing outside a flow, where the run is nil.
func (r *Run) NoteFound(found Found) {
	if r == nil {
		return
	}
	r.renamed = r.renamed || found.renamed
	if sameName(found.name, r.step.Name) {
		r.presentName = found.presentName
	}
}

func sameName(a, b string) bool {
	return strings.EqualFold(consent.Plain(a, 200), consent.Plain(b, 200))
}

func (r *Run) onEvent(event approval.Event) {
	if event.Stage == approval.InputSent {
		r.Outcome.Sent = true
		r.lastInput = time.Now()
	}
	if event.Stage == approval.Starting && r.requests != nil {
		r.requests.watch(event.Pass, r.Call, event.Tab)
	}
}

// Approve implements [approval.Approver]. It puts an action to the gate as a step of the plan.
func (r *Run) Approve(ctx context.Context, a approval.Action, request consent.Request) (*consent.Pass, error) {
	r.Outcome.SecretField = r.Outcome.SecretField || a.WarnsOf(consent.WarnSecret)
	if err := r.refuseCommit(ctx, a); err != nil {
		return nil, err
	}
	request.Step = r.StepOf(a).Number
	wording := request.Wording
	if masked := r.step.masked(); !masked.Empty() {
		wording.Action = masked
		wording.Detail = consent.Message{}
	}
	if warning := r.warningFor(a); !warning.Empty() {
		wording.Warnings = append(slices.Clip(wording.Warnings), warning)
	}
	r.setConcealed(&request, wording)

	pass, err := approval.Patient{Gate: r.Call.Gate}.Approve(ctx, a, request)
	if err != nil {
		return nil, err
	}
	r.Outcome.Entry = pass.Entry()
	if pass.Answer() != "" {
		r.Outcome.Asked = true
		r.shown = append(r.shown, a.Needs...)
	}
	return pass, nil
}

// StepOf implements [approval.Planner].
func (r *Run) StepOf(a approval.Action) approval.Step {
	step := approval.Step{Hide: r.Hide, Rehearsal: r.rehearsal}
	if r.isAsPlanned(a) {
		step.Number = r.step.Number
	}
	return step
}

// setConcealed words a request with the flow's secrets taken out.
func (r *Run) setConcealed(request *consent.Request, wording consent.Wording) {
	wording.Action = wording.Action.MapText(r.Hide)
	wording.Detail = wording.Detail.MapText(r.Hide)
	request.SetWording(wording)
	// A secret may show only once the parts are joined. The gate then goes by the English.
	request.Action = r.Hide(request.Action)
	request.Detail = r.Hide(request.Detail)
	for way, value := range request.Locators {
		request.Locators[way] = r.Hide(value)
	}
}

func (r *Run) isUnattended() bool { return r.Call.Session.Client.Permit().Unattended() }

func (r *Run) isElsewhere(a approval.Action) bool { return r.step.Site != "" && a.Site != r.step.Site }

// isAsPlanned reports whether an action is on the site and the element that the plan named for its step.
func (r *Run) isAsPlanned(a approval.Action) bool {
	if r.isElsewhere(a) {
		return false
	}
	if r.step.Name == "" || a.Target == nil {
		return true
	}
	return sameName(a.Target.Name, r.step.Name) || r.presentName != "" && a.Target.Name == r.presentName
}

// warningFor says why an action must be asked about although its plan was approved. It is empty if there is no reason.
func (r *Run) warningFor(a approval.Action) consent.Message {
	writes := slices.ContainsFunc(a.Needs, func(need consent.Need) bool { return need.Scope != consent.PageRead })
	switch {
	case writes && r.isElsewhere(a) && !r.step.masked().Empty():
		return consent.Say("warning.secretElsewhere",
			"This step uses a secret, and is not on the site that the flow named for it.")
	case writes && r.renamed && a.Target != nil:
		return consent.Say("warning.renamed", "This element has another name than the one in the flow that you approved.")
	case writes && r.step.Unlisted:
		return consent.Say("warning.unlisted", "The flow worked this out as it ran, so you have not seen it.")
	case writes && r.isElsewhere(a) && r.step.Pinned:
		return consent.Say("warning.stepElsewhere", "This step is not on the site that the flow named for it.")
	case writes && r.isUnattended() && len(a.Warnings) == 0 && !r.step.Risk.Empty():
		return r.step.Risk
	}
	for _, need := range a.Needs {
		// With no grant the gate asks anyway.
		if warning := r.warningIfUnseen(need); !warning.Empty() && r.Call.Holds(a.Browser, need) {
			return warning
		}
	}
	return consent.Message{}
}

// warningIfUnseen returns the warning for a need that the user has not seen in this run. It is empty if they have.
func (r *Run) warningIfUnseen(need consent.Need) consent.Message {
	siteShown := slices.ContainsFunc(r.shown, func(shown consent.Need) bool { return shown.Origin == need.Origin })
	needShown := slices.ContainsFunc(r.shown, func(shown consent.Need) bool { return shown.Includes(need) })
	switch {
	case need.Origin == consent.Blank:
	case need.Origin != "" && !siteShown:
		return consent.Say("warning.siteNotInFlow", "This site was not in the flow that you approved.")
	case !needShown:
		return consent.Say("warning.needNotInFlow", "This needs more than the flow that you approved.")
	}
	return consent.Message{}
}

// FailurePicture pictures the page where the flow failed. It returns nil rather than ask, or if the page cannot answer.
func (r *Run) FailurePicture(ctx context.Context) (jpeg []byte) {
	page, err := approval.FindPage(ctx, r.Call, task.Where{})
	if err != nil || !r.Call.MayRead(page.Browser, page.Origin) || !r.warningIfUnseen(approval.ReadOf(page.Origin)).Empty() {
		return nil
	}
	sentence := consent.Say("action.failurePicture", "Take a picture, since the flow failed, of {{.Subject}}")
	reading := read.Reading{Sentence: sentence}
	_ = read.Read(ctx, r.Call, task.Where{}, reading, files.Destination{}, func(page *read.Page) error {
		picture, err := page.Screenshot(read.Shot{MaxWidth: 1280})
		jpeg = picture.JPEG
		return err
	})
	return jpeg
}
