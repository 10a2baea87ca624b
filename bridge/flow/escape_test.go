package flow

import (
	"encoding/json"
	"encoding/xml"
	"net/url"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

// hostile draws texts made of what means something in an address, a selector, markup or a script.
func hostile() *rapid.Generator[string] {
	part := rapid.SampledFrom([]string{
		`"`, `'`, `\`, "`", "{", "}", "{a}", "{b}", "\n", "\t", " ", "/", "//", ".", "..", "?", "#", "&", "=", "%2e", "%", "+", "@", ":", ":81", "-", "*", ",", "]", ")",
		"<b>", "</a>", "evil.test", ".evil.test", "https://evil.test/", "。", "ж", "字", "😀", "1", "x",
	})
	return rapid.Map(rapid.SliceOfN(part, 0, 5), func(parts []string) string { return strings.Join(parts, "") })
}

func TestAValueIsNeverReadAsATemplate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := hostile().Draw(t, "a"), hostile().Draw(t, "b")
		if got := (Values{"a": a, "b": b}).Fill("{a}|{unknown}|{b}"); got != a+"|{unknown}|"+b {
			t.Fatalf("got %q", got)
		}
	})
}

func TestAValueDoesNotMoveAnAddressToAnotherSite(t *testing.T) {
	for _, template := range []string{
		"https://shop.test/{a}", "https://shop.test/{a}{b}", "https://shop.test/?q={a}#{b}", "https://shop.test{a}", "https://shop.test{a}{b}",
		"https://shop.test:443{a}", "shop.test{a}", "shop.test/{a}", "{base}{a}", "{base}{a}{b}", "{base}/{a}",
	} {
		t.Run(template, rapid.MakeCheck(func(t *rapid.T) {
			values := Values{"base": "https://shop.test", "a": hostile().Draw(t, "a"), "b": hostile().Draw(t, "b")}
			if filled, err := values.FillURL(template); err == nil && values.OriginOf(template) != "https://shop.test" {
				t.Fatalf("it leads to %s", filled)
			}
		}))
	}
}

func TestAValueInAHostStaysUnderItsDomain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		template := rapid.SampledFrom([]string{"https://{a}.shop.test/", "https://eu.{a}.shop.test/", "https://eu-{a}{b}.shop.test/"}).Draw(t, "template")
		values := Values{"a": hostile().Draw(t, "a"), "b": hostile().Draw(t, "b")}
		if origin := values.OriginOf(template); origin != "" && !strings.HasSuffix(origin, ".shop.test") {
			t.Fatalf("it leads to %s", origin)
		}
	})
}

func TestAValueStaysInItsPartOfAnAddress(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := hostile().Draw(t, "a"), hostile().Draw(t, "b")
		filled, err := Values{"a": a, "b": b}.FillURL("https://shop.test/items/{a}/edit?q={b}&page=1")
		if onlyDots := a != "" && strings.Trim(a, ".") == ""; (err != nil) != onlyDots {
			t.Fatalf("got the error %v", err)
		} else if onlyDots {
			return
		}
		address, err := url.Parse(filled)
		if err != nil || address.Path != "/items/"+a+"/edit" || strings.Count(address.EscapedPath(), "/") != 3 ||
			!reflect.DeepEqual(address.Query(), url.Values{"q": {b}, "page": {"1"}}) {
			t.Fatalf("got %s (%v)", filled, err)
		}
	})
}

func TestAddressesThatValuesMayMake(t *testing.T) {
	values := Values{"url": "https://a.test/x?y=1", "base": "https://a.test", "folder": "https://a.test/items/", "path": "/p/q r", "word": "eu", "port": 8080.0}
	for template, want := range map[string]string{
		"{url}": "https://a.test/x?y=1", "{base}{path}": "https://a.test/p/q%20r", "https://a.test{path}": "https://a.test/p/q%20r", "{folder}{word}": "https://a.test/items/eu",
		"https://{word}.a.test/": "https://eu.a.test/", "https://{word}{port}.a.test/": "https://eu8080.a.test/", "http://localhost:{port}/": "http://localhost:8080/",
		"http://localhost:{port}{path}": "http://localhost:8080/p/q%20r", "https://{word}{path}?a": "https://eu/p/q%20r?a",
	} {
		if got, err := values.FillURL(template); got != want || err != nil {
			t.Errorf("%s: got %s (%v), want %s", template, got, err, want)
		}
	}
}

