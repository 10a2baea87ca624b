package e2e

import (
	"net/http"
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

const mailForm = `<title>Compose</title><form method="post" action="/done">
<label>To <input name="to" value="old@example.com"></label>
<label>Body <textarea name="body"></textarea></label>
<label><input type="checkbox" name="copy"> Keep a copy</label>
<label>Priority <select name="priority"><option value="l">Low<option value="n">Normal<option value="h">High</select></label>
<button>Send</button></form>`

func TestMainJobWithTheUsersCookies(t *testing.T) {
	w := newWorld(t)
	inbox := w.site.handle("/inbox", func(out http.ResponseWriter, r *http.Request) {
		if signedIn(r) {
			writePage(out, `<h1>Inbox of the signed-in user</h1>`+mailForm)
		}
	})
	w.browser.openTab(t, w.site.origin+"/login")

	w.user(always("deny"))
	w.fails("denied", "chrome_navigate", args{"url": inbox})
	equal(t, "requests after Deny", len(w.site.seen("/inbox")), 0)
	p := w.asked()[0]
	equal(t, "client", p.Client, "Test Agent")
	equal(t, "action", p.Action, "Open “"+inbox+"” in a new tab")
	equal(t, "needs page.read", p.needs(consent.PageRead, w.site.origin), true)

	w.user(always("once"))
	opened := w.ok("chrome_navigate", args{"url": inbox})
	equal(t, "url", opened.str("url"), inbox)
	equal(t, "title", opened.str("title"), "Compose")
	contains(t, w.ok("chrome_get_web_content", args{}).str("textContent"), "Inbox of the signed-in user")
	page := w.outline()
	w.fill(ref(t, page, `textbox "To"`), "new@example.com")
	w.fill(ref(t, page, `textbox "Body"`), "Two\nlines")
	w.fill(ref(t, page, `checkbox "Keep a copy"`), true)
	w.fill(ref(t, page, `combobox "Priority"`), "High")
	sent := w.ok("chrome_click_element", args{"ref": ref(t, page, `button "Send"`)})
	equal(t, "navigationOccurred", sent.get("navigationOccurred"), true)
	equal(t, "form", w.site.seen("/done")[0].Body, "to=new%40example.com&body=Two%0D%0Alines&copy=on&priority=h")
	equal(t, "prompts under Allow once", len(w.asked()), 8)
	equal(t, "action", w.asked()[7].Action, "Click button “Send”")

	log := w.home.activity(t)
	denied, last := log[len(log)-9], log[len(log)-1]
	equal(t, "denied entry", denied.Decision+" "+denied.Outcome, "deny denied")
	equal(t, "last entry", last.Client+" "+last.Tool+" "+last.Site+" "+last.Decision+" "+last.Outcome+" "+last.Locators["name"],
		"Test Agent chrome_click_element "+w.site.origin+" once ok Send")
	contains(t, w.home.run(t, "activity"), "Click button “Send”")
}
