package recorder

import (
	"regexp"
	"strconv"
	"strings"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/presence"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/script"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/transfer"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// stepsFor returns the steps of a flow that would do the same as an action, without their target.
// An action that a flow cannot repeat has none.
func stepsFor(a approval.Action) []flow.Step {
	switch kind := a.Kind.(type) {
	case input.ClickKind:
		return []flow.Step{{Kind: flow.Click, Button: kind.Button, Count: kind.Count, Keys: keys.ModifierNames(kind.Held)}}
	case input.HoverKind:
		return []flow.Step{{Kind: flow.Hover}}
	case input.DragKind:
		// A step keeps no path, so a drag along one must not run as it is.
		return []flow.Step{{Kind: flow.Drag, To: locatorsOf(kind.To), Disabled: len(kind.Via) > 0}}
	case input.FillKind:
		return []flow.Step{{Kind: flow.Fill, Value: kind.Value}}
	case input.SelectKind:
		// A step has one value, so this one must not run as it is.
		return []flow.Step{{Kind: flow.Fill, Value: strings.Join(kind.Values, ", "), Disabled: true}}
	case input.TickKind:
		return []flow.Step{{Kind: flow.Fill, Value: strconv.FormatBool(kind.Ticked)}}
	case input.PressKind:
		return keySteps(kind.Strokes)
	case input.AnswerKind:
		return []flow.Step{dialogStep(kind)}
	case navigate.OpenKind:
		return []flow.Step{{Kind: flow.Navigate, URL: kind.URL}}
	case navigate.HistoryKind:
		return []flow.Step{{Kind: kindByDirection[kind.Direction]}}
	case read.Kind:
		return waitSteps(kind.Reading.Awaits)
	case presence.HandOverKind:
		return []flow.Step{{Kind: flow.HandOver, Value: kind.Message}}
	case script.EvaluateKind:
		return []flow.Step{{Kind: flow.Script, Code: kind.Code}}
	case transfer.UploadKind:
		return []flow.Step{{Kind: flow.Upload, Value: kind.File.Path}}
	case transfer.RequestKind:
		return []flow.Step{requestStep(kind.Request)}
	}
	return nil
}

var kindByDirection = map[navigate.Direction]flow.Kind{
	navigate.Back:    flow.Back,
	navigate.Reload:  flow.Reload,
	navigate.Forward: flow.Forward,
}

// waitSteps returns no step for a reading that is no wait, since its result went to the agent alone.
func waitSteps(wait *read.Wait) []flow.Step {
	if wait == nil {
		return nil
	}
	limit := int(wait.Limit.Milliseconds())
	if len(wait.Texts) == 0 {
		return []flow.Step{{Kind: flow.Wait, Ms: max(limit, 1)}}
	}
	step := flow.Step{Kind: flow.Wait, What: flow.WhatText, Is: flow.Contains, Value: wait.Texts[0], TimeoutMs: limit}
	switch {
	case wait.Gone:
		step.Is = flow.Lacks
	case len(wait.Texts) > 1:
		var patterns []string
		for _, text := range wait.Texts {
			patterns = append(patterns, regexp.QuoteMeta(text))
		}
		step.Is = flow.Matches
		step.Value = strings.Join(patterns, "|")
	}
	return []flow.Step{step}
}

// keySteps returns keys as texts to type, and the named keys between them.
func keySteps(strokes []keys.Stroke) []flow.Step {
	var steps []flow.Step
	for i, stroke := range strokes {
		switch {
		case !stroke.Types():
			steps = append(steps, flow.Step{Kind: flow.Press, Keys: stroke.String()})
		case i > 0 && strokes[i-1].Types():
			steps[len(steps)-1].Value += stroke.Key()
		default:
			steps = append(steps, flow.Step{Kind: flow.Press, Value: stroke.Key()})
		}
	}
	return steps
}

func dialogStep(kind input.AnswerKind) flow.Step {
	step := flow.Step{Kind: flow.Dialog, Dismiss: !kind.Accept}
	if kind.Accept && kind.Dialog.Type == cdppage.DialogTypePrompt {
		step.Value = kind.PromptText()
	}
	return step
}

func requestStep(request transfer.Request) flow.Step {
	return flow.Step{
		Kind:    flow.Request,
		Method:  request.Method,
		URL:     request.URL,
		Headers: secrets.SafeHeaders(request.Headers),
		Body:    consent.Redact(request.Body),
		// The form's fields are not kept, so the step must not run as it is.
		Disabled: request.Form != nil,
	}
}

// locatorsOf returns what an action has learnt of an element anyway.
// Whether its name is unique is not known, so its place in the page comes first.
func locatorsOf(el *driver.Element) locator.Target {
	if el.Role == "page" {
		return nil
	}
	byName := locator.Locator{By: locator.Role, Value: el.Name, Role: el.Role}
	if el.Role == "generic" {
		byName = locator.Locator{By: locator.Text, Value: el.Text, Tag: el.Tag}
	}
	var target locator.Target
	candidates := []locator.Locator{{By: locator.CSS, Value: el.CSS}, byName, {By: locator.TestID, Value: el.TestID}}
	for _, candidate := range candidates {
		if candidate.Value != "" {
			target = append(target, candidate)
		}
	}
	return target
}
