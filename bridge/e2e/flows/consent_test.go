package flows_test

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

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/consent"
)

func TestPlanIsApprovedOnceAndOnlyAsShown(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<input id="to"><button id="send" onclick="saw('sent ' + $('#to').value)">Send</button><button id="drop" onclick="saw('deleted')">Delete all</button>`)
	fill := fmt.Sprintf(`"variables": [{"name": "to"}], "steps": [{"do": "navigate", "url": %q}, {"do": "fill", "target": %s, "value": "{to}"}`, address, harness.CSS("#to"))
	harmless := w.Publish(`%s]`, fill)
	listed := w.Publish(`%s, {"do": "click", "target": %s}]`, fill, harness.Named("button", "Send"))
	unlisted := w.Publish(`%s, {"do": "click", "target": [{"by": "css", "value": "#drop"}, {"by": "text", "value": "Delete one"}]}]`, fill)
	prompts := func(tool, to string) int {
		w.User(harness.Generous)
		w.OK(tool, args{"to": to})
		return len(w.Asked())
	}
	check.Equal(t, "prompts of a new plan", prompts(harmless, "ann"), 1)
	p := w.Asked()[0]
	check.Equal(t, "it needs page.act", p.Needs(consent.PageAct, w.Site.Origin), true)
	check.Contains(t, p.Detail, "1. Open", "2. Type “ann”")
	check.Equal(t, "prompts of the same plan in the task", prompts(harmless, "ann"), 0)
	check.Equal(t, "prompts of other values, in spite of the grant", prompts(harmless, "bob"), 1)
	for range 2 {
		check.Equal(t, "prompts of a plan that sends", prompts(listed, "cy"), 1)
		check.Contains(t, fmt.Sprint(w.Asked()[0].Warnings), consent.WarnSend)
	}
	w.User(onlyThePlan)
	check.Contains(t, w.Call(unlisted, args{"to": "x"}).Text, "partly_done: step 3")
	check.Contains(t, w.Asked()[1].Action, "Delete all")
	w.SawOnly(w.Site, "sent cy", "sent cy")
	check.Contains(t, fmt.Sprint(w.Home.Activity(t)), "Click button “Send”", "Type “cy”")
}

func TestDraftsAreForTheUserAndPublishingIsAnnounced(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	changed := make(chan string, 10)
	listener := harness.Initialize(t, check.Must(client.NewSSEMCPClient(w.Base()+"/sse")), harness.WithSessions)
	listener.Client.OnNotification(func(n mcp.JSONRPCNotification) { changed <- n.Method })
	w.Visit(`<label>City <input></label><input type="password" id="pw" aria-label="Password"><button onclick="saw($('input').value + ' ' + $('#pw').value)">Look up</button>`)
	w.Fill("input", "Hanoi")
	w.Fill("#pw", "first-secret")
	w.Click("button")
	slug := w.OK("record_replay_save", args{"name": "Погода 报告"}).Str("slug")
	check.Equal(t, "slug", slug, "pogoda-bao-gao")
	f, file := w.Home.Exported(t, slug)
	check.Equal(t, "steps", harness.Sentences(f),
		"Open “"+w.Site.Origin+
			"/page1”\nType “{city}” into field “City”\nType “{password}” into field “Password”\nClick button “Look up”")
	check.Lacks(t, file, "first-secret")
	w.Fails("not_found", "flow."+slug, nil)
	check.Lacks(t, w.OK("record_replay_list_published", nil).Text, slug)

	w.User(harness.Always("deny"))
	_, _, err := w.Home.Try("flow", "publish", slug)
	check.Equal(t, "publishing needs the user", fmt.Sprint(err != nil, w.Asked()[0].Choices, w.Asked()[0].Scopes),
		"true [deny once] []")
	w.User(harness.Generous)
	w.Home.Run(t, "flow", "publish", slug)
	check.Equal(t, "the notification", <-changed, mcp.MethodNotificationToolsListChanged)
	var list string
	for _, tool := range check.Must(listener.Client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools {
		if tool.Name == "flow."+slug {
			list = string(check.Must(tool.MarshalJSON()))
		}
	}
	check.Contains(t, list, `"default":"Hanoi"`, `"tabTarget"`, `"timeoutMs"`)
	check.Contains(t, w.OK("record_replay_list_published", nil).Text, slug)

	check.Contains(t, w.Fails("bad_argument", "flow_"+slug, nil), "flow secret")
	w.User(harness.Generous)
	r := w.OK("flow_"+slug, args{"city": "Perm", "password": "second-secret", "returnLogs": true})
	w.Site.Sees(t, "Perm second-secret")
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Lacks(t, r.Text+fmt.Sprint(w.Asked(), w.Home.Activity(t)), "second-secret")
	for _, path := range check.Must(filepath.Glob(filepath.Join(string(w.Home), "*.db*"))) {
		check.Lacks(t, string(check.Must(os.ReadFile(path))), "second-secret", "first-secret")
	}
	w.Home.Run(t, "flow", "delete", slug)
	w.Fails("not_found", "flow."+slug, nil)
}

func TestRetryJoinsARunThatOutlastedItsCaller(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	release := make(chan struct{})
	w.Site.Handle("/slow", func(http.ResponseWriter, *http.Request) { <-release })
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "request", "url": "%s/slow"}, {"do": "click", "target": %s}]`,
		w.Site.Page(`<button id="a" onclick="saw('a')">A</button><button id="b" onclick="saw('b')">B</button>`),
		harness.CSS("#a"), w.Site.Origin, harness.CSS("#b"))
	giveUp := w.StartToDrop(tool, "{}")
	w.Site.Receives(t, "/slow")
	giveUp()
	close(release)
	w.Site.Sees(t, "b")
	check.Equal(t, "steps that succeeded", w.OK(tool, nil).Num("summary.success"), 4)
	check.Equal(t, "prompts", len(w.Asked()), 1)
	w.SawOnly(w.Site, "a", "b")
}

