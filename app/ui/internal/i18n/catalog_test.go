package i18n

import (
	"cmp"
	"encoding/json"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/assets"
)

const checkout = "../../../.."

// fynes are the texts of Fyne's own menus and file dialog. It has none in Vietnamese.
var fynes = []string{"Cancel", "Confirm", "Copy", "Create Folder", "Cut", "Enter filename", "Error", "Favourites", "File", "Folder", "New Folder",
	"No", "OK", "Open", "Paste", "Quit", "Redo", "Save", "Select all", "Show Hidden Files", "Undo", "Yes", "file.name", "file.parent"}

// inspect visits the product's source under a path. It does not look inside a node that visit has dealt with.
func inspect(t *testing.T, root string, visit func(ast.Node) (done bool)) {
	t.Helper()
	err := filepath.WalkDir(filepath.Join(checkout, root), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "node_modules" {
			return fs.SkipDir
		}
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
		return types.ExprString(call.Fun), call.Args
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
	for _, text := range slices.Concat(fynes,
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

// A source is the English behind one key of a catalog.
type source struct {
	english string
	// needsPlurals is set if a Russian translation must have plural forms. Any translation with a Count may have them.
	needsPlurals bool
}

// checkCatalog reports each translation that is missing or unused, or whose placeholders are not those of the English.
func checkCatalog(t *testing.T, file string, sources map[string]source) {
	t.Helper()
	var entries map[string]json.RawMessage
	data, err := assets.Translations.ReadFile(file)
	if err := errors.Join(err, json.Unmarshal(data, &entries)); err != nil {
		t.Fatal(file, err)
	}
	for key := range entries {
		if _, isUsed := sources[key]; !isUsed {
			t.Errorf("%s: unused: %q", file, key)
		}
	}
	for key, source := range sources {
		var only string
		forms := map[string]string{}
		if json.Unmarshal(entries[key], &only) == nil {
			forms["other"] = only
		} else if json.Unmarshal(entries[key], &forms) != nil {
			t.Errorf("%s: missing: %q, in English %q", file, key, source.english)
			continue
		}
		wanted := []string{"other"}
		if filepath.Base(file) == "ru.json" && (source.needsPlurals || len(forms) > 1) {
			wanted = []string{"one", "few", "many", "other"}
		}
		slots := slotsOf(source.english)
		if len(forms) > 1 && !slices.Contains(slots, "{{."+countPlaceholder+"}}") {
			t.Errorf("%s: %q has plural forms, but no %s to pick one by", file, key, countPlaceholder)
		}
		for _, form := range wanted {
			if forms[form] == "" || !slices.Equal(slotsOf(forms[form]), slots) {
				t.Errorf("%s: the form %q of %q is %q, want one with the placeholders %v", file, form, key, forms[form], slots)
			}
		}
	}
}

func TestEveryTextIsTranslatedAndEveryTranslationUsed(t *testing.T) {
	sources := map[string]source{}
	for text, plural := range used(t) {
		sources[text] = source{text, plural}
	}
	for _, tag := range catalogs {
		checkCatalog(t, "translations/"+tag.String()+".json", sources)
	}
}

func TestEveryMessageIsTranslatedAndEveryTranslationUsed(t *testing.T) {
	sources := phrases(t)
	for _, tag := range catalogs {
		checkCatalog(t, messagesFile(tag), sources)
	}
}

// phrases collects every call of consent.Say, by id.
func phrases(t *testing.T) map[string]source {
	t.Helper()
	constants := stringConstants(t, "consent")
	sources := map[string]source{}
	for _, root := range []string{"consent", "bridge", "app"} {
		inspect(t, root, func(n ast.Node) bool {
			name, args := called(n)
			if name != "consent.Say" && (name != "Say" || root != "consent") {
				return false
			}
			id := literal(args[0])
			english := cmp.Or(literal(args[1]), constants[types.ExprString(args[1])])
			if other, seen := sources[id]; seen && other.english != english {
				t.Errorf("the id %q stands for both %q and %q", id, other.english, english)
			}
			if id == "" || english == "" {
				t.Errorf("%s must be given string literals", types.ExprString(n.(ast.Expr)))
			}
			sources[id] = source{english: english}
			return false
		})
	}
	return sources
}

// stringConstants returns the names under a path that are declared with a string literal.
func stringConstants(t *testing.T, root string) map[string]string {
	t.Helper()
	constants := map[string]string{}
	inspect(t, root, func(n ast.Node) bool {
		if spec, ok := n.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
			constants[spec.Names[0].Name] = literal(spec.Values[0])
		}
		return false
	})
	return constants
}
