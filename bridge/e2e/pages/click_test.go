package pages_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestCoveredButtonNamesItsCover(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="b" onclick="saw('button')">Open</button>
		<div role="dialog" aria-label="Cookie notice" style="position:fixed;inset:0" onclick="saw('overlay')"></div>`)
	check.Contains(t, w.Fails("covered", "chrome_click_element", args{"selector": "#b"}), `dialog "Cookie notice"`)
	w.SawOnly(w.Site)
}

func TestOverlayThatAppearsUnderTheMouseSwallowsNoClick(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="b" onclick="saw('button')" onmouseover="$('#o').hidden = false">Open</button>
		<div id="o" hidden style="position:fixed;inset:0" onclick="saw('overlay')">Advert</div>`)
	check.Contains(t, w.Fails("covered", "chrome_click_element", args{"selector": "#b"}), "Advert")
	w.SawOnly(w.Site)
}

func TestElementThatMovesUnderThePressIsNotReportedAsClicked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<style>#shy:active { translate: 300px }</style><p><button id="shy" onclick="saw('shy')">Shy</button>
		<p><button id="dodger" onmousedown="this.animate({ translate: ['300px', '400px'] }, 60000)" onclick="saw('dodger')">Dodge</button>
		<p><input id="mail" onblur="$('#hint').hidden = false"><p id="hint" hidden style="height:80px">Not an address<p><button id="next" onclick="saw('next')">Next</button>
		<p><button id="menu" onmousedown="$('#list').hidden = false">Menu</button><div id="list" hidden style="position:fixed;inset:0">Items</div>`)
	for _, moving := range []string{"#shy", "#dodger"} {
		check.Contains(t, w.Fails("outcome_unknown", "chrome_click_element", args{"selector": moving}),
			"moved between press and release")
	}

	w.Click("#mail")
	pushedAway := w.Click("#next")
	check.Equal(t, "slipped", pushedAway.Get("slipped"), any(true))
	check.Contains(t, pushedAway.Text, "no click", "Not an address")
	check.Lacks(t, w.Click("#next").Text, "slipped")

	check.Lacks(t, w.Click("#menu").Text, "slipped") // it answers the press itself, and stays where it is
	w.SawOnly(w.Site, "next")
}

func TestDisabledControls(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="a" disabled>Next</button><div id="b" role="button" aria-disabled="true" onclick="saw('b')">More</div>
		<fieldset disabled><input id="c"></fieldset><input id="d" readonly>`)
	check.Contains(t, w.Fails("disabled", "chrome_click_element", args{"selector": "#a"}), `button "Next"`)
	w.Fails("disabled", "chrome_click_element", args{"selector": "#b"})
	w.Fails("disabled", "chrome_fill_or_select", args{"selector": "#c", "value": "x"})
	w.Fails("disabled", "chrome_fill_or_select", args{"selector": "#d", "value": "x"})
	w.SawOnly(w.Site)
}

