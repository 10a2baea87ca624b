// Package flow is the model of a flow: its steps, its variables, and the rules that make one valid.
// The JSON names here are the file format, which docs/flow-files.md describes.
package flow

import (
	"encoding/json"
	"iter"
	"strconv"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

// Limits of one flow.
const (
	MaxFileBytes = 10 << 20
	MaxSteps     = 2000
	MaxDepth     = 32
	MaxRetries   = 20
	// MaxMs bounds any time in a step. It is as long as a task lasts.
	MaxMs = 3_600_000
	// MaxMessageLength is how many characters a hand-over's message may have.
	MaxMessageLength = 500
)

// A Flow is a job in the browser that can be done again with other values.
type Flow struct {
	Name string `json:"name"`
	// Slug names the flow in commands and as a tool. The library makes it unique.
	Slug        string     `json:"slug,omitempty"`
	Description string     `json:"description,omitempty"`
	Variables   []Variable `json:"variables,omitempty"`
	// Outputs names the variables and saved values that a run gives back. Empty means all but the secrets.
	Outputs []string `json:"outputs,omitempty"`
	// Sites are origins that the flow passes through without a step there, as for a sign-in.
	Sites []string `json:"sites,omitempty"`
	Steps []Step   `json:"steps"`
}

// A Kind says what a step does.
type Kind string

// The kinds, each with the fields of [Step] that it reads.
const (
	Navigate   Kind = "navigate" // URL
	Back       Kind = "back"
	Forward    Kind = "forward"
	Reload     Kind = "reload"
	Click      Kind = "click"     // Target, Button, Count, Keys (modifiers: "Ctrl+Shift")
	Hover      Kind = "hover"     // Target
	Fill       Kind = "fill"      // Target, Value: a text, an option, or true or false for a tick box
	Press      Kind = "press"     // Keys, or Value to type key by key; Target, or else what has the focus
	Scroll     Kind = "scroll"    // Offset of Target or of the page; with no Offset, Target comes into view
	Drag       Kind = "drag"      // Target, To
	Upload     Kind = "upload"    // Target, Value: a path, or an array variable of paths
	Dialog     Kind = "dialog"    // Dismiss, Value for a prompt
	OpenTab    Kind = "openTab"   // URL
	SwitchTab  Kind = "switchTab" // Tab; or What (url or title) and a Value that it contains
	CloseTab   Kind = "closeTab"
	Wait       Kind = "wait"       // a check as for Assert, or Ms
	Assert     Kind = "assert"     // one of: What, Is and Value (with Target, Attribute); Condition; Code
	Extract    Kind = "extract"    // What, Target, Attribute, SaveAs
	Screenshot Kind = "screenshot" // Target, FullPage
	Script     Kind = "script"     // Code, SaveAs, Assign
	Request    Kind = "request"    // Method, URL, Headers, Body or Form, SaveAs, Assign
	If         Kind = "if"         // Condition, Steps, Else
	ForEach    Kind = "forEach"    // List, As, Steps
	HandOver   Kind = "handOver"   // Value: what the user is asked to do in the tab
)

// Kinds lists every [Kind].
func Kinds() []Kind {
	return []Kind{Navigate, Click, Fill, Press, Hover, Scroll, Drag, Upload, Dialog, Back, Forward, Reload, OpenTab, SwitchTab, CloseTab,
		Wait, Assert, Extract, Screenshot, Script, Request, If, ForEach, HandOver}
}

// What is the part of a page that a step reads.
type What string

// The parts. Text and Table read the whole page when there is no target.
const (
	WhatText      What = "text"
	WhatValue     What = "value"
	WhatAttribute What = "attribute"
	WhatChecked   What = "checked"
	WhatCount     What = "count"   // of the matches that are shown
	WhatPresent   What = "present" // the count of matches, shown or not
	WhatList      What = "list"    // the text, or Attribute, of every match
	WhatTable     What = "table"   // rows as objects, keyed by the column headings
	WhatSelectors What = "selectors"
	WhatURL       What = "url"
	WhatTitle     What = "title"
)

// Whats lists every [What].
func Whats() []What {
	return []What{WhatText, WhatValue, WhatAttribute, WhatChecked, WhatCount, WhatPresent, WhatList, WhatTable, WhatSelectors, WhatURL, WhatTitle}
}

// A Step is one thing to do. In URL, Value, Headers, Body, Form and the locators, {name} stands for a variable or a saved value.
type Step struct {
	// ID is what logs call the step. It is optional.
	ID       string `json:"id,omitempty"`
	Kind     Kind   `json:"do"`
	Note     string `json:"note,omitempty"`
	Disabled bool   `json:"disabled,omitempty"`

	// Site, if set, is the only origin that the step acts on. Otherwise the plan takes that of the step before.
	Site   string         `json:"site,omitempty"`
	Target locator.Target `json:"target,omitempty"`
	// InFrame looks for the target in frames only. Otherwise the page comes first.
	InFrame bool           `json:"inFrame,omitempty"`
	To      locator.Target `json:"to,omitempty"`

	URL      string  `json:"url,omitempty"`
	Value    string  `json:"value,omitempty"`
	Keys     string  `json:"keys,omitempty"`
	Button   string  `json:"button,omitempty"` // right or middle
	Count    int     `json:"count,omitempty"`  // 2 for a double click
	Offset   *Offset `json:"offset,omitempty"`
	Dismiss  bool    `json:"dismiss,omitempty"`
	Tab      int     `json:"tab,omitempty"` // counts the run's tabs from 1, in the order that they opened
	Ms       int     `json:"ms,omitempty"`
	FullPage bool    `json:"fullPage,omitempty"`
	// Navigates has the step wait until its action has led to another address.
	Navigates bool `json:"navigates,omitempty"`
	// Risks are those of [RiskNames] that the plan lists for this step, beyond what its target's name gives away.
	Risks []string `json:"risks,omitempty"`

	What      What       `json:"what,omitempty"`
	Attribute string     `json:"attribute,omitempty"`
	Is        Comparison `json:"is,omitempty"`
	// Condition is an expression of expr-lang over the variables and saved values, which are also under vars.
	Condition string `json:"condition,omitempty"`
	// Code is the body of an async function. It is never filled in: it reads values from the object vars.
	Code string `json:"code,omitempty"`

	Method  string            `json:"method,omitempty"`
	Headers map[string]string `json:"headers,omitempty"`
	Body    string            `json:"body,omitempty"`
	Form    map[string]string `json:"form,omitempty"`

	// SaveAs names the step's result. That of a request is {status, headers, body}.
	SaveAs string `json:"saveAs,omitempty"`
	// Assign saves parts of the result: a name for each path, such as "body.items.0.id".
	Assign map[string]string `json:"assign,omitempty"`

	List  string `json:"list,omitempty"` // a name, or a path
	As    string `json:"as,omitempty"`   // empty means "item"
	Steps []Step `json:"steps,omitempty"`
	Else  []Step `json:"else,omitempty"`

	TimeoutMs int `json:"timeoutMs,omitempty"`
	// Retries is how often a failed step is tried again, after RetryMs. An action that may have had its effect never is.
	Retries int `json:"retries,omitempty"`
	RetryMs int `json:"retryMs,omitempty"`
	// Optional makes a failure a warning.
	Optional bool `json:"optional,omitempty"`
}

// An Offset is how far something is scrolled, in pixels.
type Offset struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// All yields every step with its number, such as "3" or "3.1", outer ones first. Else is numbered on from Steps.
func (f *Flow) All() iter.Seq2[string, *Step] {
	return func(yield func(string, *Step) bool) { walk(f.Steps, "", 0, yield) }
}

// Enabled yields the steps that may run: those of [Flow.All] that are not disabled, nor inside one that is.
func (f *Flow) Enabled() iter.Seq[*Step] {
	return func(yield func(*Step) bool) { walkEnabled(f.Steps, yield) }
}

func walkEnabled(steps []Step, yield func(*Step) bool) bool {
	for i := range steps {
		if s := &steps[i]; !s.Disabled && (!yield(s) || !walkEnabled(s.Steps, yield) || !walkEnabled(s.Else, yield)) {
			return false
		}
	}
	return true
}

func walk(steps []Step, outer string, before int, yield func(string, *Step) bool) bool {
	for i := range steps {
		s, number := &steps[i], Number(outer, before+i)
		if !yield(number, s) || !walk(s.Steps, number, 0, yield) || !walk(s.Else, number, len(s.Steps), yield) {
			return false
		}
	}
	return true
}

// Number returns the number of the step at an index inside the step outer, which is empty at the top.
func Number(outer string, index int) string {
	if outer != "" {
		outer += "."
	}
	return outer + strconv.Itoa(index+1)
}

// Clone returns a copy that shares nothing with f.
func (f *Flow) Clone() *Flow {
	var clone Flow
	encoded, err := json.Marshal(f)
	if err == nil {
		err = json.Unmarshal(encoded, &clone)
	}
	if err != nil {
		panic(err) // a default that is not data
	}
	return &clone
}
