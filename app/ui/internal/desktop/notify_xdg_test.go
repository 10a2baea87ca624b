//go:build !windows && !darwin

package desktop

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startBus makes a bus of the test's own the session's.
func startBus(t *testing.T) {
	t.Helper()
	config := filepath.Join(t.TempDir(), "bus.conf")
	noError(t, os.WriteFile(config, []byte(`<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
		<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`), 0o600))
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	out, err := daemon.StdoutPipe()
	noError(t, err)
	noError(t, daemon.Start())
	t.Cleanup(func() { _ = daemon.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	noError(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
}

func TestANotificationStaysText(t *testing.T) {
	startBus(t)
	session := Join(t.Context())
	if session.Notify("Title", "body") == nil {
		t.Error("with nobody to show it, a notification succeeded")
	}
	const body = `<a href="x">R&D</a>`
	service := Join(t.Context()).bus
	_, err := service.RequestName(notifications, dbus.NameFlagDoNotQueue)
	noError(t, err)
	for capability, want := range map[string]string{"body": body, "body-markup": `&lt;a href="x"&gt;R&amp;D&lt;/a&gt;`} {
		shown := make(chan string, 1)
		noError(t, service.ExportMethodTable(map[string]any{
			"GetCapabilities": func() ([]string, *dbus.Error) { return []string{capability}, nil },
			"Notify": func(_ string, _ uint32, _, _, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
				shown <- body
				return 1, nil
			},
		}, "/org/freedesktop/Notifications", notifications))
		noError(t, session.Notify("Title", body))
		if got := <-shown; got != want {
			t.Errorf("with %s the body is %s", capability, got)
		}
	}
}
