package consent_test

import (
	"net/http"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/consent"
)

func TestMainJobWithTheUsersCookies(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	inbox := w.Site.Handle("/inbox", func(out http.ResponseWriter, r *http.Request) {
		if harness.SignedIn(r) {
			harness.WritePage(out, `<h1>Inbox of the signed-in user</h1>`+harness.MailForm)
		}
	})
	w.Browser.OpenTab(t, w.Site.Origin+"/login")

	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", args{"url": inbox})
	check.Equal(t, "requests after Deny", len(w.Site.Seen("/inbox")), 0)
	p := w.Asked()[0]
	check.Equal(t, "client", p.Client, "Test Agent")
	check.Equal(t, "action", p.Action, "Open “"+inbox+"” in a new tab")
	check.Equal(t, "needs page.read", p.Needs(consent.PageRead, w.Site.Origin), true)

	w.User(harness.Always("once"))
	opened := w.OK("chrome_navigate", args{"url": inbox})
	check.Equal(t, "url", opened.Str("url"), inbox)
	check.Equal(t, "title", opened.Str("title"), "Compose")
	check.Contains(t, w.OK("chrome_get_web_content", args{}).Str("textContent"), "Inbox of the signed-in user")
	page := w.Outline()
	w.Fill(harness.Ref(t, page, `textbox "To"`), "new@example.com")
	w.Fill(harness.Ref(t, page, `textbox "Body"`), "Two\nlines")
	w.Fill(harness.Ref(t, page, `checkbox "Keep a copy"`), true)
	w.Fill(harness.Ref(t, page, `combobox "Priority"`), "High")
	sent := w.OK("chrome_click_element", args{"ref": harness.Ref(t, page, `button "Send"`)})
	check.Equal(t, "navigationOccurred", sent.Get("navigationOccurred"), true)
	check.Equal(t, "form", w.Site.Seen("/done")[0].Body, "to=new%40example.com&body=Two%0D%0Alines&copy=on&priority=h")
	check.Equal(t, "prompts under Allow once", len(w.Asked()), 8)
	check.Equal(t, "action", w.Asked()[7].Action, "Click button “Send”")

	log := w.Home.Activity(t)
	denied := log[len(log)-9]
	last := log[len(log)-1]
	check.Equal(t, "denied entry", denied.Decision+" "+denied.Outcome, "deny denied")
	check.Equal(t, "last entry",
		last.Client+" "+last.Tool+" "+last.Site+" "+last.Decision+" "+last.Outcome+" "+last.Locators["name"],
		"Test Agent chrome_click_element "+w.Site.Origin+" once ok Send")
	check.Contains(t, w.Home.Run(t, "activity"), "Click button “Send”")
}
