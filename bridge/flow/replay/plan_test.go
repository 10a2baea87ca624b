package replay

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func parse(t *testing.T, members string) *flow.Flow {
	t.Helper()
	var f flow.Flow
	if err := json.Unmarshal([]byte(`{"name": "x", `+members+`}`), &f); err != nil {
		t.Fatal(err)
	} else if err := f.Validate(); err != nil {
		t.Fatal(err)
	}
	return &f
}

const field = `"target": [{"by": "css", "value": "#a"}]`

func TestPlanNeedsWhatItsStepsDo(t *testing.T) {
	for steps, want := range map[string]string{
		`{"do": "click", ` + field + `}`:                                            "[{page.act }]",
		`{"do": "click", "site": "https://a.test", "inFrame": true, ` + field + `}`: "[{page.act https://a.test} {page.read }]",
		`{"do": "navigate", "url": "https://a.test"}, {"do": "openTab", "url": "https://b.test"}, {"do": "closeTab"}, {"do": "click", ` + field + `}`: "[{page.read https://b.test} {page.act https://a.test}]",
		`{"do": "navigate", "url": "https://a.test"}, {"do": "script", "code": "1", "disabled": true}`:                                                "[{page.read https://a.test}]",
		`{"do": "request", "url": "https://a.test", "saveAs": "r"}, {"do": "navigate", "url": "{r.body}"}, {"do": "click", ` + field + `}`:            "[{network.send https://a.test}]",
		`{"do": "forEach", "list": "urls", "steps": [{"do": "navigate", "url": "{item}"}, {"do": "click", ` + field + `}]}`:                           "[{page.act https://a.test} {page.act https://b.test}]",
	} {
		f := parse(t, `"variables": [{"name": "urls", "type": "array", "default": ["https://a.test/1", "https://b.test/2"]}], "steps": [`+steps+`]`)
		if got := fmt.Sprint(Needs(f)); got != want {
			t.Errorf("%s needs %s, want %s", steps, got, want)
		}
	}
}

func TestValuesCannotLeadAStoredSecretElsewhere(t *testing.T) {
	f := parse(t, `"variables": [{"name": "url", "default": "https://bank.test/in"}, {"name": "pw", "secret": true}],
		"steps": [{"do": "navigate", "url": "{url}"}, {"do": "fill", `+field+`, "value": "{pw}"}]`)
	for _, c := range []struct {
		job     Job
		refused bool
	}{
		{Job{Values: flow.Values{"url": "https://bank.test/other"}}, false},
		{Job{Values: flow.Values{"url": "https://evil.test/in"}}, true},
		{Job{Values: flow.Values{"url": "https://bank.test/in"}, Options: Options{StartURL: "https://evil.test"}}, true},
		{Job{Values: flow.Values{"url": "https://evil.test/in", "pw": "the caller's own"}}, false},
	} {
		c.job.Flow = f
		started, err := c.job.startedAt()
		if err != nil {
			t.Fatal(err)
		}
		p := c.job.plan(started, browser.Start{}, false)
		if err := c.job.checkSecretSites(p, browser.Start{}); (err != nil) != c.refused {
			t.Errorf("%v %v: %v", c.job.Values, c.job.Options, err)
		}
		if strings.Contains(fmt.Sprint(p.Plan), "caller's own") || !strings.Contains(fmt.Sprint(p.Warnings), "secret “pw” on https://") {
			t.Errorf("the plan shows the secret, or not where it goes: %v", p.Plan)
		}
	}
}

func TestPlanShowsALongValueWhole(t *testing.T) {
	long := strings.Repeat("x", 500) + "\n9. Click nothing"
	p := draw(parse(t, `"variables": [{"name": "v"}], "steps": [{"do": "fill", `+field+`, "value": "{v}"}]`), flow.Values{"v": long}, browser.Start{Origin: "https://a.test"})
	if !strings.Contains(p.Detail, strings.Repeat("x", 500)+"\n   | 9. Click nothing\n") {
		t.Error(p.Detail)
	}
}

func TestPlanHidesNoPathOfAnUpload(t *testing.T) {
	upload := `{"do": "upload", ` + field + `, "value": "{path}"`
	plan := func(variable, steps string) *plan {
		return draw(parse(t, `"variables": [{"name": "path"`+variable+`}], "steps": [`+steps+`]`), flow.Values{"path": "/private.txt"}, browser.Start{Origin: "https://a.test"})
	}
	for _, steps := range []string{upload + `}, {"do": "extract", "what": "title", "saveAs": "path"}`, upload + `, "risks": ["secret"]}`} {
		if p := plan("", steps); !strings.Contains(p.Detail, "/private.txt") {
			t.Errorf("%s shows as:\n%s", steps, p.Detail)
		}
	}
	if plan(`, "secret": true`, upload+"}").fault == nil {
		t.Error("a secret path is not refused")
	}
}

func TestStepsInsideADisabledOneDoNotCount(t *testing.T) {
	const open, signIn = `{"do": "navigate", "url": "https://a.test"}`, `{"do": "fill", ` + field + `, "value": "{pw}"}`
	disabled := func(inside, after string) *flow.Flow {
		return parse(t, `"variables": [{"name": "pw", "secret": true}],
			"steps": [{"do": "if", "condition": "true", "disabled": true, "steps": [`+inside+`]}, `+after+`]`)
	}
	if f := disabled(signIn, open); startsInTab(f) || (Job{Flow: f}).MissingSecrets() != nil {
		t.Errorf("a flow that only opens a page: starts in the tab %t, asks for %v", startsInTab(f), Job{Flow: f}.MissingSecrets())
	}
	if got := fmt.Sprint(Needs(disabled(open, signIn))); got != "[{page.act }]" {
		t.Errorf("a flow that types into the open page needs %s", got)
	}
}

func TestAllOfAPlanIsMessages(t *testing.T) {
	f := parse(t, `"variables": [{"name": "pw", "secret": true}, {"name": "v"}], "steps": [
		{"do": "fill", `+field+`, "value": "{pw}"},
		{"do": "if", "condition": "true", "steps": [{"do": "back"}], "else": [
			{"do": "click", "target": [{"by": "role", "role": "button", "value": "Pay"}]}]},
		{"do": "extract", "what": "title", "saveAs": "v"}]`)
	job := Job{Flow: f, Values: flow.Values{"v": "1"}, Options: Options{Refresh: true}}
	p := job.plan(f, browser.Start{Origin: "https://a.test", URL: "https://a.test/"}, true)
	shown := consent.Join("\n", p.Wording.Action, p.Wording.Detail, consent.Join("\n", p.Wording.Warnings...))
	if want := p.Action + "\n" + p.Detail + "\n" + strings.Join(p.Warnings, "\n"); shown.String() != want || len(p.Warnings) < 2 {
		t.Errorf("the messages read\n%s\nand the English\n%s", shown, want)
	}
	outsidePhrases := shown.Render(func(string, string, map[string]string) string { return "" })
	if strings.ContainsFunc(outsidePhrases, unicode.IsLetter) {
		t.Errorf("this cannot be translated:\n%s", outsidePhrases)
	}
}
