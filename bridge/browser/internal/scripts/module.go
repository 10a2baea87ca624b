package scripts

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// A module is an ES module, rewritten as the body of a function.
//
// An import becomes a constant, which is bound when the module starts to run. That equals ES's live binding as long as
// no export is assigned to and no imports form a cycle, so both are refused.
type module struct {
	index        int // in the registry
	dependencies []*module
	exports      []string
	body         string
}

// reference is the expression for the module's exports.
func (m *module) reference() string { return fmt.Sprintf("%s[%d]", registry, m.index) }

// A moduleParser rewrites the statements of one module.
type moduleParser struct {
	module
	folder   string
	load     func(path string) (*module, error)
	bindings strings.Builder // what the imports have become
	code     js.AST          // all other statements
}

func parseModule(name string, source []byte, load func(path string) (*module, error)) (*module, error) {
	tree, err := js.Parse(parse.NewInputBytes(source), js.Options{})
	if err != nil {
		return nil, err
	}
	p := moduleParser{folder: path.Dir(name), load: load}
	for _, statement := range tree.List {
		switch statement := statement.(type) {
		case *js.ImportStmt:
			err = p.addImport(statement)
		case *js.ExportStmt:
			err = p.addExport(statement)
		default:
			p.code.List = append(p.code.List, statement)
		}
		if err != nil {
			return nil, err
		}
	}
	code, err := compact(p.code.JSString())
	if err != nil {
		return nil, err
	}
	parsed := p.module
	parsed.body = p.bindings.String() + code
	return &parsed, nil
}

func (p *moduleParser) addImport(statement *js.ImportStmt) error {
	if statement.Default != nil {
		return errors.New("a default import is not supported")
	}
	return p.bind(statement.List, statement.Module)
}

// bind declares a constant for each name that is taken from another module. The specifier still has its quotes.
func (p *moduleParser) bind(names []js.Alias, specifier []byte) error {
	file := path.Join(p.folder, string(specifier[1:len(specifier)-1]))
	from, err := p.load(file)
	if err != nil {
		return err
	}
	p.dependencies = append(p.dependencies, from)
	if len(names) == 1 && string(names[0].Name) == "*" {
		fmt.Fprintf(&p.bindings, "const %s=%s;", names[0].Binding, from.reference())
		return nil
	}
	var properties []string
	for _, alias := range names {
		if alias.Binding == nil {
			continue // a trailing comma
		}
		exported := string(alias.Binding)
		property := exported
		if alias.Name != nil {
			exported = string(alias.Name)
			property = exported + ":" + string(alias.Binding)
		}
		if !slices.Contains(from.exports, exported) {
			return fmt.Errorf("%s does not export %s", file, exported)
		}
		properties = append(properties, property)
	}
	fmt.Fprintf(&p.bindings, "const{%s}=%s;", strings.Join(properties, ","), from.reference())
	return nil
}

func (p *moduleParser) addExport(statement *js.ExportStmt) error {
	if statement.Default {
		return errors.New("a default export is not supported")
	}
	if statement.Module != nil {
		for _, alias := range statement.List {
			if alias.Binding != nil {
				p.exports = append(p.exports, string(alias.Binding))
			}
		}
		return p.bind(statement.List, statement.Module)
	}
	switch declaration := statement.Decl.(type) {
	case *js.FuncDecl:
		p.exports = append(p.exports, declaration.Name.String())
		p.code.List = append(p.code.List, declaration)
	case *js.ClassDecl:
		p.exports = append(p.exports, declaration.Name.String())
		p.code.List = append(p.code.List, declaration)
	case *js.VarDecl:
		return p.addExportedConstants(declaration)
	default:
		return errors.New(`a list of exports is not supported: put "export" before each declaration`)
	}
	return nil
}

func (p *moduleParser) addExportedConstants(declaration *js.VarDecl) error {
	if declaration.TokenType != js.ConstToken {
		return errors.New("an exported variable must be const")
	}
	for _, element := range declaration.List {
		variable, isName := element.Binding.(*js.Var)
		if !isName {
			return errors.New("an exported constant must have a plain name, not a pattern")
		}
		p.exports = append(p.exports, variable.String())
	}
	p.code.List = append(p.code.List, declaration)
	return nil
}
