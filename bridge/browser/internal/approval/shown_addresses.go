package approval

import (
	"crypto/sha256"
	"net/url"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// maxShownAddresses is how many addresses a task remembers at least. It forgets the older half of twice as many.
const maxShownAddresses = 50_000

// shownAddresses are those that a task's results have held. The client did not compose them, so they carry no text of its.
type shownAddresses struct {
	mu            sync.Mutex
	recent, older map[addressKey]bool
}

// An addressKey stands for a site and a path.
type addressKey [16]byte

func keyOf(address *url.URL) addressKey {
	sum := sha256.Sum256([]byte(strings.ToLower(address.Scheme+"://"+address.Host) + address.Path))
	return addressKey(sum[:len(addressKey{})])
}

// NoteShown notes that a result holds an address.
func NoteShown(c *Call, address string) { NoteLinks(c, address, []string{""}) }

// NoteLinks notes that a result holds some links of the page at an address.
func NoteLinks(c *Call, page string, links []string) {
	base, err := url.Parse(page)
	if err != nil {
		return
	}
	shown := task.Local[shownAddresses](c.Session)
	shown.mu.Lock()
	defer shown.mu.Unlock()
	for _, link := range links {
		address, err := base.Parse(strings.TrimSpace(link))
		if err != nil {
			continue
		}
		if shown.recent == nil || len(shown.recent) >= maxShownAddresses {
			shown.older = shown.recent
			shown.recent = map[addressKey]bool{}
		}
		shown.recent[keyOf(address)] = true
	}
}

// RecipientOf returns the [Action.SendsTo] of requesting an address: its origin if the client may have put text in it.
// That holds for any query, and for any path but that of a bare site or of an address that the client was shown.
func RecipientOf(c *Call, address consent.Address) string {
	parsed, err := url.Parse(address.URL)
	if address.HasQuery || err != nil {
		return address.Origin
	}
	if parsed.Path == "" || parsed.Path == "/" {
		return ""
	}
	key := keyOf(parsed)
	shown := task.Local[shownAddresses](c.Session)
	shown.mu.Lock()
	defer shown.mu.Unlock()
	if shown.recent[key] || shown.older[key] {
		return ""
	}
	return address.Origin
}
