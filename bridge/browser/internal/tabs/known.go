package tabs

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// Known is [List] as far as the client's grants go, so it needs no prompt. In a browser whose tabs the client may not
// list, it has only the client's own tabs and its current one, and those with no address or title unless their site may
// be read. Whole is then false.
func Known(ctx context.Context, call *approval.Call) (known []Info, whole bool) {
	// What the call's result is made of stays as it was.
	defer call.SetReceipt(call.Receipt())
	whole = true
	browsers, _ := call.Session.Browsers(ctx)
	for _, b := range browsers {
		if call.Holds(b, needList) {
			listed, err := listBrowser(ctx, call, b)
			known = append(known, listed...)
			whole = whole && err == nil
			continue
		}
		whole = false
		known = append(known, listClientsTabs(ctx, call, b)...)
	}
	return known, whole
}

func listClientsTabs(ctx context.Context, call *approval.Call, b *driver.Browser) []Info {
	open, _ := b.Tabs(ctx)
	var infos []Info
	var needs []consent.Need
	readable := map[int]driver.ChromeTab{} // by index in infos
	for _, tab := range open {
		info := identify(call, b, tab)
		isClients := info.Own || info.TabID == call.Session.Selection().TabID
		info.Restricted = tab.Site() == driver.ForbiddenSite
		if !isClients || tab.Incognito || !info.Restricted && call.Gate.Forbids(tab.Site()) {
			continue
		}
		if call.MayRead(b, tab.Site()) {
			readable[len(infos)] = tab
			needs = append(needs, approval.ReadOf(tab.Site()))
		}
		infos = append(infos, info)
	}
	if len(needs) == 0 {
		return infos
	}
	sentence := consent.Say("action.listOwnTabs", "List the titles and addresses of the tabs that it works in")
	a := approval.InBrowser(approval.Description{Verb: verbList, Sentence: sentence}, b, needs[0])
	a.Need(needs...)
	// If this is refused after all, the tabs go without their addresses.
	_ = call.Run(ctx, a, func(pass driver.Pass) error {
		for i, tab := range readable {
			infos[i], _ = describe(pass, call, b, tab)
		}
		return nil
	})
	return infos
}
