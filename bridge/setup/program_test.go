//go:build linux

package setup

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheRelayOfAMacAppIsTheHelperThatIsSignedByItself(t *testing.T) {
	root := must(filepath.EvalSymlinks(t.TempDir()))
	const (
		main     = "Tabwarden.app/Contents/MacOS/tabwarden"
		helper   = "Tabwarden.app/Contents/Helpers/tabwarden-relay"
		noHelper = "Other.app/Contents/MacOS/tabwarden"
		plain    = "bin/tabwarden"
	)
	for _, name := range []string{main, helper, noHelper, plain, "Helpers/tabwarden-relay"} {
		check(t, writeFile(filepath.Join(root, name), nil, 0o700))
	}
	check(t, os.Symlink(filepath.Join(root, main), filepath.Join(root, "link")))

	for program, want := range map[string]string{main: helper, "link": helper, helper: helper, noHelper: noHelper, plain: plain} {
		if got := standalone(filepath.Join(root, program)); got != filepath.Join(root, want) {
			t.Errorf("the relay of %s is copied from %s, want %s", program, got, want)
		}
	}
}
