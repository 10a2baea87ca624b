//go:build unix

package harness

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

const initializeLine = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` + "\n"

// StartAsConfigured runs the entry in a configuration as clients do, with hardly any of the user's environment.
func StartAsConfigured(t *testing.T, configuration []byte, user string) string {
	t.Helper()
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
		}
	}
	check.NoError(t, json.Unmarshal(configuration, &config))
	entry := config.MCPServers["tabwarden"]
	cmd := exec.Command(entry.Command, entry.Args...)
	cmd.Env = []string{"HOME=" + user, "PATH="}
	cmd.Stdin = strings.NewReader(initializeLine)
	for name, value := range entry.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out, _ := cmd.CombinedOutput()
	return string(out)
}
