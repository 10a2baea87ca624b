//go:build soak

// This suite tests what only shows over time: idling, load and kills. It needs the build tag "soak".
package endurance_test

import (
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args
