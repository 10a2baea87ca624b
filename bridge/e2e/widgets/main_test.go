// This suite tests editors, dropdowns and grids, with the real libraries from packaging/widgets.
package widgets_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args

// newWorld borrows a world whose site serves the libraries: the files of the npm packages under /node_modules/,
// and each module of packaging/widgets/src, with all that it imports, under /bundles/.
func newWorld(t *testing.T) *harness.World {
	t.Helper()
	folder, err := bundles()
	check.NoError(t, err)
	w := harness.NewWorld(t)
	w.Site.Handle("/node_modules/", http.FileServer(http.Dir(harness.InCheckout("packaging/widgets"))).ServeHTTP)
	w.Site.Handle("/bundles/", http.StripPrefix("/bundles/", http.FileServer(http.Dir(folder))).ServeHTTP)
	return w
}

// bundles runs esbuild, and returns the folder with its output.
var bundles = sync.OnceValues(func() (string, error) {
	widgets := harness.InCheckout("packaging/widgets")
	folder := harness.TempDir("bundles")
	esbuild := exec.Command(filepath.Join(widgets, "node_modules/.bin/esbuild"), "src/*.js",
		"--bundle", "--minify", "--format=esm", "--loader:.ttf=dataurl", "--log-level=error", "--outdir="+folder)
	esbuild.Dir = widgets
	if output, err := esbuild.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s\nrun: npm ci --prefix packaging/widgets --ignore-scripts", err, output)
	}
	return folder, nil
})
