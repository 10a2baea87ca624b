package replay

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// How long a step may take unless it says otherwise.
const (
	targetLimit = 10 * time.Second
	assertLimit = 5 * time.Second
	loadLimit   = 30 * time.Second
	// againAfter spaces the tries at an element that is there but cannot be worked yet.
	againAfter = 200 * time.Millisecond
)

func limit(s *flow.Step, usual time.Duration) time.Duration {
	return cmp.Or(time.Duration(s.TimeoutMs)*time.Millisecond, usual)
}

func (r *run) do(ctx context.Context, s *flow.Step, number string) (inner func() error, err error) {
	r.missedTab = r.missedTab && s.Kind == flow.CloseTab
	switch s.Kind {
	case flow.If:
		return r.branch(ctx, s, number)
	case flow.ForEach:
		return r.loop(ctx, s, number)
	case flow.Navigate, flow.OpenTab:
		return nil, r.navigate(ctx, s)
	case flow.Back, flow.Forward, flow.Reload:
		return nil, r.took(r.call.Travel(ctx, browser.Where{}, map[flow.Kind]int{flow.Back: -1, flow.Forward: 1}[s.Kind]))
	case flow.SwitchTab:
		return nil, r.switchTab(ctx, s)
	case flow.CloseTab:
		return nil, r.closeTab(ctx)
	case flow.Wait, flow.Assert:
		return nil, r.check(ctx, s)
	case flow.Extract:
		return nil, r.extract(ctx, s)
	case flow.Script:
		value, err := r.script(ctx, s)
		if err == nil {
			r.save(s, value)
		}
		return nil, err
	case flow.HandOver:
		return nil, r.handOver(ctx, s)
	case flow.Request:
		return nil, r.request(ctx, s)
	case flow.Click, flow.Hover, flow.Fill, flow.Press, flow.Scroll, flow.Drag, flow.Upload, flow.Dialog, flow.Screenshot:
	}
	return nil, r.work(ctx, s)
}

// work finds a step's element and acts on it. Until the action is sent, a page that is still settling only costs another look.
func (r *run) work(ctx context.Context, s *flow.Step) error {
	for deadline := time.Now().Add(limit(s, targetLimit)); ; {
		found, err := r.seek(ctx, s, s.Target, purposeOf(s), time.Until(deadline))
		if err != nil {
			return err
		}
		before := r.call.Milestone()
		effect, err := r.act(ctx, s, found, time.Until(deadline))
		if err == nil {
			return r.follow(ctx, s, effect, before)
		}
		_, wasAsked := r.call.Outcome()
		unsettled := slices.Contains([]fault.Code{fault.StaleRef, fault.PageChanged, fault.Covered, fault.Disabled, fault.NotFound}, fault.CodeOf(err))
		if !unsettled || wasAsked || r.halfDone(s, err) || s.Kind == flow.Upload || time.Until(deadline) < againAfter || browser.Pause(ctx, againAfter) != nil {
			return err
		}
	}
}

// purposeOf says what a step wants its element for.
func purposeOf(s *flow.Step) string {
	switch {
	case s.Kind == flow.Click || s.Kind == flow.Hover:
		return browser.ToPress
	case s.Kind == flow.Fill:
		return browser.ToFill
	case s.Kind == flow.Upload:
		return browser.ToUpload
	case s.What == flow.WhatAttribute || s.What == flow.WhatValue:
		return browser.ToInspect
	}
	return browser.ToLook
}

func (r *run) search(s *flow.Step, target locator.Target, purpose string, limit time.Duration) browser.Search {
	return browser.Search{Target: r.values.FillTarget(target), Purpose: purpose, Site: s.Site, InFrame: s.InFrame, Limit: limit}
}

func (r *run) seek(ctx context.Context, s *flow.Step, target locator.Target, purpose string, limit time.Duration) (browser.Found, error) {
	if len(target) == 0 {
		return browser.Found{}, nil
	}
	search := r.search(s, target, purpose, limit)
	found, err := r.call.Seek(ctx, search)
	r.noteFallback(s, search.Target, found)
	return found, err
}

func (r *run) noteFallback(s *flow.Step, target locator.Target, found browser.Found) {
	if found.By == 0 {
		return
	}
	e := &r.entry
	e.FallbackUsed = true
	e.FallbackFrom = r.hide(target[0].String())
	e.FallbackTo = r.hide(target[found.By].String())
	e.remark(consent.Say("run.fallback", "The first locator, {{.First}}, did not find it; {{.Other}} did.").
		With("First", e.FallbackFrom).With("Other", e.FallbackTo))
	// A repair made from one run's values would lose the placeholders.
	if slices.Equal(target, s.Locators()) && !slices.ContainsFunc(found.Repair, func(l locator.Locator) bool { return r.hide(l.Value+l.Near) != l.Value+l.Near }) {
		e.Repair = found.Repair
	}
}

func (r *run) act(ctx context.Context, s *flow.Step, found browser.Found, left time.Duration) (effect browser.Effect, err error) {
	here, target := browser.Where{}, browser.Target{Ref: found.Ref}
	var touch browser.Touch
	switch {
	case s.Kind == flow.Click:
		held := func(key string) bool { return strings.Contains(s.Keys, key) }
		touch, err = r.call.Click(ctx, here, browser.Click{Target: target, Button: s.Button, Count: s.Count,
			Modifiers: browser.Modifiers{Alt: held("Alt"), Ctrl: held("Ctrl"), Meta: held("Meta"), Shift: held("Shift")}})
	case s.Kind == flow.Hover:
		touch, err = r.call.Hover(ctx, here, target, 0)
	case s.Kind == flow.Upload:
		return r.upload(ctx, s, target)
	case s.Kind == flow.Fill && found.TakesFile:
		return r.uploadUnplanned(ctx, s, target)
	case s.Kind == flow.Fill:
		touch, err = r.call.Fill(ctx, here, target, r.values.Fill(s.Value))
	case s.Kind == flow.Press:
		return r.press(ctx, s, target)
	case s.Kind == flow.Scroll && s.Offset == nil:
		return r.call.ScrollTo(ctx, here, target)
	case s.Kind == flow.Scroll:
		return r.call.ScrollAt(ctx, target, browser.Point(*s.Offset))
	case s.Kind == flow.Drag:
		goal, err := r.seek(ctx, s, s.To, browser.ToLook, left)
		if err != nil {
			return effect, err
		}
		dragged, err := r.call.Drag(ctx, here, target, browser.Target{Ref: goal.Ref})
		return dragged.Effect, err
	case s.Kind == flow.Dialog:
		return r.answer(ctx, s, left)
	default:
		return effect, r.screenshot(ctx, s, target)
	}
	return touch.Effect, err
}

func (r *run) press(ctx context.Context, s *flow.Step, target browser.Target) (browser.Effect, error) {
	strokes, err := browser.LiteralStrokes(r.values.Fill(s.Value))
	if s.Keys != "" {
		strokes, err = browser.ParseKeys(s.Keys)
	}
	if err != nil || len(strokes) == 0 {
		return browser.Effect{}, err
	}
	touch, err := r.call.Press(ctx, browser.Where{}, target, strokes, 0)
	return touch.Effect, err
}

// uploadPaths returns the paths in a step's value, which is one path or a list of them.
func uploadPaths(s *flow.Step, values flow.Values) []any {
	whole, _ := values.Whole(s.Value)
	if paths, several := whole.([]any); several {
		return paths
	}
	return []any{values.Fill(s.Value)}
}

func (r *run) upload(ctx context.Context, s *flow.Step, target browser.Target) (effect browser.Effect, err error) {
	paths := uploadPaths(s, r.values)
	for i := 0; i < len(paths) && err == nil; i++ {
		if flow.Text(paths[i]) == "" {
			return effect, fault.New(fault.BadArgument, "the file's path is empty.")
		}
		effect, _, err = r.call.Upload(ctx, browser.Where{}, target, browser.File{Path: flow.Text(paths[i])}, i > 0)
	}
	return effect, err
}

// uploadUnplanned is for a fill whose field turns out to take a file.
// The plan showed that step as typing, so the user is asked about the file, whatever else the plan may upload.
func (r *run) uploadUnplanned(ctx context.Context, s *flow.Step, target browser.Target) (browser.Effect, error) {
	planned := r.planned(s, r.entry.Step)
	if planned.Masked != "" {
		return browser.Effect{}, fault.New(fault.BadArgument,
			"the field takes a file, and the step uses a secret, so the user could not see which file.")
	}
	planned.Unlisted = true
	r.call.Reach(planned)
	return r.upload(ctx, s, target)
}

func (r *run) answer(ctx context.Context, s *flow.Step, left time.Duration) (browser.Effect, error) {
	if err := r.call.AwaitDialog(ctx, left); err != nil {
		return browser.Effect{}, err
	}
	var text *string
	if s.Value != "" {
		text = new(r.values.Fill(s.Value))
	}
	return r.call.Answer(ctx, browser.Where{}, !s.Dismiss, text)
}

// follow takes in what an action caused, and waits for the page that it is known to lead to.
func (r *run) follow(ctx context.Context, s *flow.Step, effect browser.Effect, before browser.Milestone) error {
	r.note(effect)
	if effect.Slipped {
		r.entry.Status = Warning
		r.entry.remark(consent.Verbatim(effect.Note))
	}
	switch {
	case effect.FormInvalid:
		return fault.New(fault.BadArgument, "%s", effect.Note)
	case !s.Navigates || effect.NavigationOccurred || effect.OpenedTabs != nil || effect.Download != nil:
		return nil
	}
	moved, err := r.call.AwaitMove(ctx, before, limit(s, assertLimit))
	if err == nil && !moved {
		r.entry.Status = Warning
		r.entry.remark(consent.Say("run.didNotNavigate", "It did not lead to another address, as it once did."))
	}
	return err
}
