package sysproxy

import (
	"net"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
)

// simpleNames is the exception for every name that has no dot. It is Windows's own word for that.
const simpleNames = "<local>"

// settings are the system's choice of proxies.
type settings struct {
	// Each proxy is HOST:PORT or empty. The one for SOCKS serves a scheme that has no other.
	http, https, socks string
	// exceptions are the hosts that are reached directly. If reversed is set, only those are not.
	exceptions []string
	reversed   bool
	// ignoredScript is set if the system finds its proxy by a script that Tabwarden cannot run.
	ignoredScript bool
}

// proxyFor returns the address of a proxy, or "" for none.
func (s settings) proxyFor(target *url.URL) string {
	isException := slices.ContainsFunc(s.exceptions, func(exception string) bool { return covers(exception, target) })
	switch {
	case isException != s.reversed:
		return ""
	case target.Scheme == "http" && s.http != "":
		return "http://" + s.http
	case target.Scheme == "https" && s.https != "":
		return "http://" + s.https
	case s.socks != "":
		return "socks5://" + s.socks
	}
	return ""
}

// covers reports whether an exception is for an address. The systems share these forms:
// example.com, .example.com, *.example.com, 10.*, 10.0.0.0/8 and 169.254/16. A name may have a port after it.
func covers(exception string, target *url.URL) bool {
	host := hostOf(target)
	exception = withoutScheme(strings.ToLower(strings.TrimSpace(exception)))
	if exception == simpleNames {
		return !strings.ContainsAny(host, ".:")
	}
	if network, bits, isRange := strings.Cut(exception, "/"); isRange {
		return inRange(host, network, bits)
	}
	if name, port, err := net.SplitHostPort(exception); err == nil {
		return port == portOf(target) && coversName(name, host)
	}
	return coversName(strings.Trim(exception, "[]"), host)
}

func coversName(pattern, host string) bool {
	if strings.HasPrefix(pattern, ".") {
		pattern = "*" + pattern
	}
	matches, _ := path.Match(pattern, host)
	return matches
}

func inRange(host, network, bits string) bool {
	for !strings.Contains(network, ":") && strings.Count(network, ".") < 3 {
		network += ".0"
	}
	prefix, _ := netip.ParsePrefix(network + "/" + bits)
	address, _ := netip.ParseAddr(host)
	return prefix.Contains(address) // false if either did not parse
}

func portOf(target *url.URL) string {
	switch {
	case target.Port() != "":
		return target.Port()
	case target.Scheme == "https":
		return "443"
	}
	return "80"
}

// withoutScheme takes off what people paste around a host: "http://" before it, and a slash after it.
func withoutScheme(address string) string {
	if _, rest, found := strings.Cut(address, "://"); found {
		address = rest
	}
	return strings.TrimSuffix(address, "/")
}

// hostAndPort joins the two fields of a system's form. It returns "" unless both are filled in.
func hostAndPort(host, port string) string {
	if host == "" || port == "" || port == "0" {
		return ""
	}
	return net.JoinHostPort(strings.Trim(withoutScheme(host), "[]"), port)
}
