package e2e

import (
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

func TestAssistantOpensSitesInThreeLanguages(t *testing.T) {
	w := newWorld(t)
	c := w.openChat(t)
	w.user(always("once"))
	for path, verb := range map[string]string{"/ru": "открой", "/en": "Go to", "/vi": "mở"} {
		address := w.site.at(path, `<title>Shop</title>`)
		contains(t, c.say(verb+" "+address), "Opened “Shop”.")
		equal(t, "visits after "+verb, len(w.site.seen(path)), 1)
	}
	equal(t, "prompts", len(w.asked()), 3)
	equal(t, "who asks", w.asked()[0].Client, "Assistant")

	w.user(always("deny"))
	contains(t, c.say("открой Яндекс"), "not allowed")
	contains(t, c.say("visit "+w.site.at("/denied", "")), "not allowed")
	equal(t, "Яндекс is asked for", w.asked()[0].needs(consent.PageRead, "https://ya.ru"), true)
	equal(t, "visits after a denial", len(w.site.seen("/denied")), 0)
	w.user(generous)
	contains(t, c.say("open javascript:alert(1)"), "blocked_url")
}

// hostile is markup that would show, and tell the fixture, if it were ever parsed.
const hostile = `<img src=x onerror=document.title='run'><b id=injected>bold</b>`

func TestAssistantWorksAPage(t *testing.T) {
	w := newWorld(t)
	c := w.openChat(t)
	w.browser.openTab(t, w.site.page(`<title>`+hostile+`</title><textarea readonly>x</textarea><xmp>`+hostile+`</xmp>
		<form onsubmit="saw('found ' + $('input').value); return false"><label>Город <input></label></form>
		<button onclick="saw('more')">Show more</button><button onclick="saw('show')">Show</button>
		<button onclick="saw('first')">Thêm trà</button><button onclick="saw('second')">Thêm sữa</button>`))

	contains(t, c.say("read the page"), "In which tab?")
	c.press(hostile)
	contains(t, c.reply(), "says:\n", hostile)
	contains(t, c.say("click the Show button"), "Clicked “Show”.")
	contains(t, c.say("введи «дом в Твери» в поле город"), "Typed it into “Город”.")
	c.say("type Enter")
	c.say("press Enter")
	contains(t, c.say("bam them"), "2 things fit")
	c.press("Thêm sữa")
	c.reply()
	contains(t, c.say("click Checkout"), "nothing to click named “Checkout”")
	w.sawOnly(w.site, "show", "found дом в ТвериEnter", "second")

	w.home.run(t, "stop") // the chat keeps its tab when the task ends
	c.say("chụp màn hình")
	c.until("the screenshot shows", `document.querySelector(".picture")?.naturalWidth > 500`)
	contains(t, c.say("покажи вкладки"), w.site.origin)
	contains(t, c.say("make me a sandwich"), "did not understand", "открой Яндекс")
	equal(t, "markup from the page", c.value(`document.querySelectorAll("#injected, img[src=x]").length`), "0")
	contains(t, c.value(`document.body.innerHTML = "<b>"`), "TrustedHTML")
}

func TestAssistantStopWithdrawsItsCall(t *testing.T) {
	w := newWorld(t)
	c := w.openChat(t)
	w.user(always(""))
	c.send("open " + w.site.at("/late", ""))
	waiting := w.awaitPrompt(t)
	c.press("Stop")
	contains(t, c.reply(), "Stopped.")
	eventually(t, "the dialog has gone", func() bool { return w.home.status().Waiting == 0 })
	w.answer(waiting, "once")
	w.user(generous)
	c.say("open " + w.site.origin + "/done")
	equal(t, "visits after Stop", len(w.site.seen("/late")), 0)
}

func TestAssistantPairsOnceAndCanBeRevoked(t *testing.T) {
	w := newWorld(t)
	w.user(always("deny"))
	if link, _, err := w.home.try("assistant"); err == nil || link != "" {
		t.Errorf("a denied command gave %q", link)
	}
	w.user(generous)
	first := w.openChat(t)
	equal(t, "the address", first.value(`location.href`), w.base()+"/assistant")
	w.openChat(t)
	contains(t, first.say("open "+w.site.origin+"/done"), "Opened")

	w.home.run(t, "client", "remove", "Assistant")
	first.send("open " + w.site.at("/revoked", ""))
	first.shows("no longer paired")
	w.chatAt(t, first.link).shows("This link has been used")
	equal(t, "visits after revoking", len(w.site.seen("/revoked")), 0)
}
