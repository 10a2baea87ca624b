package flow

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

const (
	identifier = `[\pL_$][\pL\pN_$]*`
	literal    = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`
	// inVars captures the name in vars.name and in vars["name"].
	inVars = `\bvars(?:\??\.(` + identifier + `)|\[\s*["']([^"'\n]*)["']\s*\])`
)

var (
	identifierShape = regexp.MustCompile(`^` + identifier + `$`)
	codeNames       = regexp.MustCompile(inVars)
	// conditionNames also matches texts and members, so that a name inside one is left alone.
	conditionNames = regexp.MustCompile(inVars + `|` + literal + `|\.` + identifier + `|(` + identifier + `)`)
)

// Rename gives a variable another name: in placeholders, lists, conditions and outputs, and where code reads it from vars.
func (f *Flow) Rename(from, to string) {
	r := renaming{f.Names(), from, to}
	if v := f.Variable(from); v != nil {
		v.Name = to
	}
	for i := range f.Outputs {
		r.name(&f.Outputs[i])
	}
	for _, s := range f.All() {
		s.URL, s.Value, s.Body, s.List = r.template(s.URL), r.template(s.Value), r.template(s.Body), r.path(s.List)
		s.Condition, s.Code = r.code(s.Condition, conditionNames), r.code(s.Code, codeNames)
		r.name(&s.SaveAs)
		r.name(&s.As)
		if path, assigned := s.Assign[from]; assigned {
			delete(s.Assign, from)
			s.Assign[to] = path
		}
		for _, fields := range []map[string]string{s.Headers, s.Form} {
			for key, value := range fields {
				fields[key] = r.template(value)
			}
		}
		for _, target := range []locator.Target{s.Target, s.To} {
			for i, l := range target {
				target[i].Value, target[i].Near = r.template(l.Value), r.template(l.Near)
			}
		}
	}
}

type renaming struct {
	names    Values
	from, to string
}

func (r renaming) name(name *string) {
	if *name == r.from {
		*name = r.to
	}
}

func (r renaming) path(path string) string {
	if name, _, _ := r.names.root(path); name == r.from {
		return r.to + strings.TrimPrefix(path, name)
	}
	return path
}

func (r renaming) template(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string { return "{" + r.path(found[1:len(found)-1]) + "}" })
}

func (r renaming) code(text string, names *regexp.Regexp) string {
	return names.ReplaceAllStringFunc(text, func(found string) string {
		switch {
		case strings.Join(names.FindStringSubmatch(found)[1:], "") != r.from:
			return found
		case !identifierShape.MatchString(r.to):
			return "vars[" + strconv.Quote(r.to) + "]"
		case found == r.from:
			return r.to
		}
		return "vars." + r.to
	})
}
