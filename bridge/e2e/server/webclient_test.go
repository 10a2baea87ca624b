package server_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// chatWorker is a web client: it lists the tools and calls one, over Streamable HTTP or SSE, and tells its page what
// came of that.
const chatWorker = `onmessage = async ({ data: { endpoint, sse, token, call } }) => {
	const headers = { "Content-Type": "application/json", Accept: "application/json, text/event-stream", "MCP-Protocol-Version": "2025-06-18" };
	if (token) headers.Authorization = "Bearer " + token;
	let id = 0, stream;
	const event = (name) => new Promise((resolve, reject) => {
		stream.addEventListener(name, ({ data }) => resolve(data), { once: true });
		stream.onerror = () => reject("blocked");
	});
	async function send(method, params) {
		const answer = sse && event("message");
		const response = await fetch(endpoint, { method: "POST", headers, body: JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) });
		if (response.headers.has("Mcp-Session-Id")) headers["Mcp-Session-Id"] = response.headers.get("Mcp-Session-Id");
		return JSON.parse(await (answer || response.text())).result;
	}
	try {
		if (sse) {
			stream = new EventSource(endpoint);
			endpoint = new URL(await event("endpoint"), endpoint);
		}
		await send("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "chat", version: "1" } });
		const listed = (await send("tools/list")).tools.some(({ name }) => name === call.name);
		const { isError = false } = await send("tools/call", call);
		const ended = sse || (await fetch(endpoint, { method: "DELETE", headers })).ok;
		postMessage("listed " + listed + ", failed " + isError + ", ended " + ended);
	} catch (error) {
		postMessage(error instanceof TypeError ? "blocked" : String(error));
	}
	stream?.close();
}`

func TestWebWorkerClients(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	chat := harness.NewSite(t, "localhost")
	stranger := harness.NewSite(t, "127.0.0.1")
	w.User(harness.Always("once"))
	token := w.Home.Run(t, "client", "add", "Worker Chat", "--origin", chat.Origin)
	defer w.Home.Run(t, "client", "remove", "Worker Chat")
	for _, s := range []*harness.Site{chat, stranger} {
		s.Handle("/worker.js", func(out http.ResponseWriter, _ *http.Request) {
			out.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(out, chatWorker)
		})
		w.Browser.OpenTab(t, s.At("/chat", ``))
	}
	run := func(from *harness.Site, path, token, tool, target string) string {
		return w.Browser.Evaluate(t, from.Origin+"/chat", fmt.Sprintf(`new Promise((resolve) => {
			const worker = new Worker("/worker.js");
			worker.onmessage = ({ data }) => resolve(data);
			worker.postMessage({ endpoint: %q, sse: %t, token: %q, call: { name: %q, arguments: { url: %q } } }) })`,
			w.Base()+path, path[1] == 's', token, tool, target))
	}
	for _, c := range []struct{ path, token, tool, shownAs string }{
		{"/mcp", token, "chrome_navigate", "Worker Chat"},
		{"/mcp/devtools", "", "new_page", "Unverified: a page on " + chat.Origin},
		{"/sse", "", "chrome_navigate", "Unverified: a page on " + chat.Origin},
		{"/sse/devtools", token, "navigate_page", "Worker Chat"},
	} {
		target := harness.NewSite(t, "app.test")
		address := target.Origin + "/done"
		w.User(harness.Generous)
		check.Equal(t, c.path+" from another origin", run(stranger, c.path, c.token, c.tool, address), `"blocked"`)
		check.Equal(t, "its prompts", len(w.Asked()), 0)
		w.User(harness.Always("deny"))
		check.Equal(t, c.path+" denied", run(chat, c.path, c.token, c.tool, address),
			`"listed true, failed true, ended true"`)
		check.Equal(t, "requests before an approval", len(target.Seen("")), 0)
		w.User(harness.Generous)
		check.Equal(t, c.path, run(chat, c.path, c.token, c.tool, address), `"listed true, failed false, ended true"`)
		check.Equal(t, "visits", len(target.Seen("/done")), 1)
		check.Equal(t, "client", w.Asked()[0].Client, c.shownAs)
		check.Equal(t, "it may hold a task", slices.Contains(w.Asked()[0].Choices, "task"), true)
	}

	// The stranger waits on the Clients page.
	db := check.Must(store.Open(filepath.Join(string(w.Home), "tabwarden.db")))
	defer db.Close()
	check.Equal(t, "seen", slices.ContainsFunc(check.Must(db.Origins()), func(o store.Origin) bool {
		return o.Origin == stranger.Origin && !o.Allowed
	}), true)
}
