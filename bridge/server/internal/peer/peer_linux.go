package peer

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// The files that this reads are described in the manual page proc(5).

func find(client, server netip.AddrPort) (Process, error) {
	inode := socketInode("/proc/net/tcp", client, server)
	if inode == "" { // some runtimes reach IPv4 addresses through an IPv6 socket
		inode = socketInode("/proc/net/tcp6", mapped(client), mapped(server))
	}
	if inode == "" {
		return Process{}, errNotFound
	}
	for _, pid := range processIDs() {
		folder := filepath.Join("/proc", strconv.Itoa(pid))
		if hasOpen(folder, "socket:["+inode+"]") {
			return describe(folder)
		}
	}
	return Process{}, errNotFound
}

func mapped(address netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom16(address.Addr().As16()), address.Port())
}

// socketInode returns the inode of the socket that goes from one address to another, or "".
func socketInode(table string, from, to netip.AddrPort) string {
	const localColumn, remoteColumn, inodeColumn = 1, 2, 9
	file, err := os.Open(table)
	if err != nil {
		return ""
	}
	defer file.Close()
	local := tableForm(from)
	remote := tableForm(to)
	for lines := bufio.NewScanner(file); lines.Scan(); {
		row := strings.Fields(lines.Text())
		if len(row) > inodeColumn && row[localColumn] == local && row[remoteColumn] == remote && row[inodeColumn] != "0" {
			return row[inodeColumn]
		}
	}
	return ""
}

// tableForm writes an address as the kernel's tables do: in words of 32 bits, in the machine's byte order.
func tableForm(address netip.AddrPort) string {
	var text strings.Builder
	for word := range slices.Chunk(address.Addr().AsSlice(), 4) {
		fmt.Fprintf(&text, "%08X", binary.NativeEndian.Uint32(word))
	}
	fmt.Fprintf(&text, ":%04X", address.Port())
	return text.String()
}

// processIDs lists the lowest first, so that a parent is usually found before a child that inherited its socket.
func processIDs() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	slices.Sort(pids)
	return pids
}

func hasOpen(folder, target string) bool {
	descriptors, _ := os.ReadDir(filepath.Join(folder, "fd")) // another user's cannot be read
	return slices.ContainsFunc(descriptors, func(descriptor os.DirEntry) bool {
		link, _ := os.Readlink(filepath.Join(folder, "fd", descriptor.Name()))
		return link == target
	})
}

func describe(folder string) (Process, error) {
	const startColumn = 19 // counted from the column after the name
	data, err := os.ReadFile(filepath.Join(folder, "stat"))
	if err != nil {
		return Process{}, err
	}
	// The line reads "PID (NAME) STATE ...", and the name may hold spaces and brackets.
	pid, rest, _ := strings.Cut(string(data), " (")
	nameEnd := strings.LastIndex(rest, ")")
	columns := strings.Fields(rest[nameEnd+1:])
	if nameEnd < 0 || len(columns) <= startColumn {
		return Process{}, errNotFound
	}
	executable, _ := os.Readlink(filepath.Join(folder, "exe"))
	program := filepath.Base(strings.TrimSuffix(executable, " (deleted)"))
	if !strings.ContainsFunc(program, unicode.IsLetter) { // some installers name the file after its version
		program = rest[:nameEnd]
	}
	return Process{ID: pid + " " + columns[startColumn], Program: program}, nil
}
