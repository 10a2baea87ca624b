package consent

import (
	"slices"
	"testing"
)

// changes returns a click that has an effect on a site.
func changes(c Client, effect Effect, origin string, warnings ...string) Request {
	r := wants(c, PageAct, origin)
	r.Effect = effect
	r.Warnings = warnings
	return r
}

func TestWhenRepeatIsOffered(t *testing.T) {
	deletion := changes(paired, EffectDelete, siteA, WarnDelete, WarnConfirm)
	upload := changes(paired, EffectSend, siteA)
	upload.Needs = append(upload.Needs, Need{FilesUpload, siteA})
	for name, c := range map[string]struct {
		request Request
		before  func(*desk)
		offered bool
	}{
		"a deletion":       {request: deletion, offered: true},
		"in a session":     {request: changes(inSession, EffectChange, siteA), offered: true},
		"no effect":        {request: changes(paired, "", siteA, WarnDelete)},
		"a payment":        {request: changes(paired, EffectPay, siteA)},
		"another warning":  {request: changes(paired, EffectSend, siteA, WarnSend, WarnPay)},
		"a secret":         {request: changes(paired, EffectSend, siteA, WarnSecret)},
		"a paste":          {request: changes(paired, EffectSend, siteA, WarnPaste)},
		"an upload":        {request: upload},
		"a nameless agent": {request: changes(nameless, EffectDelete, siteA)},
		"a crossing":       {request: deletion, before: func(d *desk) { d.grant(wants(paired, PageRead, siteB), Once) }},
		"ask every time":   {request: deletion, before: func(d *desk) { d.SetPolicy(Policy{AskEveryTime: true}) }},
		"a site that asks": {request: deletion, before: func(d *desk) { _ = d.SetSiteMode(siteA, ModeAskBeforeChanges) }},
	} {
		withDesk(t, func(t *testing.T, d *desk) {
			if c.before != nil {
				c.before(d)
			}
			d.try(c.request)
			expect(t, name, slices.Contains(d.open()[0].Choices, Repeat), c.offered)
		})
	}
}

func TestRepeatCountsDown(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		r := changes(paired, EffectDelete, siteA, WarnDelete)
		d.grant(r, Repeat)
		expect(t, "left", d.Grants()[0].Left, RepeatLimit-1)
		for range RepeatLimit - 1 {
			expect(t, "a repeat is covered", d.covered(r), true)
		}
		expect(t, "the last basis", d.entry(RepeatLimit).Basis, "your answer for repeats: 20 of 20")
		expect(t, "one more is covered", d.covered(r), false)
		expect(t, "grants", len(d.Grants()), 0)
	})
}

func TestRepeatCoversOnlyItsOwnKind(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		r := changes(paired, EffectDelete, siteA, WarnDelete)
		d.grant(r, Repeat)
		otherProfile := r
		otherProfile.Profile.ID = "other"
		script := r
		script.Needs = []Need{{PageScript, siteA}}
		for name, other := range map[string]Request{
			"another client":  changes(inSession, EffectDelete, siteA),
			"another profile": otherProfile,
			"another site":    changes(paired, EffectDelete, siteB),
			"another effect":  changes(paired, EffectSend, siteA),
			"a plain click":   wants(paired, PageAct, siteA),
			"a secret":        changes(paired, EffectDelete, siteA, WarnSecret),
			"a script":        script,
		} {
			expect(t, name, d.covered(other), false)
		}
		d.grant(wants(paired, PageRead, siteB), Once)
		expect(t, "after reading another site", d.covered(r), false)
	})
}

func TestWhatEndsRepeats(t *testing.T) {
	for name, end := range map[string]func(*desk){
		"Stop":             func(d *desk) { d.Stop("stop") },
		"revoking them":    func(d *desk) { _ = d.Revoke(d.Grants()[1]) },
		"revoking the act": func(d *desk) { _ = d.Revoke(d.Grants()[0]) },
	} {
		withDesk(t, func(t *testing.T, d *desk) {
			r := changes(paired, EffectSend, siteA, WarnSend)
			d.grant(wants(paired, PageAct, siteA), ForTask)
			d.grant(r, Repeat)
			running := d.try(r)
			end(d)
			expect(t, name+": what runs is cancelled", running.pass.Context().Err() != nil, true)
			expect(t, name+": the next is covered", d.covered(r), false)
		})
	}
}
