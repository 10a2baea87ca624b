//go:build unix

package policy

import (
	"testing"
	"testing/fstest"

	"howett.net/plist"
)

func TestReadingLinuxsFiles(t *testing.T) {
	const folder = "opt/chrome/policies/"
	etc := fstest.MapFS{
		folder + "managed/a.json":          {Data: []byte(`{"DeveloperToolsAvailability": 2, /* why */ "DisableScreenshots": true,}`)},
		folder + "managed/b":               {Data: []byte(`{"DeveloperToolsAvailability": 1}`)},
		folder + "managed/damaged.json":    {Data: []byte(`{"RemoteDebuggingAllowed": false`)},
		folder + "recommended/a.json":      {Data: []byte(`{"RemoteDebuggingAllowed": false}`)},
		"chromium/policies/managed/a.json": {Data: []byte(`{"RemoteDebuggingAllowed": false}`)},
	}
	if got := summary(judge(readJSON(etc, places["chrome"]))); got != "attach[DisableScreenshots]" {
		t.Errorf("got %q", got)
	}
}

func TestReadingMacOSsManagedPreferences(t *testing.T) {
	file := func(format int, policies map[string]any) *fstest.MapFile {
		data, err := plist.Marshal(policies, format)
		if err != nil {
			t.Fatal(err)
		}
		return &fstest.MapFile{Data: data}
	}
	managed := fstest.MapFS{
		"com.google.Chrome.plist": file(plist.BinaryFormat, map[string]any{
			"DeveloperToolsAvailability": 2,
			"ExtensionSettings":          map[string]any{"*": map[string]any{"runtime_blocked_hosts": []string{"*://bank.test"}}},
		}),
		"first/com.google.Chrome.plist": file(plist.XMLFormat, map[string]any{
			"DeveloperToolsAvailability": 1, "RemoteDebuggingAllowed": false,
		}),
	}
	for user, want := range map[string]string{
		"first":  "attach[ExtensionSettings (runtime_blocked_hosts)] port[RemoteDebuggingAllowed]",
		"second": "control[DeveloperToolsAvailability] attach[ExtensionSettings (runtime_blocked_hosts)]",
	} {
		if got := summary(judge(readPlists(managed, places["chrome"], user))); got != want {
			t.Errorf("%s: got %q, want %q", user, got, want)
		}
	}
}
