package rows

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// headerReach is how many rows that are not empty are searched for the header.
	headerReach = 50
	// maxColumns is how many columns of a row are searched for the flow's variables.
	maxColumns = 1000
)

// separators are those that spreadsheets write, the most usual first.
var separators = []rune{',', ';', '\t', '|'}

// A header is a row that names variables, as one separator divides it.
type header struct {
	record
	separator rune
	// matches counts the cells that name a variable.
	matches int
}

// compare puts the likelier header last. A title may name a variable too, but is narrower.
func (h header) compare(other header) int {
	return cmp.Or(cmp.Compare(h.matches, other.matches), cmp.Compare(h.width(), other.width()))
}

// fold gives names that differ only in case, spacing or a closing colon or star one spelling.
func fold(name string) string {
	name = norm.NFKC.String(strings.ReplaceAll(consent.Plain(name, 200), "_", " "))
	name = strings.TrimRight(name, ":* ")
	return cases.Fold().String(strings.Join(strings.Fields(name), " "))
}

// variablesByHeader returns the variables that each folded header stands for. A name comes before a label.
func variablesByHeader(f *flow.Flow) map[string][]flow.Variable {
	byName := map[string][]flow.Variable{}
	byHeader := map[string][]flow.Variable{}
	for _, v := range f.Variables {
		byName[fold(v.Name)] = append(byName[fold(v.Name)], v)
		byHeader[fold(v.Label)] = append(byHeader[fold(v.Label)], v)
	}
	maps.Copy(byHeader, byName)
	delete(byHeader, "")
	return byHeader
}

// findHeaders returns the likeliest header. A single column reads the same with any separator, so there may be several.
func findHeaders(p page, f *flow.Flow) (best []header) {
	variables := variablesByHeader(f)
	tried := separators
	if p.sheet != "" {
		tried = separators[:1]
	}
	for _, separator := range tried {
		found := findHeader(p.text, separator, variables)
		switch {
		case found.matches == 0:
		case best == nil || found.compare(best[0]) > 0:
			best = []header{found}
		case found.compare(best[0]) == 0:
			best = append(best, found)
		}
	}
	return best
}

func findHeader(text string, separator rune, variables map[string][]flow.Variable) (best header) {
	searched := 0
	for r := range records(text, separator) {
		candidate := header{record: r, separator: separator}
		for _, cell := range r.cells[:min(len(r.cells), maxColumns)] {
			if variables[fold(cell)] != nil {
				candidate.matches++
			}
		}
		if !r.misquoted && candidate.compare(best) > 0 {
			best = candidate
		}
		searched++
		if searched == headerReach {
			break
		}
	}
	return best
}

func errNoHeader(f *flow.Flow) error {
	var titles []string
	for _, v := range f.Variables {
		titles = append(titles, consent.Quote(v.Title(), 60))
	}
	return fmt.Errorf("no row at the top names a variable of the flow; add a header with columns such as %s",
		consent.Plain(strings.Join(titles, ", "), 300))
}

// columnsOf matches a header's cells with the flow's variables.
func columnsOf(h header, f *flow.Flow) (columns []Column, unused []string, err error) {
	variables := variablesByHeader(f)
	secret := secretNames(f)
	for index, cell := range h.cells {
		name := strings.TrimSpace(cell)
		matching := variables[fold(name)]
		if exact := f.Variable(name); exact != nil {
			matching = []flow.Variable{*exact}
		}
		switch {
		case name == "":
			continue
		case strings.ContainsRune(name, unicode.ReplacementChar):
			return nil, nil, fmt.Errorf("row %d, column %d: the header %w", h.number, index+1, errNotUnicode)
		case len(matching) == 0:
			unused = append(unused, name)
			continue
		case len(matching) > 1:
			return nil, nil, fmt.Errorf("the column %s fits both %s and %s; give it one of those names",
				consent.Quote(name, 60), consent.Quote(matching[0].Name, 64), consent.Quote(matching[1].Name, 64))
		}
		v := matching[0]
		if twin := slices.IndexFunc(columns, func(c Column) bool { return c.Variable.Name == v.Name }); twin >= 0 {
			return nil, nil, fmt.Errorf("the columns %d and %d both give %s; rename or delete one",
				columns[twin].index+1, index+1, consent.Quote(v.Title(), 60))
		}
		columns = append(columns, Column{Header: name, Variable: v, Secret: secret[v.Name], index: index})
	}
	return columns, unused, nil
}

// secretNames returns the secret variables, and those that are named like one or typed into a field for a secret.
func secretNames(f *flow.Flow) map[string]bool {
	secret := map[string]bool{}
	for _, v := range f.Variables {
		secret[v.Name] = v.Secret || consent.LooksSecret(v.Name+" "+v.Label)
	}
	names := f.Names()
	for s := range f.Enabled() {
		if slices.Contains(s.Warnings(nil), consent.WarnSecret) {
			for _, name := range names.In(s.Value) {
				secret[name] = true
			}
		}
	}
	return secret
}
