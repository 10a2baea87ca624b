package e2e

// Each limit is refused by a process that has too little memory to take the input in.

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
)

const (
	// memoryCap is in MiB. It counts all that a process may write to, the stacks of its threads included.
	memoryCap = 512
	pastCap   = (memoryCap + 64) << 20
)

// capped is command under a cap in MiB.
func (h home) capped(limit int, args ...string) *exec.Cmd {
	plain := h.command(args...)
	cmd := exec.Command("prlimit", append([]string{fmt.Sprint("--data=", limit<<20), "--stack=2097152"}, plain.Args...)...)
	cmd.Env = cleanEnv("GOMAXPROCS=2") // so that the stacks do not grow with the machine
	return cmd
}

// hollowFile takes no room on the disk.
func hollowFile(t testing.TB, size int64) string {
	file := must(os.Create(filepath.Join(tempDir("hollow"), "file.json")))
	check(t, errors.Join(file.Truncate(size), file.Close()))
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
	h := newHome()
	file := func(steps string) string {
		path := filepath.Join(tempDir("flow"), "flow.json")
		check(t, os.WriteFile(path, []byte(`{"tabwardenFlow": 1, "name": "Big", "steps": [`+steps+`]}`), 0o600))
		return path
	}
	nested := func(levels int) string {
		return file(strings.Repeat(`{"do":"if","condition":"true","steps":[`, levels-1) + `{"do":"back"}` + strings.Repeat(`]}`, levels-1))
	}
	for _, c := range [][2]string{
		{hollowFile(t, 4<<30), "10 MiB"}, {file(strings.Repeat(`{},`, 3<<20) + `{}`), "2,000 steps"}, {nested(33), "32 levels"}, {nested(1999), "32 levels"},
	} {
		out, err := h.capped(memoryCap, "flow", "import", c[0]).CombinedOutput()
		equal(t, "the import fails", err != nil, true)
		contains(t, string(out), c[1], "nothing was imported")
	}
	equal(t, "flows", h.run(t, "flow", "list"), "")
	check(t, h.capped(memoryCap, "flow", "import", nested(32)).Run())
	equal(t, "a cap is enforced here", h.capped(1, "flow", "import", nested(32)).Run() != nil, true)
}

func TestLimitsOfTheAppUnderACap(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	w.quit()
	w.app = serveWith(t, w.home, w.home.capped(memoryCap, "serve", "--prompt", "json", "--port", "0"))
	w.agent, w.site = connect(t, w.endpoint, w.token), newSite(t, "127.0.0.1")
	w.home.awaitBrowsers(t, 1)
	w.visit(`<input type="file" onchange="saw('file')"><button onclick="saw('click')">Go</button>`)

	// A request, with and without a stated length, on each transport.
	stream, err := http.Get(w.base() + "/sse")
	check(t, err)
	defer stream.Body.Close()
	events := bufio.NewScanner(stream.Body)
	for events.Scan() && !strings.HasPrefix(events.Text(), "data: ") {
		continue
	}
	for _, path := range []string{"/mcp", "/mcp/devtools", strings.TrimPrefix(events.Text(), "data: ")} {
		for _, length := range []int64{pastCap, -1} {
			request := must(http.NewRequest(http.MethodPost, w.base()+path, io.LimitReader(spaces{}, pastCap)))
			request.ContentLength, request.Header = length, http.Header{"Content-Type": {"application/json"}, "Expect": {"100-continue"}}
			response, err := http.DefaultClient.Do(request)
			check(t, err)
			contains(t, response.Status+string(must(io.ReadAll(response.Body))), "413", "too_large", "32 MiB")
			_ = response.Body.Close()
		}
	}
	piped := w.home.capped(memoryCap, "stdio")
	piped.Stdin = io.MultiReader(io.LimitReader(spaces{}, pastCap), strings.NewReader("\n"+`{"jsonrpc":"2.0","id":2,"method":"ping"}`))
	contains(t, string(must(piped.Output())), "too_large", "32 MiB", `"id":2,"result":{}`)

	contains(t, w.fails("too_large", "chrome_upload_file", args{"selector": "input", "filePath": hollowFile(t, 1<<30+1)}), "1 GiB")
	contains(t, w.fails("too_large", "chrome_computer", args{"action": "key", "text": strings.Repeat("a ", 4<<20)}), "5000")

	w.ok("chrome_console", args{"mode": "buffer"})
	for range 15 {
		w.script(`for (let i = 0; i < 667; i++) console.log(i)`)
	}
	equal(t, "messages dropped", w.ok("chrome_console", args{"mode": "buffer", "maxMessages": 10_000}).num("droppedMessageCount"), 5)

	w.user(always(""))
	waiting, giveUp := context.WithCancel(t.Context())
	for i := range 20 {
		go w.callUntil(waiting, "chrome_navigate", args{"url": fmt.Sprintf("http://site%d.test%s/saw?opened", i, strings.TrimPrefix(w.site.origin, "http://127.0.0.1"))})
	}
	eventually(t, "20 prompts wait", func() bool { return len(w.asked()) == 20 })
	contains(t, w.fails("too_large", "chrome_history", nil), "20 prompts")
	giveUp()
	for _, p := range w.asked() {
		w.answer(p, "deny")
	}

	w.user(generous)
	eventually(t, "the client may ask again", func() bool { return !w.call("chrome_history", nil).failed })
	w.click("button")
	w.sawOnly(w.site, "click")
	t.Logf("the app's peak was %d MiB", w.memory("VmHWM"))
}
