package tools_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// noteTo returns the arguments that upload a small file. The target's pairs are added to them.
func noteTo(target args) args {
	target["base64Data"] = "aGVsbG8="
	target["fileName"] = "note.txt"
	return target
}

const (
	tellFile = `<script>const tell = (how) => async (file) => saw(how + " " + file.name + " " + await file.text())</script>`

	buttonWithInputOnTheFly = tellFile + `<button>Upload Files</button><script>$("button").onclick = () => {
		const input = Object.assign(document.createElement("input"), { type: "file" });
		input.onchange = () => tell("chosen")(input.files[0]);
		input.click();
	}</script>`
)

func TestUploadPressesAButtonInsideADropZone(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(tellFile + `<div id="zone" style="padding:30px"><button id="real">Upload</button> <button id="idle">Help</button>
		<input id="input" type="file" hidden></div><input type="file" hidden><script>
		$("#real").onclick = () => $("#input").click();
		$("#input").onchange = () => tell("chosen")($("#input").files[0]);
		$("#zone").ondrop = (event) => { event.preventDefault(); tell("dropped")(event.dataTransfer.files[0]) }</script>`)
	check.Equal(t, "method", w.OK("chrome_upload_file", noteTo(args{"element": `button "Upload"`})).Str("method"), "chooser")
	check.Contains(t, w.Fails("partly_done", "chrome_upload_file", noteTo(args{"selector": "#idle"})), "nothing was uploaded")
	check.Equal(t, "method", w.OK("chrome_upload_file", noteTo(args{"selector": "#input"})).Str("method"), "input")
	w.SawOnly(w.Site, "chosen note.txt hello", "chosen note.txt hello")
}

func TestUploadAnswersTheWaitingChooser(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(buttonWithInputOnTheFly)
	w.Fails("bad_argument", "chrome_upload_file", noteTo(args{}))
	check.Contains(t, w.Click("button").Str("note"), "chrome_upload_file")
	check.Equal(t, "method", w.OK("chrome_upload_file", noteTo(args{})).Str("method"), "chooser")
	w.Fails("bad_argument", "chrome_upload_file", noteTo(args{}))
	w.SawOnly(w.Site, "chosen note.txt hello")
}

func TestUploadsInABatch(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.OK("chrome_batch", args{"steps": []args{
		{"tool": "chrome_navigate", "arguments": args{"url": w.Site.Page(buttonWithInputOnTheFly)}},
		{"tool": "chrome_upload_file", "arguments": noteTo(args{"element": `button "Upload Files"`})},
		{"tool": "chrome_click_element", "arguments": args{"element": `button "Upload Files"`}},
		{"tool": "chrome_upload_file", "arguments": noteTo(args{})},
	}})
	w.SawOnly(w.Site, "chosen note.txt hello", "chosen note.txt hello")
	check.Equal(t, "prompts", len(w.Asked()), 1)
}

func TestDropReachesEveryWayOfReadingIt(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(tellFile + `<style>div { padding: 20px }</style>
		<div id="entry">Entry</div> <div id="handle">Handle</div> <div id="outer"><p id="inner">Inner</div> <div id="deaf">Deaf</div>
		<script>
		const before = DataTransferItem.prototype.webkitGetAsEntry;
		document.ondragover = document.ondrop = (event) => event.preventDefault();
		$("#entry").ondrop = (event) => event.dataTransfer.items[0].webkitGetAsEntry().file(tell("entry"));
		$("#handle").ondrop = (event) => event.dataTransfer.items[0].getAsFileSystemHandle().then((h) => h.getFile()).then(tell("handle"));
		$("#inner").ondrop = (event) => tell("inner")(event.dataTransfer.files[0])</script>`)
	for _, zone := range []string{"#entry", "#handle", "#outer"} {
		check.Equal(t, "method", w.OK("chrome_upload_file", noteTo(args{"selector": zone})).Str("method"), "drop")
	}
	check.Contains(t, w.Fails("bad_argument", "chrome_upload_file", noteTo(args{"selector": "#deaf"})), "did not take")
	w.SawOnly(w.Site, "entry note.txt hello", "handle note.txt hello", "inner note.txt hello")
	check.Equal(t, "restored", w.Script(`return before === DataTransferItem.prototype.webkitGetAsEntry`), "true")
}

func TestUploadCannotPressWhatAClickCouldNot(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(buttonWithInputOnTheFly + `<button id="delete" onclick="saw('deleted')">Delete account</button>`)
	w.OK("chrome_upload_file", noteTo(args{"element": `button "Upload Files"`}))
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_upload_file", noteTo(args{"selector": "#delete"}))
	check.Contains(t, w.Asked()[0].Action, "Click button “Delete account” and upload")
	w.SawOnly(w.Site, "chosen note.txt hello")
}

func TestUploadToWhatLeadsAwayIsNoSuccess(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<div onclick="location = '/done'">Attach</div>`)
	check.Contains(t, w.Fails("partly_done", "chrome_upload_file", noteTo(args{"selector": "div"})), "nothing was uploaded")
}

func TestDropThatTheWindowCapturesIsTaken(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(tellFile + `<p>Drop here</p><script>addEventListener("drop", (e) => tell("window")(e.dataTransfer.files[0]), true)</script>`)
	w.OK("chrome_upload_file", noteTo(args{"selector": "p"}))
	w.SawOnly(w.Site, "window note.txt hello")
}
