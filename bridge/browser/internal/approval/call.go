package approval

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Call is one tool call's way to a browser. It is for one goroutine, and dies when the tool returns.
// The steps of a batch or a flow get a copy with another [Approver]; see [Call.Using].
type Call struct {
	Gate    *consent.Gate
	Session *task.Session
	// Since is when the call arrived. The wait for an answer counts from then.
	// With zero, each prompt gets the whole wait.
	Since time.Time

	tool string
	// argumentsHash stands for the tool's arguments, to which an approval is bound.
	argumentsHash string

	approver Approver
	finder   finder
	// within is the approval of the batch or flow that this call's actions are steps of, or nil.
	within    *consent.Pass
	listeners []Listener
	// turns holds the tabs that a batch keeps to itself. It is nil outside a batch.
	turns heldTurns

	resources *resources
	// receipt says what went into the latest result, and allNeeds what went into any.
	receipt  Receipt
	allNeeds []consent.Need
}

// resources are shared by a call and its copies.
type resources struct {
	ended    bool
	releases []func()
	lastTab  *driver.Tab
	// sent counts the actions whose input has left for a site.
	sent int
	// sentBeforeStep is what that count was when the present step of a batch or a flow began.
	sentBeforeStep int
}

// An Approver gets an action its pass. There is one for a single call, one for a batch and one for a flow.
type Approver interface {
	// Approve puts the request, which was made from the action, to the gate. It may change the request first.
	Approve(context.Context, Action, consent.Request) (*consent.Pass, error)
}

// single asks about each action by itself.
type single struct{ gate *consent.Gate }

func (s single) Approve(ctx context.Context, _ Action, r consent.Request) (*consent.Pass, error) {
	return s.gate.Authorize(ctx, r)
}

// Patient waits for the user for as long as the prompt lasts. It is for a caller that cannot give up and retry.
type Patient struct{ Gate *consent.Gate }

// Approve implements [Approver].
func (p Patient) Approve(ctx context.Context, _ Action, r consent.Request) (*consent.Pass, error) {
	for {
		pass, err := p.Gate.Authorize(ctx, r)
		if fault.CodeOf(err) != fault.ApprovalPending {
			return pass, err
		}
	}
}

// Do lends a tool its call, unless the gate refuses the client outright.
func Do(gate *consent.Gate, session *task.Session, tool string, arguments []byte, use func(*Call) error) error {
	c := &Call{
		Gate:      gate,
		Session:   session,
		Since:     time.Now(),
		approver:  single{gate},
		finder:    liveFinder{},
		resources: &resources{},
	}
	c.SetTool(tool, arguments)
	if err := c.screen(consent.Request{Client: session.Client, Tool: tool}, callSentence(tool)); err != nil {
		return err
	}
	defer c.resources.release()
	return c.afterInput(c.quoteDialog(use(c)), 0)
}

func (r *resources) release() {
	r.ended = true
	for _, release := range r.releases {
		release()
	}
}

// Tool returns the name of the tool that acts.
func (c *Call) Tool() string { return c.tool }

// SetTool says which tool acts from here on. Arguments is the one parsed form that the tool acts on.
func (c *Call) SetTool(tool string, arguments []byte) {
	c.tool = tool
	c.argumentsHash = hash(arguments)
	c.BeginPart()
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Defer has release called when the tool returns.
func (c *Call) Defer(release func()) { c.resources.releases = append(c.resources.releases, release) }

// Using returns a copy of the call whose actions go to another approver.
func (c *Call) Using(approver Approver) *Call {
	copied := *c
	copied.approver = approver
	copied.allNeeds = nil
	return &copied
}

// Within returns a copy of the call for the steps of an approved whole. What that approval covered is not asked again.
func (c *Call) Within(whole driver.Pass) *Call {
	steps := c.Using(c.approver)
	steps.within = whole.Approval()
	return steps
}

// Run calls do if the action is approved, and records how it went. It is the only source of a [driver.Pass].
// In the dry run of a batch it returns nil without calling do.
func (c *Call) Run(ctx context.Context, a Action, do func(driver.Pass) error) error {
	if c.resources.ended {
		return fault.New(fault.Denied, "the call has ended. Make a new one.")
	}
	if err := c.AwaitUser(ctx, a.Page.Tab); err != nil {
		return err
	}
	request := c.request(a)
	approved, err := c.approver.Approve(ctx, a, request)
	if errors.Is(err, errDryRun) {
		return nil
	}
	if err != nil {
		return err
	}
	outcome := consent.OutcomeUnknown // what a panic leaves
	defer func() { approved.Finish(outcome) }()
	c.receipt = Receipt{profile: request.Profile, site: a.Site, sentence: request.Wording.Action, needs: a.Needs}
	c.allNeeds = mergeNeeds(c.allNeeds, a.Needs)

	pass := driver.NewPass(approved)
	before := c.Milestone()
	sentBefore := c.resources.sent
	if pass.Asked() { // the user may have paused while the prompt was up
		err = c.AwaitUser(pass, a.Page.Tab)
	}
	if err == nil {
		err = do(pass)
	}
	if err != nil {
		err = c.afterInput(whyItEnded(pass, err), sentBefore)
		outcome = string(fault.CodeOf(err))
		return err
	}
	outcome = consent.OutcomeOK
	c.Emit(Event{Stage: Succeeded, Action: a, Pass: pass, Navigated: c.Milestone() != before})
	return nil
}

// Get is [Call.Run] for an action with a result. In the dry run of a batch, the result is empty.
func Get[T any](ctx context.Context, c *Call, a Action, do func(driver.Pass) (T, error)) (T, error) {
	var result T
	err := c.Run(ctx, a, func(pass driver.Pass) (err error) {
		result, err = do(pass)
		return err
	})
	return result, err
}
