package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/doctor"
	homes "github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/extension"
)

// A newcomer has a home, a user's folder of their own, and an empty PATH.
type newcomer struct {
	t *testing.T
	home
	user string
}

func newNewcomer(t *testing.T) newcomer { return newcomer{t, newHome(), tempDir("user")} }

func (n newcomer) try(args ...string) (output string, code int) {
	cmd := n.command(args...)
	cmd.Env = cleanEnv("HOME="+n.user, "PATH=")
	out, _ := cmd.CombinedOutput()
	return string(out), cmd.ProcessState.ExitCode()
}

func (n newcomer) run(args ...string) string {
	n.t.Helper()
	out, code := n.try(args...)
	if code != 0 {
		n.t.Fatalf("tabwarden %q: %s", args, out)
	}
	return out
}

func (n newcomer) write(path, content string) string {
	path = filepath.Join(n.user, path)
	check(n.t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(n.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// doctor returns a line for each finding, and checks the exit code against them.
func (n newcomer) doctor(flags ...string) (lines string) {
	n.t.Helper()
	out, code := n.try(append([]string{"doctor", "--json", "--port", "0"}, flags...)...)
	want := 0
	for line := range strings.Lines(out) {
		var f doctor.Finding
		if json.Unmarshal([]byte(line), &f) != nil {
			continue
		}
		lines += fmt.Sprintf("%s %s: %s %s [%s]\n", f.State, f.Link, f.Says, f.Mend, f.Detail)
		if f.State == doctor.Broken {
			want = 1
			equal(n.t, f.Says+" has a mend", f.Mend != "", true)
		}
	}
	equal(n.t, "the exit code for\n"+lines, code, want)
	return lines
}

func TestDoctorFollowsEitherOrderOfStarting(t *testing.T) {
	n := newNewcomer(t)
	contains(t, n.doctor(), "broken app: The app is not running", "broken host manifest: No browser has been told where the relay is. Run “tabwarden install”",
		"broken relay: The relay is missing", "broken extension: The extension is not unpacked", "broken browser: No Chrome", "warning keyring")

	profile := tempDir("profile")
	n.run("install", "--user-data-dir", profile)
	a := serve(t, n.home)
	defer func() { a.quit() }()
	contains(t, n.doctor(), "ok app", "ok port: The port answers", "ok host manifest", "ok relay: The relay starts, and needs nothing from PATH",
		"broken extension: The extension is not loaded in any profile", "broken browser: No browser is running")

	browser := startChromium(t, n.home, chromiumOptions{profile: profile})
	defer browser.kill()
	n.awaitBrowsers(t, 1)
	healthy := n.doctor()
	lacks(t, healthy, "broken")
	contains(t, healthy, "ok extension: The extension has the app’s version", "ok browser: A browser is connected")

	a.quit()
	contains(t, n.doctor(), "broken app: The app is not running", "ok browser: A browser is running. It connects by itself")

	a = serve(t, n.home)
	second := startChromium(t, n.home, chromiumOptions{}) // neither has the focus, being headless
	defer second.kill()
	n.awaitBrowsers(t, 2)
	contains(t, n.doctor(), "ok browser: Several profiles are connected", "Chromium, profile 2")
}

func TestDoctorNamesWhatIsBrokenOnTheDisk(t *testing.T) {
	n := newNewcomer(t)
	n.write(".config/chromium/Local State", "{}")
	relay := filepath.Join(string(n.home), "bin", "tabwarden-relay")
	manifest := filepath.Join(".config/chromium/NativeMessagingHosts", extension.Host+".json")
	for says, fault := range map[string]func(){
		"broken relay: The relay is not executable.":                                       func() { check(t, os.Chmod(relay, 0o600)) },
		"broken relay: The relay does not start.":                                          func() { check(t, os.Truncate(relay, 10)) },
		"broken host manifest: A browser’s host manifest is gone.":                         func() { check(t, os.Remove(filepath.Join(n.user, manifest))) },
		"broken host manifest: A browser’s host manifest is damaged.":                      func() { n.write(manifest, "{") },
		"broken host manifest: A browser’s host manifest leads to another Tabwarden home.": func() { newcomer{t, newHome(), n.user}.run("install") },
		"warning extension: The extension’s folder holds another version than this program.": func() {
			check(t, os.WriteFile(filepath.Join(string(n.home), "extension", "manifest.json"), []byte(`{"version":"0.0.1"}`), 0o600))
		},
	} {
		n.run("install")
		lacks(t, n.doctor(), "tabwarden install")
		fault()
		contains(t, n.doctor(), says+" Run “tabwarden install”.")
	}
	n.run("install")

	holder := must(net.Listen("tcp", "127.0.0.1:0"))
	defer holder.Close()
	contains(t, n.doctor("--port", fmt.Sprint(holder.Addr().(*net.TCPAddr).Port)), "broken port: Another program holds the port. If you use mcp-chrome")

	n.write(".config/chromium/Profile 1/Preferences", `{"extensions":{"settings":{"`+extension.ID+`":{"path":"/x","disable_reasons":[1]}}}}`)
	n.write(".config/vivaldi/SingletonLock", "")
	contains(t, n.doctor(), "broken extension: The extension is switched off", "Chromium (Profile 1)", "broken browser: The browser that is running is not registered", "[Vivaldi]")

	n.run("client", "connect", "cursor")
	contains(t, n.doctor(), "ok client: A client is set up")
	n.run("client", "remove", "Cursor")
	contains(t, n.doctor(), "broken client: A client has no token that works")
	config := filepath.Join(n.user, ".cursor/mcp.json")
	n.write(".cursor/mcp.json", strings.Replace(string(must(os.ReadFile(config))), binary, "/moved/tabwarden", 1))
	contains(t, n.doctor(), "broken client: A client starts Tabwarden from a place where it no longer is")
}

func TestDoctorRecognisesSandboxedBrowsers(t *testing.T) {
	n := newNewcomer(t)
	n.write("snap/chromium/common/chromium/Local State", "{}")
	n.write(".var/app/com.brave.Browser/config/x", "")
	contains(t, n.doctor(), "broken browser: A Snap or Flatpak browser", "debugging port", "[Chromium (Snap)]", "[Brave (Flatpak)]")
	refusal, _ := n.try("install")
	contains(t, refusal, "Chromium as a Snap and Brave as a Flatpak")
}

func TestDoctorNamesAMismatchAndReportsNoSecrets(t *testing.T) {
	n := newNewcomer(t)
	n.run("install", "--user-data-dir", tempDir("profile"))
	n.run("client", "connect", "cursor")
	a := serve(t, n.home)
	defer a.quit()
	relay := exec.Command(filepath.Join(string(n.home), "bin", "tabwarden-relay"), "chrome-extension://"+extension.ID+"/")
	conn := native.NewConn(struct {
		io.Reader
		io.WriteCloser
	}{must(relay.StdoutPipe()), must(relay.StdinPipe())})
	defer launch(t, relay).kill()
	eventually(t, "it has found the app", func() bool { return strings.Contains(string(must(conn.Read())), `"running":true`) })
	verdicts := map[int]string{1: "warning extension: The extension has another version", 99: "broken extension: The extension’s version is too far"}
	for _, protocol := range []int{1, 99} { // the report below is of the last
		says := verdicts[protocol]
		check(t, conn.Write(fmt.Appendf(nil, `{"method":"Relay.hello","params":{"protocol":%d,"version":"9.9","profile":"p","browser":"Chrome","label":"me@mail.test"}}`, protocol)))
		eventually(t, says, func() bool { return strings.Contains(n.doctor(), says) })
		contains(t, n.doctor(), "9.9 ≠ ")
	}

	fmt.Fprintln(a.answers, `{"id":"https://bank.test/?token=tw_secret","answer":"once"}`)
	eventually(t, "that is logged", func() bool { return strings.Contains(a.stderr.String(), "bank.test") })
	n.doctor("--report")
	report := string(must(os.ReadFile(filepath.Join(string(n.home), "report.txt"))))
	contains(t, report, "Extension: 9.9", "Client: Cursor", "too far from the app’s", "WARN ignoring an answer to a prompt that is not waiting\n")
	lacks(t, report, "tw_", ".test", "127.0.0.1", "://", scratch)
}

func TestDoctorNamesAnAppThatHangsOrIsOutOfDate(t *testing.T) {
	n := newNewcomer(t)
	a := serve(t, n.home)
	defer a.kill()
	_, _ = bridge.Send(homes.Dir(n.home), bridge.Command{Do: bridge.CommandRaise, Version: "9.9"}) // as a second start does; serve has no window to raise
	contains(t, n.run("status"), "You started version 9.9, but version "+bridge.Version+" was running")
	check(t, a.cmd.Process.Signal(syscall.SIGSTOP))
	contains(t, n.doctor(), "broken app: The app does not answer")
}

func TestLogsRotate(t *testing.T) {
	a := serve(t, newHome())
	defer a.quit()
	logs := func() []string { return must(filepath.Glob(filepath.Join(string(a.home), "tabwarden*.log"))) }
	for range 100 {
		fmt.Fprintf(a.answers, "{\"id\":%q}\n", strings.Repeat("x", 50_000))
	}
	fmt.Fprintln(a.answers, `{"id":"the-last"}`)
	eventually(t, "three logs are left", func() bool { return strings.Contains(a.stderr.String(), "the-last") && len(logs()) == 3 })
	equal(t, "one is over a megabyte", slices.ContainsFunc(logs(), func(log string) bool { return must(os.Stat(log)).Size() > 1<<20 }), false)
}
