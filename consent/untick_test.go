package consent

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

const shop, bank, wiki = "https://shop.example", "https://bank.example", "https://wiki.example"

// searching starts a search, and returns the function that tells how it ended.
func (d *desk) searching(t *testing.T, query string, origins ...string) (outcome func() string) {
	r := Request{Client: Client{ID: "1", Name: "Editor"}, Tool: "search", Binding: query, Untickable: true}
	for _, origin := range origins {
		r.Needs = append(r.Needs, Need{TabsSearch, origin})
	}
	ended := make(chan string, 1)
	go func() {
		pass, err := d.Authorize(t.Context(), r)
		if refusal, is := errors.AsType[*Refusal](err); is {
			ended <- refusal.code
			return
		}
		pass.Finish(OutcomeOK)
		ended <- originsOf(pass.Needs())
	}()
	synctest.Wait()
	return func() string { return <-ended }
}

func originsOf(needs []Need) string { return fmt.Sprint(Request{Needs: needs}.origins()) }

func TestUnticking(t *testing.T) {
	for name, story := range map[string]func(*testing.T, *desk, func(got string, want ...string)){
		"lasts for the task and grants nothing": func(t *testing.T, d *desk, allows func(string, ...string)) {
			first := d.searching(t, "a", shop, bank)
			d.open()[0].Untick(bank)
			d.open()[0].say(ForTask)
			allows(first(), shop)
			allows(d.searching(t, "b", shop, bank)(), shop)
			allows(d.searching(t, "c", bank)(), "denied")
			allows(originsOf(d.entries[0].Scopes), shop)
			if grants := d.Grants(); len(grants) != 1 || grants[0].Origin != shop {
				t.Errorf("grants: %v", grants)
			}
			d.Stop("test")
			again := d.searching(t, "a", shop, bank)
			d.open()[0].say(Once)
			allows(again(), shop, bank)
		},
		"of everything, or of a site that is not listed, denies": func(t *testing.T, d *desk, allows func(string, ...string)) {
			for _, off := range [][]string{{shop, bank}, {bank + "/"}} {
				outcome := d.searching(t, "a", shop, bank)
				for _, origin := range off {
					d.open()[0].Untick(origin)
				}
				d.open()[0].say(ForTask)
				allows(outcome(), "denied")
			}
		},
		"holds for a late answer": func(t *testing.T, d *desk, allows func(string, ...string)) {
			first := d.searching(t, "a", shop, bank)
			time.Sleep(Patience + time.Second)
			allows(first(), "approval_pending")
			d.open()[0].Untick(bank)
			d.open()[0].say(Once)
			allows(d.searching(t, "a", shop, bank)(), shop)
		},
		"reaches the questions that wait": func(t *testing.T, d *desk, allows func(string, ...string)) {
			first, covered, wider := d.searching(t, "a", shop, bank), d.searching(t, "b", shop, bank), d.searching(t, "c", shop, bank, wiki)
			d.open()[0].Untick(bank)
			d.open()[0].say(ForTask)
			allows(first(), shop)
			allows(covered(), shop)
			if open := d.open(); len(open) != 1 || slices.ContainsFunc(open[0].Scopes, func(s ScopeLine) bool { return s.Origin == bank }) {
				t.Fatalf("open prompts: %v", open)
			}
			d.open()[0].say(Once)
			allows(wider(), shop, wiki)
		},
	} {
		for _, parallel := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					d := newDesk(parallel)
					defer d.Stop("the test is over")
					story(t, d, func(got string, want ...string) {
						t.Helper()
						if got != fmt.Sprint(want) && got != want[0] {
							t.Errorf("got %s, want %s", got, want)
						}
					})
				})
			})
		}
	}
}
