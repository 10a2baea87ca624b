package flows_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

var replaysFlag = flag.Int("replays", 5, "how often the recorded flow is replayed on its own design, with random delays")

// redesigned draws one page in many designs. Design 0 is the one that is recorded; the others hand its ids, classes,
// nesting and order round. Every control reports by its meaning, which no locator can see.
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
			html = fmt.Sprintf(`<%s class="w%d">%s</%[1]s>`, []string{"div", "section", "span"}[random.IntN(3)],
				random.Int(), html)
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
		nest(`<label>Plan <select` + attributes() +
			` onchange="order.plan = value"><option>Free<option>Plus<option>Pro</select></label>`),
		nest(`<label><input type="checkbox"` + attributes() + ` onchange="order.news = checked"> News</label>`)})
	var rows []string
	for _, fruit := range []string{"Apple", "Pear", "Plum"} {
		rows = append(rows, fmt.Sprintf(`<%s>%s%s</%[1]s>`, []string{"li", "div"}[design%2], nest("<b>"+fruit+"</b>"),
			button("Add", "order.fruit += '"+fruit+"'")))
	}
	buttons := shuffle([]string{button("Clear", "saw('wrong')"), button("Later", "saw('wrong')"),
		button("Next", "later(() => location = '/review?' + new URLSearchParams(order))")})
	return fmt.Sprintf(`<h1>Next</h1><main></main><template>%s</template><script>const order = { fruit: "" }, later = (act) => setTimeout(act, Math.random() * 150);
		later(() => $("main").append($("template").content))</script>`,
		shuffle([]string{fields, nest(shuffle(rows)), buttons}))
}

func TestRecordedFlowSurvivesDelaysAndRedesigns(t *testing.T) {
	t.Parallel()
	w, window := harness.HeadfulWorld(t)
	var design atomic.Int64
	dawdle := func() { time.Sleep(rand.N(60 * time.Millisecond)) }
	w.Site.Handle("/review", func(w http.ResponseWriter, _ *http.Request) {
		dawdle()
		harness.WritePage(w,
			`<h1>Finish</h1><button disabled onclick="const q = new URLSearchParams(location.search); q.sort(); saw(q)">Finish</button>
			<script>setTimeout(() => $("button").disabled = false, Math.random() * 100)</script>`)
	})
	w.Browser.OpenTab(t, w.Site.Handle("/shop", func(w http.ResponseWriter, _ *http.Request) {
		dawdle()
		harness.WritePage(w, redesigned(int(design.Load())))
	}))
	r := w.StartRecording(window, "/shop")
	check.Eventually(t, "the form is drawn", func() bool {
		return w.Browser.Evaluate(t, "/shop", `!!$("#name")`) == "true"
	})
	r.Press("#name")
	window.Xdotool("type", "Ann\t\tHue\tP\t ")
	r.Press("#pear")
	r.Press("#next")
	r.At("/review")
	check.Eventually(t, "the button works", func() bool {
		return w.Browser.Evaluate(t, "/review", `$("button").disabled`) == "false"
	})
	r.Press("button")
	w.Site.Sees(t, "city=Hue&fruit=Pear&name=Ann&news=true&plan=Plus")
	w.PressRecord("Stop recording")
	slug := r.Draft()
	w.Home.Run(t, "flow", "publish", slug)

	want := w.Site.Events()
	replay := func(name string) bool {
		result := w.Call("flow."+slug, args{"name": name, "plan": "Pro"})
		if result.Failed {
			t.Logf("%s: %.400s", name, result.Text)
			return false
		}
		want = append(want, "city=Hue&fruit=Pear&name="+name+"&news=true&plan=Pro")
		return true
	}
	for i := range *replaysFlag {
		if !replay(fmt.Sprint("run", i)) {
			t.Fatalf("replay %d failed", i+1)
		}
	}
	for design.Add(1) <= 20 {
		if !replay(fmt.Sprint("design", design.Load())) {
			t.Errorf("the replay on redesign %d failed", design.Load())
		}
	}
	w.SawOnly(w.Site, want...)
}
