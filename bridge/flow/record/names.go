package record

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// selectorName matches the id or the class in a selector for one element, such as span.total.
var selectorName = regexp.MustCompile(`^[a-z\d]*[#.]([\pL][\pL\d_-]*)$`)

// flowName names a flow after its main step and its site: Place order (shop.example).
func flowName(f *flow.Flow) string {
	job := cmp.Or(mainStepName(f.Steps), "Recording")
	first := slices.IndexFunc(f.Steps, func(s flow.Step) bool { return s.URL != "" })
	if first < 0 {
		return job
	}
	before, domain, after := consent.SplitSite(consent.OriginOf(f.Steps[first].URL))
	return job + " (" + strings.TrimPrefix(before, "http://") + domain + after + ")"
}

// mainStepName returns the name of the last element that the steps work: a risky one, else a button, else any.
func mainStepName(steps []flow.Step) string {
	for _, counts := range []func(flow.Step, locator.Locator) bool{
		func(s flow.Step, _ locator.Locator) bool { return s.Kind == flow.Click && len(s.Risks) > 0 },
		func(_ flow.Step, name locator.Locator) bool { return name.Role == "button" },
		func(flow.Step, locator.Locator) bool { return true },
	} {
		for _, s := range slices.Backward(steps) {
			name, _ := s.Target.Name()
			if hasLetter(name.Value) && !strings.Contains(name.Value, "{") && counts(s, name) {
				return plainLabel(name.Value, 40)
			}
		}
	}
	return ""
}

// readingLabel says what a step reads, by what its target goes by.
func readingLabel(s flow.Step) string {
	for _, l := range s.Target {
		switch match := selectorName.FindStringSubmatch(l.Value); {
		case l.Near != "" && !strings.Contains(l.Near, "{"):
			return l.Near
		case l.By != locator.CSS && l.By != locator.XPath:
			return l.Value
		case match != nil:
			return match[1]
		}
	}
	return string(s.What)
}

// fieldLabel is the label of a variable. A field with no name at all is called by its kind.
func fieldLabel(m browser.Moment) string {
	switch {
	case hasLetter(m.Label):
		return plainLabel(m.Label, 80)
	case m.Kind == flow.Upload:
		return "File"
	case m.Kind == flow.Dialog:
		return "Answer"
	case m.Label != "":
		return plainLabel(m.Label, 80)
	case m.Field == "" || m.Field == "generic" || m.Field == "page":
		return "Text"
	}
	return m.Field
}

func plainLabel(text string, limit int) string {
	return consent.Plain(strings.TrimRight(text, " :*"), limit)
}

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }
