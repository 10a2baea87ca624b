package devtools

import (
	"cmp"
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

// loadMillis is how long chrome-devtools-mcp waits for a page.
const loadMillis = 10_000

type newPageArgs struct {
	URL             string `json:"url"`
	Background      bool   `json:"background,omitempty" doc:"Leave the user's tab in front."`
	IsolatedContext string `json:"isolatedContext,omitempty" doc:"Open it in a clean browser, without the user's cookies. Pages with the same name here share one."`
	Timeout         int    `json:"timeout,omitempty" range:"0 600000" doc:"How many ms to wait for the page."`
}

func (c catalog) NewPage() tools.Tool {
	return define(c, about{Name: "new_page", Description: "Open an address in a new page of the user's signed-in browser, and select it.", Harmless: true},
		func(ctx context.Context, j *job, a newPageArgs) error {
			effect, err := j.Open(ctx, browser.Opening{
				URL: a.URL, NewTab: true, Background: a.Background, Isolated: a.IsolatedContext != "", Context: a.IsolatedContext,
				Patience: millis(cmp.Or(a.Timeout, loadMillis)),
			})
			return j.loaded(ctx, "", effect, err)
		})
}

type navigateArgs struct {
	onPage
	Type               string `json:"type,omitempty" enum:"url back forward reload"`
	URL                string `json:"url,omitempty"`
	IgnoreCache        bool   `json:"ignoreCache,omitempty" doc:"For a reload."`
	HandleBeforeUnload string `json:"handleBeforeUnload,omitempty" enum:"accept dismiss" doc:"What to answer if the page asks whether to leave. Default: accept."`
	InitScript         string `json:"initScript,omitempty" doc:"JavaScript to run before the new page's own. The user must approve it."`
	Timeout            int    `json:"timeout,omitempty" range:"0 600000" doc:"How many ms to wait for the page."`
}

const navigateAbout = "Go to an address, go back or forward, or reload. With no page selected, an address opens in a new one."

func (c catalog) NavigatePage() tools.Tool {
	return define(c, about{Name: "navigate_page", Description: navigateAbout}, navigate)
}

func (c catalog) Navigate() tools.Tool {
	return define(c, about{Name: "navigate", Description: navigateAbout, Unlisted: true}, navigate)
}

func (c catalog) MCPNavigate() tools.Tool {
	return define(c, about{Name: "mcp_navigate", Description: navigateAbout, Unlisted: true}, navigate)
}

func navigate(ctx context.Context, j *job, a navigateArgs) (err error) {
	j.SetLoading(browser.Loading{IgnoreCache: a.IgnoreCache, InitScript: a.InitScript})
	var effect browser.Effect
	if step, travels := map[string]int{"back": -1, "reload": 0, "forward": 1}[a.Type]; travels {
		effect, err = j.Travel(ctx, j.where, step)
	} else if a.URL == "" {
		return badArgument("this needs a url, or a type other than url")
	} else {
		// A page that the user opened is replaced only if the client picked it.
		if current, meant := j.Current(); meant && a.PageID == nil {
			j.where.TabID = current
		}
		effect, err = j.Open(ctx, browser.Opening{URL: a.URL, Where: j.where, Patience: millis(cmp.Or(a.Timeout, loadMillis))})
	}
	if dialog, where := j.OpenDialog(); fault.CodeOf(err) == fault.DialogOpen && dialog != nil && dialog.Type == "beforeunload" {
		if a.HandleBeforeUnload == "dismiss" {
			effect, err = j.Answer(ctx, where, false, nil)
			return j.loaded(ctx, "Dismissed a beforeunload dialog.", effect, err)
		}
		effect, err = j.Answer(ctx, where, true, nil)
		j.say("Accepted a beforeunload dialog.")
	}
	headline := map[string]string{
		"back": "Successfully navigated back to " + effect.URL + ".", "forward": "Successfully navigated forward to " + effect.URL + ".",
		"reload": "Successfully reloaded the page.",
	}[a.Type]
	return j.loaded(ctx, cmp.Or(headline, "Successfully navigated to "+cmp.Or(effect.URL, "the address")+"."), effect, err)
}

// loaded words the outcome of a navigation.
func (j *job) loaded(ctx context.Context, headline string, effect browser.Effect, err error) error {
	if err == nil {
		effect.NavigationOccurred = false // it goes without saying
		j.report(headline, effect)
		j.listKnown(ctx, effect)
	}
	return err
}
