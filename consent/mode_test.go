package consent

import "testing"

func TestLookOnlyRefusesChangesAndUploads(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		d.grant(wants(paired, PageAct, siteA), ForTask)
		waiting := d.try(changes(paired, EffectSend, siteA, WarnSend))
		expect(t, "setting it", d.SetSiteMode("a.example/inbox", ModeLookOnly), nil)
		expect(t, "what waited", waiting.state(), "denied")
		expect(t, "a change", d.try(changes(paired, EffectChange, siteA)).state(), "denied")
		expect(t, "with a final dot", d.try(changes(paired, EffectChange, siteA+".")).state(), "denied")
		expect(t, "an upload", d.try(wants(paired, FilesUpload, siteA)).state(), "denied")
		expect(t, "a click that changes nothing", d.covered(wants(paired, PageAct, siteA)), true)
		expect(t, "another site", d.try(changes(paired, EffectChange, siteB)).state(), "waits")
	})
}

func TestAskBeforeChangesOutranksEarlierAnswers(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		deletion := changes(paired, EffectDelete, siteA, WarnDelete)
		d.grant(wants(paired, PageAct, siteA), ForTask)
		d.grant(deletion, Repeat)
		expect(t, "setting it", d.SetSiteMode(siteA, ModeAskBeforeChanges), nil)
		expect(t, "under a grant", d.covered(changes(paired, EffectChange, siteA)), false)
		expect(t, "under repeats", d.covered(deletion), false)
		expect(t, "a click that changes nothing", d.covered(wants(paired, PageAct, siteA)), true)

		plan := wants(paired, PageAct, siteA)
		plan.Plan = &Plan{Listed: map[string][]string{"1": {WarnDelete}}}
		approved := d.try(plan)
		d.open()[0].say(Once)
		deletion.Within = approved.pass
		deletion.Step = "1"
		expect(t, "in a plan", d.covered(deletion), false)
	})
}

func TestAModeIsForOneSite(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		for _, address := range []string{"*.a.example", Blank, "file:///notes", ""} {
			expect(t, address+" is refused", d.SetSiteMode(address, ModeLookOnly) != nil, true)
		}
		expect(t, "an unknown mode is refused", d.SetSiteMode(siteA, "never") != nil, true)
		expect(t, "modes", len(d.SiteModes()), 0)
	})
}
