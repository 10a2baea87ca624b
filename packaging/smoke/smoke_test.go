//go:build smoke

package smoke_test

import (
	"debug/buildinfo"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

// resources returns the folder in which the package keeps its other files. The program looks in the same places.
func resources(t *testing.T) string {
	target, err := filepath.EvalSymlinks(*program)
	noError(t, err)
	for _, place := range []string{".", "../Resources", "../share/tabwarden"} {
		folder := filepath.Join(filepath.Dir(target), place)
		if _, err := os.Stat(filepath.Join(folder, "runtimes")); err == nil {
			return folder
		}
	}
	t.Fatal("there are no runtimes near", target)
	return ""
}

func TestThePackageStaysOutOfTheUsersHome(t *testing.T) {
	if folder := resources(t); strings.HasSuffix(folder, "/.local/share/tabwarden") {
		t.Errorf("the package has put files into %s", folder)
	}
}

func TestEveryModuleInTheProgramHasItsNotice(t *testing.T) {
	notices, err := os.ReadFile(filepath.Join(resources(t), "THIRD-PARTY-NOTICES.txt"))
	noError(t, err)
	build, err := buildinfo.ReadFile(*program)
	noError(t, err)
	if len(build.Deps) == 0 {
		t.Error("the program names no modules")
	}
	for _, module := range build.Deps {
		if !strings.Contains(string(notices), "= "+module.Path+" "+module.Version+": ") {
			t.Errorf("%s %s has no notice", module.Path, module.Version)
		}
	}
}

func TestTheRuntimesComeWithTheirNotice(t *testing.T) {
	for _, name := range []string{"NOTICE.txt", "LICENCE-wllama.txt", "wllama.wasm", "pyodide.asm.wasm"} {
		_, err := os.Stat(filepath.Join(resources(t), "runtimes", name))
		noError(t, err)
	}
}

// On Windows this takes over the user's own registration for Chromium, since only the registry counts there.
func TestTheRelayIsRegisteredAndItsCopyRuns(t *testing.T) {
	h := newHome(t)
	h.run("install", "--browser", "chromium", "--user-data-dir", filepath.Join(h.dir, "browser"))
	defer h.run("uninstall")
	findings, _ := h.command("doctor", "--json", "--port", "0").Output() // fails, since no app and no browser run
	for _, link := range []string{"host manifest", "relay"} {
		if !strings.Contains(string(findings), `"link":"`+link+`","state":"ok"`) {
			t.Errorf("the %s is not sound:\n%s", link, findings)
		}
	}
}

func TestACallReachesABrowserOnlyOnceItIsAllowed(t *testing.T) {
	var visits atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		visits.Add(1)
		_, _ = io.WriteString(w, "<h1>Smoke</h1>")
	}))
	defer site.Close()
	h := newHome(t)
	token := h.run("client", "add", "Smoke")
	defer h.run("client", "remove", "Smoke")

	var allows atomic.Bool
	serve(h, &allows)
	navigate := func() ([]byte, error) {
		call := h.command("call", "chrome_navigate", `{"url":"`+site.URL+`","isolated":true}`)
		call.Env = append(os.Environ(), "TABWARDEN_TOKEN="+token)
		return call.CombinedOutput()
	}
	if out, _ := navigate(); !strings.Contains(string(out), "denied") || visits.Load() > 0 {
		t.Errorf("after a denial the site had %d visits, and the call said: %s", visits.Load(), out)
	}
	allows.Store(true)
	if out, err := navigate(); err != nil || visits.Load() == 0 {
		t.Errorf("after an approval the site had %d visits, and the call said: %v: %s", visits.Load(), err, out)
	}
}

// serve starts the app without a window, and answers its prompts.
func serve(h home, allows *atomic.Bool) {
	app := h.command("serve", "--prompt", "json", "--port", "0")
	app.Stderr = os.Stderr
	answers, err := app.StdinPipe()
	noError(h.T, err)
	prompts, err := app.StdoutPipe()
	noError(h.T, err)
	noError(h.T, app.Start())
	go func() {
		var prompt struct{ ID string }
		for lines := json.NewDecoder(prompts); lines.Decode(&prompt) == nil; {
			answer := map[string]string{"id": prompt.ID, "answer": "deny"}
			if allows.Load() {
				answer["answer"] = "once"
			}
			_ = json.NewEncoder(answers).Encode(answer) // a lost answer fails the call
		}
		_ = app.Wait()
	}()
	eventually(h.T, "the app", h.isRunning)
}

func TestTheTrayAppThatAClientStartsOutlivesIt(t *testing.T) {
	h := newHome(t)
	client := h.command("stdio", "--port", "0")
	client.Stdin = strings.NewReader(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":` +
		`{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"smoke","version":"1"}}}` + "\n")
	out, err := client.CombinedOutput()
	if runtime.GOOS != "linux" && strings.Contains(string(out), "has no OpenGL") {
		t.Skipf("this machine cannot draw a window: %s", out)
	}
	if err != nil || !strings.Contains(string(out), "serverInfo") {
		t.Fatalf("%v: %s", err, out)
	}
	if !h.isRunning() {
		t.Fatal("the app ended with its client")
	}
	if runtime.GOOS == "darwin" {
		// This is the request that a logout sends. It fails if the app refuses.
		if out, err := exec.Command("osascript", "-e", `tell application id "io.github.tabwarden" to quit`).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		eventually(t, "the app to quit", func() bool { return !h.isRunning() })
	}
}
