package consent

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// ids words a message by the ids of its phrases, with the verbatim values in the order of the template.
func ids(m Message) string {
	return m.Render(func(id, english string, values map[string]string) string {
		if len(values) == 0 {
			return id
		}
		return id + "(" + fillEnglish(id, english, values) + ")"
	})
}

func open(address string) Message {
	return Say("open", "Open {{.Address}}").With("Address", address)
}

func worded(w Wording) Request {
	r := wants(inSession, PageAct, siteA)
	r.SetWording(w)
	return r
}

func TestMessagesReachThePromptAndTheLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(true)
		defer d.SetAccess(false)
		d.try(wants(inSession, PageRead, siteB))
		d.open()[0].say(ForTask)

		r := worded(Wording{
			Verb:     Say("verb", "click"),
			Action:   open("a\u202e\n b"),
			Detail:   Join("\n", open("c\u202e"), Verbatim("code")),
			Warnings: append(Warnings(WarnPay), Say("odd", "Odd.")),
		})
		r.Needs = append(r.Needs, Need{PageRead, siteB})
		r.Profile = Profile{ID: "p", Label: "Chrome\u202e at 1", Wording: Say("at", "{{.Name}} at 1").With("Name", "Chrome\u202e")}
		call := d.try(r)
		p := d.open()[0]
		expect(t, "the English action", p.Action, "Open a b")
		expect(t, "the action", ids(p.Wording.Action), "open(Open a b)")
		expect(t, "the detail", ids(p.Wording.Detail), `open(Open c\u{202E})`+"\ncode")
		expect(t, "the verb", ids(p.Wording.Verb), "verb")
		expect(t, "the client", ids(p.Wording.Client), "client.unverified(Unverified: calls itself Editor)")
		expect(t, "the browser", ids(p.Wording.Browser), "at(Chrome at 1)")
		expect(t, "what covers a scope", ids(p.Scopes[2].HeldWording), "basis.task")
		expect(t, "the warnings", ids(Join(" ", p.Wording.Warnings...)),
			"warning.pay odd warning.crossing(Earlier in this task it read b.example)")
		expect(t, "the English warnings", strings.Join(p.Warnings, " "), Join(" ", p.Wording.Warnings...).String())

		p.say(Once)
		e := d.entry(call.pass.Entry())
		expect(t, "the logged action", ids(e.Wording.Action), "open(Open a b)")
		expect(t, "the basis", ids(e.Wording.Basis), "basis.answer")
		exported, err := json.Marshal(e)
		expect(t, "the entry's JSON has messages", err != nil || strings.Contains(string(exported), "basis.answer"), false)
	})
}

func TestTheEnglishDecides(t *testing.T) {
	changed := worded(Wording{Action: open("a"), Warnings: Warnings(WarnSend)})
	changed.Action = "Open b"
	changed.Warnings = []string{WarnPay, "Mind."}
	p := NewGate(Config{}).compose(changed)
	expect(t, "the action", ids(p.Wording.Action), "Open b")
	expect(t, "the warnings", ids(Join(" ", p.Wording.Warnings...)), "warning.pay Mind.")

}

func TestAPromptCutsNothing(t *testing.T) {
	text := strings.Repeat("a", 100*actionMax) + " and save it as report.pdf"
	r := worded(Wording{Action: open(text), Detail: Verbatim(text)})
	p := NewGate(Config{}).compose(r)
	expect(t, "the action is whole", p.Action == r.Action, true)
	expect(t, "the action can be translated", p.Wording.Action.Translatable(), true)
	expect(t, "the detail is whole", p.Detail == text, true)
}

func TestNoSecretIsLoggedThroughAMessage(t *testing.T) {
	const secret = "hunter2hunter2"
	for name, c := range map[string]struct {
		message      Message
		translatable bool
	}{
		"in one value":        {open("“https://a.example/?token=" + secret + "”"), true},
		"behind a zero width": {open("?tok\u200ben=" + secret), true},
		"across two values":   {Say("pair", "Send {{.Name}}={{.Value}}").With("Name", "password").With("Value", secret), false},
		"after the template":  {Say("bearer", "Send Bearer {{.Value}}").With("Value", secret), false},
		"across two parts":    {Join("", open("?token="), Verbatim(secret)), false},
		"in an unused value":  {open("a").With("Unused", secret), true},
		"beyond the cut":      {open(strings.Repeat("a", actionMax) + secret), false},
	} {
		r := worded(Wording{Action: c.message})
		if !slices.Contains([]string{"behind a zero width", "beyond the cut"}, name) { // a detail keeps these as they are
			r = worded(Wording{Action: c.message, Detail: c.message})
		}
		e := r.entry(granted, basisAnswer, OutcomeOK)
		stored, err := json.Marshal(e.Wording)
		if err != nil || strings.Contains(string(stored)+e.Action+e.Detail, secret) {
			t.Errorf("%s: %s (%v)", name, stored, err)
		}
		expect(t, name+": the message's English", e.Wording.Action.String(), e.Action)
		expect(t, name+": translatable", e.Wording.Action.Translatable(), c.translatable)
	}

	unlogged := worded(Wording{Detail: open(secret)})
	unlogged.Unlogged = true
	expect(t, "an unlogged detail is empty", unlogged.entry(granted, basisAnswer, OutcomeOK).Wording.Detail.Empty(), true)
}

func TestMessageJSON(t *testing.T) {
	nested := Say("both", "{{.A}} and {{.B}}").With("A", Join(", ", open("{{.B}}"), Verbatim("x"))).With("B", "")
	for _, m := range []Message{{}, Verbatim("a"), basisAnswer, nested, Date(time.Now())} {
		encoded, err := json.Marshal(m)
		var decoded Message
		if err != nil || json.Unmarshal(encoded, &decoded) != nil || ids(decoded) != ids(m) || decoded.String() != m.String() {
			t.Errorf("%s came back as %s (%v)", encoded, ids(decoded), err)
		}
	}
	for _, damaged := range []string{`[]`, `{}`, `7`, `[1]`, `["a","b",[]]`, `["","",{}]`} {
		if json.Unmarshal([]byte(damaged), new(Message)) == nil {
			t.Errorf("%s was read as a message", damaged)
		}
	}
}

func TestDatesReadAsGoWritesThem(t *testing.T) {
	for month := time.January; month <= time.December; month++ {
		day := time.Date(2026, month, 3, 0, 0, 0, 0, time.UTC)
		expect(t, "the day", Day(day).String(), day.Format("2 Jan"))
		expect(t, "the date", Date(day).String(), day.Format("2 Jan 2006"))
	}
}
