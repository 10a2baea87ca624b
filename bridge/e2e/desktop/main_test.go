// This suite tests the tray app and a browser with a window, on an X server with real input.
package desktop_test

import (
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args
