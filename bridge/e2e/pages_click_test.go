package e2e

import (
	"fmt"
	"net/http"
	"testing"
)

func TestCoveredButtonNamesItsCover(t *testing.T) {
	w := newWorld(t)
	w.visit(`<button id="b" onclick="saw('button')">Open</button>
		<div role="dialog" aria-label="Cookie notice" style="position:fixed;inset:0" onclick="saw('overlay')"></div>`)
	contains(t, w.fails("covered", "chrome_click_element", args{"selector": "#b"}), `dialog "Cookie notice"`)
	w.sawOnly(w.site)
}

func TestOverlayThatAppearsUnderTheMouseSwallowsNoClick(t *testing.T) {
	w := newWorld(t)
	w.visit(`<button id="b" onclick="saw('button')" onmouseover="$('#o').hidden = false">Open</button>
		<div id="o" hidden style="position:fixed;inset:0" onclick="saw('overlay')">Advert</div>`)
	contains(t, w.fails("covered", "chrome_click_element", args{"selector": "#b"}), "Advert")
	w.sawOnly(w.site)
}

func TestElementThatMovesUnderThePressIsNotReportedAsClicked(t *testing.T) {
	w := newWorld(t)
	w.visit(`<style>#shy:active { translate: 300px }</style><p><button id="shy" onclick="saw('shy')">Shy</button>
		<p><button id="dodger" onmousedown="this.animate({ translate: ['300px', '400px'] }, 60000)" onclick="saw('dodger')">Dodge</button>
		<p><input id="mail" onblur="$('#hint').hidden = false"><p id="hint" hidden style="height:80px">Not an address<p><button id="next" onclick="saw('next')">Next</button>
		<p><button id="menu" onmousedown="$('#list').hidden = false">Menu</button><div id="list" hidden style="position:fixed;inset:0">Items</div>`)
	for _, moving := range []string{"#shy", "#dodger"} {
		contains(t, w.fails("outcome_unknown", "chrome_click_element", args{"selector": moving}), "moved between press and release")
	}

	w.click("#mail")
	pushedAway := w.click("#next")
	equal(t, "slipped", pushedAway.get("slipped"), any(true))
	contains(t, pushedAway.text, "no click", "Not an address")
	lacks(t, w.click("#next").text, "slipped")

	lacks(t, w.click("#menu").text, "slipped") // it answers the press itself, and stays where it is
	w.sawOnly(w.site, "next")
}

func TestDisabledControls(t *testing.T) {
	w := newWorld(t)
	w.visit(`<button id="a" disabled>Next</button><div id="b" role="button" aria-disabled="true" onclick="saw('b')">More</div>
		<fieldset disabled><input id="c"></fieldset><input id="d" readonly>`)
	contains(t, w.fails("disabled", "chrome_click_element", args{"selector": "#a"}), `button "Next"`)
	w.fails("disabled", "chrome_click_element", args{"selector": "#b"})
	w.fails("disabled", "chrome_fill_or_select", args{"selector": "#c", "value": "x"})
	w.fails("disabled", "chrome_fill_or_select", args{"selector": "#d", "value": "x"})
	w.sawOnly(w.site)
}

