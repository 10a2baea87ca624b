package assistant_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestAssistantToolLoop(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	model := useModel(w, t)
	c := openChat(w, t)
	address := w.Site.Page(`<input id="name"><button onclick="saw('hello ' + $('#name').value)">Greet</button>`)
	finish := make(chan struct{})
	model.will(
		modelCalls("chrome_navigate", args{"url": address}),
		modelCalls("chrome_click_element", `{"selector": `),
		modelCalls("no_such_tool", args{}),
		modelStreams(": keep-alive\r\n\r\n",
			callChunks(0, "chrome_fill_or_select", args{"selector": "#name", "value": "Лан"}),
			strings.ReplaceAll(callChunks(1, "chrome_click_element", args{"selector": "button"}), "\n", "\r\n"),
			modelChunk(args{}, "tool_calls")),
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
	check.Contains(t, c.reply(), "chrome_navigate", address, "bad_argument", "unsupported", `"clickMethod"`,
		"Greeted. "+hostile)
	w.SawOnly(w.Site, "hello Лан")
	check.Equal(t, "markup from the model", c.value(`document.querySelectorAll("#injected, img[src=x]").length`), "0")

	heard := model.lastHeard(t)
	check.Equal(t, "the model", heard.Model, "scripted")
	check.Contains(t, heard.Messages[0].Content, "Act rather than answer with a link", "do not answer with a link")
	check.Contains(t, fmt.Sprint(heard.Tools), "chrome_navigate", "chrome_read_page")
	check.Contains(t, heard.last(), `"clickMethod"`)
	check.Lacks(t, fmt.Sprint(model.Seen("")), "tw_")

	c.newChat()
	c.shows("What shall I do")
	model.will(modelSays("Hello."))
	c.say("hello")
	check.Equal(t, "messages in a new chat", len(model.lastHeard(t).Messages), 2)
}

func TestAssistantToolLoopEnds(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	model := useModel(w, t)
	c := openChat(w, t)
	open := modelCalls("chrome_navigate", args{"url": w.Site.Page(`<button onclick="saw('click')">More</button>`)})

	model.will(open, modelCalls("chrome_click_element", `{"selector":"button","timeout":900}`),
		modelCalls("chrome_click_element", `{"timeout":900, "selector":"button"}`))
	check.Contains(t, c.say("repeat"), "repeated its call of chrome_click_element")
	w.SawOnly(w.Site, "click")

	read := modelCalls("chrome_read_page", args{})
	text := modelCalls("chrome_get_web_content", args{})
	model.will(read, text, read, text, read)
	check.Contains(t, c.say("go round in a circle"), "repeated its call of chrome_read_page")

	var endless []http.HandlerFunc
	for i := range 21 {
		endless = append(endless, modelCalls("chrome_read_page", args{"query": fmt.Sprint(i)}))
	}
	model.will(endless...)
	reply := c.say("never end")
	check.Contains(t, reply, "stopped after 20 steps", `"query":"19"`)
	check.Lacks(t, reply, `"query":"20"`)

	other := harness.NewSite(t, "other.test")
	w.User(harness.Only(w.Site.Origin))
	model.will(modelStreams(callChunks(0, "chrome_navigate", args{"url": other.Origin}),
		callChunks(1, "chrome_click_element", args{"selector": "button"}), "data: [DONE]\n\n"))
	check.Contains(t, c.say("be denied"), "You said no")
	check.Equal(t, "requests to the denied site", len(other.Seen("")), 0)
	w.SawOnly(w.Site, "click")

	for name, stop := range map[string]func(){
		"the page's": func() { c.press("Stop") },
		"the app's":  func() { w.Home.Run(t, "stop") },
		"the popup's": func() {
			w.Browser.Chrome(t, `(await chrome.tabs.create({ url: "popup.html", active: false })).id`)
			check.Eventually(t, "the popup's Stop is pressed", func() bool {
				return w.Browser.Evaluate(t, "popup.html", `{ const stop = document.querySelector("#stop");
					stop?.click(); Boolean(stop?.textContent && !stop.disabled) }`) == "true"
			})
		},
	} {
		hungUp := make(chan struct{}, 1)
		model.will(func(w http.ResponseWriter, r *http.Request) {
			modelStreams(modelChunk(args{"content": "Pondering " + name}, nil))(w, r)
			<-r.Context().Done()
			hungUp <- struct{}{}
		})
		c.send("think")
		c.shows("Pondering " + name)
		c.value(`document.querySelector("#stop").dispatchEvent(new MouseEvent("click", { detail: 2 }))`)
		check.Equal(t, "a double click on Send has stopped it", c.value(isIdle), "false")
		stop()
		check.Contains(t, c.reply(), "Stopped.")
		check.Eventually(t, name+" Stop has ended the model's request", func() bool { return len(hungUp) == 1 })
		model.lastHeard(t)
	}
}

func TestAssistantDrawsAnswersAndReturnsUnknownFields(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	model := useModel(w, t)
	c := openChat(w, t)
	const signature = `"extra_content":{"google":{"thought_signature":"c2lnbg=="}}`
	model.will(
		modelStreams(modelChunk(args{"role": "assistant", "reasoning_content": "First "}, nil),
			modelChunk(args{"role": "assistant", "reasoning_content": "the tabs.", "content": nil}, nil),
			`data: {"choices":[{"delta":{"tool_calls":[{"id":"a",`+signature+`,"function":{"name":"get_windows_and_tabs","arguments":"{}"}}]},`+
				`"finish_reason":"stop"}]}`+"\n\n"),
		modelSays("<think>Hm.</think>| Tea | Price |\n|---|---|\n| **Green** | 3 |\n\n[shop](https://shop.test/) "+
			"[run](javascript:alert(1)) ![pixel]("+w.Site.Origin+"/pixel)\n\n```python\nprint(1)\n```"))
	c.say("what is there")
	check.Contains(t, model.Receives(t, "/v1/chat/completions").Body, signature, `"reasoning_content":"First the tabs."`)
	for selector, want := range map[string]string{
		".answer td strong":      "Green",
		".answer a":              "shop,[pixel]",
		".thought:not([open]) p": "First the tabs.,Hm.",
		".answer .code textarea": "print(1)",
		".answer img":            "",
	} {
		check.Equal(t, selector, c.value(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.value ?? e.textContent).join()`, selector)), want)
	}
	check.Equal(t, "loads of the picture", len(w.Site.Seen("/pixel")), 0)
}

func TestAssistantFitsOllamasContext(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	model := useModel(w, t)
	model.Handle("/api/ps", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `{"models":[]}`) })
	c := openChat(w, t)
	address := w.Site.Page(strings.Repeat(`<a href="/other">Another page of this shop</a>`, 300) + `<button onclick="saw('refund')">Refund</button>`)
	check.Contains(t, c.say("open "+address), "Opened") // a direct command, for which the model is not asked

	const request = "I would like a refund"
	model.will(modelCalls("chrome_read_page", args{}), modelCalls("chrome_click_element", args{"selector": "button"}), modelSays("Done."))
	c.say(request)
	w.SawOnly(w.Site, "refund")
	requests := model.Seen("/v1/chat/completions")
	check.Contains(t, requests[1].Body, `button \\\"Refund`)
	for _, sent := range requests {
		check.Contains(t, sent.Body, request)
		check.Equal(t, "it fits 4,096 tokens of three bytes", len(sent.Body) < 3*4096, true)
	}
}

func TestAssistantSurvivesABrokenModel(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	model := useModel(w, t)
	c := openChat(w, t)
	call := callChunks(0, "chrome_navigate", args{"url": w.Site.Origin})
	for _, broken := range []struct {
		want   string
		answer http.HandlerFunc
	}{
		{"answered 500: “out of memory”", func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"error":{"message":"out of memory"}}`, http.StatusInternalServerError)
		}},
		{"did not answer with a stream", func(w http.ResponseWriter, _ *http.Request) { harness.WritePage(w, "Welcome") }},
		{"cannot reach", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		{"broke off (unexpected EOF)", func(w http.ResponseWriter, r *http.Request) {
			modelStreams(call, `data: {"choi`)(w, r)
			panic(http.ErrAbortHandler)
		}},
		{"broke off. Try again", modelStreams(call)},
		{"is not JSON", modelStreams(call, "data: {oops\n\n", "data: [DONE]\n\n")},
		{"The model failed: overloaded", modelStreams(call, `data: {"error":{"message":"overloaded"}}`+"\n\n")},
		{"ran out of room", modelStreams(call, modelChunk(args{}, "length"), "data: [DONE]\n\n")},
		{"held back some or all of the answer", modelStreams(call, modelChunk(args{}, "content_filter"), "data: [DONE]\n\n")},
		{"The model refused: Not that", modelStreams(modelChunk(args{"refusal": "Not that"}, "stop"))},
		{"empty answer", modelStreams("data: [DONE]\n\n")},
	} {
		model.will(broken.answer)
		check.Contains(t, c.say("open the shop"), broken.want)
	}
	check.Equal(t, "prompts for calls in broken answers", len(w.Asked()), 0)
	model.will(modelSays("Back again."))
	check.Contains(t, c.say("hello"), "Back again.")
	model.lastHeard(t)

	model.will(modelSays("I have opened it."))
	check.Contains(t, c.say("open "+w.Site.At("/claimed", "")), "nothing was done")
	c.press("Do it as a direct command")
	c.reply()
	check.Equal(t, "visits", len(w.Site.Seen("/claimed")), 1)

	c.chooseMode("commands")
	c.reload()
	check.Contains(t, c.say("open "+w.Site.Origin+"/done"), "Opened “Done”.")
}

func TestAssistantAnswersFromTheOpenTabs(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const passage = "Loosen the nuts before you jack up the car"
	wheel := w.Site.Page(`<title>Changing a wheel</title><p>` + passage + `, then lift the wheel off.`)
	tab := w.Browser.OpenTab(t, wheel)
	w.Browser.OpenTab(t, w.Site.Page(`<title>Soup</title><p>Simmer lentils for twenty minutes.`))
	c := openChat(w, t)
	const links = `[...document.querySelectorAll(".mine:not(:has(~ .mine)) ~ * a")].map((a) => a.href).join()`

	check.Contains(t, c.say("search tabs for wheel nuts"), passage)
	check.Equal(t, "the sources", c.value(links), wheel)
	c.press("Changing a wheel")
	c.reply()
	check.Equal(t, "the source is in front", w.Browser.Chrome(t, `(await chrome.tabs.get(%d)).active`, tab), "true")
	check.Equal(t, "loads of the source", len(w.Site.Seen(strings.TrimPrefix(wheel, w.Site.Origin))), 1)

	model := useModel(w, t)
	c = openChat(w, t)
	model.will(modelCalls("search_tabs_content", args{"query": "wheel nuts"}), modelSays("Before jacking."))
	check.Contains(t, c.say("When do I loosen the nuts?"), "Before jacking.\nSources")
	check.Contains(t, model.lastHeard(t).last(), passage)
	check.Contains(t, fmt.Sprint(model.lastHeard(t).Tools), "search_tabs_content")
	check.Equal(t, "the sources of the model's answer", c.value(links), wheel)
}
