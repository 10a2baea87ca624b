//go:build !linux && !darwin && !windows

package peer

import "net/netip"

func find(_, _ netip.AddrPort) (Process, error) { return Process{}, errNotFound }
