//go:build linux

package setup

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/extension"
)

func TestAnUpgradeAdmitsAStoresIDBesideTheUnpackedOne(t *testing.T) {
	dir := newUser(t).Home
	other := newUser(t).Home
	newPlace := func() place { return must(Target{UserDataDir: t.TempDir()}.places())[0] }
	ours, taken, gone := newPlace(), newPlace(), newPlace()
	check(t, saveRegistrations(dir, []place{ours, taken, gone}))
	check(t, newHostManifest(dir, []string{extension.ID}).registerAt(ours, dir))
	check(t, newHostManifest(other, []string{extension.ID}).registerAt(taken, other))
	takenBefore := read(taken.Location)

	sample := strings.Repeat("a", 32)
	check(t, refreshOrigins(dir, []string{extension.ID, sample}))
	manifest, state := readManifest(ours, dir)
	if state != ManifestSound || !slices.Equal(manifest.AllowedOrigins, []string{ExtensionOrigin, "chrome-extension://" + sample + "/"}) {
		t.Errorf("the manifest is %+v, in the state %v", manifest, state)
	}
	if _, err := os.Stat(gone.Location); err == nil || read(taken.Location) != takenBefore {
		t.Error("a manifest that was removed, or is another home's, was written")
	}
}
