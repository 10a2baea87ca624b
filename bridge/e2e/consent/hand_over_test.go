package consent_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

const oneTimeCode = "731904"

// generousButForHandOvers leaves a hand-over waiting.
func generousButForHandOvers(p harness.Prompt) string {
	if p.Tool == "chrome_ask_user" {
		return ""
	}
	return harness.Generous(p)
}

// handOver returns once the user has the agent's tab.
func handOver(t *testing.T, w *harness.World, address string) (harness.Prompt, func() harness.Result) {
	t.Helper()
	w.User(generousButForHandOvers)
	asking := w.Start("chrome_ask_user", args{"message": "Please enter your code"})
	prompt := w.AwaitPrompt(t)
	check.Eventually(t, "the tab says whose turn it is", func() bool {
		return strings.Contains(labelOf(t, w, address), "Your turn")
	})
	return prompt, asking
}

func TestNoClientSeesATabThatIsHandedOver(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := harness.Connect(t, w.Endpoint, w.Home.Run(t, "client", "add", "Onlooker"))
	w.Site.At("/verified", `<h1>Welcome</h1>`)
	address := w.Site.Page(`<title>` + harness.Marker + `</title><form action="/verified"><input name="n" id="n" aria-label="Digits"></form>`)
	tab := w.Open(address)
	w.OK("chrome_network_capture", args{"action": "start", "needResponseBody": true})
	w.OK("chrome_console", args{"mode": "buffer"})

	prompt, asking := handOver(t, w, address)
	check.Contains(t, prompt.Action, "The agent says: “Please enter your code”")
	check.Equal(t, "choices", fmt.Sprint(prompt.Choices), "[deny once]")
	w.Browser.Evaluate(t, address, `n.focus(); document.execCommand("insertText", false, "`+oneTimeCode+`");
		console.log(n.value); fetch("/check", { method: "POST", body: n.value }); 0`)
	w.Site.Receives(t, "/check")
	for _, agent := range []*harness.Agent{w.Agent, other} {
		for tool, arguments := range map[string]args{
			"chrome_read_page":       {"tabId": tab},
			"chrome_get_web_content": {"tabId": tab},
			"chrome_screenshot":      {"tabId": tab},
			"chrome_console":         {"tabId": tab},
			"chrome_javascript":      {"tabId": tab, "code": "saw('script')"},
			"chrome_keyboard":        {"tabId": tab, "keys": "x"},
			"chrome_network_capture": {"tabId": tab, "action": "start"},
			"chrome_navigate":        {"tabId": tab, "refresh": true},
			"chrome_close_tabs":      {"tabIds": []int64{tab}},
		} {
			check.Contains(t, tool+": "+agent.Call(tool, arguments).Text, "paused: ", "handed over")
		}
		check.Lacks(t, agent.OK("get_windows_and_tabs", nil).Text, harness.Marker, address)
		check.Lacks(t, agent.Call("search_tabs_content", args{"query": harness.Marker}).Text, address)
	}
	w.Answer(prompt, "once")
	check.Equal(t, "the hand-over's tab", asking().Num("tabId"), float64(tab))

	results := []string{w.Outline(), w.Call("chrome_network_capture", args{"action": "stop"}).Text}
	check.Contains(t, results[0], "Digits")
	w.Browser.Evaluate(t, address, `n.form.submit()`)
	check.Eventually(t, "the next page is read", func() bool { return strings.Contains(w.Outline(), "Welcome") })
	results = append(results, w.OK("chrome_read_page", nil).Text, w.OK("get_windows_and_tabs", nil).Text)
	results = append(results, fmt.Sprint(w.Home.Activity(t)))
	check.Lacks(t, strings.Join(results, "\n"), oneTimeCode)
	w.SawOnly(w.Site)
}

func TestACodeSentDuringAHandOverStaysOutOfAddressesAndTheConsole(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.At("/verified", `<h1>Welcome</h1>`)
	address := w.Site.Page(`<form action="/verified"><input name="n" id="n" aria-label="Digits"></form>`)
	w.Open(address)
	prompt, asking := handOver(t, w, address)
	w.Browser.Evaluate(t, address, `n.focus(); document.execCommand("insertText", false, "`+oneTimeCode+`"); n.form.submit()`)
	check.Contains(t, w.Site.Receives(t, "/verified").Query, oneTimeCode)
	check.Eventually(t, "the next page is there", func() bool {
		return w.Browser.Evaluate(t, "/verified", `document.readyState`) == `"complete"`
	})
	check.Lacks(t, w.OK("chrome_history", nil).Text, oneTimeCode)
	w.Answer(prompt, "once")
	asking()
	for _, tool := range []string{"chrome_read_page", "get_windows_and_tabs", "chrome_history", "chrome_console"} {
		check.Lacks(t, w.OK(tool, nil).Text, oneTimeCode)
	}
	check.Lacks(t, fmt.Sprint(w.Home.Activity(t)), oneTimeCode)
}

func TestADeclinedHandOverGivesTheTabBack(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<h1>Sign in</h1>`)
	w.Open(address)
	prompt, asking := handOver(t, w, address)
	w.Answer(prompt, "deny")
	check.Contains(t, asking().Text, "denied: the user declined")
	check.Contains(t, w.Outline(), "Sign in")

	w.Fails("bad_argument", "chrome_ask_user", args{"message": " "})
	w.Fails("too_large", "chrome_ask_user", args{"message": strings.Repeat("я", 501)})
}
