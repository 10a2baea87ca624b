package navigate

import (
	"encoding/json"
	"fmt"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Loading says how a call loads pages.
type Loading struct {
	// IgnoreCache makes a reload fetch everything anew.
	IgnoreCache bool
	// InitScript runs before the page's own scripts, on the site that was approved and no other.
	InitScript string
}

func (l Loading) addNeeds(a *approval.Action) {
	if l.InitScript != "" {
		a.Need(consent.Need{Scope: consent.PageScript, Origin: a.Site})
	}
}

// extend adds the init script, if there is one, to the description of a navigation.
func (l Loading) extend(navigation approval.Description) approval.Description {
	if l.InitScript == "" {
		return navigation
	}
	sentence := consent.Say("action.withInitScript", "{{.Action}}, and run this script there first. "+
		"It stays until the page is left or the task ends, when the page is reloaded")
	return approval.Description{
		Verb:     approval.VerbScript,
		Sentence: sentence.With("Action", navigation.Sentence),
		Detail:   consent.Join("\n\n", navigation.Detail, consent.Verbatim(l.InitScript)),
	}
}

// An initScript is in place for as long as one navigation takes. With no code it does nothing.
type initScript struct {
	code, origin string

	// These are set once it is installed.
	tab *driver.Tab
	id  cdppage.ScriptIdentifier
}

// before returns a navigation that installs the script first.
func (s *initScript) before(navigate func(*action.Run) error) func(*action.Run) error {
	if s.code == "" {
		return navigate
	}
	return func(run *action.Run) error {
		if err := s.install(run.Pass, run.Tab); err != nil {
			return err
		}
		return navigate(run)
	}
}

func (s *initScript) install(pass driver.Pass, tab *driver.Tab) error {
	// Code that does not parse by itself could close the block that keeps it to its origin.
	if err := checkSyntax(pass, tab, s.code); err != nil {
		return err
	}
	origin, _ := json.Marshal(s.origin)
	params := cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: fmt.Sprintf("if (location.origin === %s) {\n%s\n}", origin, s.code),
	}
	added, err := driver.Call(pass, tab.Session(), driver.QuickTimeout, cdppage.AddScriptToEvaluateOnNewDocument, params)
	s.tab = tab
	s.id = added.Identifier
	return err
}

// checkSyntax has the browser parse the code, in a world of its own, without running it.
func checkSyntax(pass driver.Pass, tab *driver.Tab, code string) error {
	newWorld := cdppage.CreateIsolatedWorldParams{FrameID: tab.MainFrame(), WorldName: "Tabwarden parser"}
	world, err := driver.Call(pass, tab.Session(), driver.QuickTimeout, cdppage.CreateIsolatedWorld, newWorld)
	if err != nil {
		return err
	}
	quoted, _ := json.Marshal(code)
	expression := fmt.Sprintf("void new Function(%s)", quoted)
	parse := runtime.EvaluateParams{Expression: expression, ContextID: world.ExecutionContextID}
	parsed, err := driver.Call(pass, tab.Session(), driver.QuickTimeout, runtime.Evaluate, parse)
	if err == nil && parsed.ExceptionDetails != nil {
		return fault.New(fault.ScriptFailed,
			"initScript is not valid JavaScript, so nothing was loaded. Mend it and call again.")
	}
	return err
}

// finish keeps the script out of later pages. The page that it has run in is reloaded when the approval's lease ends.
func (s *initScript) finish(pass driver.Pass, effect action.Effect) {
	if s.id == "" {
		return
	}
	cleanup := pass.ForCleanup()
	params := cdppage.RemoveScriptToEvaluateOnNewDocumentParams{Identifier: s.id}
	driver.Post(cleanup, s.tab.Session(), cdppage.RemoveScriptToEvaluateOnNewDocument, params)
	if top, _ := s.tab.Top(cleanup); top != nil && top.Origin == s.origin && effect.NavigationOccurred {
		task.ReloadAfterLease(pass, top)
	}
}
