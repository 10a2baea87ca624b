package tabs

import (
	"context"

	"github.com/chromedp/cdproto/emulation"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// Current returns the session's current tab, or 0. It is meant if the client opened it or chose it,
// and did not merely find it in front.
func Current(session *task.Session) (tabID int64, meant bool) {
	selection := session.Selection()
	if selection.TabID == 0 {
		return 0, false
	}
	_, id := driver.SplitID(selection.TabID)
	return selection.TabID, selection.ChosenID == selection.TabID || session.Owns(selection.Browser, id)
}

// Choose makes a tab the session's current one, and with raise brings it to the front.
// Otherwise the browser is left as it is.
func Choose(ctx context.Context, call *approval.Call, where task.Where, raise bool) error {
	var err error
	if raise {
		_, err = Switch(ctx, call, where)
	} else {
		err = selectQuietly(ctx, call, where)
	}
	if err == nil {
		call.Session.ChangeSelection(func(selection *task.Selection) { selection.ChosenID = selection.TabID })
	}
	return err
}

func selectQuietly(ctx context.Context, call *approval.Call, where task.Where) error {
	found, err := call.Session.FindTab(ctx, where)
	if err != nil {
		return err
	}
	need := needToArrange(call, found)
	if need.Scope == consent.TabsManage { // all that the client learns is that the tab is there
		need = needList
	}
	description := approval.Description{
		Verb: consent.Say("verb.selectTab", "work in one of your tabs"),
		Sentence: consent.Say("action.selectTab", "Go on in the tab {{.Tab}}").
			With("Tab", approval.TabName(found.ChromeTab)),
	}
	a := approval.InBrowser(description, found.Browser, need)
	a.BindTo(found.ID)
	return call.Run(ctx, a, func(driver.Pass) error {
		call.Session.Select(found.Browser, found.ID)
		return nil
	})
}

// Switch brings a tab to the front and raises its window.
func Switch(ctx context.Context, call *approval.Call, where task.Where) (Info, error) {
	sentence := consent.Say("action.switchTab", "Switch to the tab {{.Tab}}")
	return arrange(ctx, call, where, sentence, func(pass driver.Pass, tab task.FoundTab) error {
		if err := tab.Browser.ActivateTab(pass, tab.ID); err != nil {
			return err
		}
		return tab.Browser.Do(pass, "windows.update", tab.WindowID, driver.Args{"focused": true})
	})
}

// Resize gives a tab's page a viewport of this size until the task ends. The user's window keeps its own.
func Resize(ctx context.Context, call *approval.Call, where task.Where, width, height int64) (Info, error) {
	sentence := consent.Say("action.resizeTab", "Resize to {{.Width}} × {{.Height}} the tab {{.Tab}}").
		With("Width", width).
		With("Height", height)
	return arrange(ctx, call, where, sentence, func(pass driver.Pass, found task.FoundTab) error {
		tab, err := call.Attach(pass, found)
		if err != nil {
			return err
		}
		call.Session.WorkIn(tab)
		call.Session.SetScreenshot(task.ScreenshotView{})
		tab.Wake(pass)
		size := emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height}
		_, err = driver.Call(pass, tab.Session(), driver.QuickTimeout, emulation.SetDeviceMetricsOverride, size)
		if err != nil {
			return err
		}
		top, err := tab.Top(pass)
		if err != nil {
			return err
		}
		return top.Do(pass, "nextPaint", nil)
	})
}

// needToArrange is what it takes to switch to, resize or close a tab. The client's own tabs need only be readable.
func needToArrange(call *approval.Call, tab task.FoundTab) consent.Need {
	if call.Session.Owns(tab.Browser, tab.ID) && !call.Gate.Forbids(tab.Site()) {
		return approval.ReadOf(tab.Site())
	}
	return consent.Need{Scope: consent.TabsManage}
}

// arrange runs an approved change to one tab or its window. The sentence has the placeholder Tab.
func arrange(
	ctx context.Context, call *approval.Call, where task.Where, sentence consent.Message,
	do func(driver.Pass, task.FoundTab) error,
) (Info, error) {
	describeFor := func(tabName consent.Message) approval.Description {
		return approval.Description{Verb: approval.VerbArrange, Sentence: sentence.With("Tab", tabName)}
	}
	if page, pending := approval.PendingPage(call, where); pending {
		description := describeFor(consent.Say("tab.future", "that an earlier step opens"))
		return Info{}, call.Plan(ctx, approval.InPage(description, page, consent.PageRead))
	}
	tab, err := call.Session.FindTab(ctx, where)
	if err != nil {
		return Info{}, err
	}
	a := approval.InBrowser(describeFor(approval.TabName(tab.ChromeTab)), tab.Browser, needToArrange(call, tab))
	a.Site = tab.Site()
	a.BindTo(tab.ID)
	return approval.Get(ctx, call, a, func(pass driver.Pass) (Info, error) {
		call.Session.Select(tab.Browser, tab.ID)
		info := Info{TabID: tab.PublicID(), WindowID: tab.Browser.PublicID(tab.WindowID), URL: tab.Site()}
		if pass.Reveal(tab.Site()) {
			info.URL = tab.Browser.ShownAddress(tab.Address())
		}
		return info, do(pass, tab)
	})
}
