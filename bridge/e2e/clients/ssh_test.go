//go:build clients

package clients_test

import (
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// The suite has a network to itself, so these ports are free.
const (
	sshPort   = "2222"
	otherPort = "2223"
)

func (tr *trial) startUntilTheEnd(listensAt, program string, arguments ...string) {
	command := exec.CommandContext(tr.t.Context(), program, arguments...)
	var log strings.Builder
	command.Env = tr.env
	command.Stderr = &log
	check.NoError(tr.t, command.Start())
	tr.t.Cleanup(func() {
		_ = command.Wait() // it was killed
		if tr.t.Failed() {
			tr.t.Log(program, log.String())
		}
	})
	check.Eventually(tr.t, program+" listens", func() bool {
		conn, err := net.Dial("tcp", listensAt)
		return err == nil && conn.Close() == nil
	})
}

// The recipe of docs/clients.md. One machine plays both: the far end of the tunnel is at ::1, where Tabwarden does not listen.
func TestThroughAnSSHTunnel(t *testing.T) {
	tr := newTrial(t, clients()[0])
	key := filepath.Join(tr.user, "key")
	tr.execute("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
	knownHosts := filepath.Join(tr.user, "known_hosts")
	check.NoError(t, os.WriteFile(knownHosts, append([]byte("* "), check.Must(os.ReadFile(key+".pub"))...), 0o600))

	// Run by an ordinary user, the server needs no account or folder of its own.
	tr.startUntilTheEnd("127.0.0.1:"+sshPort, "unshare", "--map-user=nobody",
		harness.InCheckout(".build/clients/sshd/usr/sbin/sshd"), "-D", "-e", "-f", os.DevNull, "-h", key,
		"-o", "ListenAddress=127.0.0.1:"+sshPort, "-o", "AuthorizedKeysFile="+key+".pub", "-o", "StrictModes=no",
		"-o", "PidFile=none", "-o", "GatewayPorts=clientspecified")
	own := check.Must(url.Parse(tr.Endpoint))
	tr.startUntilTheEnd("[::1]:"+otherPort, "ssh", "-N", "-F", os.DevNull, "-i", key, "-p", sshPort,
		"-o", "BatchMode=yes", "-o", "UserKnownHostsFile="+knownHosts, "-o", "ExitOnForwardFailure=yes",
		"-R", "[::1]:"+own.Port()+":"+own.Host, "-R", "[::1]:"+otherPort+":"+own.Host, "nobody@127.0.0.1")

	tr.addByAddress("http://[::1]:" + own.Port() + "/mcp/compact")
	tr.readsThePage("Test Agent")

	response, err := http.Get("http://[::1]:" + otherPort + "/ping")
	check.NoError(t, err)
	defer response.Body.Close()
	check.Equal(t, "through a tunnel with another port number", response.StatusCode, http.StatusForbidden)
}
