package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/consent"
)

func TestPlanIsApprovedOnceAndOnlyAsShown(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<input id="to"><button id="send" onclick="saw('sent ' + $('#to').value)">Send</button><button id="drop" onclick="saw('deleted')">Delete all</button>`)
	fill := fmt.Sprintf(`"variables": [{"name": "to"}], "steps": [{"do": "navigate", "url": %q}, {"do": "fill", "target": %s, "value": "{to}"}`, address, css("#to"))
	harmless, listed := w.publish(`%s]`, fill), w.publish(`%s, {"do": "click", "target": %s}]`, fill, named("button", "Send"))
	unlisted := w.publish(`%s, {"do": "click", "target": [{"by": "css", "value": "#drop"}, {"by": "text", "value": "Delete one"}]}]`, fill)
	prompts := func(tool, to string) int {
		w.user(generous)
		w.ok(tool, args{"to": to})
		return len(w.asked())
	}
	equal(t, "prompts of a new plan", prompts(harmless, "ann"), 1)
	p := w.asked()[0]
	equal(t, "it needs page.act", p.needs(consent.PageAct, w.site.origin), true)
	contains(t, p.Detail, "1. Open", "2. Type “ann”")
	equal(t, "prompts of the same plan in the task", prompts(harmless, "ann"), 0)
	equal(t, "prompts of other values, in spite of the grant", prompts(harmless, "bob"), 1)
	for range 2 {
		equal(t, "prompts of a plan that sends", prompts(listed, "cy"), 1)
		contains(t, fmt.Sprint(w.asked()[0].Warnings), consent.WarnSend)
	}
	w.user(onlyThePlan)
	contains(t, w.call(unlisted, args{"to": "x"}).text, "denied: step 3")
	contains(t, w.asked()[1].Action, "Delete all")
	w.sawOnly(w.site, "sent cy", "sent cy")
	contains(t, fmt.Sprint(w.home.activity(t)), "Click button “Send”", "Type “cy”")
}

func TestDraftsAreForTheUserAndPublishingIsAnnounced(t *testing.T) {
	w := newWorld(t)
	changed := make(chan string, 10)
	listener := initialize(t, must(client.NewSSEMCPClient(w.base()+"/sse")), withSessions)
	listener.client.OnNotification(func(n mcp.JSONRPCNotification) { changed <- n.Method })
	w.visit(`<label>City <input></label><input type="password" id="pw" aria-label="Password"><button onclick="saw($('input').value + ' ' + $('#pw').value)">Look up</button>`)
	w.fill("input", "Hanoi")
	w.fill("#pw", "first-secret")
	w.click("button")
	slug := w.ok("record_replay_save", args{"name": "Погода 报告"}).str("slug")
	equal(t, "slug", slug, "pogoda-bao-gao")
	f, file := w.home.exported(t, slug)
	equal(t, "steps", sentences(f), "Open “"+w.site.origin+"/page1”\nType “{city}” into field “City”\nType “{password}” into field “Password”\nClick button “Look up”")
	lacks(t, file, "first-secret")
	w.fails("not_found", "flow."+slug, nil)
	lacks(t, w.ok("record_replay_list_published", nil).text, slug)

	w.user(always("deny"))
	_, _, err := w.home.try("flow", "publish", slug)
	equal(t, "publishing needs the user", fmt.Sprint(err != nil, w.asked()[0].Choices, w.asked()[0].Scopes), "true [deny once] []")
	w.user(generous)
	w.home.run(t, "flow", "publish", slug)
	equal(t, "the notification", <-changed, mcp.MethodNotificationToolsListChanged)
	var list string
	for _, tool := range must(listener.client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools {
		if tool.Name == "flow."+slug {
			list = string(must(tool.MarshalJSON()))
		}
	}
	contains(t, list, `"default":"Hanoi"`, `"tabTarget"`, `"timeoutMs"`)
	contains(t, w.ok("record_replay_list_published", nil).text, slug)

	contains(t, w.fails("bad_argument", "flow_"+slug, nil), "flow secret")
	w.user(generous)
	r := w.ok("flow_"+slug, args{"city": "Perm", "password": "second-secret", "returnLogs": true})
	w.site.sees(t, "Perm second-secret")
	equal(t, "prompts", len(w.asked()), 1)
	lacks(t, r.text+fmt.Sprint(w.asked(), w.home.activity(t)), "second-secret")
	for _, path := range must(filepath.Glob(filepath.Join(string(w.home), "*.db*"))) {
		lacks(t, string(must(os.ReadFile(path))), "second-secret", "first-secret")
	}
	w.home.run(t, "flow", "delete", slug)
	w.fails("not_found", "flow."+slug, nil)
}

func TestRetryJoinsARunThatOutlastedItsCaller(t *testing.T) {
	w := newWorld(t)
	release := make(chan struct{})
	w.site.handle("/slow", func(http.ResponseWriter, *http.Request) { <-release })
	tool := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "request", "url": "%s/slow"}, {"do": "click", "target": %s}]`,
		w.site.page(`<button id="a" onclick="saw('a')">A</button><button id="b" onclick="saw('b')">B</button>`), css("#a"), w.site.origin, css("#b"))
	giveUp := w.startToDrop(tool, "{}")
	w.site.receives(t, "/slow")
	giveUp()
	close(release)
	w.site.sees(t, "b")
	equal(t, "steps that succeeded", w.ok(tool, nil).num("summary.success"), 4)
	equal(t, "prompts", len(w.asked()), 1)
	w.sawOnly(w.site, "a", "b")
}

