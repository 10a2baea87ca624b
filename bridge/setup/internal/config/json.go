package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// JSON is JSON with comments and trailing commas. Its value is the key of the servers.
type JSON string

// parse reads a text, which it first gives an empty object if it holds no more than comments.
func parse(text string) (string, hujson.Value, error) {
	if filled := ended(text) + inStyleOf(text, "{}\n"); isJSON(filled) {
		text = filled
	}
	root, err := hujson.Parse([]byte(text + "\n")) // a comment on the last line needs its end
	if err != nil {
		return text, root, fmt.Errorf("it is not valid JSON (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	} else if root.Value.Kind() != '{' {
		return text, root, errors.New("it is not a JSON object")
	}
	return text, root, nil
}

func isJSON(text string) bool {
	_, err := hujson.Parse([]byte(text))
	return err == nil
}

func (j JSON) decode(text string) (decoded map[string]any, section string, err error) {
	_, root, err := parse(text)
	if err != nil {
		return nil, "", err
	}
	root.Standardize()
	decoder := json.NewDecoder(bytes.NewReader(root.Pack()))
	decoder.UseNumber()
	err = decoder.Decode(&decoded)
	return decoded, string(j), err
}

// find returns an object's members and the index of the last with a name, which is the one that counts, or -1.
func find(v hujson.Value, name string) ([]hujson.ObjectMember, int) {
	object, ok := v.Value.(*hujson.Object)
	if !ok {
		return nil, -1
	}
	for i, m := range slices.Backward(object.Members) {
		if m.Name.Value.(hujson.Literal).String() == name {
			return object.Members, i
		}
	}
	return object.Members, -1
}

func (j JSON) add(text, name string, s Server) (string, error) { return j.addEntry(text, name, s) }

func (j JSON) addEntry(text, name string, s any) (string, error) {
	text, root, err := parse(text)
	if err != nil {
		return "", err
	}
	members, i := find(root, string(j))
	step := "  "
	if len(members) > 0 {
		step = cmp.Or(indentAt(text, members[0].Name.StartOffset), step)
	}
	if i < 0 {
		return insert(text, root, step, string(j), map[string]any{name: s})
	}
	section := members[i].Value
	if section.Value.Kind() == 'n' {
		return j.addEntry(text[:section.StartOffset]+"{}"+text[section.EndOffset:], name, s)
	}
	return insert(text, section, step, name, s)
}

func indentAt(text string, at int) string {
	line := text[lineStart(text, at):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// restOfLine matches what may follow a brace on its line, and should stay there.
var restOfLine = regexp.MustCompile(`^([ \t]*(?://[^\r\n]*)?)\r?\n`)

// insert makes a member the first of an object, where no other line needs a comma for it.
func insert(text string, object hujson.Value, step, name string, value any) (string, error) {
	outer := indentAt(text, object.StartOffset)
	var member strings.Builder
	fmt.Fprintf(&member, "\n%s%q: ", outer+step, name)
	encoder := json.NewEncoder(&member)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(outer+step, step)
	if err := encoder.Encode(value); err != nil {
		return "", err
	}
	added, at := strings.TrimSuffix(member.String(), "\n"), object.StartOffset+1
	members, _ := find(object, name)
	if len(members) > 0 {
		added += ","
	}
	if rest := restOfLine.FindStringSubmatch(text[at:]); rest != nil {
		at += len(rest[1])
	} else if len(members) == 0 {
		added += "\n" + outer
	}
	return text[:at] + inStyleOf(text, added) + text[at:], nil
}

func (j JSON) remove(text, name string) (string, error) {
	_, root, err := parse(text)
	sections, s := find(root, string(j))
	if err != nil || s < 0 {
		return text, err
	}
	members, i := find(sections[s].Value, name)
	if i < 0 {
		return text, nil
	}
	commaAfter := func(m hujson.ObjectMember) int { return m.Value.EndOffset + len(m.Value.AfterExtra) }
	cut := func(from, to int) { text = text[:from] + text[to:] }
	from, to := members[i].Name.StartOffset, members[i].Value.EndOffset
	hasComma := i < len(members)-1 || members[i].Value.AfterExtra != nil
	if hasComma {
		cut(commaAfter(members[i]), commaAfter(members[i])+1)
	}
	// A member with lines of its own takes them along.
	if start := lineStart(text, from); strings.TrimSpace(text[start:from]) == "" {
		if rest, _, ends := strings.Cut(text[to:], "\n"); ends && strings.TrimSpace(rest) == "" {
			from, to = start, to+len(rest)+1
		}
	}
	cut(from, to)
	if !hasComma && i > 0 {
		cut(commaAfter(members[i-1]), commaAfter(members[i-1])+1)
	}
	return j.remove(text, name) // it may be there twice
}
