package consent

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/publicsuffix"
)

// Blank is the address, and the origin, of an empty tab.
const Blank = "about:blank"

// ErrScheme is returned for an address that is not http, https or about:blank.
var ErrScheme = errors.New(reasonScheme.String())

// An Address is a URL in the form in which a browser sends it.
type Address struct {
	URL      string
	Origin   string
	HasQuery bool // a query, a fragment or a user name, any of which carries data to the site
}

var (
	schemePrefix = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	hostAndPort  = regexp.MustCompile(`^[^:/?#]+:\d+([/?#]|$)`)
	neverAHost   = regexp.MustCompile(`(?i)^(javascript|data|file|about|blob|chrome|view-source|tel|sms|mailto):`)
)

// ParseAddress reads a URL by the rules that browsers use, so that the gate and
// the browser cannot disagree about its site. An address with no scheme gets
// https, or http when it is loopback.
func ParseAddress(text string) (Address, error) {
	text = strings.TrimSpace(text)
	if schemePrefix.MatchString(text) && (!hostAndPort.MatchString(text) || neverAHost.MatchString(text)) {
		return parseAbsolute(text)
	}
	if text == "" || text[0] == '/' && !strings.HasPrefix(text, "//") {
		return Address{}, fmt.Errorf("%s names no site", Quote(text, 80))
	}
	if plain, err := parseAbsolute("http://" + text); err == nil && IsLoopback(plain.Origin) {
		return plain, nil
	}
	return parseAbsolute("https://" + text)
}

// OriginOf returns the origin of an absolute URL, or "" if it has none that the gate could allow.
func OriginOf(absolute string) string {
	address, _ := parseAbsolute(strings.TrimPrefix(absolute, "blob:"))
	return address.Origin
}

func parseAbsolute(text string) (Address, error) {
	if page, _, _ := strings.Cut(text, "#"); page == Blank {
		return Address{URL: text, Origin: Blank}, nil
	}
	if scheme := strings.ToLower(schemePrefix.FindString(text)); scheme != "http:" && scheme != "https:" {
		return Address{}, ErrScheme
	}
	u, err := whatwg.Parse(text)
	if err != nil {
		return Address{}, fmt.Errorf("%s is not a valid address", Quote(text, 80))
	}
	return Address{
		URL:      u.Href(false),
		Origin:   u.Scheme() + "://" + u.Host(),
		HasQuery: u.Query()+u.Fragment()+u.Username()+u.Password() != "",
	}, nil
}

// splitOrigin does not use url.Parse, which refuses some hosts that browsers accept, such as "a{.localhost".
func splitOrigin(origin string) (host, port string) {
	var u url.URL
	_, u.Host, _ = strings.Cut(origin, "://")
	return u.Hostname(), u.Port()
}

// IsLoopback reports whether the origin is on this machine.
func IsLoopback(origin string) bool {
	host, _ := splitOrigin(origin)
	host = strings.TrimSuffix(host, ".")
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.Unmap().IsLoopback() || ip.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// undotted drops the final dot of a host. "bank.example." reaches the same server as
// "bank.example", so it must not slip past a block.
func undotted(origin string) string {
	return strings.Replace(strings.TrimSuffix(origin, "."), ".:", ":", 1)
}

// SplitSite cuts an origin around its registrable domain, the part to stress when it is shown.
// The three parts joined are the whole origin, less a leading "https://". Hosts stay in
// punycode, so a look-alike cannot pass for the name that it imitates.
func SplitSite(origin string) (before, domain, after string) {
	shown := strings.TrimPrefix(origin, "https://")
	host, _ := splitOrigin(origin)
	domain, err := publicsuffix.EffectiveTLDPlusOne(strings.TrimSuffix(host, "."))
	if _, ipErr := netip.ParseAddr(host); err != nil || ipErr == nil {
		domain = host
	}
	at := strings.LastIndex(shown, domain)
	if domain == "" || at < 0 {
		return "", shown, ""
	}
	return shown[:at], domain, shown[at+len(domain):]
}
