package setup_test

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
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/extension"
)

// A newcomer has a home, a user's folder of their own, and an empty PATH.
type newcomer struct {
	t *testing.T
	harness.Home
	user string
}

func newNewcomer(t *testing.T) newcomer {
	return newcomer{t, harness.NewHome(), harness.TempDir("user")}
}

func (n newcomer) try(args ...string) (output string, code int) {
	cmd := n.Command(args...)
	cmd.Env = harness.CleanEnv("HOME="+n.user, "PATH=")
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
	check.NoError(n.t, os.MkdirAll(filepath.Dir(path), 0o700))
	check.NoError(n.t, os.WriteFile(path, []byte(content), 0o600))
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
			check.Equal(n.t, f.Says+" has a mend", f.Mend != "", true)
		}
	}
	check.Equal(n.t, "the exit code for\n"+lines, code, want)
	return lines
}

func TestDoctorFollowsEitherOrderOfStarting(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	check.Contains(t, n.doctor(), "broken app: The app is not running",
		"broken host manifest: No browser has been told where the relay is. Run “tabwarden install”",
		"broken relay: The relay is missing", "broken extension: The extension is not unpacked", "broken browser: No Chrome",
		"warning keyring", "ok policy")

	profile := harness.TempDir("profile")
	n.run("install", "--user-data-dir", profile)
	a := harness.Serve(t, n.Home)
	defer func() { a.Quit() }()
	check.Contains(t, n.doctor(), "ok app", "ok port: The port answers", "ok host manifest",
		"ok relay: The relay starts, and needs nothing from PATH",
		"broken extension: The extension is not loaded in any profile", "broken browser: No browser is running")

	browser := harness.StartChromium(t, n.Home, harness.ChromiumOptions{Profile: profile})
	defer browser.Kill()
	n.AwaitBrowsers(t, 1)
	healthy := n.doctor()
	check.Lacks(t, healthy, "broken")
	check.Contains(t, healthy, "ok extension: The extension has the app’s version", "ok browser: A browser is connected")

	a.Quit()
	check.Contains(t, n.doctor(), "broken app: The app is not running",
		"ok browser: A browser is running. It connects by itself")

	a = harness.Serve(t, n.Home)
	second := harness.StartChromium(t, n.Home, harness.ChromiumOptions{}) // neither has the focus, being headless
	defer second.Kill()
	n.AwaitBrowsers(t, 2)
	check.Contains(t, n.doctor(), "ok browser: Several profiles are connected", "Chromium, profile 2")
}

func TestDoctorNamesWhatIsBrokenOnTheDisk(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	n.write(".config/chromium/Local State", "{}")
	relay := filepath.Join(string(n.Home), "bin", "tabwarden-relay")
	manifest := filepath.Join(".config/chromium/NativeMessagingHosts", extension.Host+".json")
	for says, fault := range map[string]func(){
		"broken relay: The relay is not executable.": func() {
			check.NoError(t, os.Chmod(relay, 0o600))
		},
		"broken relay: The relay does not start.": func() {
			check.NoError(t, os.Truncate(relay, 10))
		},
		"broken host manifest: A browser’s host manifest is gone.": func() {
			check.NoError(t, os.Remove(filepath.Join(n.user, manifest)))
		},
		"broken host manifest: A browser’s host manifest is damaged.": func() { n.write(manifest, "{") },
		"broken host manifest: A browser’s host manifest leads to another Tabwarden home.": func() {
			newcomer{t, harness.NewHome(), n.user}.run("install")
		},
		"warning extension: The extension’s folder holds another version than this program.": func() {
			check.NoError(t, os.WriteFile(filepath.Join(string(n.Home), "extension", "manifest.json"),
				[]byte(`{"version":"0.0.1"}`), 0o600))
		},
	} {
		n.run("install")
		check.Lacks(t, n.doctor(), "tabwarden install")
		fault()
		check.Contains(t, n.doctor(), says+" Run “tabwarden install”.")
	}
	n.run("install")

	holder := check.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer holder.Close()
	check.Contains(t, n.doctor("--port", fmt.Sprint(holder.Addr().(*net.TCPAddr).Port)),
		"broken port: Another program holds the port. If you use mcp-chrome")

	n.write(".config/chromium/Profile 1/Preferences",
		`{"extensions":{"settings":{"`+extension.ID+`":{"path":"/x","disable_reasons":[1]}}}}`)
	n.write(".config/vivaldi/SingletonLock", "")
	check.Contains(t, n.doctor(), "broken extension: The extension is switched off", "Chromium (Profile 1)",
		"broken browser: The browser that is running is not registered", "[Vivaldi]")

	n.run("client", "connect", "cursor")
	check.Contains(t, n.doctor(), "ok client: A client is set up")
	n.run("client", "remove", "Cursor")
	check.Contains(t, n.doctor(), "broken client: A client has no token that works")
	config := filepath.Join(n.user, ".cursor/mcp.json")
	n.write(".cursor/mcp.json",
		strings.Replace(string(check.Must(os.ReadFile(config))), harness.Binary, "/moved/tabwarden", 1))
	check.Contains(t, n.doctor(), "broken client: A client starts Tabwarden from a place where it no longer is")
}

