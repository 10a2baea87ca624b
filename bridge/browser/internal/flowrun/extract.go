package flowrun

import (
	"cmp"
	"context"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// An Extraction is a flow's read of one part of a page.
type Extraction struct {
	Search
	// Action is the sentence for the prompt and the log, in English.
	Action string
	// Sentence is Action as a message. If it is set, it is used in its place.
	Sentence consent.Message
	// What is the text of a [flow.What].
	What, Attribute string
	// Until says whether a value is the one to wait for. If none is by the limit, the last is returned.
	Until func(value any) bool
}

// Extract reads a part of the current tab's page. Passwords and text that nobody could see are left out.
func Extract(ctx context.Context, call *approval.Call, e Extraction) (value any, found Found, err error) {
	waiter := newWaiter(e.Search)
	sentence := cmp.Or(e.Sentence, consent.Verbatim(e.Action))
	err = poll(ctx, call, sentence, e.Limit, func(pass driver.Pass, top *driver.Document, last bool) (done bool, err error) {
		switch {
		case isCount(e) || flow.What(e.What) == flow.WhatList || flow.What(e.What) == flow.WhatSelectors:
			value, err = extractFromMatches(pass, e, top)
		case len(e.Target) == 0:
			value, err = extractFromPage(pass, e, top)
		default:
			var m *match
			m, err = waiter.look(pass, top, last)
			if m == nil {
				return false, err
			}
			value, found, err = extractFromElement(pass, e, m)
		}
		return err == nil && (last || e.Until(value)), err
	})
	return value, found, waiter.explain(err)
}

func isCount(e Extraction) bool {
	return flow.What(e.What) == flow.WhatCount || flow.What(e.What) == flow.WhatPresent
}

func requestFor(e Extraction) driver.Args {
	return driver.Args{"what": e.What, "attribute": e.Attribute, "target": e.Target}
}

func extractFromElement(pass driver.Pass, e Extraction, m *match) (any, Found, error) {
	request := requestFor(e)
	request["id"] = m.ID
	value, err := driver.Run[any](pass, m.doc, driver.WorkTimeout, "extractOne", request)
	if err != nil {
		return nil, Found{}, err
	}
	found, err := m.foundWithRepair(pass, flow.What(e.What).IsContent())
	return value, found, err
}

func extractFromMatches(pass driver.Pass, e Extraction, top *driver.Document) (any, error) {
	all := []any{}
	err := eachDocument(pass, e.Search, top, pass.Reveal, func(doc *driver.Document) (bool, error) {
		values, err := driver.Run[[]any](pass, doc, driver.WorkTimeout, "extractAll", requestFor(e))
		all = append(all, values...)
		return len(all) > 0, err
	})
	if isCount(e) {
		return float64(len(all)), err
	}
	return all, err
}

func extractFromPage(pass driver.Pass, e Extraction, top *driver.Document) (any, error) {
	if flow.What(e.What) == flow.WhatURL {
		address, err := driver.Run[string](pass, top, driver.WorkTimeout, "extractOne", requestFor(e))
		return top.Tab.Browser.Secrets.Hide(address), err
	}
	if flow.What(e.What) != flow.WhatText {
		return driver.Run[any](pass, top, driver.WorkTimeout, "extractOne", requestFor(e))
	}
	var texts []string
	err := eachDocument(pass, e.Search, top, pass.Reveal, func(doc *driver.Document) (bool, error) {
		text, err := driver.Run[string](pass, doc, driver.WorkTimeout, "extractOne", requestFor(e))
		if text != "" {
			texts = append(texts, text)
		}
		return false, err
	})
	return strings.Join(texts, "\n"), err
}
