package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
)

func TestAssistantToolLoop(t *testing.T) {
	w := newWorld(t)
	model := w.useModel(t)
	c := w.openChat(t)
	address := w.site.page(`<input id="name"><button onclick="saw('hello ' + $('#name').value)">Greet</button>`)
	finish := make(chan struct{})
	model.will(
		modelCalls("chrome_navigate", args{"url": address}),
		modelCalls("chrome_click_element", `{"selector": `),
		modelCalls("no_such_tool", args{}),
		modelStreams(": keep-alive\r\n\r\n", callChunks(0, "chrome_fill_or_select", args{"selector": "#name", "value": "Лан"}),
			strings.ReplaceAll(callChunks(1, "chrome_click_element", args{"selector": "button"}), "\n", "\r\n"), modelChunk(args{}, "tool_calls")),
		func(w http.ResponseWriter, r *http.Request) {
			modelStreams(modelChunk(args{"content": "Greeted. "}, nil))(w, r)
			select {
			case <-finish:
			case <-r.Context().Done():
			}
			modelSays(hostile)(w, r)
		})
	c.send("greet Lan")
	c.shows("Greeted.") // before the answer has ended
	close(finish)
	contains(t, c.reply(), "chrome_navigate", address, "bad_argument", "unsupported", `"clickMethod"`, "Greeted. "+hostile)
	w.sawOnly(w.site, "hello Лан")
	equal(t, "markup from the model", c.value(`document.querySelectorAll("#injected, img[src=x]").length`), "0")

	heard := model.lastHeard(t)
	equal(t, "the model", heard.Model, "scripted")
	contains(t, heard.Messages[0].Content, "Act rather than answer with a link", "do not answer with a link")
	contains(t, fmt.Sprint(heard.Tools), "chrome_navigate", "chrome_read_page")
	contains(t, heard.last(), `"clickMethod"`)
	lacks(t, fmt.Sprint(model.seen("")), "tw_")

	c.press("New chat")
	c.shows("What shall I do")
	model.will(modelSays("Hello."))
	c.say("hello")
	equal(t, "messages in a new chat", len(model.lastHeard(t).Messages), 2)
}

func TestAssistantToolLoopEnds(t *testing.T) {
	w := newWorld(t)
	model := w.useModel(t)
	c := w.openChat(t)
	open := modelCalls("chrome_navigate", args{"url": w.site.page(`<button onclick="saw('click')">More</button>`)})

	model.will(open, modelCalls("chrome_click_element", `{"selector":"button","timeout":900}`), modelCalls("chrome_click_element", `{"timeout":900, "selector":"button"}`))
	contains(t, c.say("repeat"), "repeated its call of chrome_click_element")
	w.sawOnly(w.site, "click")

	read, text := modelCalls("chrome_read_page", args{}), modelCalls("chrome_get_web_content", args{})
	model.will(read, text, read, text, read)
	contains(t, c.say("go round in a circle"), "repeated its call of chrome_read_page")

	var endless []http.HandlerFunc
	for i := range 21 {
		endless = append(endless, modelCalls("chrome_read_page", args{"query": fmt.Sprint(i)}))
	}
	model.will(endless...)
	reply := c.say("never end")
	contains(t, reply, "stopped after 20 steps", `"query":"19"`)
	lacks(t, reply, `"query":"20"`)

	other := newSite(t, "other.test")
	w.user(only(w.site.origin))
	model.will(modelStreams(callChunks(0, "chrome_navigate", args{"url": other.origin}), callChunks(1, "chrome_click_element", args{"selector": "button"}), "data: [DONE]\n\n"))
	contains(t, c.say("be denied"), "not allowed")
	equal(t, "requests to the denied site", len(other.seen("")), 0)
	w.sawOnly(w.site, "click")

	hungUp := make(chan struct{}, 1)
	model.will(func(w http.ResponseWriter, r *http.Request) {
		modelStreams(modelChunk(args{"content": "Pondering"}, nil))(w, r)
		<-r.Context().Done()
		hungUp <- struct{}{}
	})
	c.send("think")
	c.shows("Pondering")
	c.press("Stop")
	contains(t, c.reply(), "Stopped.")
	eventually(t, "the model's request has ended", func() bool { return len(hungUp) == 1 })
	model.lastHeard(t)
}

