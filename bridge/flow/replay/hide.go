package replay

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func secretValues(f *flow.Flow, values flow.Values) (secrets []string) {
	for _, v := range f.Variables {
		if value := flow.Text(values[v.Name]); v.Secret && value != "" {
			secrets = append(secrets, value)
		}
	}
	return secrets
}

// hider returns what takes the secrets out of a text, as they are and as an address or JSON would spell them.
func hider(f *flow.Flow, values flow.Values) func(string) string {
	var forms []string
	for _, value := range secretValues(f, values) {
		forms = append(forms, spellings(value)...)
	}
	slices.SortFunc(forms, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, form := range slices.DeleteFunc(forms, func(form string) bool { return form == "" }) {
		pairs = append(pairs, form, consent.Dots)
	}
	return strings.NewReplacer(pairs...).Replace
}

func spellings(value string) []string {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	escaped, _ := json.Marshal(value) //nolint:errchkjson // it is a string
	forms := []string{value, consent.Plain(value, len(value)), inner(string(escaped)), inner(strconv.Quote(value)), inner(inner(flow.Text([]any{value})))}
	// Each leaves other marks as they are: Go, a form, encodeURIComponent, and the browser in a query.
	for _, kept := range []string{"~", "*", "!'()*~", "!$%&()*+,/:;=?@[\\]^`{|}~"} {
		var encoded strings.Builder
		for _, b := range []byte(value) {
			if b < utf8.RuneSelf && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)) || strings.IndexByte("-._"+kept, b) >= 0) {
				encoded.WriteByte(b)
			} else {
				fmt.Fprintf(&encoded, "%%%02X", b)
			}
		}
		forms = append(forms, encoded.String(), strings.ReplaceAll(encoded.String(), "%20", "+"))
	}
	return forms
}

// hidden returns a value with hide applied to every text in it.
func hidden(value any, hide func(string) string) any {
	switch v := value.(type) {
	case string:
		return hide(v)
	case float64: // a code that a script or an answer gave back as a number
		if hide(flow.Text(v)) == consent.Dots {
			return consent.Dots
		}
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = hidden(item, hide)
		}
		return items
	case map[string]any:
		members := make(map[string]any, len(v))
		for key, member := range v {
			members[hide(key)] = hidden(member, hide)
		}
		return members
	}
	return value
}
