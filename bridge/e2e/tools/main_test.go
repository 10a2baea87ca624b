// This suite tests the tools for files, scripts and observation, and chrome-devtools-mcp's vocabulary.
package tools_test

import (
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args
