//go:build unix

// These tests run the script "seal" with stand-ins for Apple's tools, which only note how they were called.
package macos_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// tool notes its call. Like the real notarytool, it succeeds whatever Apple's verdict is.
const tool = `#!/bin/sh
echo "${0##*/} $*" >>"$CALLS"
if [ "$1" = notarytool ]; then printf 'Processing complete\n  id: 1\n  status: %s\n' "$VERDICT"; fi
`

// seal runs the script with some variables, and returns the calls that it made.
func seal(t *testing.T, variables ...string) (calls string, err error) {
	t.Helper()
	dir := t.TempDir()
	for _, name := range []string{"codesign", "ditto", "xcrun"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(tool), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("./seal", dir+"/T.app", "id", dir+"/T.zip")
	cmd.Env = append([]string{"PATH=" + dir + ":" + os.Getenv("PATH"), "CALLS=" + dir + "/calls"}, variables...)
	err = cmd.Run()
	noted, _ := os.ReadFile(dir + "/calls") // missing if there were none
	return strings.ReplaceAll(string(noted), dir+"/", ""), err
}

func TestWithoutAnIdentityTheAppIsSignedAdHoc(t *testing.T) {
	const want = `codesign --force --sign - --identifier id.relay T.app/Contents/Helpers/tabwarden-relay
codesign --force --sign - T.app
codesign --verify --deep --strict T.app
ditto -c -k --keepParent T.app T.zip
`
	if calls, err := seal(t); err != nil || calls != want {
		t.Errorf("%v, after:\n%s", err, calls)
	}
}

func TestAnAcceptedAppIsStapledBeforeItIsPacked(t *testing.T) {
	const hardened = "codesign --force --sign Dev --options runtime --timestamp --entitlements ./entitlements.plist"
	const want = hardened + " --identifier id.relay T.app/Contents/Helpers/tabwarden-relay\n" + hardened + ` T.app
codesign --verify --deep --strict T.app
ditto -c -k --keepParent T.app upload.zip
xcrun notarytool submit upload.zip --wait --keychain-profile p --keychain k
xcrun stapler staple T.app
ditto -c -k --keepParent T.app T.zip
`
	if calls, err := seal(t, "SIGN_IDENTITY=Dev", "NOTARY_PROFILE=p", "NOTARY_KEYCHAIN=k", "VERDICT=Accepted"); err != nil || calls != want {
		t.Errorf("%v, after:\n%s", err, calls)
	}
}

func TestAnAppThatCannotBeNotarisedIsNotPacked(t *testing.T) {
	for _, variables := range [][]string{
		{"SIGN_IDENTITY=Dev", "NOTARY_PROFILE=p", "VERDICT=Invalid"},
		{"NOTARY_PROFILE=p", "VERDICT=Accepted"},
	} {
		if calls, err := seal(t, variables...); err == nil || strings.Contains(calls, "T.zip") {
			t.Errorf("with %q: %v, after:\n%s", variables, err, calls)
		}
	}
}
