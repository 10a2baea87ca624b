package peer

import (
	"context"
	"fmt"
	"net/netip"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const lsofPatience = 3 * time.Second

// find asks lsof, which comes with macOS. The system's own call for this needs cgo.
func find(client, server netip.AddrPort) (Process, error) {
	ctx, cancel := context.WithTimeout(context.Background(), lsofPatience)
	defer cancel()
	out, err := exec.CommandContext(ctx, "/usr/sbin/lsof", "-nP", "-Fpn", "-iTCP:"+strconv.Itoa(int(client.Port()))).Output()
	if err != nil {
		return Process{}, err
	}
	// A line "pPID" is followed by a line "nFROM->TO" for each socket of that process.
	var pid string
	for line := range strings.SplitSeq(string(out), "\n") {
		if number, isProcess := strings.CutPrefix(line, "p"); isProcess {
			pid = number
		}
		if line == "n"+client.String()+"->"+server.String() {
			return describe(pid)
		}
	}
	return Process{}, errNotFound
}

func describe(pid string) (Process, error) {
	number, err := strconv.Atoi(pid)
	if err != nil {
		return Process{}, err
	}
	info, err := unix.SysctlKinfoProc("kern.proc.pid", number)
	if err != nil {
		return Process{}, err
	}
	started := info.Proc.P_starttime
	return Process{
		ID:      fmt.Sprint(number, started.Sec, started.Usec),
		Program: unix.ByteSliceToString(info.Proc.P_comm[:]),
	}, nil
}