func TestDoctorRecognisesSandboxedBrowsers(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	n.write("snap/chromium/common/chromium/Local State", "{}")
	n.write(".var/app/com.brave.Browser/config/x", "")
	check.Contains(t, n.doctor(), "broken browser: A Snap or Flatpak browser", "debugging port", "[Chromium (Snap)]",
		"[Brave (Flatpak)]")
	refusal, _ := n.try("install")
	check.Contains(t, refusal, "Chromium as a Snap and Brave as a Flatpak")
}

func TestDoctorNamesAMismatchAndReportsNoSecrets(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	n.run("install", "--user-data-dir", harness.TempDir("profile"))
	n.run("client", "connect", "cursor")
	a := harness.Serve(t, n.Home)
	defer a.Quit()
	relay := exec.Command(filepath.Join(string(n.Home), "bin", "tabwarden-relay"), "chrome-extension://"+extension.ID+"/")
	conn := native.NewConn(struct {
		io.Reader
		io.WriteCloser
	}{check.Must(relay.StdoutPipe()), check.Must(relay.StdinPipe())})
	defer harness.Launch(t, relay).Kill()
	check.Eventually(t, "it has found the app", func() bool {
		return strings.Contains(string(check.Must(conn.Read())), `"running":true`)
	})
	verdicts := map[int]string{
		1: "warning extension: The extension has another version", 99: "broken extension: The extension’s version is too far",
	}
	for _, protocol := range []int{1, 99} { // the report below is of the last
		says := verdicts[protocol]
		check.NoError(t, conn.Write(fmt.Appendf(nil,
			`{"method":"Relay.hello","params":{"protocol":%d,"version":"9.9","profile":"p","browser":"Chrome","label":"me@mail.test"}}`, protocol)))
		check.Eventually(t, says, func() bool { return strings.Contains(n.doctor(), says) })
		check.Contains(t, n.doctor(), "9.9 ≠ ")
	}

	fmt.Fprintln(a.Answers, `{"id":"https://bank.test/?token=tw_secret","answer":"once"}`)
	check.Eventually(t, "that is logged", func() bool { return strings.Contains(a.Stderr.String(), "bank.test") })
	n.doctor("--report")
	report := string(check.Must(os.ReadFile(filepath.Join(string(n.Home), "report.txt"))))
	check.Contains(t, report, "Extension: 9.9", "Client: Cursor", "too far from the app’s",
		"WARN ignoring an answer to a prompt that is not waiting\n")
	check.Lacks(t, report, "tw_", ".test", "127.0.0.1", "://", harness.Scratch)
}

func TestDoctorNamesAnAppThatHangsOrIsOutOfDate(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	a := harness.Serve(t, n.Home)
	defer a.Kill()
	// As a second start does; serve has no window to raise.
	_, _ = bridge.Send(home.Dir(n.Home), bridge.Command{Do: bridge.CommandRaise, Version: "9.9"})
	check.Contains(t, n.run("status"), "You started version 9.9, but version "+bridge.Version+" was running")
	check.NoError(t, a.Cmd.Process.Signal(syscall.SIGSTOP))
	check.Contains(t, n.doctor(), "broken app: The app does not answer")
}

func TestLogsRotate(t *testing.T) {
	t.Parallel()
	a := harness.Serve(t, harness.NewHome())
	defer a.Quit()
	logs := func() []string { return check.Must(filepath.Glob(filepath.Join(string(a.Home), "tabwarden*.log"))) }
	for range 100 {
		fmt.Fprintf(a.Answers, "{\"id\":%q}\n", strings.Repeat("x", 50_000))
	}
	fmt.Fprintln(a.Answers, `{"id":"the-last"}`)
	check.Eventually(t, "three logs are left", func() bool {
		return strings.Contains(a.Stderr.String(), "the-last") && len(logs()) == 3
	})
	check.Equal(t, "one is over a megabyte", slices.ContainsFunc(logs(), func(log string) bool {
		return check.Must(os.Stat(log)).Size() > 1<<20
	}), false)
}
