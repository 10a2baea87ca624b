package consent

import "testing"

func TestWhatABlockCovers(t *testing.T) {
	wholeDomain := []string{"https://bank.test", "http://bank.test:8080", "https://a.b.bank.test", "https://www.bank.test."}
	strangers := []string{"https://mybank.test", "https://bank.test.example", Blank}
	for typed, c := range map[string]struct{ covered, free []string }{
		"*.bank.test":             {wholeDomain, strangers},
		"bank.test":               {wholeDomain, strangers},
		"Bank.Test.":              {wholeDomain, strangers},
		"https://*.bank.test/*":   {wholeDomain, strangers},
		"https://bank.test":       {wholeDomain[:1], wholeDomain[1:]},
		"bank.test/login":         {wholeDomain[:1], wholeDomain[1:]},
		"*.банк.test":             {[]string{"https://www.xn--80ab2al.test"}, strangers},
		"192.0.2.1":               {[]string{"http://192.0.2.1", "https://192.0.2.1:8443"}, []string{"http://192.0.2.10"}},
		"[2001:db8::1]":           {[]string{"http://[2001:db8::1]:81"}, []string{"http://[2001:db8::2]"}},
		"localhost:3000":          {[]string{"http://localhost:3000"}, []string{"http://localhost:3001"}},
		"http://intranet/welcome": {[]string{"http://intranet"}, strangers},
	} {
		withDesk(t, func(t *testing.T, d *desk) {
			if err := d.Block(typed); err != nil {
				t.Fatal(err)
			}
			stored := d.Blocks()[0].Origin
			expect(t, "blocking it again as it is listed", d.Block(stored), nil)
			expect(t, "blocks after "+typed, len(d.Blocks()), 1)
			for _, origin := range c.covered {
				expect(t, typed+" covers "+origin, d.Forbids(origin), true)
			}
			for _, origin := range c.free {
				expect(t, typed+" covers "+origin, d.Forbids(origin), false)
			}
		})
	}
}

func TestABlockThatCouldMatchNothingIsRefused(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		for _, typed := range []string{
			"", "*", "*.", "bank", "bank.*", "*bank.test", "www.*.test", "https://bank.*", "*.*.test", ".bank.test",
			"a.test,b.test", "a.test b.test", "*.192.0.2.1", Blank,
		} {
			expect(t, typed+" is refused", d.Block(typed) != nil, true)
		}
		expect(t, "blocks", len(d.Blocks()), 0)
	})
}

func TestAStoredPatternWithASchemeBlocks(t *testing.T) {
	gate := NewGate(Config{Blocks: []Block{{Origin: "https://*.bank.test"}}})
	expect(t, "forbidden", gate.Forbids("https://www.bank.test"), true)
}

func TestBlockingADomainEndsTheGrantsUnderIt(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		d.grant(wants(paired, PageRead, "https://www.a.example:8443"), Always)
		d.grant(wants(paired, PageRead, siteB), Always)
		expect(t, "blocking", d.Block("a.example"), nil)
		expect(t, "grants", len(d.Grants()), 1)
	})
}

func TestRevokingReadEndsWhatIncludesIt(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		read := wants(paired, PageRead, siteA)
		d.grant(read, Always)
		d.grant(wants(paired, PageAct, siteA), ForTask)
		d.grant(wants(inSession, PageAct, siteA), ForTask)
		expect(t, "revoking", d.Revoke(Grant{Client: paired, Profile: read.Profile, Need: read.Needs[0]}), nil)
		expect(t, "it reads on", d.covered(read), false)
		expect(t, "another client reads on", d.covered(wants(inSession, PageRead, siteA)), true)
	})
}
