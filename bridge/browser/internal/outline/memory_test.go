package outline

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

func spelled(lines []Line) string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, strings.TrimSpace(line.String()))
	}
	return strings.Join(texts, " ")
}

func TestOnlyAPartThatTheLastArrivalGaveWholeIsFolded(t *testing.T) {
	page := func(link string) []Line {
		return Parse(nil, "0\t0\tnavigation\t\n1\t0\tlink \"Next\"\t href=\""+link+"\"\n0\t0\tform\t\n1\t0\tbutton\t", 0)
	}
	const whole = `- navigation - link "Next" - form - button`
	const folded = "- navigation" + foldedState + " - form - button"
	var memory Memory
	for _, step := range []struct {
		why, session, link string
		limit              int
		want               string
	}{
		{"it is cut", "a", "/2", 15, "- navigation"},
		{"it was cut before", "a", "/2", 1000, whole},
		{"it is known", "a", "/2", 1000, folded},
		{"it is still known", "a", "/2", 1000, folded},
		{"it leads elsewhere", "a", "/3", 1000, whole},
		{"it is as it was two pages ago", "a", "/2", 1000, whole},
		{"it is another conversation", "b", "/2", 1000, whole},
	} {
		given, isCut := memory.Arrive(step.session, &driver.Document{}, page(step.link), step.limit)
		if spelled(given) != step.want || isCut != (step.limit < 1000) {
			t.Errorf("when %s: got %q, cut %v; want %q", step.why, spelled(given), isCut, step.want)
		}
	}
}

func TestChangesAreWhatWasNotGiven(t *testing.T) {
	var memory Memory
	page := &driver.Document{}
	lines := Parse(nil, "0\t0\tbanner\t\n1\t0\tbutton \"A\"\t\n0\t0\trow \"1\"\t\n0\t0\trow \"2\"\t", 0)
	memory.Arrive("a", page, lines, 1000)
	memory.Arrive("a", page, lines, 1000)
	if fresh, gone, known := memory.Remember("a", page, lines); spelled(fresh) != `- button "A"` || gone != 0 || !known {
		t.Errorf("after a folded arrival: got %q, %d gone, known %v", spelled(fresh), gone, known)
	}
	lines[2], lines[3] = lines[3], lines[2]
	if _, _, known := memory.Remember("a", page, lines); known {
		t.Error("rows in another order count as no change")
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
	given, _ := new(Memory).Arrive("a", &driver.Document{}, lines, 1000)
	if got := spelled(given); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
