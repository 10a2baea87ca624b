package assistant_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/consent"
)

func TestAssistantOpensSitesInThreeLanguages(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	c := openChat(w, t)
	w.User(harness.Always("once"))
	for path, verb := range map[string]string{"/ru": "открой", "/en": "Go to", "/vi": "mở"} {
		address := w.Site.At(path, `<title>Shop</title>`)
		check.Contains(t, c.say(verb+" "+address), "Opened “Shop”.")
		check.Equal(t, "visits after "+verb, len(w.Site.Seen(path)), 1)
	}
	check.Equal(t, "prompts", len(w.Asked()), 3)
	check.Equal(t, "who asks", w.Asked()[0].Client, "Assistant")

	w.User(harness.Always("deny"))
	check.Contains(t, c.say("открой Яндекс"), "You said no")
	check.Contains(t, c.say("visit "+w.Site.At("/denied", "")), "You said no")
	check.Equal(t, "Яндекс is asked for", w.Asked()[0].Needs(consent.PageRead, "https://ya.ru"), true)
	check.Equal(t, "visits after a denial", len(w.Site.Seen("/denied")), 0)
	w.User(harness.Generous)
	check.Contains(t, c.say("open javascript:alert(1)"), "blocked_url")
}

// hostile is markup that would show, and tell the fixture, if it were ever parsed.
const hostile = `<img src=x onerror=document.title='run'><b id=injected>bold</b>`

func TestAssistantWorksAPage(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	c := openChat(w, t)
	w.Browser.OpenTab(t, w.Site.Page(`<title>`+hostile+`</title><textarea readonly>x</textarea><xmp>`+hostile+`</xmp>
		<form onsubmit="saw('found ' + $('input').value); return false"><label>Город <input></label></form>
		<button onclick="saw('more')">Show more</button><button onclick="saw('show')">Show</button>
		<button onclick="saw('first')">Thêm trà</button><button onclick="saw('second')">Thêm sữa</button>`))

	check.Contains(t, c.say("read the page"), "In which tab?")
	c.press(hostile)
	check.Contains(t, c.reply(), "says:\n", hostile)
	check.Contains(t, c.say("click the Show button"), "Clicked “Show”.")
	check.Contains(t, c.say("введи «дом в Твери» в поле город"), "Typed “дом в Твери” into “Город”.")
	check.Contains(t, c.say("type Enter"), "I am not sure")
	check.Contains(t, c.say("press Enter"), "Pressed Enter in “Город”.")
	check.Contains(t, c.say("bam them"), "Which do you mean?")
	c.press("Click “Thêm sữa”")
	check.Contains(t, c.reply(), "Clicked “Thêm sữa”.")
	check.Contains(t, c.say("click Checkout"), "nothing named “Checkout”")
	w.SawOnly(w.Site, "show", "found дом в Твери", "second")

	w.Home.Run(t, "stop") // the chat keeps its tab when the task ends
	c.say("chụp màn hình")
	c.until("the screenshot shows", `document.querySelector(".picture")?.naturalWidth > 500`)
	check.Contains(t, c.say("покажи вкладки"), w.Site.Origin)
	check.Contains(t, c.say("make me a sandwich"), "did not understand", "открой Яндекс")
	check.Equal(t, "markup from the page", c.value(`document.querySelectorAll("#injected, img[src=x]").length`), "0")
	check.Contains(t, c.value(`document.body.innerHTML = "<b>"`), "TrustedHTML")
}

func TestAssistantStopWithdrawsItsCall(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	c := openChat(w, t)
	w.User(harness.Always(""))
	c.send("open " + w.Site.At("/late", ""))
	waiting := w.AwaitPrompt(t)
	c.press("Stop")
	check.Contains(t, c.reply(), "Stopped.")
	check.Eventually(t, "the dialog has gone", func() bool { return w.Home.Status().Waiting == 0 })
	w.Answer(waiting, "once")
	w.User(harness.Generous)
	c.say("open " + w.Site.Origin + "/done")
	check.Equal(t, "visits after Stop", len(w.Site.Seen("/late")), 0)
}

func TestAssistantPairsOnceAndCanBeRevoked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.User(harness.Always("deny"))
	if link, _, err := w.Home.Try("assistant"); err == nil || link != "" {
		t.Errorf("a denied command gave %q", link)
	}
	w.User(harness.Generous)
	first := openChat(w, t)
	check.Equal(t, "the address", first.value(`location.href`), w.Base()+"/assistant")
	openChat(w, t)
	check.Contains(t, first.say("open "+w.Site.Origin+"/done"), "Opened")

	w.Home.Run(t, "client", "remove", "Assistant")
	first.send("open " + w.Site.At("/revoked", ""))
	first.shows("no longer connected")
	chatAt(w, t, first.link).shows("This link has been used")
	check.Equal(t, "visits after revoking", len(w.Site.Seen("/revoked")), 0)
}

func TestAssistantFollowsATabAndHidesAPassword(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const password = "tea4two"
	signIn := w.Site.Page(`<title>Sign in</title><form method="post" action="/done">
		<label>Password <input type="password" name="password"></label><button>Go on</button></form>`)
	c := openChat(w, t)
	start := w.Site.Page(`<a href="` + signIn + `" target="_blank">Account</a>`)
	check.Contains(t, c.say("open "+start+" in a new tab and click Account"), "opened a new tab")
	check.Contains(t, c.say("fill Password with "+password+" and submit"), "Typed “•••” into “Password”.", "Clicked “Go on”.")
	check.Equal(t, "the form", w.Site.Receives(t, "/done").Body, "password="+password)
	check.Lacks(t, c.value(`document.body.textContent`), password)

	c.reload()
	c.shows("Clicked “Go on”.")
	check.Lacks(t, c.value(`document.body.textContent`)+storedChats(w), password)
	check.Contains(t, storedChats(w), start)
	c.press("Chats")
	c.until("the chat is listed", `!!document.querySelector("#chats [aria-current=true]")`)
	for range 2 { // Delete, and then the button that confirms it
		c.value(`document.querySelector("#chats [aria-current=true] > button").click()`)
	}
	c.shows("What shall I do")
	check.Eventually(t, "the chat is deleted", func() bool { return !strings.Contains(storedChats(w), start) })
}

// storedChats returns all the bytes that the app keeps of chats and their documents.
func storedChats(w *harness.World) string {
	var all strings.Builder
	_ = filepath.WalkDir(home.Dir(w.Home).Chats(), func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(path) // a folder has none
		all.Write(data)
		return nil
	})
	return all.String()
}

func TestAssistantSpeaksTheBrowsersLanguage(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	c := openChat(w, t)
	russian := emulation.SetUserAgentOverrideParams{UserAgent: "Chrome", AcceptLanguage: "ru-RU"}
	check.Must(cdp.Call(c.ctx, c.session, emulation.SetUserAgentOverride, russian))
	c.reload()
	c.shows("Новый чат")
	check.Contains(t, c.say("открой "+w.Site.Origin+"/done"), "Открыто: «Done».")
}
