// Package approval describes actions and puts them to the consent gate: alone, in a batch, or as the steps of a flow.
// It is the only package that turns the gate's answer into a [driver.Pass].
package approval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// An Action is one thing that a client wants done.
// The dialog, the log, a batch's plan and the recorder all read this value.
type Action struct {
	// Kind says what is done, and holds the values that are particular to that.
	Kind    Kind
	Browser *driver.Browser
	// Site is the origin that the action is mainly about, if any.
	Site string
	// Page is the page that it is done in. The approval is void for any other. It is zero for an action in no page.
	Page PageContext
	// Target is the element that it is done to, or nil.
	Target *driver.Element
	// SavePaths are the files that it will write.
	SavePaths []string
	Needs     []consent.Need
	// Warnings are reasons to ask even if grants cover every need.
	Warnings []consent.Message
	// Risk is what the action is expected to do on its site. See [Action.Judge].
	Risk risk.Judgement
	// SendsTo is an origin to which the action carries data although its scopes only read.
	SendsTo string
	// Loads is set if the action loads Site in a tab, which a batch's later steps then work in.
	Loads *task.Where

	// Arguments, if set, takes the place of the tool's arguments in telling identical calls apart.
	Arguments string
	// Binding holds whatever else must stay the same for the approval to hold. See [Action.BindTo].
	Binding string
	// Pin keeps a tab attached while a prompt waits. An action in a page needs none.
	Pin func() (unpin func())

	// These four mean what they do in [consent.Request].
	Plan       *consent.Plan
	Unlogged   bool
	Untickable bool
	GrantOnly  bool

	// decided is set by [Action.MarkDecided].
	decided bool
	// outlined is the element that the prompt's picture marks if there is no target, as for a batch.
	outlined *driver.Element
	// profile stands in for Browser in an action that needs no connection, such as reading a cached result.
	profile consent.Profile
}

// A Kind is one kind of action with its values, such as a click with its button.
type Kind interface {
	// Describe words the action for the user. Its warnings and saved files are added to that.
	Describe(Action) Description
}

// A Description is what the user is told of an action.
// It is itself the [Kind] of an action whose values are needed for nothing but its words.
type Description struct {
	// Verb completes "CLIENT wants to".
	Verb consent.Message
	// Sentence says exactly what will happen. Text from a page or an agent in it has been through [consent.Quote].
	Sentence consent.Message
	// Detail is what is too long for the sentence: code, a request, a list of steps.
	Detail consent.Message
	// Steps says as a list what Detail says of a batch or a flow.
	Steps []consent.PlanStep
}

// Describe implements [Kind].
func (d Description) Describe(Action) Description { return d }

// InBrowser returns an action that is in no particular page. Its site is that of the first need.
func InBrowser(kind Kind, b *driver.Browser, needs ...consent.Need) Action {
	a := Action{Kind: kind, Browser: b, Needs: slices.Clone(needs)}
	if len(needs) == 0 {
		return a
	}
	a.Site = needs[0].Origin
	if b.IsClean() {
		a.Needs = append(a.Needs, consent.Need{Scope: consent.CleanBrowser})
	}
	return a
}

// InPage returns an action that needs a scope on a page.
func InPage(kind Kind, page PageContext, scope consent.Scope) Action {
	return OnElement(kind, page, nil, scope)
}

// OnElement returns an action that needs a scope on the origin of an element's own document. The target may be nil.
func OnElement(kind Kind, page PageContext, target *driver.Element, scope consent.Scope) Action {
	doc := page.DocumentOf(target)
	origin := page.Origin
	if doc != nil {
		origin = doc.Origin
	}
	a := InBrowser(kind, page.Browser, consent.Need{Scope: scope, Origin: origin})
	a.Page = page
	a.Target = target
	// To get at a frame, the pages around it are scrolled and looked at.
	for ; doc != nil; doc = doc.Parent {
		if doc.Origin != a.Site {
			a.Need(ReadOf(doc.Origin))
		}
	}
	return a
}

// UnderLease returns an action on what a lease has gathered.
func UnderLease(kind Kind, lease *task.Lease, scope consent.Scope) Action {
	return InBrowser(kind, lease.Tab.Browser, consent.Need{Scope: scope, Origin: lease.Origin})
}

// ReadOf returns the need to read an origin.
func ReadOf(origin string) consent.Need { return consent.Need{Scope: consent.PageRead, Origin: origin} }

// Need adds the needs that the action does not have yet.
func (a *Action) Need(needs ...consent.Need) { a.Needs = mergeNeeds(a.Needs, needs) }

// NeedDestination adds the site that pressing the target opens.
// It is asked about beforehand, because a link that opens a new tab cannot be held once it is pressed.
func (a *Action) NeedDestination() {
	origin := consent.OriginOf(a.Target.Destination)
	if origin != "" && origin != consent.Blank && origin != a.Site {
		a.Need(ReadOf(origin))
	}
}

// Warn adds the warnings that the action does not have yet.
func (a *Action) Warn(warnings ...consent.Message) {
	for _, warning := range warnings {
		if !a.WarnsOf(warning.String()) {
			a.Warnings = append(a.Warnings, warning)
		}
	}
}

// WarnsOf reports whether the action has a warning such as [consent.WarnSecret].
func (a *Action) WarnsOf(warning string) bool {
	return slices.ContainsFunc(a.Warnings, func(has consent.Message) bool { return has.String() == warning })
}

// BindTo makes the approval depend on some values. A retry joins a waiting prompt only if they are the same.
func (a *Action) BindTo(values ...any) { a.Binding += fmt.Sprintln(values...) }

// Wording returns all that the user is told of the action.
func (a *Action) Wording() consent.Wording {
	description := a.Kind.Describe(*a).withSavePaths(a.SavePaths)
	verb := cmp.Or(effectVerb(a.Risk.Effect, a.Risk.Amount), description.Verb)
	return consent.Wording{
		Verb:     verb,
		Action:   description.Sentence,
		Detail:   description.Detail,
		Warnings: a.Warnings,
		Steps:    description.Steps,
	}
}

// mergeNeeds returns a list with the needs that it lacks. It uses a set, since a search of the tabs has hundreds.
func mergeNeeds(list, more []consent.Need) []consent.Need {
	has := map[consent.Need]bool{}
	for _, need := range list {
		has[need] = true
	}
	list = slices.Clip(list)
	for _, need := range more {
		if !has[need] {
			has[need] = true
			list = append(list, need)
		}
	}
	return list
}
