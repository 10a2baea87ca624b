//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// redesigned draws one page in many designs. Design 0 is the one that is recorded; the others hand its ids, classes, nesting and order round.
// Every control reports by its meaning, which no locator can see.
func redesigned(design int) string {
	random := rand.New(rand.NewPCG(uint64(design), 7))
	ids := strings.Fields("name street city plan news apple pear plum clear later next")
	shuffle := func(parts []string) string {
		if design > 0 {
			random.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
		}
		return strings.Join(parts, "")
	}
	if design%3 == 1 { // the same ids, on other elements
		shuffle(ids)
	}
	attributes := func() (text string) {
		switch {
		case design == 0 || design%3 == 1:
			text = fmt.Sprintf(` id="%s" class="c"`, ids[0])
		case design%3 == 2:
			text = fmt.Sprintf(` id="r%d" class="x%d"`, random.Int(), random.Int())
		}
		ids = ids[1:]
		return text
	}
	nest := func(html string) string {
		for range min(design, random.IntN(4)) {
			html = fmt.Sprintf(`<%s class="w%d">%s</%[1]s>`, []string{"div", "section", "span"}[random.IntN(3)], random.Int(), html)
		}
		return html
	}
	field := func(label, name string) string {
		return nest(fmt.Sprintf(`<label>%s <input%s oninput="order.%s = value"></label>`, label, attributes(), name))
	}
	button := func(label, does string) string {
		return nest(fmt.Sprintf(`<button%s onclick="%s">%s</button>`, attributes(), does, label))
	}
	fields := shuffle([]string{field("Name", "name"), field("Street", "street"), field("City", "city"),
		nest(`<label>Plan <select` + attributes() + ` onchange="order.plan = value"><option>Free<option>Plus<option>Pro</select></label>`),
		nest(`<label><input type="checkbox"` + attributes() + ` onchange="order.news = checked"> News</label>`)})
	var rows []string
	for _, fruit := range []string{"Apple", "Pear", "Plum"} {
		rows = append(rows, fmt.Sprintf(`<%s>%s%s</%[1]s>`, []string{"li", "div"}[design%2], nest("<b>"+fruit+"</b>"), button("Add", "order.fruit += '"+fruit+"'")))
	}
	buttons := shuffle([]string{button("Clear", "saw('wrong')"), button("Later", "saw('wrong')"),
		button("Next", "later(() => location = '/review?' + new URLSearchParams(order))")})
	return fmt.Sprintf(`<h1>Next</h1><main></main><template>%s</template><script>const order = { fruit: "" }, later = (act) => setTimeout(act, Math.random() * 150);
		later(() => $("main").append($("template").content))</script>`, shuffle([]string{fields, nest(shuffle(rows)), buttons}))
}

func TestRecordedFlowSurvivesDelaysAndRedesigns(t *testing.T) {
	w, window := headful(t)
	r := &recorder{world: w, window: window}
	var design atomic.Int64
	dawdle := func() { time.Sleep(rand.N(60 * time.Millisecond)) }
	w.site.handle("/review", func(w http.ResponseWriter, _ *http.Request) {
		dawdle()
		writePage(w, `<h1>Finish</h1><button disabled onclick="const q = new URLSearchParams(location.search); q.sort(); saw(q)">Finish</button>
			<script>setTimeout(() => $("button").disabled = false, Math.random() * 100)</script>`)
	})
	w.browser.openTab(t, w.site.handle("/shop", func(w http.ResponseWriter, _ *http.Request) {
		dawdle()
		writePage(w, redesigned(int(design.Load())))
	}))
	window.awaitFocus()
	w.pressRecord("Record a flow")
	r.at("/shop")
	eventually(t, "the form is drawn", func() bool { return w.browser.evaluate(t, "/shop", `!!$("#name")`) == "true" })
	r.press("#name")
	window.xdotool("type", "Ann\t\tHue\tP\t ")
	r.press("#pear")
	r.press("#next")
	r.at("/review")
	eventually(t, "the button works", func() bool { return w.browser.evaluate(t, "/review", `$("button").disabled`) == "false" })
	r.press("button")
	w.site.sees(t, "city=Hue&fruit=Pear&name=Ann&news=true&plan=Plus")
	w.pressRecord("Stop recording")
	slug := r.draft()
	w.home.run(t, "flow", "publish", slug)

	want := w.site.events()
	replay := func(name string) bool {
		result := w.call("flow."+slug, args{"name": name, "plan": "Pro"})
		if result.failed {
			t.Logf("%s: %.400s", name, result.text)
			return false
		}
		want = append(want, "city=Hue&fruit=Pear&name="+name+"&news=true&plan=Pro")
		return true
	}
	for i := range map[bool]int{false: 100, true: 5}[testing.Short()] {
		if !replay(fmt.Sprint("run", i)) {
			t.Fatalf("replay %d failed", i+1)
		}
	}
	survived := 0
	for design.Add(1) <= 20 {
		if replay(fmt.Sprint("design", design.Load())) {
			survived++
		}
	}
	if t.Logf("%d of 20 redesigns replayed", survived); survived < 18 {
		t.Fail()
	}
	w.sawOnly(w.site, want...)
}
