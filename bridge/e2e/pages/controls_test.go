package pages_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestControlsWithoutARoleAreOutlined(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<style>.icon { display: inline-block; width: 24px; height: 24px; background: #ccc }</style>
		<a id="prev" class="icon" title="Prev"><span style="display:block;text-indent:-9999px;overflow:hidden">Prev</span></a>
		<i id="trash" class="icon fa-broom"></i> <span class="icon" title="Star"></span>
		<div style="cursor:pointer"><span id="reply">Quote</span> <span id="forward">Copy</span></div>
		<div style="cursor:pointer" onclick="saw(event.target.textContent)"><b>Name</b> · <b>Modified</b></div>
		<button><span id="inner">Print</span></button>
		<div role="grid"><div role="row"><span role="gridcell">K1</span> <span role="gridcell" id="amount">7</span></div></div>
		<p><span id="newer">Newer</span> <span id="older">Older</span><p><i class="icon adornment"></i> Some text
		<script>for (const id of ["prev", "trash", "reply", "forward", "inner", "amount", "newer", "older"]) {
			$("#" + id).addEventListener("click", () => saw(id));
		}
		document.addEventListener("click", (event) => event.target.title === "Star" && saw("star"))</script>`)
	page := w.OK("chrome_read_page", args{"filter": "interactive"}).Str("pageContent")
	for _, label := range []string{
		`generic "Prev"`, `generic "Star"`, `generic "Quote"`, `generic "Copy"`, `generic "Modified"`, `gridcell "7"`,
	} {
		w.Click(harness.Ref(t, page, label))
	}
	w.Click(harness.FirstMatch(t, page, `(ref_\d+)\] class="icon fa-broom"`))
	w.OK("chrome_click_element", args{"element": "Older"})
	check.Lacks(t, page, `generic "Print"`, "adornment")
	w.SawOnly(w.Site, "prev", "star", "reply", "forward", "Modified", "amount", "trash", "older")
}

func TestHostIsNotCoveredByItsOwnButton(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<style>x-b { display: inline-block; cursor: pointer }</style>
		<x-b id="plain" title="New Folder"></x-b> <x-b id="role" role="button" aria-label="Refresh"></x-b>
		<ul role="tablist"><li role="tab" id="tab" style="display:inline-block"><a href="#a" style="display:block">First</a></ul>
		<script>for (const host of document.querySelectorAll("x-b")) {
			host.attachShadow({ mode: "open" }).innerHTML = '<button style="width:40px;height:30px"></button>';
		}
		for (const id of ["plain", "role", "tab"]) $("#" + id).addEventListener("click", () => saw(id))</script>`)
	check.Equal(t, "name", w.Click("#plain").Str("elementInfo.text"), "New Folder")
	w.Click("#role")
	w.Click("#tab")
	w.OK("chrome_click_element", args{"element": `button "Refresh"`})
	w.SawOnly(w.Site, "plain", "role", "tab", "role")
}

func TestVirtualRowsAreNoticed(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div role="grid" aria-rowcount="500"><div role="row" aria-rowindex="1"><span role="gridcell">K1000</span></div></div>`)
	check.Contains(t, w.Outline(), "only 1 of 500 rows are loaded")
	tips := w.OK("chrome_read_page", args{"query": "K1400"}).Str("tips")
	check.Contains(t, tips, "chrome_read_table")
	check.Lacks(t, tips, "Nothing was found")

	const rows = `<p>a<p>b<p>c<p>d<p>e<p>f`
	w.Visit(`<div style="height:100px;overflow:auto"><div style="height:9000px">` + rows + `</div></div>`)
	check.Contains(t, w.Outline(), "only the rows in view are loaded")
	w.Visit(`<div style="height:40px;overflow:auto"><div>` + rows + rows + `</div></div>`)
	check.Lacks(t, w.Outline(), "loaded")
}

func TestDragAlongAPath(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<canvas style="position:fixed;left:0;top:0" width="300" height="300"></canvas><script>
		const passed = [];
		$("canvas").onpointermove = (e) => e.buttons && passed.push(e.clientX + "," + e.clientY);
		$("canvas").onpointerup = () => saw(passed.slice(-3).join(" "))</script>`)
	path := []args{{"x": 10, "y": 10}, {"x": 200, "y": 10}, {"x": 200, "y": 200}, {"x": 10, "y": 200}}
	w.OK("chrome_computer", args{"action": "left_click_drag", "path": path})
	w.Fails("bad_argument", "chrome_computer", args{"action": "left_click_drag", "path": path[:1]})
	w.SawOnly(w.Site, "200,10 200,200 10,200")
}
