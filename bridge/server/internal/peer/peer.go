// Package peer asks the operating system which process is at the other end of a loopback connection.
package peer

import (
	"errors"
	"net"
	"net/netip"
)

// A Process is a running program.
type Process struct {
	// ID holds the process id and its start time, so a later process with the same number has another.
	ID string
	// Program is the name of its executable file.
	Program string
}

var errNotFound = errors.New("no process that this user can see has the connection")

// Of returns the process that dialled a connection which this one accepted.
func Of(conn net.Conn) (Process, error) {
	client, clientErr := netip.ParseAddrPort(conn.RemoteAddr().String())
	server, serverErr := netip.ParseAddrPort(conn.LocalAddr().String())
	if err := errors.Join(clientErr, serverErr); err != nil {
		return Process{}, err
	}
	if !client.Addr().Is4() || !server.Addr().Is4() {
		return Process{}, errors.ErrUnsupported
	}
	return find(client, server)
}
