//go:build soak

package setup_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

const (
	policyFolder = "/etc/chromium/policies/managed"
	// strictMode has Chromium refuse every page to an extension that a policy limits at all.
	strictMode = "--enable-features=ExtensionDebuggerStrictPolicyRestrictions"
	// inNamespace is set for the second run of the test.
	inNamespace = "TABWARDEN_TEST_IN_NAMESPACE"
)

// A policy holds for every Chromium on the machine, so this test runs itself again with an /etc/chromium of its own.
func TestRealPolicies(t *testing.T) {
	if os.Getenv(inNamespace) == "" {
		script := `mount -t tmpfs none /etc/chromium && exec "$0" -test.v -test.run '^TestRealPolicies$'`
		again := exec.Command("unshare", "--mount", "--propagation", "private", "sh", "-c", script, os.Args[0])
		if os.Geteuid() != 0 {
			again.Args = append([]string{"unshare", "--map-root-user"}, again.Args[1:]...)
		}
		again.Env = append(os.Environ(), inNamespace+"=1", "TABWARDEN_TEST_BINARY="+harness.Binary)
		output, err := again.CombinedOutput()
		t.Logf("%s", output)
		check.NoError(t, err)
		return
	}
	var disk syscall.Statfs_t
	if err := syscall.Statfs("/etc/chromium", &disk); err != nil || disk.Type != unix.TMPFS_MAGIC {
		t.Fatal("/etc/chromium is the machine's own, and is left alone", err)
	}
	check.NoError(t, os.MkdirAll(policyFolder, 0o755))

	for name, policies := range map[string]string{
		"runtime_blocked_hosts": `{"ExtensionSettings": {"*": {"runtime_blocked_hosts": ["*://*.bank.test"]}}}`,
		"DisableScreenshots":    `{"DisableScreenshots": true}`,
	} {
		t.Run(name, func(t *testing.T) {
			check.Contains(t, setPolicies(t, policies), "warning policy: A policy limits the extension", "debugging port", name)
			w := harness.OwnWorld(t, harness.ChromiumOptions{Flags: []string{strictMode}})
			w.User(harness.Generous)
			check.Contains(t, w.Fails("blocked_url", "chrome_navigate", map[string]any{"url": w.Site.Page("Hello")}),
				"an administrator's policy keeps Tabwarden", "tabwarden doctor")
			check.Contains(t, newcomer{t, w.Home, harness.TempDir("user")}.doctor(), "broken policy: A policy has kept the extension")
			clicksOverTheOtherRoutes(t)
		})
	}
	t.Run("no extensions", func(t *testing.T) {
		check.Contains(t, setPolicies(t, `{"ExtensionInstallBlocklist": ["*"]}`),
			"broken policy: A policy keeps the extension from loading", "leaves open the debugging port")
		clicksInTheCleanBrowser(t)
	})
	t.Run("no port", func(t *testing.T) {
		check.Contains(t, setPolicies(t, `{"RemoteDebuggingAllowed": false}`), "warning policy: A policy forbids the debugging port")
		w := cleanWorld(t)
		w.User(harness.Generous)
		check.Contains(t, w.Fails("no_browser", "chrome_navigate", map[string]any{"url": w.Site.Page("Hello"), "isolated": true}),
			"policy forbids the clean browser")
	})
	t.Run("no debugging", func(t *testing.T) {
		check.Contains(t, setPolicies(t, `{"DeveloperToolsAvailability": 2}`), "broken policy: A policy forbids debugging")
		w := worldWithoutPort(t)
		check.Contains(t, w.Fails("blocked_url", "chrome_navigate", map[string]any{"url": w.Site.Page("Hello")}),
			"an administrator's policy may forbid it")
		clean := cleanWorld(t)
		clean.User(harness.Generous)
		check.Contains(t, clean.Fails("blocked_url", "chrome_navigate", map[string]any{"url": w.Site.Page("Hello"), "isolated": true}),
			"policy keeps Tabwarden")
	})
}

// setPolicies holds until the test ends. It returns what the doctor then says to someone who has chosen Chromium.
func setPolicies(t *testing.T, policies string) string {
	const file = policyFolder + "/test.json"
	check.NoError(t, os.WriteFile(file, []byte(policies), 0o644))
	t.Cleanup(func() { _ = os.Remove(file) })
	n := newNewcomer(t)
	check.Contains(t, n.run("install", "--browser", "chromium"), "A policy ")
	return n.doctor()
}

func clicksOverTheOtherRoutes(t *testing.T) {
	w := harness.PortWorld(t).ForTest(t)
	w.Visit(`<button onclick="saw('clicked')">Go</button>`)
	w.Click("button")
	w.Site.Sees(t, "clicked")
	clicksInTheCleanBrowser(t)
}

func clicksInTheCleanBrowser(t *testing.T) {
	w := cleanWorld(t)
	w.User(harness.Generous)
	w.OK("chrome_navigate", map[string]any{"url": w.Site.Page(`<button onclick="saw('clicked')">Go</button>`), "isolated": true})
	w.Click("button")
	w.Site.Sees(t, "clicked")
}

func cleanWorld(t *testing.T) *harness.World {
	w, _ := harness.CleanWorld(t)
	return w.ForTest(t)
}

// worldWithoutPort has a Chromium that the harness does not drive, since a policy may keep the harness out too.
func worldWithoutPort(t *testing.T) *harness.World {
	w := harness.BareApp(t, nil).ForTest(t)
	t.Cleanup(w.Quit)
	profile := harness.TempDir("profile")
	w.Home.Run(t, "install", "--user-data-dir", profile)
	chromium := exec.Command("chromium", "--headless", "--no-sandbox", "--no-proxy-server", "--disable-background-networking",
		"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+profile,
		"--load-extension="+filepath.Join(string(w.Home), "extension"), "about:blank")
	chromium.Env = harness.CleanEnv()
	t.Cleanup(harness.Launch(t, chromium).Kill)
	w.Home.AwaitBrowsers(t, 1)
	w.User(harness.Generous)
	return w
}
