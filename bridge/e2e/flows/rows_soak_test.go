//go:build soak

package flows_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

var rowsFlag = flag.Int("rows", 500, "how many rows TestManyRowsWithKills runs")

// The app is killed about ten times in the first half. The second half runs unbroken, to show that memory stays flat.
func TestManyRowsWithKills(t *testing.T) {
	count := *rowsFlag
	k := newKilledRun(t, count)
	for orders := 0; orders < count*2/5; orders = len(ordersSeen(k.World)) {
		k.runUntil(orders+1+rand.N(max(count/12, 1)), k.killAtRandom)
	}
	var early, late harness.Reading
	k.runUntil(count*3/5, func() {
		early = k.Gauge(t)
		for seen := 0; seen < count-k.kills-1; seen = len(ordersSeen(k.World)) {
			check.Eventually(t, "the next order comes", func() bool { return len(ordersSeen(k.World)) > seen })
		}
		late = k.Gauge(t)
	})
	t.Logf("at row %d: %v; at the end: %v", count*3/5, early, late)
	check.Equal(t, "the heap stays flat", late.Heap <= early.Heap+3, true)
	check.Equal(t, "the descriptors stay flat", late.Descriptors <= early.Descriptors+8, true)
	k.audit()
}
