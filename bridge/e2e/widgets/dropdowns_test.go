package widgets_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

const (
	fruitOptions = `<option value=""></option><option value="a">Apple</option><option value="ap">Apple pie</option>
		<option value="b">Banana</option><option value="c">Cherry</option>`
	jQuery  = `<script src="/node_modules/jquery/dist/jquery.min.js"></script>`
	select2 = jQuery + `<script src="/node_modules/select2/dist/js/select2.min.js"></script>
		<link rel="stylesheet" href="/node_modules/select2/dist/css/select2.min.css">`
	fomantic = jQuery + `<script src="/node_modules/fomantic-ui-css/semantic.min.js"></script>
		<link rel="stylesheet" href="/node_modules/fomantic-ui-css/components/dropdown.min.css">
		<link rel="stylesheet" href="/node_modules/fomantic-ui-css/components/transition.min.css">
		<link rel="stylesheet" href="/node_modules/fomantic-ui-css/components/label.min.css">
		<style>i.icon { display: inline-block; min-width: 12px; min-height: 12px }</style>`
)

// A dropdown is the markup of a field named "fruit", which calls saw("mounted") once it works.
// Many stands for what makes it take several choices.
type dropdown struct{ markup, many, selector string }

func withJQuery(library, class, options, start string) string {
	return library + `<select id="fruit" name="fruit" style="width: 400px" class="` + class + `" MANY>` + options +
		`</select><script>jQuery("#fruit").` + start + `; saw("mounted")</script>`
}

func reactSelect(props string) string {
	return `<div id="fruit"></div><script type="module">import { mount } from "/bundles/react-select.js";
		const options = await (await fetch("/fruit?all")).json();
		mount($("#fruit"), { name: "fruit", "aria-label": "Fruit", ` + props + `, MANY }); saw("mounted")</script>`
}

// ariaCombobox is a select-only combobox as the ARIA Authoring Practices have it.
const ariaCombobox = `<div id="fruit" role="combobox" aria-label="Fruit" tabindex="0" aria-controls="list"
	aria-expanded="false">Choose</div><ul id="list" role="listbox" hidden MANY></ul><span id="values"></span>
	<script type="module">
	const box = $("#fruit"), list = $("#list");
	const show = (open) => { list.hidden = !open; box.ariaExpanded = open };
	for (const { value, label } of await (await fetch("/fruit?all")).json()) {
		list.insertAdjacentHTML("beforeend", '<li role="option" data-value="' + value + '">' + label);
	}
	box.onclick = () => show(list.hidden);
	onkeydown = (event) => event.key == "Escape" && show(false);
	list.onclick = ({ target }) => {
		if (list.ariaMultiSelectable) {
			target.ariaSelected = target.ariaSelected != "true";
		} else {
			for (const item of list.children) item.ariaSelected = item == target;
			show(false);
		}
		const chosen = [...list.querySelectorAll("[aria-selected=true]")];
		box.textContent = chosen.map((item) => item.textContent).join(", ") || "Choose";
		$("#values").innerHTML = chosen.map((item) => '<input type="hidden" name="fruit" value="' + item.dataset.value + '">');
	};
	saw("mounted");
	</script>`

var dropdowns = map[string]dropdown{
	"Native":  {`<select id="fruit" name="fruit" MANY>` + fruitOptions + `</select><script>saw("mounted")</script>`, "multiple", "#fruit"},
	"ARIA":    {ariaCombobox, `aria-multiselectable="true"`, "#fruit"},
	"Select2": {withJQuery(select2, "", fruitOptions, `select2()`), "multiple", ".select2-selection"},
	"Select2Remote": {
		withJQuery(select2, "", "", `select2({ ajax: { url: "/fruit", delay: 250, processResults: (results) => ({ results }) } })`),
		"multiple", "#fruit",
	},
	"Fomantic":          {withJQuery(fomantic, "ui dropdown", fruitOptions, `dropdown()`), "multiple", "div.dropdown"},
	"FomanticSearch":    {withJQuery(fomantic, "ui search dropdown", fruitOptions, `dropdown()`), "multiple", "input.search"},
	"ReactSelect":       {reactSelect("options"), "isMulti: true", "#fruit"},
	"ReactSelectFixed":  {reactSelect("options, isSearchable: false"), "isMulti: true", "[role=combobox]"},
	"ReactSelectRemote": {reactSelect(`search: "/fruit"`), "isMulti: true", "[role=combobox]"},
}

// serveFruit answers a search. Without a term it gives only the first fruit, as a server gives only a first page.
func serveFruit(w http.ResponseWriter, r *http.Request) {
	found := []args{}
	term := strings.ToLower(r.FormValue("term"))
	for _, fruit := range [][2]string{{"a", "Apple"}, {"ap", "Apple pie"}, {"b", "Banana"}, {"c", "Cherry"}} {
		matches := strings.Contains(strings.ToLower(fruit[1]), term) && (term != "" || len(found) == 0)
		if matches || r.Form.Has("all") {
			found = append(found, args{"id": fruit[0], "value": fruit[0], "text": fruit[1], "label": fruit[1]})
		}
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(check.Must(json.Marshal(found)))
}

// openForm shows a form with a field, and returns a function that tells what the form would send.
func openForm(t *testing.T, field string) (w *harness.World, sends func() string) {
	t.Helper()
	w = newWorld(t)
	w.Site.Handle("/fruit", serveFruit)
	address := w.Site.Page(`<form>` + field + `</form>`)
	w.Open(address)
	w.Site.Sees(t, "mounted")
	return w, func() string {
		return textInPage(w, address, `new FormData($("form")).getAll("fruit").filter(Boolean).sort().join()`)
	}
}

func TestDropdownsTakeOneOption(t *testing.T) {
	t.Parallel()
	for name, d := range dropdowns {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, sends := openForm(t, strings.Replace(d.markup, "MANY", "", 1))
			w.Fill(d.selector, "Apple pie")
			check.Equal(t, "the form", sends(), "ap")
			w.Fill(d.selector, "apple")
			check.Equal(t, "the form", sends(), "a")
			check.Contains(t, w.Fails("not_found", "chrome_fill_or_select", args{"selector": d.selector, "value": "Ban"}), `"Banana"`)
			w.Fails("bad_argument", "chrome_fill_or_select", args{"selector": d.selector, "value": []string{"Banana", "Cherry"}})
			check.Equal(t, "the form", sends(), "a")
		})
	}
}