func TestRefNeverFallsOnAnotherElement(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<ul></ul><button id="again" onclick="draw(['B', 'C'])">Again</button><script>
		const draw = (rows) => { $("ul").innerHTML = rows.map((r) => '<li><button onclick="saw(this.textContent)">Row ' + r + '</button>').join("") };
		draw(["A", "B", "C"])</script>`)
	first := w.Open(address)
	page := w.Outline()
	again := w.Click("#again")
	w.Fails("stale_ref", "chrome_click_element", args{"ref": harness.Ref(t, page, `button "Row A"`)})
	w.Click(harness.Ref(t, again.Str("changes"), `button "Row C"`))

	// Neither on the same page reloaded, nor in another tab.
	w.OK("chrome_navigate", args{"refresh": true})
	fresh := w.Outline()
	w.Fails("stale_ref", "chrome_click_element", args{"ref": harness.Ref(t, page, `button "Row B"`)})
	w.Open(address + "?other")
	w.Outline()
	w.Fails("stale_ref", "chrome_click_element", args{"ref": harness.Ref(t, fresh, `button "Row B"`)})
	w.OK("chrome_click_element", args{"ref": harness.Ref(t, fresh, `button "Row B"`), "tabId": first})
	w.SawOnly(w.Site, "Row C", "Row B")
}

func TestShadowRoots(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div id="open"></div><x-closed></x-closed><div id="slotted"><b>Light</b></div><script>
		$("#open").attachShadow({ mode: "open" }).innerHTML = '<button onclick="saw(\'open\')">In open</button>';
		const outer = $("x-closed").attachShadow({ mode: "closed" });
		outer.innerHTML = '<input aria-label="Deep field" value="old" oninput="saw(this.value)"><div></div>';
		outer.lastChild.attachShadow({ mode: "closed" }).innerHTML = '<button id="deep" onclick="saw(\'closed \' + event.isTrusted)">In closed</button>';
		$("#slotted").attachShadow({ mode: "closed" }).innerHTML = '<button onclick="saw(\'slot\')"><slot></slot> side</button>'</script>`)
	w.Click("#deep") // by selector, before any read has found the roots
	page := w.Outline()
	w.Click(harness.Ref(t, page, `button "In open"`))
	w.Click(harness.Ref(t, page, `button "Light side"`))
	w.Fill(harness.Ref(t, page, `textbox "Deep field"`), "n")
	w.SawOnly(w.Site, "closed true", "open", "slot", "n")
}

func TestFramesAcrossOrigins(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	middle := harness.NewSite(t, "middle.test")
	inner := harness.NewSite(t, "inner.test")
	sibling := harness.NewSite(t, "app.test")
	form := func(name string) string {
		return fmt.Sprintf(`<div style="height:300px"></div><input aria-label="%[1]s field" value="old">
			<button onclick="saw($('input').value)">%[1]s button</button>`, name)
	}
	frame := func(address string) string {
		return `<iframe style="border:7px solid;padding:5px;margin:20px" width="500" height="200" src="` + address +
			`"></iframe>`
	}
	w.OK("chrome_request_access",
		args{"sites": []string{w.Site.Origin, middle.Origin, inner.Origin, sibling.Origin}, "scopes": []string{"page.act"}})
	w.Visit(frame(w.Site.Page(form("Same"))) + frame(sibling.Page(form("Port"))) + `<div style="height:1500px"></div>` +
		frame(middle.Page(form("Middle")+frame(inner.Page(form("Inner"))))))
	page := w.Outline()
	for name, s := range map[string]*harness.Site{"Same": w.Site, "Port": sibling, "Middle": middle, "Inner": inner} {
		w.Fill(harness.Ref(t, page, `textbox "`+name+` field"`), name+" value")
		w.Click(harness.Ref(t, page, `button "`+name+` button"`))
		w.SawOnly(s, name+" value")
	}
	check.Contains(t, w.OK("chrome_get_web_content", args{}).Str("textContent"), "Same button", "Inner button")
	w.OK("chrome_click_element", args{"selector": "//button[starts-with(., 'Inner')]", "selectorType": "xpath"})
	w.SawOnly(inner, "Inner value", "Inner value")
}

func TestOrdinaryClicks(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	for name, html := range map[string]string{
		"late":         `<script>setTimeout(() => document.body.innerHTML = '<button id="go" onclick="saw(\'late\')">Go</button>', 700)</script>`,
		"shown late":   `<button id="go" hidden onclick="saw('shown late')">Go</button><script>setTimeout(() => $("#go").hidden = false, 500)</script>`,
		"div":          `<div id="go" style="cursor:pointer" onclick="saw('div')">Go</div>`,
		"inner scroll": `<div style="height:100px;overflow:auto"><div style="height:2000px"></div><button id="go" onclick="saw('inner scroll')">Go</button></div>`,
		"sticky": `<div style="position:fixed;top:0;height:120px;width:100%;background:#eee" onclick="saw('header')"></div><div style="height:900px"></div>
			<button id="go" onclick="saw('sticky')">Go</button><div style="height:2000px"></div><script>scrollTo(0, 860)</script>`,
		"wrapped link": `<p style="width:150px">Some words first <a id="go" href="#" onclick="saw('wrapped link')">then a link that wraps</a></p>`,
		"sliding": `<style>@keyframes in { from { transform: translateX(-3000px) } }</style>
			<button id="go" style="animation:in .6s" onclick="saw('sliding')">Go</button>`,
		"styled tick": `<input id="go" type="checkbox" style="display:none" onchange="saw('styled tick')"><label for="go">Go</label>`,
		"icon":        `<button onclick="saw('icon')"><svg id="go" width="20" height="20"><title>Go</title><rect width="20" height="20"/></svg></button>`,
	} {
		w.Visit(html)
		w.Click("#go")
		w.Site.Sees(t, name)
	}
	check.Lacks(t, fmt.Sprint(w.Site.Events()), "header")
}