func TestRefNeverFallsOnAnotherElement(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<ul></ul><button id="again" onclick="draw(['B', 'C'])">Again</button><script>
		const draw = (rows) => { $("ul").innerHTML = rows.map((r) => '<li><button onclick="saw(this.textContent)">Row ' + r + '</button>').join("") };
		draw(["A", "B", "C"])</script>`)
	first := w.open(address)
	page := w.outline()
	again := w.click("#again")
	w.fails("stale_ref", "chrome_click_element", args{"ref": ref(t, page, `button "Row A"`)})
	w.click(ref(t, again.str("changes"), `button "Row C"`))

	// Neither on the same page reloaded, nor in another tab.
	w.ok("chrome_navigate", args{"refresh": true})
	fresh := w.outline()
	w.fails("stale_ref", "chrome_click_element", args{"ref": ref(t, page, `button "Row B"`)})
	w.open(address + "?other")
	w.outline()
	w.fails("stale_ref", "chrome_click_element", args{"ref": ref(t, fresh, `button "Row B"`)})
	w.ok("chrome_click_element", args{"ref": ref(t, fresh, `button "Row B"`), "tabId": first})
	w.sawOnly(w.site, "Row C", "Row B")
}

func TestShadowRoots(t *testing.T) {
	w := newWorld(t)
	w.visit(`<div id="open"></div><x-closed></x-closed><div id="slotted"><b>Light</b></div><script>
		$("#open").attachShadow({ mode: "open" }).innerHTML = '<button onclick="saw(\'open\')">In open</button>';
		const outer = $("x-closed").attachShadow({ mode: "closed" });
		outer.innerHTML = '<input aria-label="Deep field" value="old" oninput="saw(this.value)"><div></div>';
		outer.lastChild.attachShadow({ mode: "closed" }).innerHTML = '<button id="deep" onclick="saw(\'closed \' + event.isTrusted)">In closed</button>';
		$("#slotted").attachShadow({ mode: "closed" }).innerHTML = '<button onclick="saw(\'slot\')"><slot></slot> side</button>'</script>`)
	w.click("#deep") // by selector, before any read has found the roots
	page := w.outline()
	w.click(ref(t, page, `button "In open"`))
	w.click(ref(t, page, `button "Light side"`))
	w.fill(ref(t, page, `textbox "Deep field"`), "n")
	w.sawOnly(w.site, "closed true", "open", "slot", "n")
}

func TestFramesAcrossOrigins(t *testing.T) {
	w := newWorld(t)
	middle, inner, sibling := newSite(t, "middle.test"), newSite(t, "inner.test"), newSite(t, "app.test")
	form := func(name string) string {
		return fmt.Sprintf(`<div style="height:300px"></div><input aria-label="%[1]s field" value="old">
			<button onclick="saw($('input').value)">%[1]s button</button>`, name)
	}
	frame := func(address string) string {
		return `<iframe style="border:7px solid;padding:5px;margin:20px" width="500" height="200" src="` + address + `"></iframe>`
	}
	w.ok("chrome_request_access", args{"sites": []string{w.site.origin, middle.origin, inner.origin, sibling.origin}, "scopes": []string{"page.act"}})
	w.visit(frame(w.site.page(form("Same"))) + frame(sibling.page(form("Port"))) + `<div style="height:1500px"></div>` +
		frame(middle.page(form("Middle")+frame(inner.page(form("Inner"))))))
	page := w.outline()
	for name, s := range map[string]*site{"Same": w.site, "Port": sibling, "Middle": middle, "Inner": inner} {
		w.fill(ref(t, page, `textbox "`+name+` field"`), name+" value")
		w.click(ref(t, page, `button "`+name+` button"`))
		w.sawOnly(s, name+" value")
	}
	contains(t, w.ok("chrome_get_web_content", args{}).str("textContent"), "Same button", "Inner button")
	w.ok("chrome_click_element", args{"selector": "//button[starts-with(., 'Inner')]", "selectorType": "xpath"})
	w.sawOnly(inner, "Inner value", "Inner value")
}

func TestOrdinaryClicks(t *testing.T) {
	w := newWorld(t)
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
		w.visit(html)
		w.click("#go")
		w.site.sees(t, name)
	}
	lacks(t, fmt.Sprint(w.site.events()), "header")
}

func TestClickKinds(t *testing.T) {
	w := newWorld(t)
	w.visit(`<p id="p" style="margin:0;height:50px" onmousedown="saw([event.button, event.detail, event.shiftKey, event.buttons].join())"
		ondblclick="saw('double')" oncontextmenu="saw('menu'); return false">Words</p>`)
	w.ok("chrome_click_element", args{"selector": "#p", "double": true})
	w.ok("chrome_click_element", args{"coordinates": args{"x": 30, "y": 20}, "button": "right", "modifiers": args{"shiftKey": true}})
	w.ok("chrome_computer", args{"action": "triple_click", "selector": "#p"})
	w.site.sees(t, "0,2,false,1", "double", "2,1,true,2", "menu", "0,3,false,1")
	w.fails("bad_argument", "chrome_click_element", args{"coordinates": args{"x": 30, "y": 20000}})
	w.fails("bad_argument", "chrome_click_element", args{"selector": "p:has-text('x')"})
	w.fails("not_found", "chrome_click_element", args{"selector": "#none", "timeout": 0})
}

func TestHoverMenu(t *testing.T) {
	w := newWorld(t)
	w.visit(`<style>#menu a { display: none } #menu:hover a { display: block }</style>
		<div id="menu" style="width:200px"><span id="top">Products</span><a href="#" onclick="saw('item')">Chairs</a></div>`)
	hovered := w.ok("chrome_computer", args{"action": "hover", "selector": "#top"})
	w.click(ref(t, hovered.str("changes"), `link "Chairs"`))
	w.site.sees(t, "item")
}

func TestDrags(t *testing.T) {
	w := newWorld(t)
	w.visit(`<div id="card" draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card 7')">Card</div>
		<div id="bin" style="height:100px;margin-top:80px" ondragover="event.preventDefault()" ondrop="saw(event.dataTransfer.getData('text/plain'))">Done</div>
		<div id="knob" style="position:absolute;left:100px;top:300px;width:40px;height:40px;background:red"></div><script>
		let moves = 0;
		$("#knob").onpointerdown = (e) => e.target.setPointerCapture(e.pointerId);
		$("#knob").onpointermove = (e) => moves += e.buttons;
		$("#knob").onpointerup = (e) => saw("knob " + e.clientX + " " + (moves > 1))</script>`)
	page := w.outline()
	w.ok("chrome_computer", args{"action": "left_click_drag", "startRef": ref(t, page, `generic "Card"`), "selector": "#bin"})
	w.ok("chrome_computer", args{"action": "left_click_drag", "startCoordinates": args{"x": 120, "y": 320}, "coordinates": args{"x": 400, "y": 320}})
	w.sawOnly(w.site, "card 7", "knob 400 true")
}

func TestVirtualList(t *testing.T) {
	w := newWorld(t)
	w.visit(`<div id="list" style="height:200px;overflow:auto"><div style="height:20000px;position:relative"></div></div><script>
		const draw = () => { const first = Math.floor($("#list").scrollTop / 20);
			$("#list div").innerHTML = Array.from({ length: 10 }, (_, i) => first + i).map((n) =>
				'<button style="position:absolute;top:' + n * 20 + 'px" onclick="saw(' + n + ')">Item ' + n + '</button>').join("") };
		$("#list").onscroll = draw; draw()</script>`)
	scrolled := w.ok("chrome_computer", args{"action": "scroll", "selector": "#list", "scrollAmount": 100})
	equal(t, "scrollY", scrolled.num("scrollY"), 10000)
	w.click(ref(t, scrolled.str("changes"), `button "Item 505"`))
	w.sawOnly(w.site, "505")
}

func TestSinglePageRouteAndChanges(t *testing.T) {
	w := newWorld(t)
	w.site.handle("/data", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "Three orders") })
	w.visit(`<a id="go" href="/orders" onclick="event.preventDefault(); history.pushState(0, '', this.href);
		fetch('/data').then((r) => r.text()).then((text) => $('main').innerHTML = '<h2>' + text + '</h2>')">Orders</a><main><p>Home</p></main>`)
	clicked := w.click("#go")
	equal(t, "navigationOccurred", clicked.get("navigationOccurred"), true)
	equal(t, "url", clicked.str("url"), w.site.origin+"/orders")
	contains(t, clicked.str("changes"), `heading "Three orders"`)
}

