package sysproxy

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/net/http/httpproxy"
)

func always(s settings) asker { return func(context.Context, *url.URL) settings { return s } }

// checkRoutes takes the proxy for each address. It makes no request.
func checkRoutes(t *testing.T, environment httpproxy.Config, ask asker, want map[string]string) {
	t.Helper()
	for address, wanted := range want {
		target, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		got := "direct"
		proxy, _, err := choose(t.Context(), target, &environment, ask)
		if proxy != nil {
			got = proxy.String()
		}
		if got != wanted || err != nil {
			t.Errorf("%s: got %s (%v), want %s", address, got, err, wanted)
		}
	}
}

func TestThisMachineIsNeverReachedThroughAProxy(t *testing.T) {
	want := map[string]string{"http://localhost.example.test": "http://proxy.test:1"}
	for _, host := range []string{
		"localhost", "LOCALHOST.", "models.localhost", "127.0.0.1", "127.8.0.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0", "[::]",
	} {
		want["http://"+host+":11434"] = "direct"
	}
	checkRoutes(t, httpproxy.Config{}, always(settings{http: "proxy.test:1"}), want)
	checkRoutes(t, httpproxy.Config{HTTPProxy: "proxy.test:1"}, nil, want)
}

func TestTheLocalNetworkIsNotReachedThroughTheSystemsProxy(t *testing.T) {
	want := map[string]string{}
	for _, host := range []string{"192.168.1.20", "10.0.0.1", "169.254.7.7", "[fd00::1]", "mini.local"} {
		want["http://"+host+":11434"] = "direct"
	}
	checkRoutes(t, httpproxy.Config{}, always(settings{http: "proxy.test:1"}), want)
}

func TestTheEnvironmentComesFirst(t *testing.T) {
	system := always(settings{http: "system.test:1", https: "system.test:1"})
	checkRoutes(t, httpproxy.Config{HTTPSProxy: "http://own.test:2"}, system,
		map[string]string{"https://hub.test": "http://own.test:2", "http://hub.test": "direct"})
	checkRoutes(t, httpproxy.Config{NoProxy: "near.test"}, system,
		map[string]string{"https://hub.test": "http://system.test:1", "https://near.test": "direct"})
}

func TestWindowsSettings(t *testing.T) {
	checkRoutes(t, httpproxy.Config{}, always(fromWindows(map[string]string{"": "proxy.test:80"},
		"<local>, 20.*,*.Corp.test,http://one.test,two.test:8443,[2001:db8::1],[")), map[string]string{
		"https://hub.test":        "http://proxy.test:80",
		"http://120.0.0.1":        "http://proxy.test:80",
		"https://two.test":        "http://proxy.test:80",
		"http://[2001:db8::2]":    "http://proxy.test:80",
		"https://notcorp.test":    "http://proxy.test:80",
		"https://two.test:8443":   "direct",
		"http://gpubox:11434":     "direct",
		"http://20.1.2.3":         "direct",
		"https://a.b.corp.test":   "direct",
		"http://one.test":         "direct",
		"http://[2001:db8::1]:80": "direct",
	})
	checkRoutes(t, httpproxy.Config{}, always(fromWindows(map[string]string{"https": "secure.test:1", "socks": "socks.test:2"}, "")),
		map[string]string{"https://hub.test": "http://secure.test:1", "http://hub.test": "socks5://socks.test:2"})
}

func TestMacOSSettings(t *testing.T) {
	system := fromMacOS(`<dictionary> {
  ExceptionsList : <array> {
    0 : *.home
    1 : 198.18/16
  }
  ExcludeSimpleHostnames : 1
  HTTPEnable : 0
  HTTPPort : 1
  HTTPProxy : off.test
  HTTPSEnable : 1
  HTTPSPort : 3128
  HTTPSProxy : proxy.test
  __SCOPED__ : <dictionary> {
    en0 : <dictionary> {
      ExceptionsList : <array> {
        0 : hub.test
      }
      HTTPSProxy : other.test
    }
  }
}`)
	checkRoutes(t, httpproxy.Config{}, always(system), map[string]string{
		"https://hub.test":   "http://proxy.test:3128",
		"https://198.19.0.1": "http://proxy.test:3128",
		"http://hub.test":    "direct",
		"https://mini.home":  "direct",
		"https://198.18.7.1": "direct",
		"https://gpubox":     "direct",
	})
	if system.ignoredScript || !fromMacOS("<dictionary> {\n  ProxyAutoConfigEnable : 1\n}\n}").ignoredScript {
		t.Error("a script is not told from none")
	}
}

func TestGNOMESettings(t *testing.T) {
	const output = `org.gnome.system.proxy ignore-hosts ['corp.test', '*.lab.test', '20.0.0.0/8']
org.gnome.system.proxy mode 'manual'
org.gnome.system.proxy.http host 'proxy.test'
org.gnome.system.proxy.http port 8080
org.gnome.system.proxy.https host ''
org.gnome.system.proxy.https port 0
`
	checkRoutes(t, httpproxy.Config{}, always(fromGNOME(output)), map[string]string{
		"https://hub.test":    "http://proxy.test:8080",
		"https://a.corp.test": "direct",
		"https://lab.test":    "direct",
		"http://20.2.3.4":     "direct",
	})
	for _, mode := range []string{"none", "auto"} {
		system := fromGNOME(strings.Replace(output, "manual", mode, 1))
		if system.http != "" || system.ignoredScript != (mode == "auto") {
			t.Errorf("%s: got %+v", mode, system)
		}
	}
}

func TestKDESettings(t *testing.T) {
	const file = "[Other]\nProxyType=0\n[Proxy Settings]\nProxyType=1\nNoProxyFor=.corp.test\n" +
		"httpProxy=http://old.test:1\nhttpsProxy=http://proxy.test 2\nsocksProxy=\n"
	checkRoutes(t, httpproxy.Config{}, always(fromKDE(file)), map[string]string{
		"http://hub.test": "http://old.test:1", "https://hub.test": "http://proxy.test:2", "https://a.corp.test": "direct",
	})
	checkRoutes(t, httpproxy.Config{}, always(fromKDE(file+"ReversedException=true\n")),
		map[string]string{"https://hub.test": "direct", "https://a.corp.test": "http://proxy.test:2"})
	if system := fromKDE(file + "ProxyType=2\n"); system.http != "" || !system.ignoredScript {
		t.Errorf("with a script: got %+v", system)
	}
}

func TestRequestsGoThroughTheProxyAndItsRefusalNamesIt(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		_, _ = io.WriteString(w, "asked for "+r.RequestURI)
	}))
	defer proxy.Close()
	host := proxy.Listener.Addr().String()
	get := func(address string) string {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		response, err := send(request, &httpproxy.Config{}, always(settings{http: host, https: host}))
		if err != nil {
			return err.Error()
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return string(body)
	}
	for address, want := range map[string]string{
		"http://hub.test/model":  "asked for http://hub.test/model",
		proxy.URL + "/direct":    "asked for /direct",
		"https://hub.test/model": "through the proxy " + host + ": Proxy Authentication Required",
	} {
		if got := get(address); got != want {
			t.Errorf("%s: got %q, want %q", address, got, want)
		}
	}
}
