package flow

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// FillURL fills an address. A value at the very start is the address, or its beginning; any other is
// percent-encoded, so it cannot add a parameter, a folder or a host.
func (v Values) FillURL(template string) (string, error) {
	var err error
	// Address is what is filled so far, from the template up to done. InHost is set while values are part of the host.
	address, done, inHost := "", 0, false
	write := func(before, text string) string {
		open := endsInHost.MatchString(address)
		if len(before) > done {
			inHost = open && strings.ContainsAny(before[len(before)-1:], "/.-:")
		}
		switch {
		case before == "":
			return text
		case strings.Trim(text, ".") == "" && text != "" && strings.HasSuffix(address, "/") && !strings.ContainsAny(address, "?#"):
			err = errors.New("a value of only dots would lead out of its place in the address")
		case !open || text == "":
		case strings.HasPrefix(text, "/") && (!inHost || len(before) == done && endsHost(template[done:])): // it is the whole path
			return (&url.URL{Path: text}).EscapedPath()
		case !inHost:
			err = errors.New("a value would change the address's site; after the host it must start with /")
		}
		return strings.ReplaceAll(url.QueryEscape(text), "+", "%20")
	}
	filled := v.fill(template, func(before string, value any) string {
		address += before[done:]
		text := write(before, Text(value))
		address, done = address+text, len(before)+strings.IndexByte(template[len(before):], '}')+1
		return text
	})
	return filled, err
}

// LiteralURL returns the template that stands for an address, whatever braces that has.
func LiteralURL(address string) string {
	return strings.NewReplacer("{", "%7B", "}", "%7D").Replace(address)
}

var (
	endsInHost = regexp.MustCompile(`^(\w+://)?[^/?#]*$`)
	// endsHost reports whether no more of the host follows the placeholder that a template starts with.
	endsHost = regexp.MustCompile(`^\{[^{}]*\}([/?#]|$)`).MatchString
)

// FillBody fills a request's body, escaping for JSON, a form or XML as its content type, or else its first character, says.
func (v Values) FillBody(template, contentType string) string {
	if _, whole := v.Whole(template); whole {
		return v.Fill(template)
	}
	switch {
	case strings.Contains(contentType, "x-www-form-urlencoded"):
		return v.fill(template, func(_ string, value any) string { return url.QueryEscape(Text(value)) })
	case strings.Contains(contentType, "xml") || strings.Contains(contentType, "html"):
		markup := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;")
		return v.fill(template, func(_ string, value any) string { return markup.Replace(Text(value)) })
	case !strings.Contains(contentType, "json") && !LooksLikeJSON(template):
		return v.Fill(template)
	}
	scanned, inString := 0, false
	return v.fill(template, func(before string, value any) string {
		for ; scanned < len(before); scanned++ {
			switch before[scanned] {
			case '\\':
				scanned++
			case '"':
				inString = !inString
			}
		}
		if !inString {
			return jsonText(value)
		}
		quoted := jsonText(Text(value))
		return quoted[1 : len(quoted)-1]
	})
}

var jsonStart = regexp.MustCompile(`^\s*(\{\s*"|\[)`)

// LooksLikeJSON reports whether a body starts as a JSON object or array does.
func LooksLikeJSON(body string) bool { return jsonStart.MatchString(body) }

// FillPattern fills a regular expression.
func (v Values) FillPattern(template string) string {
	return v.fill(template, func(_ string, value any) string { return regexp.QuoteMeta(Text(value)) })
}

// FillTarget fills the locators. If some have a placeholder, the others are left out: they would find the recorded element, whatever the value.
func (v Values) FillTarget(target locator.Target) locator.Target {
	varies := func(l locator.Locator) bool { return v.In(l.Value+" "+l.Near) != nil }
	var filled locator.Target
	for _, l := range target {
		if !varies(l) && slices.ContainsFunc(target, varies) {
			continue
		}
		switch l.By {
		case locator.CSS:
			l.Value = v.fill(l.Value, cssText)
		case locator.XPath:
			l.Value = xpathToken.ReplaceAllStringFunc(l.Value, v.fillXPathToken)
		case locator.Role, locator.Label, locator.TestID, locator.Text:
			l.Value = v.Fill(l.Value)
		}
		l.Near = v.Fill(l.Near)
		filled = append(filled, l)
	}
	return filled
}

// cssText escapes so that the value means the same in a string and in a name.
func cssText(before string, value any) string {
	if own, is := value.(Selector); is {
		return string(own)
	}
	var out strings.Builder
	for i, r := range Text(value) {
		digit := '0' <= r && r <= '9' && (i > 0 || strings.HasSuffix(before, "("))
		if digit || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\%06x `, r)
		}
	}
	return out.String()
}

var (
	xpathToken = regexp.MustCompile(`"[^"]*"|'[^']*'|` + placeholder.String())
	digits     = regexp.MustCompile(`^\d+$`)
)

// fillXPathToken rewrites a whole string, since XPath has no escapes.
func (v Values) fillXPathToken(token string) string {
	if v.In(token) == nil {
		return token
	}
	text := v.Fill(token)
	if token[0] != '{' {
		text = text[1 : len(text)-1]
	} else if digits.MatchString(text) {
		return text
	}
	return `concat("", "` + strings.ReplaceAll(text, `"`, `", '"', "`) + `")`
}

// OriginOf returns the origin that an address's template leads to, or "" if these values do not settle it.
func (v Values) OriginOf(template string) string {
	filled, err := v.FillURL(template)
	if err != nil {
		return ""
	}
	address, _ := consent.ParseAddress(filled)
	return address.Origin
}
