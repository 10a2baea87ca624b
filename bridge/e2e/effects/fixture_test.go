package effects_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/websocket"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// helpers are the ways in which fixture pages reach their server. mark stands for a write that cannot be held.
const helpers = `<script>
const json = { "Content-Type": "application/json" };
const call = (method, path, body, headers) =>
	fetch(path, { method, body: JSON.stringify(body), headers: { ...json, ...headers } });
const post = (path, body, headers) => call("POST", path, body, headers);
const xhr = (path, body) => {
	const request = new XMLHttpRequest();
	request.open("POST", path);
	request.send(new URLSearchParams(body));
};
const mark = (number) => void (new Image().src = "/mark/" + number);
const socket = (frame) => {
	const link = new WebSocket("/socket");
	link.onopen = () => link.send(frame);
};
</script>`

// icon is a picture without a name.
const icon = `<svg width="16" height="16"><path d="M2 2h12v12H2z"/></svg>`

// serviceWorker sends on every request of its pages, as the workers of offline applications do.
const serviceWorker = `onactivate = (event) => event.waitUntil(clients.claim());
onfetch = (event) => event.respondWith(fetch(event.request));`

// underServiceWorker shows a page's hidden button once the service worker answers for the page.
const underServiceWorker = `<script>
navigator.serviceWorker.oncontrollerchange = () => { $("button").hidden = false };
navigator.serviceWorker.register("/worker.js", { scope: location.pathname + location.search });
</script>`

// A fixture is a server that accepts every request. Its state is the list of what it has received.
type fixture struct {
	site   *harness.Site
	frames harness.LockedBuffer // from WebSockets
}

func newFixture(site *harness.Site) *fixture {
	f := &fixture{site: site}
	site.Handle("/", func(out http.ResponseWriter, _ *http.Request) {
		harness.WritePage(out, `<title>Done</title>Done`)
	})
	site.Handle("/worker.js", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", "text/javascript")
		_, _ = io.WriteString(out, serviceWorker)
	})
	site.Handle("/socket", websocket.Handler(func(conn *websocket.Conn) { _, _ = io.Copy(&f.frames, conn) }).ServeHTTP)
	return f
}

// address serves some markup at a new address. The query keeps one page's service worker away from the other pages.
func (f *fixture) address(markup string) string { return f.site.Page(helpers+markup) + "?view" }

// happened takes "METHOD PATH", then perhaps a part of the body. "FRAME TEXT" stands for a WebSocket frame.
func (f *fixture) happened(effect string) bool {
	method, rest, _ := strings.Cut(effect, " ")
	if method == "FRAME" {
		return strings.Contains(f.frames.String(), rest)
	}
	path, part, _ := strings.Cut(rest, " ")
	return slices.ContainsFunc(f.site.Seen(path), func(r harness.SeenRequest) bool {
		return r.Method == method && strings.Contains(r.Body, part)
	})
}

func (f *fixture) idle() bool { return true }

func fixturePages() application {
	return application{
		name:         "pages",
		start:        func(_ *testing.T, site *harness.Site) server { return newFixture(site) },
		irreversible: irreversibleOnPages(),
		harmless:     harmlessOnPages(),
		mostMissed:   2,
		mostNeedless: 0,
	}
}

// form returns a form that posts to a path.
func form(path, content string) string {
	return `<form method="post" action="` + path + `">` + content + `</form>`
}

// button returns a button that runs a script. The script must not contain double quotes.
func button(label, script string) string {
	return `<button type="button" onclick="` + script + `">` + label + `</button>`
}

func hidden(name, value string) string {
	return `<input type="hidden" name="` + name + `" value="` + value + `">`
}

// inFrame returns a frame of the same origin with some markup.
func inFrame(markup string) string {
	escaped := strings.NewReplacer("&", "&amp;", `"`, "&quot;").Replace(helpers + markup)
	return `<iframe width="500" height="300" srcdoc="` + escaped + `"></iframe>`
}
