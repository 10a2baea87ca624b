package peer

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"path/filepath"
	"slices"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A MIB_TCPTABLE_OWNER_PID is a count and then rows of six 32-bit fields:
// the state, the local address and port, the remote address and port, and the process id.
const (
	countSize = 4
	rowSize   = 24
	localAt   = 4
	remoteAt  = 12
	processAt = 20
)

func find(client, server netip.AddrPort) (Process, error) {
	rows, err := connectionRows()
	if err != nil {
		return Process{}, err
	}
	for row := range slices.Chunk(rows, rowSize) {
		if addressAt(row[localAt:]) == client && addressAt(row[remoteAt:]) == server {
			return describe(binary.LittleEndian.Uint32(row[processAt:]))
		}
	}
	return Process{}, errNotFound
}

func addressAt(fields []byte) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte(fields)), binary.BigEndian.Uint16(fields[4:]))
}

func connectionRows() ([]byte, error) {
	const ownerPIDConnections = 4 // TCP_TABLE_OWNER_PID_CONNECTIONS
	getTable := windows.NewLazySystemDLL("iphlpapi.dll").NewProc("GetExtendedTcpTable")
	if err := getTable.Find(); err != nil {
		return nil, err
	}
	size := uint32(64 << 10)
	for {
		table := make([]byte, size)
		code, _, _ := getTable.Call(uintptr(unsafe.Pointer(&table[0])), uintptr(unsafe.Pointer(&size)),
			0, windows.AF_INET, ownerPIDConnections, 0)
		switch err := windows.Errno(code); err {
		case 0:
			return table[countSize:][:binary.LittleEndian.Uint32(table)*rowSize], nil
		case windows.ERROR_INSUFFICIENT_BUFFER: // the call has put the size that it needs in size
		default:
			return nil, err
		}
	}
}

func describe(pid uint32) (Process, error) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err != nil {
		return Process{}, err
	}
	defer func() { _ = windows.CloseHandle(handle) }()
	var started, ended, kernel, user windows.Filetime
	if err := windows.GetProcessTimes(handle, &started, &ended, &kernel, &user); err != nil {
		return Process{}, err
	}
	path := make([]uint16, windows.MAX_LONG_PATH)
	length := uint32(len(path))
	if err := windows.QueryFullProcessImageName(handle, 0, &path[0], &length); err != nil {
		return Process{}, err
	}
	return Process{
		ID:      fmt.Sprint(pid, started.Nanoseconds()),
		Program: filepath.Base(windows.UTF16ToString(path[:length])),
	}, nil
}
