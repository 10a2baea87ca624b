//go:build apps

package effects_test

import (
	"net"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// startJupyter serves JupyterLab, whose token is the password, and returns the folder of its files.
func startJupyter(t *testing.T, site *harness.Site) (folder string) {
	folder = harness.TempDir("notebooks")
	address := freeAddress()
	_, port, _ := net.SplitHostPort(address)
	env := []string{"HOME=" + harness.TempDir("jupyter"), "JUPYTER_TOKEN=" + password}
	program := installed("jupyter/bin/jupyter-lab")
	t.Log("JupyterLab", run(t, command(env, program, "--version")))
	serve(t, site, address, command(env, program, "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port="+port,
		"--ServerApp.root_dir="+folder, "--ServerApp.allow_remote_access=True",
		// With these it reaches no other host.
		"--LabApp.news_url=None", "--LabApp.extension_manager=readonly",
		"--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"))
	return folder
}
