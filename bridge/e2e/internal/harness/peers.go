//go:build unix

package harness

import (
	"context"
	"os/exec"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
)

// PlainBrowser starts a browser with no extension, for a peer to attach to.
func PlainBrowser(t testing.TB) *Chromium {
	browser := StartChromium(t, NewHome(), ChromiumOptions{})
	t.Cleanup(browser.Kill)
	// The harness loads the extension, which would keep looking for an app.
	browser.Chrome(t, `void setTimeout(() => chrome.management.uninstallSelf())`)
	return browser
}

// StartPeer starts another MCP server, kept off the network. Its path counts from packaging/rivals/node_modules.
func StartPeer(t testing.TB, path string, env []string, arguments ...string) (a *Agent, pid func() []int) {
	var cmd *exec.Cmd
	env = CleanEnv(append(env, "CI=1", "DO_NOT_TRACK=1", "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS=1",
		"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1", "AGENT_BROWSER_NO_VERSION_CHECK=1")...)
	start := transport.WithCommandFunc(func(ctx context.Context, command string, _, arguments []string) (*exec.Cmd, error) {
		cmd = exec.CommandContext(ctx, command, arguments...)
		cmd.Env = env
		cmd.Dir = TempDir("peer")
		return cmd, nil
	})
	program := InCheckout("packaging/rivals/node_modules/" + path)
	a = Initialize(t, client.NewClient(transport.NewStdioWithOptions(program, nil, arguments, start)), WithSessions)
	return a, func() []int { return []int{cmd.Process.Pid} }
}