func TestAssistantSurvivesABrokenModel(t *testing.T) {
	w := newWorld(t)
	model := w.useModel(t)
	c := w.openChat(t)
	call := callChunks(0, "chrome_navigate", args{"url": w.site.origin})
	for _, broken := range []struct {
		want   string
		answer http.HandlerFunc
	}{
		{"answered 500: “out of memory”", func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"error":{"message":"out of memory"}}`, http.StatusInternalServerError)
		}},
		{"did not answer with a stream", func(w http.ResponseWriter, _ *http.Request) { writePage(w, "Welcome") }},
		{"cannot reach", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		{"broke off (unexpected EOF)", func(w http.ResponseWriter, r *http.Request) {
			modelStreams(call, `data: {"choi`)(w, r)
			panic(http.ErrAbortHandler)
		}},
		{"broke off. Try again", modelStreams(call)},
		{"is not JSON", modelStreams(call, "data: {oops\n\n", "data: [DONE]\n\n")},
		{"The model failed: overloaded", modelStreams(call, `data: {"error":{"message":"overloaded"}}`+"\n\n")},
		{"ran out of room", modelStreams(call, modelChunk(args{}, "length"), "data: [DONE]\n\n")},
		{"empty answer", modelStreams("data: [DONE]\n\n")},
	} {
		model.will(broken.answer)
		contains(t, c.say("open the shop"), broken.want)
	}
	equal(t, "prompts for calls in broken answers", len(w.asked()), 0)
	model.will(modelSays("Back again."))
	contains(t, c.say("hello"), "Back again.")
	model.lastHeard(t)

	model.will(modelSays("I have opened it."))
	contains(t, c.say("open "+w.site.at("/claimed", "")), "nothing was done")
	c.press("Do it as a direct command")
	c.reply()
	equal(t, "visits", len(w.site.seen("/claimed")), 1)

	c.value(`document.querySelector("#mode").value = "commands"`)
	contains(t, c.say("open "+w.site.origin+"/done"), "Opened “Done”.")
}

func TestAssistantAnswersFromTheOpenTabs(t *testing.T) {
	w := newWorld(t)
	const passage = "Loosen the nuts before you jack up the car"
	wheel := w.site.page(`<title>Changing a wheel</title><p>` + passage + `, then lift the wheel off.`)
	tab := w.browser.openTab(t, wheel)
	w.browser.openTab(t, w.site.page(`<title>Soup</title><p>Simmer lentils for twenty minutes.`))
	c := w.openChat(t)
	const links = `[...document.querySelectorAll(".mine:not(:has(~ .mine)) ~ * a")].map((a) => a.href).join()`

	contains(t, c.say("search tabs for wheel nuts"), passage)
	equal(t, "the sources", c.value(links), wheel)
	c.press("Changing a wheel")
	c.reply()
	equal(t, "the source is in front", w.browser.chrome(t, `(await chrome.tabs.get(%d)).active`, tab), "true")
	equal(t, "loads of the source", len(w.site.seen(strings.TrimPrefix(wheel, w.site.origin))), 1)

	model := w.useModel(t)
	c = w.openChat(t)
	model.will(modelCalls("search_tabs_content", args{"query": "wheel nuts"}), modelSays("Before jacking."))
	contains(t, c.say("When do I loosen the nuts?"), "Before jacking.\nSources")
	contains(t, model.lastHeard(t).last(), passage)
	contains(t, fmt.Sprint(model.lastHeard(t).Tools), "search_tabs_content")
	equal(t, "the sources of the model's answer", c.value(links), wheel)
}
