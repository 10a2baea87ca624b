package assistant_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/consent"
)

func TestAssistantRunsItsOwnModel(t *testing.T) {
	t.Parallel()
	netLog := filepath.Join(t.TempDir(), "net.json")
	w := harness.OwnWorld(t, harness.ChromiumOptions{Flags: []string{"--log-net-log=" + netLog}})
	model := tooling(t, "models/fetch", "135M")
	runtimes := runtimesFolder(t)
	mirror := httptest.NewServer(http.FileServer(http.Dir(runtimes)))
	w.Home.Run(t, "model", "mirror", mirror.URL)

	wasm := filepath.Join(runtimes, "wllama.wasm")
	intact := check.Must(os.ReadFile(wasm))
	check.NoError(t, os.WriteFile(wasm, append([]byte{1}, intact[1:]...), 0o600))
	_, said, _ := w.Home.Try("model", "pull", "chat", model)
	check.Contains(t, said, "wllama.wasm arrived with the wrong checksum")
	check.Lacks(t, w.Home.Run(t, "model", "status"), "SmolLM2")
	check.NoError(t, os.WriteFile(wasm, intact, 0o600))
	check.Contains(t, w.Home.Run(t, "model", "pull", "chat", model), "can run SmolLM2-135M-Instruct in your browser")
	mirror.Close()
	w.Quit()
	w.App = harness.Serve(t, w.Home)
	w.Home.AwaitBrowsers(t, 1)

	c := openChat(w, t)
	c.patience = 5 * time.Minute
	c.shows("The model runs in this browser")
	c.send("Tell me a very long story about a dragon.")
	c.until("the answer streams", `document.querySelector(".answer")?.innerText.length > 15 && !document.querySelector("#stop").hidden`)
	c.press("Stop")
	check.Contains(t, c.reply(), "Stopped.")

	c.say("open " + w.Site.Page(`<label>Town <input onchange="saw('town ' + value)"></label>`))
	w.User(harness.Always("once"))
	check.Contains(t, c.say("I'm from Hanoi"), "Typed “Hanoi” into “Town”.")
	w.SawOnly(w.Site, "town Hanoi")
	prompts := w.Asked()
	check.Equal(t, "the last prompt is for the action", prompts[len(prompts)-1].Needs(consent.PageAct, w.Site.Origin), true)

	w.Browser.Quit()
	check.Equal(t, "requests of pages that left this machine", strings.Join(requestsBeyondLoopback(t, netLog), " "), "")
}

var localAddress = regexp.MustCompile(`^(\w+://(127\.0\.0\.1|\w+\.test)[:/]|blob:|data:|chrome)`)

// requestsBeyondLoopback lists such requests in a network log. The browser's own have no initiator, and are left out.
func requestsBeyondLoopback(t *testing.T, netLog string) (addresses []string) {
	t.Helper()
	local := 0
	for line := range strings.Lines(string(check.Must(os.ReadFile(netLog)))) {
		var event struct {
			Params struct{ URL, Initiator string }
		}
		_ = json.Unmarshal([]byte(strings.TrimRight(line, ",]\r\n")), &event) // not every line is an event
		switch request := event.Params; {
		case request.Initiator == "" || request.Initiator == "not an origin":
		case localAddress.MatchString(request.URL):
			local++
		default:
			addresses = append(addresses, request.URL)
		}
	}
	check.Equal(t, "the log has the page's requests", local > 0, true)
	return addresses
}
