package library

import (
	"fmt"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow/replay"
)

func TestAgentsKeepThePublishedVersionUntilTheDraftIsPublished(t *testing.T) {
	l := open(t, Config{})
	f := must(l.Publish(must(l.Create(sample("Order"))).ID, true))
	forAgents := func() []any {
		listed := must(l.Published())[0]
		return []any{listed.Version, listed.Description, must(l.GetPublished("order")).Description}
	}
	edited := f.Clone()
	edited.Slug = "another"
	for i := range 120 { // more versions than are kept
		edited.Description = fmt.Sprint("draft ", i)
		must(l.SaveDraft(f.ID, edited))
	}
	expect(t, "while it is edited", forAgents(), "[1  ]")
	expect(t, "for the user", must(l.Get("order")).Description, "draft 119")

	must(l.Publish(f.ID, false))
	must(l.PublishVersion(f.ID, 1))
	expect(t, "deleting", l.Delete(f.ID), "<nil>")
	must(l.Restore(f.ID))
	expect(t, "after withdrawing and deleting are undone", forAgents(), "[1  ]")

	must(l.Publish(f.ID, true))
	expect(t, "once it is published", forAgents(), "[121 draft 119 draft 119]")
	expect(t, "a draft", must(l.SaveDraft(f.ID, f.Flow)).PublishedVersion, "121")
	expect(t, "a draft that is as published again", must(l.SaveDraft(f.ID, edited)).PublishedVersion, "0")
}

func TestRenamingASecretInADraftLeavesThePublishedVersionItsOwn(t *testing.T) {
	l := open(t, Config{})
	f := must(l.Publish(must(l.Create(sample("x"))).ID, true))
	expect(t, "keeping it", l.SetSecret(f.ID, "pw", "1"), "<nil>")
	f.Rename("pw", "code")
	draft := must(l.SaveDraft(f.ID, f.Flow))
	expect(t, "renaming", l.RenameSecrets(f.ID, map[string]string{"code": "pw"}), "<nil>")
	expect(t, "both have it", []bool{l.HasSecret(f.ID, "pw"), l.HasSecret(f.ID, "code"), l.UsesSecret(draft, "pw")}, "[true true true]")
}

func TestOnlyTheLatestRunCanGoOnAndOnlyOnce(t *testing.T) {
	var h halts
	fail := func(flowID string) *replay.Checkpoint {
		o := &Outcome{Result: replay.Result{Checkpoint: &replay.Checkpoint{}}}
		h.end(flowID, o)
		return o.Checkpoint
	}
	goesOn := func(flowID string, from *replay.Checkpoint) bool { return h.begin(flowID, from) == nil }
	first := fail("a")
	second := fail("a")
	other := fail("b")
	expect(t, "an earlier run, the latest, and that again", []bool{goesOn("a", first), goesOn("a", second), goesOn("a", second)},
		"[false true false]")
	expect(t, "a run from the start, and then the one before it", []bool{goesOn("b", nil), goesOn("b", other)}, "[true false]")
	for i := range 2 * maxHalts {
		fail(fmt.Sprint(i))
	}
	expect(t, "halts in memory", len(h.all), fmt.Sprint(maxHalts))
}
