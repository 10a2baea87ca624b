package pages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestChangesWaitForDebouncedSuggestions(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<input aria-label="Tags"><ul></ul><script>let timer;
		$("input").oninput = () => {
			clearTimeout(timer);
			timer = setTimeout(() => $("ul").innerHTML = "<li>" + $("input").value + "n<li>" + $("input").value + "q", 300);
		}</script>`)
	check.Contains(t, w.Fill("input", "Ir").Str("changes"), "Irn", "Irq")
	check.Contains(t, w.OK("chrome_computer", args{"action": "type", "text": "ab"}).Str("changes"), "Irabn", "Irabq")
}

func TestChangesWaitForWhatFadesIn(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="script">By script</button> <button id="busy">Busy</button> <button id="modal">Modal</button>
		<div id="calendar" style="display:none;opacity:0">` + strings.Repeat(`<a href="#">Day</a> `, 70) + `</div>
		<p id="area"></p><div id="dialog" hidden role="dialog">Name the file</div><script>
		$("#script").onclick = () => {
			$("#calendar").style.display = "block";
			let step = 0;
			const timer = setInterval(() => {
				$("#calendar").style.opacity = (++step / 20) ** 3;
				if (step === 20) clearInterval(timer);
			}, 13);
		};
		$("#busy").onclick = () => {
			$("#area").ariaBusy = "true";
			setTimeout(() => Object.assign($("#area"), { ariaBusy: "false", textContent: "Three results" }), 300);
		};
		$("#modal").onclick = async () => {
			const backdrop = document.body.appendChild(document.createElement("div"));
			backdrop.style = "position:fixed;inset:0;background:#0001";
			await backdrop.animate({ opacity: [0, 1] }, 400).finished;
			$("#dialog").hidden = false;
		}</script>`)
	check.Contains(t, w.Click("#script").Str("changes"), `link "Day"`)
	check.Contains(t, w.Click("#busy").Str("changes"), "Three results")
	check.Contains(t, w.Click("#modal").Str("changes"), "Name the file")
}

func TestChangesAfterALoadAreTheAlerts(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const refused = `<h1>Edit the order</h1><p class="errornote">Please correct the error below.</p>
		<ul class="errorlist"><li>Enter a whole number.</ul> <div role="alert" hidden>Offline</div>
		<input aria-label="Mail" aria-invalid="true" aria-describedby="why"><span id="why">This lacks an @.</span>`
	w.Visit(fmt.Sprintf(`<a href=%q>Go on</a>`, w.Site.Page(refused)))
	changes := w.Click("a").Str("changes")
	check.Contains(t, changes, "Please correct the error below.", "Enter a whole number.", "This lacks an @.")
	check.Lacks(t, changes, "Edit the order", "Offline")
	w.Fill(harness.Ref(t, changes, `textbox "Mail"`), "a@b.test")

	// A page that draws itself anew is too large to outline, but its alerts are not.
	redrawn := "<div>" + strings.Repeat("<p>Row</p>", 500) + refused + "</div>"
	w.Visit(`<button onclick="$('main').innerHTML = $('template').innerHTML">Go on</button><main></main>
		<template>` + redrawn + `</template>`)
	check.Contains(t, w.Click("button").Str("changes"), "Enter a whole number.")
}
