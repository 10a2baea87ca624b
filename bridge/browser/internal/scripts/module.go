package scripts

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// A module is an ES module, rewritten as plain statements that can stand beside those of other modules.
//
// It keeps its own scope by renaming: each top-level variable gets the module's suffix, which makes its linked name,
// and each use of an import becomes the linked name of the export. V8 runs that faster than a function for each module.
type module struct {
	dependencies []*module
	imports      []string          // the linked names that it takes from other modules
	exports      map[string]string // from exported name to linked name
	code         string
}

// namespace returns an expression for an object that has the module's exports.
func (m *module) namespace() string {
	var properties []string
	for _, name := range slices.Sorted(maps.Keys(m.exports)) {
		properties = append(properties, name+":"+m.exports[name])
	}
	return "{" + strings.Join(properties, ",") + "}"
}

// A moduleParser rewrites the statements of one module.
type moduleParser struct {
	module     *module
	folder     string
	suffix     string
	load       func(path string) (*module, error)
	imported   map[string]string // from local name to linked name
	namespaces string            // a declaration for each "import * as"
	statements js.AST
}

func parseModule(name string, source []byte, suffix string, load func(path string) (*module, error)) (*module, error) {
	tree, err := js.Parse(parse.NewInputBytes(source), js.Options{})
	if err != nil {
		return nil, err
	}
	p := moduleParser{
		module:   &module{exports: map[string]string{}},
		folder:   path.Dir(name),
		suffix:   suffix,
		load:     load,
		imported: map[string]string{},
	}
	for _, statement := range tree.List {
		switch statement := statement.(type) {
		case *js.ImportStmt:
			err = p.addImport(statement)
		case *js.ExportStmt:
			err = p.addExport(statement)
		default:
			p.statements.List = append(p.statements.List, statement)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := rename(tree, suffix, p.imported); err != nil {
		return nil, err
	}
	code, err := compact(p.statements.JSString())
	p.module.code = p.namespaces + code
	return p.module, err
}

func (p *moduleParser) addImport(statement *js.ImportStmt) error {
	if statement.Default != nil {
		return errors.New("a default import is not supported")
	}
	from, err := p.addDependency(statement.Module)
	if err != nil {
		return err
	}
	if len(statement.List) == 1 && string(statement.List[0].Name) == "*" {
		local := string(statement.List[0].Binding)
		p.imported[local] = local + p.suffix
		p.namespaces += fmt.Sprintf("const %s=%s;", local+p.suffix, from.namespace())
		p.module.imports = slices.AppendSeq(p.module.imports, maps.Values(from.exports))
		return nil
	}
	return p.resolve(statement.List, from, statement.Module, p.imported)
}

// addDependency loads the module that a specifier names. The specifier still has its quotes.
func (p *moduleParser) addDependency(specifier []byte) (*module, error) {
	from, err := p.load(path.Join(p.folder, string(specifier[1:len(specifier)-1])))
	if err == nil {
		p.module.dependencies = append(p.module.dependencies, from)
	}
	return from, err
}

// resolve looks up a list such as {a, b as c} in another module, and adds the linked names of a and c to a map.
func (p *moduleParser) resolve(list []js.Alias, from *module, specifier []byte, linkedNames map[string]string) error {
	for _, alias := range list {
		if alias.Binding == nil {
			continue // a trailing comma
		}
		exported := alias.Name
		if exported == nil {
			exported = alias.Binding
		}
		linkedName, exists := from.exports[string(exported)]
		if !exists {
			return fmt.Errorf("%s does not export %s", specifier, exported)
		}
		linkedNames[string(alias.Binding)] = linkedName
		p.module.imports = append(p.module.imports, linkedName)
	}
	return nil
}

func (p *moduleParser) addExport(statement *js.ExportStmt) error {
	if statement.Default {
		return errors.New("a default export is not supported")
	}
	if statement.Module != nil {
		from, err := p.addDependency(statement.Module)
		if err != nil {
			return err
		}
		return p.resolve(statement.List, from, statement.Module, p.module.exports)
	}
	switch declaration := statement.Decl.(type) {
	case *js.FuncDecl:
		p.export(declaration.Name)
		p.statements.List = append(p.statements.List, declaration)
	case *js.ClassDecl:
		p.export(declaration.Name)
		p.statements.List = append(p.statements.List, declaration)
	case *js.VarDecl:
		return p.addExportedConstants(declaration)
	default:
		return errors.New(`a list of exports is not supported: put "export" before each declaration`)
	}
	return nil
}

func (p *moduleParser) addExportedConstants(declaration *js.VarDecl) error {
	// A feature gets a copy of each export of the core, so it would not see a later assignment.
	if declaration.TokenType != js.ConstToken {
		return errors.New("an exported variable must be const")
	}
	for _, element := range declaration.List {
		variable, isName := element.Binding.(*js.Var)
		if !isName {
			return errors.New("an exported constant must have a plain name, not a pattern")
		}
		p.export(variable)
	}
	p.statements.List = append(p.statements.List, declaration)
	return nil
}

func (p *moduleParser) export(variable *js.Var) {
	p.module.exports[variable.String()] = variable.String() + p.suffix
}
