// This suite tests the assistant page, with and without a model.
package assistant_test

import (
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args
