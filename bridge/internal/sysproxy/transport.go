// Package sysproxy sends requests through the proxy that the user has set for the system.
// Go itself knows only the environment's, which an app that is started from the desktop does not get.
package sysproxy

import (
	"context"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpproxy"
)

// askLimit is how long the system may take to name its proxy. It leaves a request with 10 s the time to go without one.
const askLimit = 4 * time.Second

// Transport chooses a proxy anew for each request, so a change of the settings or of the network counts at once.
// It keeps no connection open, and suits requests that are few and long.
type Transport struct{}

// RoundTrip sends a request. Its error names the proxy, if one had a part in it.
func (Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	return send(request, httpproxy.FromEnvironment(), askSystem)
}

// An asker returns the system's settings for an address. They are zero if it has none, or does not tell.
type asker func(ctx context.Context, target *url.URL) settings

func send(request *http.Request, environment *httpproxy.Config, ask asker) (*http.Response, error) {
	proxy, ignoredScript, err := choose(request.Context(), request.URL, environment, ask)
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DisableKeepAlives = true
	transport.Proxy = func(*http.Request) (*url.URL, error) { return proxy, err }
	response, err := transport.RoundTrip(request)
	switch {
	case err == nil || request.Context().Err() != nil:
		return response, err
	case proxy != nil:
		return nil, fmt.Errorf("through the proxy %s: %w", proxy.Host, err)
	case ignoredScript:
		return nil, fmt.Errorf("%w; the system finds its proxy automatically, which Tabwarden can follow only on Windows, "+
			"so name the proxy in HTTPS_PROXY", err)
	}
	return nil, err
}

// choose returns the proxy for an address, or nil for none. The environment comes before the system.
func choose(
	ctx context.Context, target *url.URL, environment *httpproxy.Config, ask asker,
) (proxy *url.URL, ignoredScript bool, err error) {
	if isThisMachine(hostOf(target)) {
		return nil, false, nil
	}
	config := *environment
	if config.HTTPProxy == "" && config.HTTPSProxy == "" && !isOnLocalNetwork(hostOf(target)) {
		ctx, cancel := context.WithTimeout(ctx, askLimit)
		defer cancel()
		system := ask(ctx, target)
		ignoredScript = system.ignoredScript
		config.HTTPProxy = system.proxyFor(target)
		config.HTTPSProxy = config.HTTPProxy
	}
	proxy, err = config.ProxyFunc()(target) // this applies NO_PROXY
	return proxy, ignoredScript, err
}

func hostOf(target *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(target.Hostname()), ".")
}

// isOnLocalNetwork is for a model's server at home or in the office, which a proxy to the internet should never see.
func isOnLocalNetwork(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsPrivate() || address.IsLinkLocalUnicast()
	}
	return strings.HasSuffix(host, ".local")
}

// isThisMachine includes 0.0.0.0, which some servers print as their address.
func isThisMachine(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost")
}
