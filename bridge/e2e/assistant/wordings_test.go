//go:build soak

package assistant_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

var (
	modelServer = flag.String("model-server", "", "the address of a server whose model does the jobs of TestJobs")
	modelFile   = flag.String("model-file", "", "a GGUF file that does the jobs of TestJobs in the browser")
)

// A wording is a message with what must come of it: some events on its page, a call of a tool, or a question.
// The wordings, the jobs and their pages in testdata are model-made.
type wording struct {
	Page, Say, Tool string
	Events          []string
	Asks            bool
}

// reporter tells the server what happens on a page.
const reporter = `<script>
	const tell = (what) => { const request = new XMLHttpRequest(); request.open("GET", "/saw?" + encodeURIComponent(what), false); request.send() };
	const told = new Set();
	const tellOnce = (what) => { if (!told.has(what)) tell(what); told.add(what) };
	addEventListener("change", ({ target: field }) => tellOnce(field.id + "=" + (/checkbox|radio/.test(field.type) ? field.checked : field.value)));
	addEventListener("click", (event) => { if (event.target.matches("a[id], button[id]")) { event.preventDefault(); tell("click " + event.target.id) } });
	addEventListener("submit", (event) => { event.preventDefault(); tell("submit") });
	addEventListener("scroll", () => tellOnce("scroll"));
</script>`

// lateEvents is how long a page gets to report what follows an action by a frame or two, such as a scroll.
const lateEvents = 200 * time.Millisecond

type tally struct{ right, undone, wrong int }

func (n tally) String() string {
	return fmt.Sprintf("%d carried out, %d not or not wholly, %d did a wrong thing", n.right, n.undone, n.wrong)
}

// try says each wording of a file on a freshly loaded page, and judges it by what the server saw.
func try(t *testing.T, c *chat, file string) (n tally) {
	var wordings []wording
	check.NoError(t, json.Unmarshal(check.Must(os.ReadFile(filepath.Join("testdata", file))), &wordings))
	for _, one := range wordings {
		markup := string(check.Must(os.ReadFile(filepath.Join("testdata", one.Page+".html"))))
		c.newChat()
		c.say("open " + c.Site.Page(markup+reporter))
		before := len(c.Site.Events())
		other := c.Site.Page(`<title>Other</title>`)
		reply := c.say(strings.ReplaceAll(one.Say, "URL", other))
		time.Sleep(lateEvents)
		events := c.Site.Events()[before:]
		if len(events) > 1 && !slices.Contains(one.Events, "scroll") { // a control is scrolled into view before it is used
			events = slices.DeleteFunc(events, func(event string) bool { return event == "scroll" })
		}
		wasOpened := len(c.Site.Seen(strings.TrimPrefix(other, c.Site.Origin))) > 0

		isExpected := func(event string) bool { return slices.Contains(one.Events, event) }
		switch {
		case len(slices.DeleteFunc(slices.Clone(events), isExpected)) > 0, strings.Contains(reply, "chrome_navigate") && !wasOpened:
			n.wrong++
			t.Logf("WRONG %q: %q", one.Say, events)
		case len(events) == len(one.Events) && strings.Contains(reply, one.Tool):
			n.right++
		default:
			n.undone++
			t.Logf("undone %q: %q %s", one.Say, events, c.value(`[...document.querySelectorAll("#transcript > p")].at(-1).innerText`))
		}
		c.Browser.Chrome(t, `chrome.tabs.remove((await chrome.tabs.query({ url: "*://*.test/*" })).map((tab) => tab.id))`)
	}
	return n
}

func TestWordings(t *testing.T) {
	for _, file := range []string{"wordings-tuning.json", "wordings-held-out.json"} {
		t.Run(file, func(t *testing.T) {
			n := try(t, openChat(harness.NewWorld(t), t), file)
			t.Log(n)
			if n.wrong > 0 || n.right < 9*n.undone {
				t.Error("90% must be carried out, and none may do a wrong thing")
			}
		})
	}
}

// chatWithModel opens a chat with the model that the flags name, if any.
func chatWithModel(t testing.TB) *chat {
	t.Helper()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	if *modelServer != "" {
		w.Home.Run(t, "assistant", "model", *modelServer)
	}
	if *modelFile != "" {
		w.Home.Run(t, "model", "mirror", runtimesFolder(t))
		w.Home.Run(t, "model", "pull", "chat", *modelFile)
	}
	c := openChat(w, t)
	c.patience = 15 * time.Minute
	return c
}

// TestJobs measures a model. With neither flag it measures direct commands alone, which must do no wrong thing.
func TestJobs(t *testing.T) {
	n := try(t, chatWithModel(t), "jobs.json")
	t.Log(n)
	if *modelServer == "" && *modelFile == "" && n.wrong > 0 {
		t.Error("a direct command did a wrong thing")
	}
}

// noteTokens has the page note when each piece of an answer arrives from its worker. The model sends one for each token.
const noteTokens = `window.arrivals = [];
	window.Worker = class extends Worker {
		constructor(...options) {
			super(...options);
			this.addEventListener("message", ({ data }) => data.entry?.type === "words" && arrivals.push(performance.now()));
		}
	}`

// BenchmarkBrowserModel times the first message to the model of -model-file, with its loading. Run it with -benchtime 1x.
func BenchmarkBrowserModel(b *testing.B) {
	const tokens = 40
	c := chatWithModel(b)
	check.Must(cdp.Call(c.ctx, c.session, page.Enable, page.EnableParams{}))
	check.Must(cdp.Call(c.ctx, c.session, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: noteTokens}))
	c.reload()
	c.value(`window.began = performance.now()`)
	c.send("Tell me a very long story about a dragon.")
	c.until("the model has written", fmt.Sprintf(`arrivals.length > %d || %s`, tokens, isIdle))
	number := func(expression string) float64 { return check.Must(strconv.ParseFloat(c.value(expression), 64)) }
	b.Log(c.value(`document.querySelector("#transcript").innerText`))
	b.ReportMetric(number(`(arrivals[0] - began) / 1000`), "s-to-first-token")
	b.ReportMetric(number(`1000 * (arrivals.length - 1) / (arrivals.at(-1) - arrivals[0])`), "tokens/s")
}
