package flow

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

const maxVariables = 2000

var (
	nameShape   = regexp.MustCompile(`^[^{}"\p{C}]+$`)
	methodShape = regexp.MustCompile(`^[A-Za-z]*$`)
	keysHeld    = regexp.MustCompile(`^((Alt|Ctrl|Meta|Shift)(\+|$))*$`)
)

// Validate says where the flow breaks a rule, and which.
func (f *Flow) Validate() error {
	switch {
	case strings.TrimSpace(f.Name) == "":
		return errors.New("the flow has no name")
	case f.Slug != "" && !slugShape.MatchString(f.Slug):
		return fmt.Errorf("the slug %s may have only a-z, 0-9, - and _, and at most %d of them", consent.Quote(f.Slug, 80), maxSlug)
	case len(f.Variables) > maxVariables:
		return fmt.Errorf("a flow may have %d variables at most", maxVariables)
	}
	for i, v := range f.Variables {
		if err := v.validate(); err != nil {
			return fmt.Errorf("variable %s %w", consent.Quote(v.Name, 64), err)
		} else if f.Variable(v.Name) != &f.Variables[i] {
			return fmt.Errorf("there are two variables named %s", consent.Quote(v.Name, 64))
		}
	}
	if err := cmp.Or(f.validateSize(), checkSites(f.Sites...)); err != nil {
		return err
	}
	names := f.Names()
	for _, name := range f.Outputs {
		if _, known := names[name]; !known || f.isSecret(name) {
			return fmt.Errorf("the output %s must be a saved value, or a variable that is not secret", consent.Quote(name, 64))
		}
	}
	for number, s := range f.All() {
		if err := s.Validate(names); err != nil {
			return fmt.Errorf("step %s (%s): %w", number, consent.Plain(string(s.Kind), 40), err)
		} else if slices.ContainsFunc(s.Saves(), f.isSecret) {
			return fmt.Errorf("step %s (%s): it saves over a secret", number, s.Kind)
		}
	}
	return nil
}

func (f *Flow) isSecret(name string) bool {
	v := f.Variable(name)
	return v != nil && v.Secret
}

func (f *Flow) validateSize() error {
	count := 0
	for number := range f.All() {
		if count++; count > MaxSteps {
			return errors.New("a flow may have 2,000 steps at most")
		} else if strings.Count(number, ".") >= MaxDepth {
			return fmt.Errorf("steps may be nested %d levels deep at most", MaxDepth)
		}
	}
	return nil
}

func checkName(name string) error {
	if utf8.RuneCountInString(name) > 64 || !nameShape.MatchString(name) { // counted in the pattern, it would compile to 3 MB
		return errors.New("must have a name of 1 to 64 characters, with no braces or double quotes")
	}
	return nil
}

func (v Variable) validate() error {
	switch {
	case Reserved(v.Name):
		return errors.New("has the name of a run option; choose another")
	case v.Type != "" && !slices.Contains(Types(), v.Type):
		return fmt.Errorf("has the type %s, which is none of %v", consent.Quote(string(v.Type), 40), Types())
	case v.Type == Enum && len(v.Choices) == 0:
		return errors.New("is an enum with no choices")
	case v.Secret && (v.Default != nil || v.Type != "" && v.Type != String):
		return errors.New("is secret, so it must be a string with no default")
	case v.Default != nil:
		if _, err := v.Accept(v.Default); err != nil {
			return fmt.Errorf("has a default that %w", err)
		}
	}
	return checkName(v.Name)
}

func checkSites(sites ...string) error {
	for _, site := range sites {
		if site == "" || consent.OriginOf(site) != site {
			return fmt.Errorf("the site %s is not an origin such as https://example.com", consent.Quote(site, 200))
		}
	}
	return nil
}

// Validate says what a step lacks, leaving aside the steps inside it. Names are those of [Flow.Names].
func (s *Step) Validate(names Values) error {
	switch {
	case !slices.Contains(Kinds(), s.Kind):
		return fmt.Errorf("there is no such kind of step; there are %v", Kinds())
	case min(s.TimeoutMs, s.RetryMs, s.Ms) < 0 || max(s.TimeoutMs, s.RetryMs, s.Ms) > MaxMs:
		return errors.New("a time must be between 0 and an hour")
	case s.Retries < 0 || s.Retries > MaxRetries:
		return fmt.Errorf("it may be retried %d times at most", MaxRetries)
	case len(s.Steps) > 0 && s.Kind != If && s.Kind != ForEach || len(s.Else) > 0 && s.Kind != If:
		return errors.New("this kind holds no other steps")
	case s.Site != "" && checkSites(s.Site) != nil:
		return checkSites(s.Site)
	}
	for _, l := range slices.Concat(s.Target, s.To) {
		if !slices.Contains(locator.Ways(), l.By) || strings.TrimSpace(l.Value) == "" {
			return fmt.Errorf("a locator needs a value, and one of %v as its way", locator.Ways())
		}
	}
	for _, risk := range s.Risks {
		if !slices.Contains(RiskNames(), risk) {
			return fmt.Errorf("the risk %s is none of %v", consent.Quote(risk, 40), RiskNames())
		}
	}
	for _, name := range s.Saves() {
		if err := checkName(name); err != nil {
			return fmt.Errorf("a saved value %w", err)
		}
	}
	return s.validateKind(names)
}

