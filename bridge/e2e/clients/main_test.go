//go:build clients

// This suite runs real AI clients against Tabwarden, with a scripted model. packaging/clients installs them and runs it.
package clients_test

import (
	"fmt"
	"net"
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) {
	for _, link := range check.Must(net.Interfaces()) {
		if link.Flags&net.FlagUp != 0 && link.Flags&net.FlagLoopback == 0 {
			fmt.Fprintln(os.Stderr, "these tests need a network with only loopback: run packaging/clients")
			os.Exit(1)
		}
	}
	os.Exit(harness.Main(m))
}

type object = map[string]any
