package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/server/internal/peer"
	"github.com/tabwarden/tabwarden/consent"
)

type connectionKey struct{}

// A connection is one TCP connection from a caller.
type connection struct {
	id string
	// process asks the system on its first call. The result is empty if the system does not say.
	process func() peer.Process
}

// withConnection is an HTTP server's ConnContext.
func withConnection(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, connection{
		id: rand.Text(),
		process: sync.OnceValue(func() peer.Process {
			process, _ := peer.Of(conn)
			return process
		}),
	})
}

// toolCaller is [caller] with the system's view of an unverified caller. That takes milliseconds, so it is for tool
// calls only. A caller that keeps no session is given one here, so that it has a task and shares it with nobody.
func toolCaller(ctx context.Context) consent.Client {
	client := caller(ctx)
	if client.Paired() && ctx.Value(shellKey{}) != nil {
		client.Session = "shell"
	}
	conn, overHTTP := ctx.Value(connectionKey{}).(connection)
	if client.Paired() || !overHTTP {
		return client
	}
	var process peer.Process
	if client.Origin == "" { // one process of a browser makes the requests of all its pages
		process = conn.process()
	}
	client.Program = process.Program
	if client.Session != "" {
		return client
	}
	holder := "process " + process.ID
	if process.ID == "" || forwardsForOthers(process.Program) {
		holder = "connection " + conn.id
	}
	// The name is only a claim. It tells the clients of one process apart, and never joins two processes.
	client.Session = fmt.Sprintf("%s %q", holder, consent.Plain(client.Name, maxClientName))
	return client
}

// forwardsForOthers reports whether a program is known to carry the connections of other programs.
func forwardsForOthers(program string) bool {
	forwarders := []string{
		"ssh", "sshd", "sshd-session", "socat", "nginx", "caddy", "haproxy", "cloudflared", "ngrok", "tailscaled",
		"docker-proxy", "vpnkit", "gvproxy", "rootlesskit", "slirp4netns", "pasta", "wslrelay", "wslhost", "svchost",
	}
	name := strings.TrimSuffix(strings.ToLower(program), ".exe")
	return slices.Contains(forwarders, name) || strings.HasPrefix(name, "com.docker.")
}