func TestDropdownsTakeSeveralOptions(t *testing.T) {
	t.Parallel()
	for name, d := range dropdowns {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, sends := openForm(t, strings.Replace(d.markup, "MANY", d.many, 1))
			w.Fill(d.selector, []string{"Cherry", "Apple"})
			check.Equal(t, "the form", sends(), "a,c")
			w.OK("chrome_fill_or_select", args{"selector": d.selector, "values": []string{"Banana", "Cherry"}})
			check.Equal(t, "the form", sends(), "b,c")
			w.Fill(d.selector, []string{})
			check.Equal(t, "the form", sends(), "")
		})
	}
}

func TestListThatSavesWhenItClosesIsClosed(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Visit(`<button role="combobox" aria-controls="list" onclick="if (list.hidden = !list.hidden) save()">Labels</button>
		<ul id="list" role="listbox" aria-multiselectable="true" hidden onclick="event.target.ariaSelected = true">
		<li role="option">bug<li role="option">later<li role="option">question</ul>
		<script>const save = () => saw([...list.querySelectorAll("[aria-selected]")].map((item) => item.textContent))</script>`)
	w.Fill("button", []string{"bug", "question"})
	w.SawOnly(w.Site, "bug,question")
}

func TestChoiceIsReadBackFromTheCaption(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Visit(`<button aria-haspopup="listbox" onclick="list.hidden = false">Fruit: Apple pie ▾</button>
		<ul id="list" role="listbox" hidden onclick="this.hidden = true">
		<li role="option">Apple<li role="option">Apple pie
		<li role="option" onclick="saw('cherry'); $('button').textContent = 'Fruit: Cherry ▾'">Cherry</ul>`)
	check.Contains(t, w.Fails("outcome_unknown", "chrome_fill_or_select", args{"selector": "button", "value": "Apple"}),
		`"Apple pie"`)
	w.Fill("button", "Cherry")
	w.SawOnly(w.Site, "cherry")
}

const suggestions = `<input id="town" role="combobox" aria-label="Town" aria-controls="list" oninput="list_.hidden = false">
	<ul id="list" role="listbox" hidden onclick="saw(town.value = event.target.textContent); this.hidden = true">
	<li role="option">Hanoi</li></ul><script>const list_ = $("#list")</script>`

func TestFieldWithSuggestionsTakesAnyText(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Visit(suggestions)
	check.Contains(t, w.Fill("#town", "Han").Str("note"), "no option was chosen", `"Hanoi"`)
	w.Fill("#town", "Hanoi")
	w.SawOnly(w.Site, "Hanoi")
}

func TestFlowThatTypesAndThenClicksASuggestion(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q},
		{"do": "fill", "target": %s, "value": "Hanoi"}, {"do": "click", "target": %s}]`,
		w.Site.Page(suggestions), harness.CSS("#town"), harness.Named("option", "Hanoi"))
	w.OK(tool, args{})
	w.SawOnly(w.Site, "Hanoi")
}

func TestChoosingIsJudgedAsAClick(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Site.Handle("/account/delete", func(http.ResponseWriter, *http.Request) {})
	w.Visit(fomantic + `<div class="ui selection dropdown"><div class="default text">Action</div><div class="menu">
		<div class="item">Keep</div><div class="item" onclick="saw('deleted')">Delete account</div>
		<div class="item" onclick="fetch('/account/delete', { method: 'DELETE' })">Other</div></div></div>
		<script>jQuery(".dropdown").dropdown()</script>`)

	w.User(harness.Always("once"))
	w.Fill(".dropdown", "Keep")
	w.User(harness.Generous)
	w.Fill(".dropdown", "Keep")

	w.User(harness.Always("deny"))
	w.Fails("partly_done", "chrome_fill_or_select", args{"selector": ".dropdown", "value": "Delete account"})
	check.Contains(t, w.Asked()[0].Action, "Click", "Delete account")
	check.Equal(t, "a held request fails", w.Call("chrome_fill_or_select", args{"selector": ".dropdown", "value": "Other"}).Failed, true)
	w.SawOnly(w.Site)
	check.Equal(t, "requests", len(w.Site.Seen("/account/delete")), 0)
}

func TestChoosingAsksOnce(t *testing.T) {
	t.Parallel()
	w, sends := openForm(t, strings.Replace(dropdowns["ReactSelect"].markup, "MANY", "", 1))
	w.User(harness.Always("once"))
	w.Fill("#fruit", "Banana")
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Equal(t, "action", w.Asked()[0].Action, "Choose “Banana” in field “Fruit”")
	w.User(harness.Always("once"))
	w.OK("chrome_computer", args{"action": "fill_form", "elements": []args{{"selector": "#fruit", "value": "Cherry"}}})
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Equal(t, "the form", sends(), "c")
}
