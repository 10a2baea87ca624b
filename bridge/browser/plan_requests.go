package browser

import (
	"slices"
	"sync"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

// maxSnippets is how many requests are told of for one step.
const maxSnippets = 10

// A Snippet is one request that a page's script made during a flow.
type Snippet struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int64  `json:"status"`

	id   network.RequestID
	page string
	tab  *tab
}

// A snipper gathers the snippets of a flow's tabs.
type snipper struct {
	tabs map[*tab]bool

	mu       sync.Mutex
	snippets []Snippet
}

// WatchRequests has the flow's tabs report their requests from their next action on.
func (c *Call) WatchRequests() { c.course.snipper = &snipper{tabs: map[*tab]bool{}} }

func (c *Call) listenForRequests(t *tab) {
	if c.course == nil || c.course.snipper == nil || c.course.snipper.tabs[t] {
		return
	}
	k := c.course.snipper
	k.tabs[t] = true
	t.reportRequests(t.session)
	c.releases = append(c.releases, t.listen(func(_ *link.Session, e link.Event) { k.note(t, e) }))
}

func (k *snipper) note(t *tab, e link.Event) {
	k.mu.Lock()
	defer k.mu.Unlock()
	switch e.Method {
	case network.RequestWillBeSent.Method:
		if r := link.Decode[sentRequest](e); (r.Type == "XHR" || r.Type == "Fetch") && len(k.snippets) < maxSnippets {
			k.snippets = append(k.snippets, Snippet{Method: r.Request.Method, URL: r.Request.URL, id: r.RequestID, page: siteOf(r.DocumentURL), tab: t})
		}
	case network.ResponseReceived.Method:
		r := link.Decode[receivedResponse](e)
		if i := slices.IndexFunc(k.snippets, func(s Snippet) bool { return s.id == r.RequestID }); i >= 0 {
			k.snippets[i].Status = r.Response.Status
		}
	}
}

// Snippets returns the requests since it was last called, of those pages whose requests may be watched.
func (c *Call) Snippets() (told []Snippet) {
	k := c.course.snipper
	if k == nil {
		return nil
	}
	k.mu.Lock()
	all := k.snippets
	k.snippets = nil
	k.mu.Unlock()
	for _, s := range all {
		if c.hub.gate.Holds(c.request(s.tab.profile, "", ""), consent.Need{Scope: consent.NetworkObserve, Origin: s.page}) {
			s.URL = shortened(consent.Redact(c.course.hide(s.tab.secretHider()(s.URL))))
			told = append(told, s)
		}
	}
	return told
}
