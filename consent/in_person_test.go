package consent

import "testing"

func TestWhatTheUserStartsNeedsNoAccessAndNoPromptUnlessItIsRisky(t *testing.T) {
	withDesk(t, func(t *testing.T, d *desk) {
		d.SetAccess(false)
		d.SetPaused(true)
		user := InPerson("s")
		expect(t, "a pause", d.awaitResume(user).state(), "runs")
		expect(t, "recording", d.covered(wants(user, FlowsRecord, "")), true)
		expect(t, "a client that only has the same id", d.try(wants(Client{ID: user.ID}, PageRead, siteA)).state(), "access_off")

		plan := wants(user, PageAct, siteA)
		plan.Plan = &Plan{}
		run := d.try(plan)
		expect(t, "a plain plan", run.state(), "runs")
		step := wants(user, PageAct, siteA)
		step.Within = run.pass
		expect(t, "its step", d.covered(step), true)
		step = wants(user, PageAct, siteB)
		step.Within = run.pass
		expect(t, "a step on a site that it did not list", d.covered(step), false)

		plan.Warnings = []string{WarnPay}
		expect(t, "a plan that pays", d.covered(plan), false)
		expect(t, "a script", d.covered(wants(user, PageScript, siteA)), false)

		d.Stop("stop")
		expect(t, "Stop ends the run", run.pass.Context().Err() != nil, true)
	})
}
