package markdown

import (
	"strings"
	"testing"
)

func outline(nodes []Node) string {
	var text strings.Builder
	for _, node := range nodes {
		text.WriteString(strings.TrimSpace(node.Text))
		if node.Tag != "" {
			text.WriteString(node.Tag + node.Href + node.Language + node.Start + "(" + outline(node.Children) + ")")
		}
	}
	return text.String()
}

func TestNothingInAnAnswerRunsOrLoads(t *testing.T) {
	for source, want := range map[string]string{
		"<script>alert(1)</script>":        "p(<script>alert(1)</script>)",
		"a List<String> &amp; <img src=x>": "p(a List<String> & <img src=x>)",
		"[x](javascript:alert(1))":         "p(span(x))",
		"[x](/assistant/chats)":            "p(span(x))",
		"![cat](https://a.test/c.png)":     "p(ahttps://a.test/c.png([cat]))",
		"```python\n1 < 2\n```":            "pre(codepython(1 < 2))",
		"3. three":                         "ol3(li(three))",
		"|a|\n|-|\n|*b*|":                  "table(thead(tr(th(a)))tbody(tr(td(em(b)))))",
	} {
		if nodes, err := Parse(source); err != nil || outline(nodes) != want {
			t.Errorf("%q gives %s (%v), want %s", source, outline(nodes), err, want)
		}
	}
}
