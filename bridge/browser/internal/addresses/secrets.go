// Package addresses takes out of web addresses what a client must not see in them.
package addresses

import (
	"hash/maphash"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/consent"
)

const (
	// maxRemembered is how many names and values are remembered. The oldest go.
	maxRemembered = 4096
	// minPathSecret is the shortest secret that is looked for in a path, where a shorter one would be a common word.
	minPathSecret = 10
	// maxNesting is how many addresses inside one another are looked into, as in ?next=%2Flogin%3Fpw%3D1.
	maxNesting = 3
)

var (
	parameter   = regexp.MustCompile(`[?&#][^?&#=]*=[^&#]+`)
	pathSegment = regexp.MustCompile(`/[^/?#]+`)
)

// Secrets recognises the secrets in one browser's addresses, such as a password that a form has sent by GET.
// It keeps only hashes, since it outlasts every task, as the browser's history does. Its zero value is ready to use.
type Secrets struct {
	mu     sync.Mutex
	seed   maphash.Seed
	known  map[uint64]bool
	oldest []uint64
}

// A secret is either the name of a field on a site, or a value on any site.
type secret struct{ origin, name, value string }

// AddFields notes the names under which a site is sent the values of secret fields.
func (s *Secrets) AddFields(origin string, names ...string) {
	for _, name := range names {
		if name != "" {
			s.add(secret{origin: origin, name: name})
		}
	}
}

// AddValues notes values that are secret under any name.
func (s *Secrets) AddValues(values ...string) {
	for _, value := range values {
		if value != "" {
			s.add(secret{value: value})
		}
	}
}

func (s *Secrets) add(fresh secret) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.known == nil {
		s.seed = maphash.MakeSeed()
		s.known = map[uint64]bool{}
	}
	hash := maphash.Comparable(s.seed, fresh)
	if s.known[hash] {
		return
	}
	s.known[hash] = true
	s.oldest = append(s.oldest, hash)
	if len(s.oldest) > maxRemembered {
		delete(s.known, s.oldest[0])
		s.oldest = s.oldest[1:]
	}
}

func (s *Secrets) has(wanted secret) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.known != nil && s.known[maphash.Comparable(s.seed, wanted)]
}

// Hide returns an address with dots in place of its secrets.
func (s *Secrets) Hide(address string) string { return s.HideInTitle(address, address) }

// HideInTitle is [Secrets.Hide] for the title of the page at an address.
// The browser titles a page that has no title with its address.
func (s *Secrets) HideInTitle(title, address string) string {
	origin := ""
	if strings.Contains(title, "=") {
		origin = consent.OriginOf(address)
	}
	return s.hide(title, origin, maxNesting)
}

func (s *Secrets) hide(text, origin string, nesting int) string {
	text = pathSegment.ReplaceAllStringFunc(text, func(segment string) string {
		value, err := url.PathUnescape(segment[1:])
		if err == nil && len(value) >= minPathSecret && s.has(secret{value: value}) {
			return "/" + consent.Dots
		}
		return segment
	})
	return parameter.ReplaceAllStringFunc(text, func(pair string) string {
		name, value, _ := strings.Cut(pair, "=")
		if s.isSecret(origin, unescape(name[1:]), unescape(value), nesting) {
			return name + "=" + consent.Dots
		}
		return pair
	})
}

func (s *Secrets) isSecret(origin, name, value string, nesting int) bool {
	if consent.LooksSecret(name) || s.has(secret{origin: origin, name: name}) || s.has(secret{value: value}) {
		return true
	}
	return nesting > 0 && s.hide(value, origin, nesting-1) != value
}

func unescape(text string) string {
	if plain, err := url.QueryUnescape(text); err == nil {
		return plain
	}
	return text
}
