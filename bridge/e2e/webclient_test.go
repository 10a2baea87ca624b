package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/store"
)

// chatWorker is a web client: it lists the tools and calls one, over Streamable HTTP or SSE, and tells its page what came of that.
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
	w := newWorld(t)
	chat, stranger := newSite(t, "localhost"), newSite(t, "127.0.0.1")
	w.user(always("once"))
	token := w.home.run(t, "client", "add", "Worker Chat", "--origin", chat.origin)
	defer w.home.run(t, "client", "remove", "Worker Chat")
	for _, s := range []*site{chat, stranger} {
		s.handle("/worker.js", func(out http.ResponseWriter, _ *http.Request) {
			out.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(out, chatWorker)
		})
		w.browser.openTab(t, s.at("/chat", ``))
	}
	run := func(from *site, path, token, tool, target string) string {
		return w.browser.evaluate(t, from.origin+"/chat", fmt.Sprintf(`new Promise((resolve) => {
			const worker = new Worker("/worker.js");
			worker.onmessage = ({ data }) => resolve(data);
			worker.postMessage({ endpoint: %q, sse: %t, token: %q, call: { name: %q, arguments: { url: %q } } }) })`,
			w.base()+path, path[1] == 's', token, tool, target))
	}
	for _, c := range []struct{ path, token, tool, shownAs string }{
		{"/mcp", token, "chrome_navigate", "Worker Chat"},
		{"/mcp/devtools", "", "new_page", "Unverified: a page on " + chat.origin},
		{"/sse", "", "chrome_navigate", "Unverified: a page on " + chat.origin},
		{"/sse/devtools", token, "navigate_page", "Worker Chat"},
	} {
		target := newSite(t, "app.test")
		address := target.origin + "/done"
		w.user(generous)
		equal(t, c.path+" from another origin", run(stranger, c.path, c.token, c.tool, address), `"blocked"`)
		equal(t, "its prompts", len(w.asked()), 0)
		w.user(always("deny"))
		equal(t, c.path+" denied", run(chat, c.path, c.token, c.tool, address), `"listed true, failed true, ended true"`)
		equal(t, "requests before an approval", len(target.seen("")), 0)
		w.user(generous)
		equal(t, c.path, run(chat, c.path, c.token, c.tool, address), `"listed true, failed false, ended true"`)
		equal(t, "visits", len(target.seen("/done")), 1)
		equal(t, "client", w.asked()[0].Client, c.shownAs)
		equal(t, "it may hold a task", slices.Contains(w.asked()[0].Choices, "task"), true)
	}

	// The stranger waits on the Clients page.
	db := must(store.Open(filepath.Join(string(w.home), "tabwarden.db")))
	defer db.Close()
	equal(t, "seen", slices.ContainsFunc(must(db.Origins()), func(o store.Origin) bool { return o.Origin == stranger.origin && !o.Allowed }), true)
}
