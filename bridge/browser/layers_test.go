// These tests hold the rules of docs/contributing/architecture.md that the compiler cannot hold by itself.

package browser

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const modulePath = "github.com/tabwarden/tabwarden/"

// featureBase is what every feature may import.
const featureBase = "action approval driver files geometry keys locals outline risk secrets task "

// mayImport lists, for each package under internal, the others that it may import. Lower layers come first.
var mayImport = map[string]string{
	"addresses": "",
	"direct":    "",
	"geometry":  "",
	"keys":      "",
	"link":      "",
	"locals":    "",
	"picture":   "",
	"scripts":   "",

	"driver":   "addresses direct geometry link locals picture scripts",
	"outline":  "driver",
	"secrets":  "driver locals",
	"risk":     "driver",
	"registry": "direct driver link",
	"task":     "driver geometry locals registry secrets",
	"approval": "addresses driver geometry keys risk task",
	"files":    "approval driver",
	"action":   "approval driver locals outline risk secrets task",

	"input":     featureBase,
	"navigate":  featureBase,
	"pdf":       featureBase + "transfer",
	"presence":  featureBase,
	"read":      featureBase + "pdf picture",
	"script":    featureBase + "scripts",
	"tabs":      featureBase,
	"tabsearch": featureBase + "pdf",
	"transfer":  featureBase + "input scripts",
	"userdata":  featureBase,
	"observe":   featureBase + "addresses navigate picture read transfer",
	"flowrun":   featureBase + "read",
	"recorder":  featureBase + "input navigate presence read script transfer",

	"browsertest": "approval registry task",
}

// A sourceFile is a file of a package under internal that is not a test.
type sourceFile struct {
	folder, name string
	*ast.File
}

func sourceFiles(t *testing.T) []sourceFile {
	t.Helper()
	paths, err := filepath.Glob("internal/*/*.go")
	if err != nil || len(paths) == 0 {
		t.Fatal("no source files: ", err)
	}
	var all []sourceFile
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, sourceFile{filepath.Base(filepath.Dir(path)), filepath.Base(path), parsed})
	}
	return all
}

func TestImportsRunOneWay(t *testing.T) {
	for _, file := range sourceFiles(t) {
		allowed, listed := mayImport[file.folder]
		if !listed {
			t.Errorf("add %s to mayImport, with the packages that it may import", file.folder)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			sibling, isSibling := strings.CutPrefix(imported, modulePath+"bridge/browser/internal/")
			if isSibling && !slices.Contains(strings.Fields(allowed), sibling) {
				t.Errorf("%s/%s may not import %s", file.folder, file.name, sibling)
			}
			mayKnowFlows := file.folder == "recorder" || file.folder == "flowrun"
			if strings.HasPrefix(imported, modulePath+"bridge/flow") && !mayKnowFlows {
				t.Errorf("%s/%s imports %s: only recorder and flowrun know flows", file.folder, file.name, imported)
			}
		}
	}
}

// withoutPass lists the functions of driver that reach the browser, or return something of a page, and take no pass.
const withoutPass = "Attach BookmarkTree Child Dialog FetchMainFrame Find FrameAddress FrontTab HasFocus " +
	"LastState MatchLocators MayHaveOpenSocket PageTools PictureForUser PointInChild SceneForUser ShowToUser State TabByID Tabs Top WithFrames"

func TestDriverTakesAPassForAllButThePreview(t *testing.T) {
	// These take a context and ask nothing of a page.
	harmless := []string{"Connect", "Pause", "Until"}
	var preview []string
	for _, file := range sourceFiles(t) {
		for _, function := range functionsOf(file) {
			name := function.Name.Name
			switch {
			case file.folder != "driver" || !function.Name.IsExported():
			case file.name == "preview.go":
				preview = append(preview, name)
			case takesPlainContext(function) && !slices.Contains(harmless, name):
				t.Errorf("driver.%s takes a context: it must take a Pass", name)
			}
		}
	}
	slices.Sort(preview)
	if got := strings.Join(preview, " "); got != withoutPass {
		t.Errorf("what can be learnt without a pass has changed:\n got %s\nwant %s", got, withoutPass)
	}
}

func TestOnlyApprovalAsksTheGate(t *testing.T) {
	for _, file := range sourceFiles(t) {
		ast.Inspect(file.File, func(node ast.Node) bool {
			selector, isSelector := node.(*ast.SelectorExpr)
			makesPass := isSelector && slices.Contains([]string{"NewPass", "Authorize"}, selector.Sel.Name)
			if makesPass && file.folder != "approval" {
				t.Errorf("%s/%s uses %s: get a pass from approval.Call.Run", file.folder, file.name, selector.Sel.Name)
			}
			return true
		})
	}
}

func functionsOf(file sourceFile) []*ast.FuncDecl {
	var functions []*ast.FuncDecl
	for _, declaration := range file.Decls {
		if function, isFunction := declaration.(*ast.FuncDecl); isFunction {
			functions = append(functions, function)
		}
	}
	return functions
}

func takesPlainContext(function *ast.FuncDecl) bool {
	return slices.ContainsFunc(function.Type.Params.List, func(parameter *ast.Field) bool {
		return types.ExprString(parameter.Type) == "context.Context"
	})
}