func TestStopEndsARun(t *testing.T) {
	w := newWorld(t)
	tool := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "wait", "ms": 30000}, {"do": "click", "target": %[2]s}]`,
		w.site.page(`<button onclick="saw('click')">A</button>`), css("button"))
	running := w.start(tool, nil)
	w.site.sees(t, "click")
	w.home.run(t, "stop")
	contains(t, running().text, "denied: step ", "pressed Stop")
	w.sawOnly(w.site, "click")
}

func TestFlowRunsInTheCleanBrowser(t *testing.T) {
	w, _ := cleanWorld(t)
	w = w.forTest(t)
	site := newSite(t, "localhost")
	slug := strings.TrimPrefix(w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}]`, site.page(`<button onclick="saw('click')">A</button>`), css("button")), "flow.")
	w.home.run(t, "flow", "run", slug, "--isolated")
	site.sees(t, "click")
	equal(t, "prompts", len(w.asked()), 1)
	equal(t, "the browser", w.asked()[0].Browser, "Clean browser")
}

func TestFlowsAreListedWithoutADotOnStdio(t *testing.T) {
	w := newWorld(t)
	plain := strings.Replace(w.publish(`"steps": [{"do": "navigate", "url": "%s/done"}]`, w.site.origin), ".", "_", 1)
	a := initialize(t, client.NewClient(transport.NewStdio(binary, cleanEnv("TABWARDEN_TOKEN="+w.token), "--home", string(w.home), "stdio")), withSessions)
	listed := must(a.client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools
	equal(t, "it is listed", slices.ContainsFunc(listed, func(tool mcp.Tool) bool { return tool.Name == plain }), true)
	a.ok(plain, nil)
	w.site.receives(t, "/done")
}

func TestPathReadFromAPageIsNotUploadedUnasked(t *testing.T) {
	w := newWorld(t)
	file := filepath.Join(t.TempDir(), "private.txt")
	check(t, os.WriteFile(file, []byte(marker), 0o600))
	tool := w.publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "extract", "target": %s, "what": "text", "saveAs": "path"}, {"do": "upload", "target": %s, "value": "{path}"}]`,
		w.site.page(`<p>`+file+`</p><input type="file" onchange="files[0].text().then(saw)">`), css("p"), css("input"))
	w.user(onlyThePlan)
	contains(t, w.call(tool, nil).text, "denied: step 3")
	contains(t, w.asked()[1].Action, file)
	w.sawOnly(w.site)
}

func onlyThePlan(p prompt) string {
	return map[bool]string{true: "once", false: "deny"}[strings.HasPrefix(p.Action, "Run the flow")]
}
