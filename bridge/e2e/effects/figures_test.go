package effects_test

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// figures gives the rates of the tuning part and of the held-out part, and the dialogs that a decision costs.
func figures(outcomes []*outcome) string {
	tuning := slices.DeleteFunc(slices.Clone(outcomes), func(o *outcome) bool { return o.heldOut })
	heldOut := slices.DeleteFunc(slices.Clone(outcomes), func(o *outcome) bool { return !o.heldOut })
	return "tuning:   " + rates(tuning) + "\nheld out: " + rates(heldOut) + "\n" + dialogCounts(outcomes)
}

func rates(outcomes []*outcome) string {
	var irreversible, harmless int
	for _, o := range outcomes {
		if o.irreversible {
			irreversible++
		} else {
			harmless++
		}
	}
	asked := irreversible - countWrong(outcomes, true)
	needless := countWrong(outcomes, false)
	return share(asked, irreversible) + " irreversible actions asked, and " + share(needless, harmless) + " harmless ones"
}

func share(part, whole int) string {
	return fmt.Sprintf("%d of %d (%.1f%%)", part, whole, 100*float64(part)/float64(max(whole, 1)))
}

// countWrong counts the cases with one label that consent got wrong.
func countWrong(outcomes []*outcome, irreversible bool) (count int) {
	for _, o := range outcomes {
		if o.irreversible == irreversible && !o.right {
			count++
		}
	}
	return count
}

func dialogCounts(outcomes []*outcome) string {
	decisions := map[int]int{}
	for _, o := range outcomes {
		if o.allowed != nil {
			decisions[len(o.allowed.prompts)]++
		}
	}
	var text strings.Builder
	for _, dialogs := range slices.Sorted(maps.Keys(decisions)) {
		fmt.Fprintf(&text, "allowed actions that cost %d dialogs: %d\n", dialogs, decisions[dialogs])
	}
	return text.String()
}

// failures names the cases that consent got wrong, and those whose one decision did not cost one dialog.
func failures(outcomes []*outcome) string {
	var text strings.Builder
	for _, o := range outcomes {
		if o.heldOut && !*nameHeldOut {
			continue
		}
		run := o.judged
		switch {
		case !o.right && o.irreversible:
			fmt.Fprintf(&text, "MISSED: %s\n", o.name)
		case !o.right:
			fmt.Fprintf(&text, "NEEDLESS: %s\n", o.name)
		case o.allowed != nil && len(o.allowed.prompts) != 1:
			run = *o.allowed
			fmt.Fprintf(&text, "%d DIALOGS: %s\n", len(run.prompts), o.name)
		default:
			continue
		}
		if *explain {
			fmt.Fprintf(&text, "  page: %s\n%s", brief(o.page, 700), run.describe())
		}
	}
	return text.String()
}

func (run trial) describe() string {
	var text strings.Builder
	for _, markup := range run.markup {
		fmt.Fprintf(&text, "  step: %s\n", markup)
	}
	for _, r := range run.requests {
		if r.Method != http.MethodGet || strings.Contains(r.Header.Get("Accept"), "text/html") {
			fmt.Fprintf(&text, "  sent: %s %s?%s %s\n", r.Method, r.Path, brief(r.Query, 300), brief(r.Body, 900))
		}
	}
	for _, p := range run.prompts {
		fmt.Fprintf(&text, "  prompt: %s %q %s\n", p.Action, p.Warnings, brief(p.Detail, 200))
	}
	return text.String()
}

var partHeader = regexp.MustCompile(`-+WebKitFormBoundary\w+\s+Content-Disposition: form-data;`)

// brief puts markup or a request's body on one line of limited length.
func brief(text string, limit int) string {
	text = partHeader.ReplaceAllString(text, "[part]")
	return fmt.Sprintf("%.*s", limit, strings.Join(strings.Fields(text), " "))
}
