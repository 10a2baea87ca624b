package replay

import (
	"context"
	"encoding/json"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// assertionFailed shows only inside a flow_failed.
const assertionFailed fault.Code = "assertion_failed"

// maxPictures keeps a loop of screenshots from flooding a result. The latest stay.
const maxPictures = 8

func (r *run) probe(ctx context.Context, s *flow.Step, limit time.Duration, until func(any) bool) (any, error) {
	search := r.search(s, s.Locators(), purposeOf(s), limit)
	sentence := s.Wording(r.values)
	value, found, err := r.call.Probe(ctx, browser.Probe{
		Search: search, Action: sentence.String(), Sentence: sentence, What: string(s.What), Attribute: s.Attribute, Until: until,
	})
	r.noteFallback(s, search.Target, found)
	return value, err
}

// extract gives a part that is empty a moment to fill, as pages draw their frame before their data.
func (r *run) extract(ctx context.Context, s *flow.Step) error {
	const filling = 2 * time.Second
	var firstSeen time.Time
	value, err := r.probe(ctx, s, limit(s, targetLimit), func(value any) bool {
		if firstSeen.IsZero() {
			firstSeen = time.Now()
		}
		items, isList := value.([]any)
		empty := value == nil || value == "" && s.What == flow.WhatText || isList && len(items) == 0
		return !empty || time.Since(firstSeen) > limit(s, filling)
	})
	if err != nil {
		return err
	} else if value == nil && s.What == flow.WhatTable {
		return fault.New(fault.NotFound, "there is no table there.")
	}
	if paths, is := value.([]any); is && s.What == flow.WhatSelectors {
		for i, path := range paths {
			paths[i] = flow.Selector(flow.Text(path))
		}
	}
	r.save(s, value)
	return nil
}

// check is a wait or an assertion, which differ in their patience and in how they fail.
func (r *run) check(ctx context.Context, s *flow.Step) error {
	code, patience := fault.Timeout, limit(s, targetLimit)
	if s.Kind == flow.Assert {
		code, patience = assertionFailed, limit(s, assertLimit)
	}
	var holds bool
	var err error
	switch {
	case s.Ms > 0:
		return browser.Pause(ctx, time.Duration(s.Ms)*time.Millisecond)
	case s.Condition != "":
		holds, err = r.values.Holds(s.Condition)
	case s.Code != "":
		holds, err = r.awaitScript(ctx, s, patience)
	default:
		test, err := s.Test(r.values)
		if err != nil {
			return badValue(err)
		}
		value, err := r.probe(ctx, s, patience, test)
		if err != nil || test(value) {
			return err
		} else if value == nil {
			return fault.New(code, "there is none.")
		}
		return fault.New(code, "it is %s.", consent.Quote(r.hide(flow.Text(value)), 200))
	}
	if err != nil || holds {
		return badValue(err)
	}
	return fault.New(code, "it is not so.")
}

func (r *run) awaitScript(ctx context.Context, s *flow.Step, patience time.Duration) (bool, error) {
	for deadline := time.Now().Add(patience); ; {
		value, err := r.script(ctx, s)
		if _, wasAsked := r.call.Outcome(); err != nil || wasAsked || flow.Truthy(value) || time.Until(deadline) < againAfter {
			return flow.Truthy(value), err
		} else if err := browser.Pause(ctx, againAfter); err != nil {
			return false, err
		}
	}
}

func (r *run) script(ctx context.Context, s *flow.Step) (value any, err error) {
	vars := map[string]any{}
	for _, name := range s.Uses(r.values) {
		vars[name] = r.values[name]
	}
	result, err := r.call.EvaluateWith(ctx, s.Site, s.Code, vars, limit(s, loadLimit))
	if r.note(result.Effect); err == nil && json.Unmarshal([]byte(result.Value), &value) != nil && result.Value != "" {
		value = result.Value // a password that was taken out of it has broken its JSON
	}
	return value, err
}

func (r *run) screenshot(ctx context.Context, s *flow.Step, target browser.Target) error {
	reading := browser.Reading{Action: "Take a picture of", Sentence: phrase.Screenshot(), Target: target}
	return r.call.Read(ctx, browser.Where{}, reading, func(page *browser.Page) error {
		// A long page gives its first parts, as many as a result can hold.
		for part := 1; part <= maxPictures; part++ {
			picture, err := page.Screenshot(browser.Shot{FullPage: s.FullPage, Part: part})
			if err != nil {
				return err
			}
			r.result.Pictures = append(r.result.Pictures[max(len(r.result.Pictures)+1-maxPictures, 0):], picture.JPEG)
			if part == 1 {
				r.save(s, "an image block of this result")
				r.call.KeepPicture(picture.JPEG)
			}
			isPDF := picture.Page > 0 // its address says which page is meant
			if part >= picture.Parts || isPDF {
				break
			}
		}
		return nil
	})
}
