package scripts

import (
	"bytes"
	"fmt"

	"github.com/tdewolff/parse/v2/js"
)

// rename gives a module's top-level variables their suffix, and its imports their linked names. The parser has tied
// every use of a variable to its declaration, so a local variable of the same name is left alone.
func rename(tree *js.AST, suffix string, imported map[string]string) error {
	// Every linked name has a dollar sign. If no other name does, none can hide a linked name.
	var err error
	js.Walk(variableVisitor(func(variable *js.Var) {
		if bytes.ContainsRune(variable.Name(), '$') {
			err = fmt.Errorf("the name %s has a dollar sign, which is reserved for the linker", variable.Name())
		}
	}), tree)
	if err != nil {
		return err
	}

	for _, variable := range tree.Declared {
		variable.Data = []byte(variable.String() + suffix)
	}
	for _, variable := range tree.Undeclared {
		if linkedName, isImport := imported[variable.String()]; isImport {
			variable.Data = []byte(linkedName)
		}
	}
	// A use in an inner scope is a node of its own, with a link to the declaration. The printer reads that node's own
	// name when it decides whether {a} must become {a: a$1}, so the new name is copied into it.
	js.Walk(variableVisitor(func(variable *js.Var) { variable.Data = variable.Name() }), tree)
	return nil
}

// A variableVisitor is called for each declaration and each use of a variable.
type variableVisitor func(*js.Var)

func (visit variableVisitor) Enter(node js.INode) js.IVisitor {
	if variable, isVariable := node.(*js.Var); isVariable {
		visit(variable)
	}
	return visit
}

func (variableVisitor) Exit(js.INode) {}
