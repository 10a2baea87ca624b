package consent

import (
	"errors"
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A Block keeps every agent off a site until the user lifts it.
type Block struct {
	// Origin is one exact origin, such as "https://bank.example". For a block on every scheme and port it is
	// "*.bank.example", which stands for that domain and its subdomains, or an IP address.
	Origin string
	Since  time.Time
}

const subdomains = "*."

var (
	domainName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)
	starPrefix = regexp.MustCompile(`(?i)^(https?://)?\*\.`)
)

// Wide reports whether the block is for more than one exact origin.
func (b Block) Wide() bool {
	return !strings.Contains(b.Origin, "://") || strings.Contains(b.Origin, "://"+subdomains)
}

func (b Block) covers(origin string) bool {
	if undotted(b.Origin) == undotted(origin) {
		return true
	}
	if !b.Wide() || origin == "" {
		return false
	}
	pattern := b.Origin
	if !strings.Contains(pattern, "://") { // a stored block may have one, as in "https://*.bank.example"
		pattern = "https://" + pattern
	}
	domain := strings.TrimPrefix(hostOf(pattern), subdomains)
	host := hostOf(origin)
	return host != "" && (host == domain || strings.HasSuffix(host, "."+domain))
}

// hostOf returns an origin's host, without a final dot.
func hostOf(origin string) string {
	host, _ := splitOrigin(origin)
	return strings.TrimSuffix(host, ".")
}

// parseBlock turns what the user typed into a [Block.Origin]. It refuses what could never match a site.
func parseBlock(text string) (string, error) {
	text = strings.TrimSpace(text)
	starred := starPrefix.MatchString(text)
	address, err := ParseAddress(starPrefix.ReplaceAllString(text, "$1"))
	if err != nil {
		return "", err
	}
	host := hostOf(address.Origin)
	ip, ipErr := netip.ParseAddr(host)
	hasScheme := strings.Contains(text, "://")
	hostAlone := !strings.ContainsAny(text, "/?#") && !hostAndPort.MatchString(text) && !strings.Contains(text, "]:")
	meaningless := fmt.Errorf("%s matches no site. Give a domain such as bank.example, or an address", Quote(text, 80))
	switch {
	case ipErr == nil && starred:
		return "", meaningless
	case ipErr == nil && hostAlone && ip.Is6():
		return "[" + host + "]", nil
	case ipErr == nil && hostAlone:
		return host, nil
	case ipErr == nil, hasScheme && !starred && !strings.Contains(host, "*"):
		return address.Origin, nil
	case !domainName.MatchString(host):
		return "", meaningless
	case starred:
		return subdomains + host, nil
	case !hostAlone:
		return address.Origin, nil
	case !strings.Contains(host, ".") && host != "localhost": // a word, such as "bank"
		return "", meaningless
	}
	return subdomains + host, nil
}

// Blocks lists the blocked sites.
func (g *Gate) Blocks() []Block {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.blocks)
}

// Block keeps every agent off a site, and ends its grants. An address stands for its exact origin. A domain, alone or
// after "*.", stands for itself and its subdomains on every port. The block holds even if it cannot be stored.
func (g *Gate) Block(address string) error {
	pattern, err := parseBlock(address)
	if err != nil {
		return err
	}
	defer g.edit()()
	return g.block(pattern)
}

func (g *Gate) block(pattern string) error {
	b := Block{Origin: pattern, Since: wallNow()}
	g.blocks = append(slices.DeleteFunc(g.blocks, func(b Block) bool { return b.Origin == pattern }), b)
	g.enforce()
	return errors.Join(g.config.Record.SaveBlock(b), g.revoke(func(gr Grant) bool { return b.covers(gr.Origin) }))
}

// Unblock lifts the block that has this [Block.Origin].
func (g *Gate) Unblock(origin string) error {
	defer g.edit()()
	if err := g.config.Record.DeleteBlock(origin); err != nil {
		return err
	}
	g.blocks = slices.DeleteFunc(g.blocks, func(b Block) bool { return b.Origin == origin })
	return nil
}
