package consent

import (
	"net/netip"
	"slices"
	"strings"
)

// CleanProfile stands for every clean browser: one with a throwaway profile, and so with none of the user's cookies.
func CleanProfile() Profile {
	return Profile{ID: "clean", Label: cleanLabel.String(), Wording: cleanLabel}
}

// cleanLabel is made once, so that two results of [CleanProfile] are equal.
var cleanLabel = Say("browser.clean", "Clean browser")

// Clean reports whether the profile is that of a clean browser.
func (p Profile) Clean() bool { return p.ID == CleanProfile().ID }

// public reports whether [CleanBrowser] includes n. What is left are the things that
// need no cookie to do harm: the user's files, this machine and its network.
func (n Need) public() bool {
	switch n.Scope {
	case TabsList, TabsManage:
		return true
	case PageRead, PageAct, TabsSearch, NetworkObserve, PageScript, NetworkSend:
		return !isPrivate(n.Origin)
	}
	return false
}

// isPrivate judges an origin by how it is written. A public name may still lead to a private address.
func isPrivate(origin string) bool {
	if origin == Blank {
		return false
	}
	host, _ := splitOrigin(origin)
	host = strings.TrimSuffix(host, ".")
	if ip, err := netip.ParseAddr(host); err == nil {
		return IsPrivateAddress(ip)
	}
	dot := strings.LastIndex(host, ".")
	return dot < 0 || slices.Contains([]string{"localhost", "local", "localdomain", "internal", "intranet", "private", "lan", "home", "corp", "arpa"}, host[dot+1:])
}

// IsPrivateAddress reports whether an address is on this machine or in a network that is not the internet.
func IsPrivateAddress(ip netip.Addr) bool {
	ip = ip.Unmap()
	return !ip.IsGlobalUnicast() || ip.IsPrivate() || netip.MustParsePrefix("100.64.0.0/10").Contains(ip) || netip.MustParsePrefix("0.0.0.0/8").Contains(ip)
}

// noteRead records that the task has read an origin. It is guarded if the task could see more there than anybody can.
func (t *Task) noteRead(in Profile, origin string) {
	t.read[origin] = true
	t.guarded[origin] = t.guarded[origin] || !in.Clean() || isPrivate(origin)
}
