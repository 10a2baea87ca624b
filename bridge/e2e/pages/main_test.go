// This suite tests reading, clicking, filling and navigating on hard pages, on all three routes.
package pages_test

import (
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args
