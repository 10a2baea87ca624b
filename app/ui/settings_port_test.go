package ui

import "testing"

func TestSettingTheDebuggingPort(t *testing.T) {
	u := start(t, "Settings", newHome(t, nil), 0)
	set := func(text string) {
		u.fill(text)
		u.click("Save")
	}
	problems := func(n int) func() bool { return func() bool { return len(u.app.Status().Problems) == n } }
	u.click("Change…")
	set("chrome")
	u.await("names no debugging port")
	folder := t.TempDir()
	set(folder)
	u.await("Attaches whenever a browser is at " + folder)
	u.screen.Until("word that no browser is there", problems(1))
	u.click("Change…")
	set("")
	u.await("None. Tabwarden can attach")
	u.screen.Until("no more problem", problems(0))
}
