package server_test

import (
	"os/exec"
	"regexp"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMCPConformance(t *testing.T) {
	t.Parallel()
	a := harness.Serve(t, harness.NewHome())
	defer a.Quit()
	passed := regexp.MustCompile(`Passed: [1-9]\d*/\d+, 0 failed, 0 warnings`)
	for _, endpoint := range []string{a.Endpoint, a.Endpoint + "/devtools"} {
		for _, scenario := range []string{
			"server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection",
		} {
			cmd := exec.Command("node", "--import", harness.InCheckout("packaging/peers/older-node.mjs"),
				harness.PeerProgram(t, "conformance"),
				"server", "--url", endpoint, "--scenario", scenario)
			cmd.Dir = harness.TempDir("conformance")
			cmd.Env = harness.CleanEnv()
			if out, err := cmd.CombinedOutput(); err != nil || !passed.Match(out) {
				t.Errorf("%s at %s: %v\n%s", scenario, endpoint, err, out)
			}
		}
	}
}