func TestClickKinds(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<p id="p" style="margin:0;height:50px" onmousedown="saw([event.button, event.detail, event.shiftKey, event.buttons].join())"
		ondblclick="saw('double')" oncontextmenu="saw('menu'); return false">Words</p>`)
	w.OK("chrome_click_element", args{"selector": "#p", "double": true})
	w.OK("chrome_click_element",
		args{"coordinates": args{"x": 30, "y": 20}, "button": "right", "modifiers": args{"shiftKey": true}})
	w.OK("chrome_computer", args{"action": "triple_click", "selector": "#p"})
	w.Site.Sees(t, "0,2,false,1", "double", "2,1,true,2", "menu", "0,3,false,1")
	w.Fails("bad_argument", "chrome_click_element", args{"coordinates": args{"x": 30, "y": 20000}})
	w.Fails("bad_argument", "chrome_click_element", args{"selector": "p:has-text('x')"})
	w.Fails("not_found", "chrome_click_element", args{"selector": "#none", "timeout": 0})
}

func TestHoverMenu(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<style>#menu a { display: none } #menu:hover a { display: block }</style>
		<div id="menu" style="width:200px"><span id="top">Products</span><a href="#" onclick="saw('item')">Chairs</a></div>`)
	hovered := w.OK("chrome_computer", args{"action": "hover", "selector": "#top"})
	w.Click(harness.Ref(t, hovered.Str("changes"), `link "Chairs"`))
	w.Site.Sees(t, "item")
}

func TestDrags(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div>
		<div id="bin" style="height:100px;margin-top:80px" ondragover="event.preventDefault()" ondrop="saw(event.dataTransfer.getData('text/plain'))">Done</div>
		<div id="knob" style="position:absolute;left:100px;top:300px;width:40px;height:40px;background:red"></div><script>
		let moves = 0;
		$("#knob").onpointerdown = (e) => e.target.setPointerCapture(e.pointerId);
		$("#knob").onpointermove = (e) => moves += e.buttons;
		$("#knob").onpointerup = (e) => saw("knob " + e.clientX + " " + (moves > 1))</script>`)
	page := w.Outline()
	w.OK("chrome_computer",
		args{"action": "left_click_drag", "startRef": harness.Ref(t, page, `generic "Card"`), "selector": "#bin"})
	w.OK("chrome_computer", args{
		"action": "left_click_drag", "startCoordinates": args{"x": 120, "y": 320}, "coordinates": args{"x": 400, "y": 320},
	})
	w.SawOnly(w.Site, "card 7", "knob 400 true")
}

func TestVirtualList(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div id="list" style="height:200px;overflow:auto"><div style="height:20000px;position:relative"></div></div><script>
		const draw = () => { const first = Math.floor($("#list").scrollTop / 20);
			$("#list div").innerHTML = Array.from({ length: 10 }, (_, i) => first + i).map((n) =>
				'<button style="position:absolute;top:' + n * 20 + 'px" onclick="saw(' + n + ')">Item ' + n + '</button>').join("") };
		$("#list").onscroll = draw; draw()</script>`)
	scrolled := w.OK("chrome_computer", args{"action": "scroll", "selector": "#list", "scrollAmount": 100})
	check.Equal(t, "scrollY", scrolled.Num("scrollY"), 10000)
	w.Click(harness.Ref(t, scrolled.Str("changes"), `button "Item 505"`))
	w.SawOnly(w.Site, "505")
}