func needs(has bool, what string) error {
	if has {
		return nil
	}
	return errors.New("it needs " + what)
}

func (s *Step) validateKind(names Values) error {
	target := needs(len(s.Target) > 0, "a target")
	switch s.Kind {
	case Navigate, OpenTab:
		return s.validateURL(names)
	case Request:
		return cmp.Or(s.validateURL(names), needs(methodShape.MatchString(s.Method), "a method such as GET"), needs(s.Body == "" || len(s.Form) == 0, "a body or a form, not both"))
	case Click:
		return cmp.Or(target, needs(slices.Contains([]string{"", "left", "right", "middle"}, s.Button), "left, right or middle as its button"),
			needs(0 <= s.Count && s.Count <= 3, "a count of 1 to 3"), needs(keysHeld.MatchString(s.Keys), "held keys such as Ctrl+Shift"))
	case Hover, Fill:
		return target
	case Upload:
		return cmp.Or(target, needs(s.Value != "", "a file's path as its value"))
	case Drag:
		return cmp.Or(target, needs(len(s.To) > 0, "a place to drag to"))
	case Press:
		return needs((s.Keys == "") != (s.Value == ""), "either keys or a value to type")
	case Scroll:
		return needs(s.Offset != nil || target == nil, "an offset or a target")
	case SwitchTab:
		return needs(s.Tab > 0 || s.Value != "" && (s.What == WhatURL || s.What == WhatTitle), "a tab's number, or a part of its url or title")
	case Wait, Assert:
		return s.validateCheck(names)
	case Extract:
		return cmp.Or(needs(s.SaveAs != "", "a name to save as"), s.validateWhat())
	case HandOver:
		fits := strings.TrimSpace(s.Value) != "" && utf8.RuneCountInString(s.Value) <= MaxMessageLength
		return needs(fits, fmt.Sprintf("a message of 1 to %d characters as its value", MaxMessageLength))
	case Script:
		return needs(strings.TrimSpace(s.Code) != "", "code")
	case If:
		return cmp.Or(needs(s.Condition != "", "a condition"), s.validateCondition(names))
	case ForEach:
		_, known := names.Lookup(s.List)
		return needs(known, "the name of a variable or a saved value as its list")
	case Back, Forward, Reload, Dialog, CloseTab, Screenshot:
	}
	return nil
}

func (s *Step) validateURL(names Values) error {
	if names.In(s.URL) != nil {
		return nil
	} else if _, err := consent.ParseAddress(s.URL); err != nil {
		return fmt.Errorf("the address %s cannot be opened: %w", consent.Quote(s.URL, 200), err)
	}
	return nil
}

func (s *Step) validateCondition(names Values) error {
	if _, err := compile(s.Condition, names); err != nil {
		return fmt.Errorf("the condition cannot be read: %w", err)
	}
	return nil
}

func (s *Step) validateWhat() error {
	return cmp.Or(needs(slices.Contains(Whats(), s.What), fmt.Sprintf("one of %v to read", Whats())),
		needs(len(s.Target) > 0 || slices.Contains([]What{WhatText, WhatTable, WhatURL, WhatTitle}, s.What), "a target"),
		needs(s.What != WhatAttribute || s.Attribute != "", "the name of an attribute"))
}

func (s *Step) validateCheck(names Values) error {
	ways := map[string]bool{"what": s.What != "", "condition": s.Condition != "", "code": s.Code != "", "ms": s.Ms > 0}
	maps.DeleteFunc(ways, func(_ string, given bool) bool { return !given })
	switch {
	case len(ways) != 1 || ways["ms"] && s.Kind != Wait:
		return errors.New("it needs exactly one thing to check: what, condition or code (or ms, for a wait)")
	case ways["condition"]:
		return s.validateCondition(names)
	case !ways["what"]:
		return nil
	case s.Is != "" && !slices.Contains(Comparisons(), s.Is):
		return fmt.Errorf("it needs one of %v to compare by", Comparisons())
	}
	if _, err := s.Test(nil); err != nil && names.In(s.Value) == nil {
		return err
	}
	return s.validateWhat()
}
