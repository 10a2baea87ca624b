package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	moments := []browser.Moment{{Step: flow.Step{Kind: flow.Click}}}
	for range flow.MaxSteps {
		moments = append(moments, browser.Moment{Step: flow.Step{Kind: flow.Reload}})
	}
	draft := Flow("", "a recording", moments)
	if err := draft.Flow.Validate(); err != nil {
		t.Error(err)
	}
	for _, want := range []string{"click was left out: it needs a target", "2,000 steps at most"} {
		if !strings.Contains(fmt.Sprint(draft.Notes), want) {
			t.Errorf("no %q in %q", want, draft.Notes)
		}
	}
}

func typed(label, value string) browser.Moment {
	target := locator.Target{{By: locator.CSS, Value: "#field"}}
	return browser.Moment{Step: flow.Step{Kind: flow.Fill, Target: target, Value: value}, Label: label, Element: value, TabID: 1}
}

func TestMoreStepsGoAfterAStepAndShareTheFlowsNames(t *testing.T) {
	base := &flow.Flow{Name: "n", Variables: []flow.Variable{{Name: "city", Default: "Hue"}}, Steps: []flow.Step{
		{Kind: flow.If, Condition: "true", Steps: []flow.Step{{Kind: flow.Back}}, Else: []flow.Step{{Kind: flow.Reload}}},
		{Kind: flow.Forward},
	}}
	const page = "https://a.example/"
	extended, added := More(base, "1.2", []browser.Moment{
		{Step: flow.Step{Kind: flow.Navigate, URL: page}, Page: page, TabID: 1},
		typed("City", "Oslo"),
		{Step: flow.Step{Kind: flow.Assert, What: flow.WhatText, Value: "From Hue to Oslo, not Oslofjord"}, TabID: 1},
	})
	if err := extended.Flow.Validate(); err != nil || added != 2 {
		t.Fatalf("%d steps were added: %v", added, err)
	}
	otherwise := extended.Flow.Steps[0].Else
	if got := fmt.Sprint(otherwise[1].Value, "; ", otherwise[2].Value); got != "{city_2}; From {city} to {city_2}, not Oslofjord" {
		t.Error(got)
	}
	if len(base.Steps[0].Else) != 1 {
		t.Error("the stored flow was changed")
	}
}

func TestDraftsAndVariablesHaveRealNames(t *testing.T) {
	click := func(role, name string, risks ...string) browser.Moment {
		target := locator.Target{{By: locator.Role, Role: role, Value: name}}
		return browser.Moment{Step: flow.Step{Kind: flow.Click, Target: target, Risks: risks}, Element: name, TabID: 1}
	}
	f := Flow("", "a recording", []browser.Moment{
		{Step: flow.Step{Kind: flow.Navigate, URL: "https://shop.example/cart"}, TabID: 1},
		typed("", "x"), click("button", "Place order", "pay"), click("button", "Close"), click("link", "Home"),
	}).Flow
	if got := f.Name + " " + f.Variables[0].Name; got != "Place order (shop.example) text" {
		t.Error(got)
	}
}
