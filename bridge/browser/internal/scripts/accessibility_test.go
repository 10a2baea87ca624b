package scripts

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/chromedp"
)

// surveyModule lists every rendered element with our role and name, and numbers it so that CDP can find it too.
const surveyModule = `
import { nameOf } from "./aria/names.js";
import { roleOf } from "./aria/roles.js";
import { queryDeep } from "./dom/tree.js";
import { Visibility } from "./read/visibility.js";

export function survey() {
  const visibility = new Visibility();
  const elements = queryDeep(":not(html, body)").filter((element) => visibility.viewOf(element));
  return elements.map((element, index) => {
    const markup = element.outerHTML.slice(0, 120);
    element.setAttribute("data-index", index);
    const role = roleOf(element);
    return { id: element.id, markup, role, name: role && nameOf(visibility, visibility.viewOf(element), role) };
  });
}`

// An identity is the role and the name of an element. Without a role, an element gets no line and needs no name.
type identity struct {
	Role string `json:"role"`
	Name string `json:"name"`
}

func (i identity) String() string { return fmt.Sprintf("%s %q", i.Role, i.Name) }

type surveyed struct {
	identity
	ID     string `json:"id"`
	Markup string `json:"markup"`
}

func TestRolesAndNamesAreChromes(t *testing.T) {
	pages, err := filepath.Glob("testdata/*.html")
	check(t, err)
	ctx := startBrowser(t)
	site := serveFixtures(t)
	script := surveyScript(t)

	var compared, agreed int
	unused := map[string]bool{}
	for key := range deliberateDifferences {
		unused[key] = true
	}
	for _, path := range pages {
		page := filepath.Base(path)
		check(t, chromedp.Do(ctx, chromedp.Navigate(site+page)))
		elements := evaluate[[]surveyed](ctx, t, script)
		chromes := chromeIdentities(ctx, t)
		for index, element := range elements {
			chrome := chromes[index]
			if element.Role == "" && chrome.Role == "" {
				continue
			}
			compared++
			key := page + "#" + element.ID
			difference, isDeliberate := deliberateDifferences[key]
			delete(unused, key)
			switch {
			case isDeliberate && element.identity != difference.ours:
				t.Errorf("%s is %v, but should be %v: %s", key, element.identity, difference.ours, difference.reason)
			case element.identity == chrome:
				agreed++
			case !isDeliberate:
				t.Errorf("%s: ours is %v, Chrome's is %v\n\t%s", page, element.identity, chrome, element.Markup)
			}
		}
	}
	for key := range unused {
		t.Errorf("%s is listed as a deliberate difference, but was not compared", key)
	}
	t.Logf("%d of %d elements on %d pages have Chrome's role and name", agreed, compared, len(pages))
	if compared < 300 {
		t.Errorf("only %d elements were compared", compared)
	}
}

func surveyScript(t *testing.T) string {
	t.Helper()
	files := fstest.MapFS{"survey.js": {Data: []byte(surveyModule)}}
	for _, name := range sourceNames(t) {
		source, err := sources.ReadFile(name)
		check(t, err)
		files[name] = &fstest.MapFile{Data: source}
	}
	modules, err := newLinker(files).graph("survey.js")
	check(t, err)
	return expression(modules, entryOf(modules).exports["survey"]+"()")
}

// chromeIdentities returns what Chrome's accessibility tree says of each element that the survey has numbered.
func chromeIdentities(ctx context.Context, t *testing.T) map[int]identity {
	t.Helper()
	document, err := chromedp.Call(ctx, dom.GetDocument, dom.GetDocumentParams{Depth: new(int64(-1)), Pierce: new(true)})
	check(t, err)
	indexes := map[cdp.BackendNodeID]int{}
	collectIndexes(document.Root, indexes)

	tree, err := chromedp.Call(ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
	check(t, err)
	identities := map[int]identity{}
	for _, node := range tree.Nodes {
		index, isSurveyed := indexes[node.BackendDOMNodeID]
		if !isSurveyed || node.Ignored {
			continue
		}
		role := textOf(t, node.Role)
		if ours, differs := ourWordForRole[role]; differs {
			role = ours
		}
		name := strings.Join(strings.Fields(textOf(t, node.Name)), " ")
		if role == "" || slices.Contains(rolesWithoutNames, role) {
			name = ""
		}
		identities[index] = identity{role, name}
	}
	return identities
}

func collectIndexes(node *cdp.Node, indexes map[cdp.BackendNodeID]int) {
	for i := 0; i+1 < len(node.Attributes); i += 2 {
		if index, err := strconv.Atoi(node.Attributes[i+1]); err == nil && node.Attributes[i] == "data-index" {
			indexes[node.BackendNodeID] = index
		}
	}
	for _, child := range node.Children {
		collectIndexes(child, indexes)
	}
	for _, root := range node.ShadowRoots {
		collectIndexes(root, indexes)
	}
}

func textOf(t *testing.T, value *accessibility.Value) string {
	t.Helper()
	var text string
	if value != nil && len(value.Value) > 0 {
		check(t, json.Unmarshal(value.Value, &text))
	}
	return text
}
