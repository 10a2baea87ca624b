// Package secrets keeps what is typed into password, card and one-time-code fields out of results.
package secrets

import (
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// minValueLength leaves out values so short that they would turn up in every text.
	minValueLength = 3
	// minUnnamedLength is the shortest value that is hidden in an address under any name.
	// A client could find a shorter one by opening an address that lists every guess.
	minUnnamedLength = 8
	// maxKept is how many names, and how many values, a tab remembers. The oldest go.
	maxKept = 100
	// freshLook is how long a look at a page stands for another. Nobody can type a secret in that time.
	freshLook = 100 * time.Millisecond
)

// Fields are the names and values of secret fields, as the page scripts report them.
type Fields struct {
	Names, Values []string
	// Sites are the origins that the fields' forms are sent to.
	Sites []string
}

// A Store holds the secret fields that a tab has had. It stays in memory, and goes with the attachment.
type Store struct {
	watchers atomic.Int64

	mu    sync.Mutex
	known Fields
}

// Of returns a tab's store.
func Of(tab *driver.Tab) *Store { return locals.Get[Store](&tab.Locals) }

// Learn notes what a document's secret fields are called and what they hold now.
func Learn(pass driver.Pass, doc *driver.Document) {
	found, _ := driver.Run[Fields](pass, doc, driver.QuickTimeout, "secrets", nil)
	Note(doc, found)
}

// Note remembers the secret fields of a document: for the tab's results, and for the browser's addresses.
func Note(doc *driver.Document, found Fields) {
	Of(doc.Tab).Add(found)
	inAddresses := &doc.Tab.Browser.Secrets
	inAddresses.AddFields(doc.Origin, found.Names...)
	for _, site := range found.Sites {
		inAddresses.AddFields(consent.OriginOf(site), found.Names...)
	}
	for _, value := range found.Values {
		if len(value) >= minUnnamedLength {
			inAddresses.AddValues(value)
		}
	}
}

// LearnBeforeInput is [Learn] for input that may send the fields off and leave the page. The target may be nil.
// It saves the round trip where there is no sign of a form or a secret.
func LearnBeforeInput(pass driver.Pass, doc *driver.Document, target *driver.Element) {
	store := Of(doc.Tab)
	if store.watchers.Load() > 0 || store.hasAny() || target != nil && maySendSecrets(target) {
		Learn(pass, doc)
	}
}

func maySendSecrets(target *driver.Element) bool {
	knownToHaveNone := target.PageHasNoSecrets && time.Since(target.Seen) < freshLook
	return target.Secret || target.InForm && !knownToHaveNone
}

func (s *Store) hasAny() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.known.Names)+len(s.known.Values) > 0
}

// FreshHider is [Store.Hider] after another look at the document.
func FreshHider(pass driver.Pass, doc *driver.Document) func(string) string {
	Learn(pass, doc)
	return Of(doc.Tab).Hider()
}

// Add notes fields that the page scripts have reported.
func (s *Store) Add(found Fields) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.known.Names = appendNew(s.known.Names, found.Names, 1)
	s.known.Values = appendNew(s.known.Values, found.Values, minValueLength)
}

func appendNew(known, fresh []string, minLength int) []string {
	for _, text := range fresh {
		if len(text) >= minLength && !slices.Contains(known, text) {
			known = append(known, text)
		}
	}
	return known[max(len(known)-maxKept, 0):]
}

// Watch says that something, such as a capture or a console log, may come to hold what is typed, until stop is called.
func (s *Store) Watch() (stop func()) {
	s.watchers.Add(1)
	return func() { s.watchers.Add(-1) }
}

// Hider returns a function that replaces secrets in a text with dots: the values that were seen,
// and whatever a form or a JSON object gives under the name of a secret field.
func (s *Store) Hider() func(string) string {
	s.mu.Lock()
	names := slices.Clone(s.known.Names)
	values := slices.Clone(s.known.Values)
	s.mu.Unlock()

	hideValues := valueReplacer(values).Replace
	if len(names) == 0 {
		return hideValues
	}
	named, err := namedValuePattern(names)
	if err != nil {
		return hideValues
	}
	return func(text string) string { return named.ReplaceAllString(hideValues(text), "${1}${2}${3}"+consent.Dots) }
}

// valueReplacer hides each value as it is, and as an address or JSON would spell it.
func valueReplacer(values []string) *strings.Replacer {
	// The longest goes first, since one value may be the start of another.
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, value := range values {
		for _, spelling := range []string{value, url.QueryEscape(value), jsonEscape(value)} {
			pairs = append(pairs, spelling, consent.Dots)
		}
	}
	return strings.NewReplacer(pairs...)
}

func jsonEscape(value string) string {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSuffix(strings.TrimPrefix(encoded.String(), `"`), "\"\n")
}

// namedValuePattern matches a value under one of the names. One of its three groups holds what comes before the value.
func namedValuePattern(names []string) (*regexp.Regexp, error) {
	var spellings []string
	for _, name := range names {
		spellings = append(spellings, regexp.QuoteMeta(name), regexp.QuoteMeta(url.QueryEscape(name)))
	}
	name := "(?:" + strings.Join(spellings, "|") + ")"
	inQuery := `((?:^|[?&])` + name + `=)[^&\s]+`
	inJSON := `("` + name + `"\s*:\s*")(?:[^"\\]|\\.)+`
	inMultipart := `(name="` + name + `"\r\n\r\n)[^\r]+`
	return regexp.Compile(inQuery + "|" + inJSON + "|" + inMultipart)
}
