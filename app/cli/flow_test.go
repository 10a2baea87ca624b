package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zalando/go-keyring"

	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/secret"
)

func TestASecretPipedFromPowerShellIsKeptAsTyped(t *testing.T) {
	keyring.MockInit()
	dir, file := t.TempDir(), filepath.Join(t.TempDir(), "flow.json")
	if err := os.WriteFile(file, []byte(`{"tabwardenFlow": 1, "name": "In", "variables": [{"name": "pw", "secret": true}], "steps": []}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"import", file}, {"secret", "in", "pw"}} {
		cmd := New(nil)
		cmd.SetArgs(append([]string{"--home", dir, "flow"}, args...))
		cmd.SetIn(strings.NewReader("\uFEFF hunter2\r\n"))
		cmd.SetOut(io.Discard)
		if err := cmd.Execute(); err != nil {
			t.Fatal(err)
		}
	}
	var kept string
	err := (&cli{home.Dir(dir)}).withFlows(func(flows *library.Library) error {
		f, err := flows.Get("in")
		if err == nil {
			kept, err = secret.Get(f.ID + " pw")
		}
		return err
	})
	if kept != " hunter2" {
		t.Errorf("the keyring has %q (%v)", kept, err)
	}
}