func TestStopEndsARun(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "wait", "ms": 30000}, {"do": "click", "target": %[2]s}]`,
		w.Site.Page(`<button onclick="saw('click')">A</button>`), harness.CSS("button"))
	running := w.Start(tool, nil)
	w.Site.Sees(t, "click")
	w.Home.Run(t, "stop")
	check.Contains(t, running().Text, "partly_done: step ", "pressed Stop")
	w.SawOnly(w.Site, "click")
}

func TestFlowRunsInTheCleanBrowser(t *testing.T) {
	t.Parallel()
	w, _ := harness.CleanWorld(t)
	w = w.ForTest(t)
	site := harness.NewSite(t, "localhost")
	slug := strings.TrimPrefix(w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}]`,
		site.Page(`<button onclick="saw('click')">A</button>`), harness.CSS("button")), "flow.")
	w.Home.Run(t, "flow", "run", slug, "--isolated")
	site.Sees(t, "click")
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Equal(t, "the browser", w.Asked()[0].Browser, "Clean browser")
}

func TestFlowsAreListedWithoutADotOnStdio(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	plain := strings.Replace(w.Publish(`"steps": [{"do": "navigate", "url": "%s/done"}]`, w.Site.Origin), ".", "_", 1)
	a := harness.Initialize(t,
		client.NewClient(transport.NewStdio(harness.Binary, harness.CleanEnv("TABWARDEN_TOKEN="+w.Token), "--home",
			string(w.Home), "stdio")), harness.WithSessions)
	listed := check.Must(a.Client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools
	check.Equal(t, "it is listed", slices.ContainsFunc(listed, func(tool mcp.Tool) bool {
		return tool.Name == plain
	}), true)
	a.OK(plain, nil)
	w.Site.Receives(t, "/done")
}

func TestPathReadFromAPageIsNotUploadedUnasked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	file := filepath.Join(t.TempDir(), "private.txt")
	check.NoError(t, os.WriteFile(file, []byte(harness.Marker), 0o600))
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "extract", "target": %s, "what": "text", "saveAs": "path"}, {"do": "upload", "target": %s, "value": "{path}"}]`,
		w.Site.Page(`<p>`+file+`</p><input type="file" onchange="files[0].text().then(saw)">`), harness.CSS("p"),
		harness.CSS("input"))
	w.User(onlyThePlan)
	check.Contains(t, w.Call(tool, nil).Text, "partly_done: step 3")
	check.Contains(t, w.Asked()[1].Action, file)
	w.SawOnly(w.Site)
}

func onlyThePlan(p harness.Prompt) string {
	if strings.HasPrefix(p.Action, "Run the flow") {
		return "once"
	}
	return "deny"
}