func TestAValueStaysTextInABody(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := hostile().Draw(t, "a")
		values := Values{"a": a, "b": 2.0}

		var object map[string]any
		body := values.FillBody(`{"quoted": "\"{a}\\", "bare": {a}, "n": {b}}`, rapid.SampledFrom([]string{"", "application/json"}).Draw(t, "type"))
		if err := json.Unmarshal([]byte(body), &object); err != nil || !reflect.DeepEqual(object, map[string]any{"quoted": `"` + a + `\`, "bare": a, "n": 2.0}) {
			t.Fatalf("JSON: %s (%v)", body, err)
		}

		body = values.FillBody("q={a}&n={b}", "application/x-www-form-urlencoded")
		if form, err := url.ParseQuery(body); err != nil || !reflect.DeepEqual(form, url.Values{"q": {a}, "n": {"2"}}) {
			t.Fatalf("form: %s (%v)", body, err)
		}

		var element struct {
			Attribute string `xml:"q,attr"`
			Text      string `xml:",chardata"`
		}
		body = values.FillBody(`<a q='{a}'>{a}</a>`, "text/xml")
		if err := xml.Unmarshal([]byte(body), &element); err != nil || element.Attribute != a || element.Text != a {
			t.Fatalf("XML: %s (%v)", body, err)
		}
	})
}

func TestAValueStaysTextInAPattern(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := hostile().Draw(t, "a")
		pattern, err := regexp.Compile(Values{"a": a}.FillPattern(`^\d{2}:{a}$`))
		if err != nil || !pattern.MatchString("12:"+a) || pattern.MatchString("12:"+a+"x") {
			t.Fatalf("got %v (%v)", pattern, err)
		}
	})
}

func filledLocator(values Values, by locator.By, template string) string {
	return values.FillTarget(locator.Target{{By: by, Value: template}})[0].Value
}

func TestAValueStaysTextInCSS(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := hostile().Filter(func(text string) bool { return text != "" }).Draw(t, "a")
		filled := filledLocator(Values{"a": a}, locator.CSS, rapid.SampledFrom([]string{`p[id="{a}"]`, `p[id='{a}']`, `p[id={a}]`, `#{a}`}).Draw(t, "template"))
		withID := func(id string) *html.Node {
			return &html.Node{Type: html.ElementNode, Data: "p", Attr: []html.Attribute{{Key: "id", Val: id}}}
		}
		if selector, err := cascadia.Compile(filled); err != nil || !selector.Match(withID(a)) || selector.Match(withID(a+"x")) {
			t.Fatalf("got %s (%v)", filled, err)
		}
	})
}

func TestAValueStaysTextInXPath(t *testing.T) {
	const literal = `"[^"]*"|'[^']*'`
	shape, literals := regexp.MustCompile(`^//a\[\.=concat\((?:`+literal+`)(?:, (?:`+literal+`))+\)\]$`), regexp.MustCompile(literal)
	rapid.Check(t, func(t *rapid.T) {
		a := hostile().Draw(t, "a")
		filled := filledLocator(Values{"a": a}, locator.XPath, rapid.SampledFrom([]string{`//a[.="No {a}"]`, `//a[.='No {a}']`}).Draw(t, "template"))
		var text strings.Builder
		for _, part := range literals.FindAllString(filled, -1) {
			text.WriteString(part[1 : len(part)-1])
		}
		if !shape.MatchString(filled) || text.String() != "No "+a {
			t.Fatalf("got %s", filled)
		}
	})
}

func TestLocatorsWithValues(t *testing.T) {
	values := Values{"n": 12.0, "own": Selector("ul > li"), "who": "Ann"}
	for _, c := range [][3]string{{"css", "li:nth-child({n})", "li:nth-child(12)"}, {"css", "{own} a", "ul > li a"}, {"xpath", "//li[{n}]", "//li[12]"}} {
		if got := filledLocator(values, locator.By(c[0]), c[1]); got != c[2] {
			t.Errorf("%s: got %s, want %s", c[1], got, c[2])
		}
	}
	got := values.FillTarget(locator.Target{{By: locator.CSS, Value: "#row-1"}, {By: locator.Role, Value: "Edit", Near: "{who}"}})
	if want := (locator.Target{{By: locator.Role, Value: "Edit", Near: "Ann"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("a locator that ignores the value is kept: %#v", got)
	}
}
