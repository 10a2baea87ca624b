package consent

import (
	"slices"
	"testing"
	"testing/synctest"
)

func inClean(scope Scope, origin string) Request {
	r := wants(paired, scope, origin)
	r.Profile, r.Needs = CleanProfile(), append(r.Needs, Need{Scope: CleanBrowser})
	return r
}

func TestOneApprovalCoversTheCleanBrowsersPublicSites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(true)
		defer d.SetAccess(false)
		d.try(inClean(PageScript, siteA))
		if choices := d.open()[0].Choices; !slices.Contains(choices, ForTask) || slices.Contains(choices, Always) {
			t.Fatalf("the choices are %v", choices)
		}
		d.open()[0].say(ForTask)
		expect := func(want string, r Request) {
			t.Helper()
			if got := d.try(r).state(); got != want {
				t.Errorf("%v in %s %s", r.Needs[0], r.Profile.ID, got)
			}
			for _, p := range d.open() {
				p.say(Deny)
			}
		}
		for _, scope := range []Scope{PageRead, PageAct, PageScript, NetworkSend, NetworkObserve} {
			expect("runs", inClean(scope, siteB))
		}
		expect("runs", inClean(PageRead, "http://8.8.8.8"))
		for _, host := range []string{
			"localhost:3000", "a.localhost", "127.0.0.2", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1",
			"[::1]", "[fd00::1]", "[fe80::1]", "[::ffff:c0a8:101]", "router", "router.", "nas.local", "wiki.internal", "printer.home.arpa",
		} {
			expect("waits", inClean(PageRead, "http://"+host))
		}
		expect("waits", inClean(FilesUpload, siteB))
		expect("waits", inClean(FilesDownload, siteB))
		expect("waits", wants(paired, PageRead, siteB))
		risky := inClean(PageAct, siteB)
		risky.Warnings = []string{WarnSecret}
		expect("waits", risky)

		// What the user's own browser showed may not be carried there unasked.
		d.try(wants(paired, PageRead, "https://bank.example"))
		d.open()[0].say(Once)
		expect("waits", inClean(PageAct, siteB))
		expect("runs", inClean(PageRead, siteB))
		d.Stop("the test")
		expect("waits", inClean(PageRead, siteB))
	})
}
