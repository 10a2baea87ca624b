package tools

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/fault"
)

func TestMarkdownOfAHugeOrDeepPageIsTooLarge(t *testing.T) {
	for name, markup := range map[string]string{
		"deep":   strings.Repeat("<div>", 600) + "text",
		"many":   strings.Repeat("<b>x</b>", maxTags),
		"spans":  `<table><tr><th>a<tr><td colspan="100000" rowspan="100000">b</table>`,
		"quotes": strings.Repeat("<blockquote>", 400) + "<pre>" + strings.Repeat("x\n", 100_000),
	} {
		if _, err := toMarkdown(markup, "https://a.test/"); fault.CodeOf(err) != fault.TooLarge {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if _, _, err := mainArticle(strings.Repeat("<div>", 600), "https://a.test/"); fault.CodeOf(err) != fault.TooLarge {
		t.Errorf("a deep article: got %v", err)
	}
}

func TestOneLongCellDoesNotWidenEveryRow(t *testing.T) {
	markup := "<table><tr><th>" + strings.Repeat("x", 10_000) + strings.Repeat("<tr><td>y", 100) + "</table>"
	if text, err := toMarkdown(markup, "https://a.test/"); err != nil || len(text) > 3*len(markup) {
		t.Errorf("got %d bytes, %v", len(text), err)
	}
}

func TestMarkdownTablesHaveNoPadding(t *testing.T) {
	text, err := toMarkdown("<table><tr><th>Name<th>N<tr><td>Green tea<td>3</table>", "https://a.test/")
	if want := "|Name|N|\n|---|---|\n|Green tea|3|"; text != want {
		t.Errorf("got %q, %v", text, err)
	}
}
