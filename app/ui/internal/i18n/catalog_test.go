package i18n

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const checkout = "../../../.."

// fynes are the texts of Fyne's own menus and file dialog. It has none in Vietnamese.
var fynes = []string{"Cancel", "Confirm", "Copy", "Create Folder", "Cut", "Enter filename", "Error", "Favourites", "File", "Folder", "New Folder",
	"No", "OK", "Open", "Paste", "Quit", "Redo", "Save", "Select all", "Show Hidden Files", "Undo", "Yes", "file.name", "file.parent"}

// inspect visits the product's source under a path. It does not look inside a node that visit has dealt with.
func inspect(t *testing.T, root string, visit func(ast.Node) (done bool)) {
	t.Helper()
	err := filepath.WalkDir(filepath.Join(checkout, root), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err == nil {
			ast.Inspect(file, func(n ast.Node) bool { return !visit(n) })
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// literal returns the text of a string literal or a sum of them, or else "".
func literal(n ast.Node) string {
	switch n := n.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(n.Value)
		return text
	case *ast.BinaryExpr:
		if x, y := literal(n.X), literal(n.Y); x != "" && y != "" {
			return x + y
		}
	}
	return ""
}

func called(n ast.Node) (name string, args []ast.Expr) {
	if call, ok := n.(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			if owner, ok := method.X.(*ast.Ident); ok {
				return owner.Name + "." + method.Sel.Name, call.Args
			}
		}
	}
	return "", nil
}

func literals(t *testing.T, root, shape string) (found []string) {
	t.Helper()
	wanted := regexp.MustCompile(shape)
	inspect(t, root, func(n ast.Node) bool {
		if wanted.MatchString(literal(n)) {
			found = append(found, literal(n))
		}
		return literal(n) != ""
	})
	return found
}

// used returns each text that can reach Fyne, and whether it has plural forms.
func used(t *testing.T) map[string]bool {
	t.Helper()
	texts := map[string]bool{}
	for _, text := range slices.Concat(fynes, slices.Concat(slices.Collect(maps.Values(phrases))...),
		literals(t, "consent/scope.go", `^[A-Z]`), literals(t, "consent/prompt.go", `^(Deny|Allow|Never|Pass|Mute)`),
		literals(t, "bridge/doctor", `^[A-Z].* .*\.$`)) {
		texts[text] = false
	}
	inspect(t, "app", func(n ast.Node) bool {
		if name, args := called(n); (name == "lang.L" || name == "lang.N") && literal(args[0]) != "" {
			texts[literal(args[0])] = name == "lang.N"
		}
		return false
	})
	return texts
}

func slotsOf(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\{.*?\}\}|\{\{|\}\}`).FindAllString(text, -1))))
}

func TestEveryTextIsTranslatedAndEveryTranslationUsed(t *testing.T) {
	texts := used(t)
	for language, tag := range catalogs {
		var entries map[string]json.RawMessage
		if err := json.Unmarshal(catalog(tag), &entries); err != nil {
			t.Fatal(tag, err)
		}
		for text := range entries {
			if _, isUsed := texts[text]; !isUsed {
				t.Errorf("%s.json: unused: %q", tag, text)
			}
		}
		for text, plural := range texts {
			var only string
			forms, wanted := map[string]string{}, []string{"other"}
			if json.Unmarshal(entries[text], &only) == nil {
				forms["other"] = only
			} else if json.Unmarshal(entries[text], &forms) != nil {
				t.Errorf("%s.json: missing: %q", tag, text)
				continue
			}
			if plural && language == "ru" {
				wanted = []string{"one", "few", "many", "other"}
			}
			for _, form := range wanted {
				if forms[form] == "" || !slices.Equal(slotsOf(forms[form]), slotsOf(text)) {
					t.Errorf("%s.json: the form %q of %q is %q, want one with the slots %v", tag, form, text, forms[form], slotsOf(text))
				}
			}
		}
	}
}
