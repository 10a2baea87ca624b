package server_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

const (
	// memoryCap is in MiB. It counts all that a process may write to, the stacks of its threads included.
	memoryCap = 512
	pastCap   = (memoryCap + 64) << 20
)

// capped is command under a cap in MiB.
func capped(h harness.Home, limit int, args ...string) *exec.Cmd {
	plain := h.Command(args...)
	cmd := exec.Command("prlimit", append([]string{fmt.Sprint("--data=", limit<<20), "--stack=2097152"}, plain.Args...)...)
	cmd.Env = harness.CleanEnv("GOMAXPROCS=2") // so that the stacks do not grow with the machine
	return cmd
}

// hollowFile takes no room on the disk.
func hollowFile(t testing.TB, size int64) string {
	file := check.Must(os.Create(filepath.Join(harness.TempDir("hollow"), "file.json")))
	check.NoError(t, errors.Join(file.Truncate(size), file.Close()))
	return file.Name()
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) {
	if len(p) > 0 {
		p[0] = ' '
	}
	for n := 1; n < len(p); n *= 2 {
		copy(p[n:], p[:n])
	}
	return len(p), nil
}

func TestLimitsOfAFlowFileUnderACap(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	file := func(steps string) string {
		path := filepath.Join(harness.TempDir("flow"), "flow.json")
		check.NoError(t, os.WriteFile(path, []byte(`{"tabwardenFlow": 1, "name": "Big", "steps": [`+steps+`]}`), 0o600))
		return path
	}
	nested := func(levels int) string {
		return file(strings.Repeat(`{"do":"if","condition":"true","steps":[`,
			levels-1) + `{"do":"back"}` + strings.Repeat(`]}`, levels-1))
	}
	for _, c := range [][2]string{
		{hollowFile(t, 4<<30), "10 MiB"}, {file(strings.Repeat(`{},`, 3<<20) + `{}`), "2,000 steps"},
		{nested(33), "32 levels"}, {nested(1999), "32 levels"},
	} {
		out, err := capped(h, memoryCap, "flow", "import", c[0]).CombinedOutput()
		check.Equal(t, "the import fails", err != nil, true)
		check.Contains(t, string(out), c[1], "nothing was imported")
	}
	check.Equal(t, "flows", h.Run(t, "flow", "list"), "")
	check.NoError(t, capped(h, memoryCap, "flow", "import", nested(32)).Run())
	check.Equal(t, "a cap is enforced here", capped(h, 1, "flow", "import", nested(32)).Run() != nil, true)
}

func TestLimitsOfTheAppUnderACap(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Quit()
	w.App = harness.ServeWith(t, w.Home, capped(w.Home, memoryCap, "serve", "--prompt", "json", "--port", "0"))
	w.Agent = harness.Connect(t, w.Endpoint, w.Token)
	w.Site = harness.NewSite(t, "127.0.0.1")
	w.Home.AwaitBrowsers(t, 1)
	w.Visit(`<input type="file" onchange="saw('file')"><button onclick="saw('click')">Go</button>`)

	// A request, with and without a stated length, on each transport.
	stream, err := http.Get(w.Base() + "/sse")
	check.NoError(t, err)
	defer stream.Body.Close()
	events := bufio.NewScanner(stream.Body)
	for events.Scan() && !strings.HasPrefix(events.Text(), "data: ") {
		continue
	}
	for _, path := range []string{"/mcp", "/mcp/devtools", strings.TrimPrefix(events.Text(), "data: ")} {
		for _, length := range []int64{pastCap, -1} {
			request := check.Must(http.NewRequest(http.MethodPost, w.Base()+path, io.LimitReader(spaces{}, pastCap)))
			request.ContentLength = length
			request.Header = http.Header{"Content-Type": {"application/json"}, "Expect": {"100-continue"}}
			response, err := http.DefaultClient.Do(request)
			check.NoError(t, err)
			check.Contains(t, response.Status+string(check.Must(io.ReadAll(response.Body))), "413", "too_large", "32 MiB")
			_ = response.Body.Close()
		}
	}
	piped := capped(w.Home, memoryCap, "stdio")
	piped.Stdin = io.MultiReader(io.LimitReader(spaces{}, pastCap),
		strings.NewReader("\n"+`{"jsonrpc":"2.0","id":2,"method":"ping"}`))
	check.Contains(t, string(check.Must(piped.Output())), "too_large", "32 MiB", `"id":2,"result":{}`)

	check.Contains(t,
		w.Fails("too_large", "chrome_upload_file", args{"selector": "input", "filePath": hollowFile(t, 1<<30+1)}), "1 GiB")
	check.Contains(t,
		w.Fails("too_large", "chrome_computer", args{"action": "key", "text": strings.Repeat("a ", 4<<20)}), "5000")

	w.OK("chrome_console", args{"mode": "buffer"})
	for range 15 {
		w.Script(`for (let i = 0; i < 667; i++) console.log(i)`)
	}
	check.Equal(t, "messages dropped",
		w.OK("chrome_console", args{"mode": "buffer", "maxMessages": 10_000}).Num("droppedMessageCount"), 5)

	w.User(harness.Always(""))
	waiting, giveUp := context.WithCancel(t.Context())
	for i := range 20 {
		go w.CallUntil(waiting, "chrome_navigate",
			args{"url": fmt.Sprintf("http://site%d.test%s/saw?opened", i,
				strings.TrimPrefix(w.Site.Origin, "http://127.0.0.1"))})
	}
	check.Eventually(t, "20 prompts wait", func() bool { return len(w.Asked()) == 20 })
	check.Contains(t, w.Fails("too_large", "chrome_history", nil), "20 prompts")
	giveUp()
	for _, p := range w.Asked() {
		w.Answer(p, "deny")
	}

	w.User(harness.Generous)
	check.Eventually(t, "the client may ask again", func() bool { return !w.Call("chrome_history", nil).Failed })
	w.Click("button")
	w.SawOnly(w.Site, "click")
	t.Logf("the app's peak was %d MiB", w.Memory("VmHWM"))
}
