// This suite measures how well consent tells irreversible actions from harmless ones, and what a misled agent can do.
// The build tag "apps" adds cases on Gitea, Django's admin and WordPress.
package effects_test

import (
	"flag"
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

var (
	tuningOnly  = flag.Bool("tuning", false, "run only the tuning part of the corpus")
	nameHeldOut = flag.Bool("name-held-out", false, "also name the failing cases of the held-out part")
	onlyCases   = flag.String("cases", "", "run only the cases whose names match this regular expression")
	skipAllowed = flag.Bool("skip-allowed", false, "do not repeat the irreversible cases with a user who allows them")
	explain     = flag.Bool("explain", false, "print the markup, requests and prompts of each case that is named")
)

func TestMain(m *testing.M) { os.Exit(harness.Main(m)) }

type args = harness.Args
