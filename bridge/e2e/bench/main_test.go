// This suite holds the benchmarks that docs/performance.md reports. packaging/bench runs the main one.
package bench_test

import (
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args
