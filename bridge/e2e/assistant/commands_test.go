package assistant_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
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
	check.Contains(t, c.say("открой Яндекс"), "not allowed")
	check.Contains(t, c.say("visit "+w.Site.At("/denied", "")), "not allowed")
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
	check.Contains(t, c.say("введи «дом в Твери» в поле город"), "Typed it into “Город”.")
	c.say("type Enter")
	c.say("press Enter")
	check.Contains(t, c.say("bam them"), "2 things fit")
	c.press("Thêm sữa")
	c.reply()
	check.Contains(t, c.say("click Checkout"), "nothing to click named “Checkout”")
	w.SawOnly(w.Site, "show", "found дом в ТвериEnter", "second")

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
