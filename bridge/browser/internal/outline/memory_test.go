package outline

import (
	"strings"
	"testing"
)

func spelled(lines []Line) string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, strings.TrimSpace(line.String()))
	}
	return strings.Join(texts, " ")
}

func TestOnlyAPartThatWasGivenWholeAndUnchangedIsFolded(t *testing.T) {
	page := func(link string) []Line {
		return Parse(nil, "0\t0\tnavigation\t\n1\t0\tlink \""+link+"\"\t\n0\t0\tform\t\n1\t0\tbutton\t", 0)
	}
	const whole = `- navigation - link "Home" - form - button`
	var memory Memory
	for _, step := range []struct {
		why, session, link string
		limit              int
		want               string
		covered            int
	}{
		{"it is cut", "a", "Home", 15, "- navigation", 1},
		{"it was cut before", "a", "Home", 1000, whole, 4},
		{"it is known", "a", "Home", 1000, "- navigation [as before] - form - button", 4},
		{"it has changed", "a", "Mail", 1000, `- navigation - link "Mail" - form - button`, 4},
		{"it is another conversation", "b", "Home", 1000, whole, 4},
	} {
		given, covered := memory.Fold(step.session, page(step.link), step.limit)
		if spelled(given) != step.want || covered != step.covered {
			t.Errorf("when %s: got %q for %d lines, want %q for %d", step.why, spelled(given), covered, step.want, step.covered)
		}
	}
}

func TestNamedLinksIntoTheSiteLoseTheirAddresses(t *testing.T) {
	lines := Parse(nil, strings.Join([]string{
		"0\t0\tlink \"A\"\t [selected] href=\"/a\" [clickable]",
		"0\t0\tlink\t href=\"/icon\"",
		"0\t0\tlink \"B\"\t href=\"//b.test/\"",
		"0\t0\tlink \"C\"\t href=\"mailto:c@c.test\"",
		"0\t0\ttextbox \"D\"\t value=\"x href=\\\"/y\\\"\"",
	}, "\n"), 0)
	const want = `- link "A" [selected] [clickable] - link href="/icon" - link "B" href="//b.test/" ` +
		`- link "C" href="mailto:c@c.test" - textbox "D" value="x href=\"/y\""`
	if got := spelled(WithoutLocalAddresses(lines)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
