package flow

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gosimple/unidecode"
)

// Clients allow a tool's name 64 characters.
const (
	// maxSlug leaves room for "flow_".
	maxSlug = 59
	// maxNewSlug, for a slug that is made from a name, also leaves room for a client's own prefix, "mcp__tabwarden__".
	maxNewSlug = 43
)

var (
	slugShape = regexp.MustCompile(`^[a-z0-9_-]{1,` + strconv.Itoa(maxSlug) + `}$`)
	notAWord  = regexp.MustCompile(`[^a-z0-9]+`)
)

// latin spells a text of any script in a-z and 0-9, with a mark between its words.
func latin(text, mark string, limit int) string {
	text = strings.ReplaceAll(strings.ToLower(unidecode.Unidecode(text[:min(len(text), 1000)])), "'", "")
	text = strings.Trim(notAWord.ReplaceAllString(text, mark), mark)
	return strings.Trim(text[:min(len(text), limit)], mark)
}

func unique(base, mark string, limit int, taken func(string) bool) string {
	name := base
	for n := 2; taken(name); n++ {
		suffix := mark + strconv.Itoa(n)
		name = base[:min(len(base), limit-len(suffix))] + suffix
	}
	return name
}

// FreeSlug returns the flow's slug, or one made from its name, with a number after it if it is taken.
func (f *Flow) FreeSlug(taken func(slug string) bool) string {
	slug := cmp.Or(f.Slug, latin(f.Name, "-", maxNewSlug), "flow")
	return unique(slug, "-", max(len(slug), maxNewSlug), taken)
}

// FreeName returns a name for a new variable with this label.
func (f *Flow) FreeName(label string) string { return f.Names().FreeName(label) }

// FreeName returns a name for a label that is none of these, and is not reserved.
func (v Values) FreeName(label string) string {
	const longest = 40
	name := cmp.Or(latin(label, "_", longest), "value")
	if name[0] <= '9' {
		name = "value_" + name
	}
	return unique(name, "_", longest, func(name string) bool {
		_, taken := v[name]
		return taken || Reserved(name)
	})
}

// Saves lists the names that the step gives values to.
func (s *Step) Saves() []string {
	names := slices.Sorted(maps.Keys(s.Assign))
	if s.Kind == ForEach {
		return append(names, s.Item())
	} else if s.SaveAs != "" {
		return append(names, s.SaveAs)
	}
	return names
}

// Item is the name that a [ForEach] gives each item.
func (s *Step) Item() string { return cmp.Or(s.As, "item") }

// Names returns every name that a template may use, with no values.
func (f *Flow) Names() Values {
	names := Values{}
	for _, v := range f.Variables {
		names[v.Name] = nil
	}
	for _, s := range f.All() {
		for _, name := range s.Saves() {
			names[name] = nil
		}
	}
	return names
}

// Uses lists those of the names that the step puts into the browser.
func (s *Step) Uses(names Values) []string {
	texts := slices.Concat([]string{s.URL, s.Value, s.Body}, slices.Collect(maps.Values(s.Headers)), slices.Collect(maps.Values(s.Form)))
	for _, l := range slices.Concat(s.Target, s.To) {
		texts = append(texts, l.Value, l.Near)
	}
	used := names.In(strings.Join(texts, "\n"))
	if strings.Contains(s.Code, "vars") {
		for name := range names {
			if strings.Contains(s.Code, name) {
				used = append(used, name)
			}
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}