func TestFetchWhoseBodyIsNeverRead(t *testing.T) {
	w := newWorld(t)
	w.site.handle("/endless", func(out http.ResponseWriter, r *http.Request) {
		out.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	w.visit(`<button id="go" onclick="fetch('/endless')">Go</button>`)
	w.click("#go")
	equal(t, "requests", len(w.site.seen("/endless")), 1)
}

func TestPopupsAndDownloadsAreReported(t *testing.T) {
	w := newWorld(t)
	w.site.handle("/report", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
		fmt.Fprint(out, "a,b")
	})
	tab := w.visit(`<a id="blank" href="/done" target="_blank">New</a> <button id="open" onclick="window.open('/done?2')">Pop</button>
		<a id="file" href="/report">Report</a> <input id="choose" type="file">
		<button id="blob" onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['x'])), download: 'made.txt' }).click()">Make</button>`)
	opened := w.click("#blank")
	equal(t, "new tab", opened.str("openedTabs.0.url"), w.site.origin+"/done")
	equal(t, "popup", w.click("#open").str("openedTabs.0.url"), w.site.origin+"/done?2")
	downloaded := w.click("#file")
	equal(t, "download", downloaded.str("download.filename"), "report.csv")
	equal(t, "tab", int64(downloaded.num("tabId")), tab)
	equal(t, "made download", w.click("#blob").str("download.filename"), "made.txt")
	contains(t, w.click("#choose").str("note"), "chrome_upload_file")
	contains(t, w.ok("chrome_read_page", args{"tabId": opened.num("openedTabs.0.tabId")}).str("pageContent"), "Thank you")
	w.visit(`<button id="x" onclick="window.open('/closing')">Pop</button>`)
	w.site.at("/closing", `<button id="close" onclick="window.close()">Close</button>`)
	contains(t, w.ok("chrome_click_element", args{"selector": "#close", "tabId": w.click("#x").num("openedTabs.0.tabId")}).str("note"), "closed")
}

func TestStrictContentSecurityPolicy(t *testing.T) {
	w := newWorld(t)
	w.open(w.site.handle("/strict", func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Security-Policy", "default-src 'none'; require-trusted-types-for 'script'")
		writePage(out, `<form action="/done"><input name="q" aria-label="Query"><button>Find</button></form>`)
	}))
	equal(t, "script", w.script("return document.forms.length"), "1")
	equal(t, "request", w.ok("chrome_network_request", args{"url": w.site.origin + "/saw?sent"}).num("response.status"), 200)
	w.fill(ref(t, w.outline(), `textbox "Query"`), "x")
	w.keys("Enter")
	equal(t, "query", w.site.receives(t, "/done").Query, "q=x")
}

func TestClickWaitsForWhatThePageLeftForLater(t *testing.T) {
	w := newWorld(t)
	w.visit(`<button id="timer" onclick="setTimeout(() => this.after('By a timer'))">A</button>
		<button id="leave" onclick="setTimeout(() => location = '/done')">B</button>`)
	contains(t, w.click("#timer").str("changes"), "By a timer")
	equal(t, "the page that it led to", w.click("#leave").str("url"), w.site.origin+"/done")
}