func TestSinglePageRouteAndChanges(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/data", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "Three orders") })
	w.Visit(`<a id="go" href="/orders" onclick="event.preventDefault(); history.pushState(0, '', this.href);
		fetch('/data').then((r) => r.text()).then((text) => $('main').innerHTML = '<h2>' + text + '</h2>')">Orders</a><main><p>Home</p></main>`)
	clicked := w.Click("#go")
	check.Equal(t, "navigationOccurred", clicked.Get("navigationOccurred"), true)
	check.Equal(t, "url", clicked.Str("url"), w.Site.Origin+"/orders")
	check.Contains(t, clicked.Str("changes"), `heading "Three orders"`)
}

func TestFetchWhoseBodyIsNeverRead(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/endless", func(out http.ResponseWriter, r *http.Request) {
		out.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	w.Visit(`<button id="go" onclick="fetch('/endless')">Go</button>`)
	w.Click("#go")
	check.Equal(t, "requests", len(w.Site.Seen("/endless")), 1)
}

func TestPopupsAndDownloadsAreReported(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/report", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
		fmt.Fprint(out, "a,b")
	})
	tab := w.Visit(`<a id="blank" href="/done" target="_blank">New</a> <button id="open" onclick="window.open('/done?2')">Pop</button>
		<a id="file" href="/report">Report</a> <input id="choose" type="file">
		<button id="blob" onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['x'])), download: 'made.txt' }).click()">Make</button>`)
	opened := w.Click("#blank")
	check.Equal(t, "new tab", opened.Str("openedTabs.0.url"), w.Site.Origin+"/done")
	check.Equal(t, "popup", w.Click("#open").Str("openedTabs.0.url"), w.Site.Origin+"/done?2")
	downloaded := w.Click("#file")
	check.Equal(t, "download", downloaded.Str("download.filename"), "report.csv")
	check.Equal(t, "the agent's tab", int64(w.OK("chrome_read_page", nil).Num("tabId")), tab)
	check.Equal(t, "made download", w.Click("#blob").Str("download.filename"), "made.txt")
	check.Contains(t, w.Click("#choose").Str("note"), "chrome_upload_file")
	check.Contains(t, w.OK("chrome_read_page", args{"tabId": opened.Num("openedTabs.0.tabId")}).Str("pageContent"),
		"Thank you")
	w.Visit(`<button id="x" onclick="window.open('/closing')">Pop</button>`)
	w.Site.At("/closing", `<button id="close" onclick="window.close()">Close</button>`)
	check.Contains(t,
		w.OK("chrome_click_element",
			args{"selector": "#close", "tabId": w.Click("#x").Num("openedTabs.0.tabId")}).Str("note"), "closed")
}

func TestStrictContentSecurityPolicy(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Open(w.Site.Handle("/strict", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Security-Policy", "default-src 'none'; require-trusted-types-for 'script'")
		harness.WritePage(out, `<form action="/done"><input name="q" aria-label="Query"><button>Find</button></form>`)
	}))
	check.Equal(t, "script", w.Script("return document.forms.length"), "1")
	check.Equal(t, "request",
		w.OK("chrome_network_request", args{"url": w.Site.Origin + "/saw?sent"}).Num("response.status"), 200)
	w.Fill(harness.Ref(t, w.Outline(), `textbox "Query"`), "x")
	w.Keys("Enter")
	check.Equal(t, "query", w.Site.Receives(t, "/done").Query, "q=x")
}

func TestClickWaitsForWhatThePageLeftForLater(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="timer" onclick="setTimeout(() => this.after('By a timer'))">A</button>
		<button id="leave" onclick="setTimeout(() => location = '/done')">B</button>`)
	check.Contains(t, w.Click("#timer").Str("changes"), "By a timer")
	check.Equal(t, "the page that it led to", w.Click("#leave").Str("url"), w.Site.Origin+"/done")
}
