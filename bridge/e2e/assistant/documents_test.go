package assistant_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func fileOf(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// tooling runs a script of packaging/, and returns what it prints.
func tooling(t testing.TB, script string, arguments ...string) string {
	t.Helper()
	command := exec.Command(filepath.Join("..", "..", "..", "packaging", script), arguments...)
	command.Stderr = os.Stderr
	printed, err := command.Output()
	check.NoError(t, err)
	return strings.TrimSpace(string(printed))
}

func runtimesFolder(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	tooling(t, "runtimes", folder)
	return folder
}

func TestAssistantCitesDocuments(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const fact = "The warranty on the gearbox lasts seven years."
	pages := make([]string, 60)
	for i := range pages {
		pages[i] = fmt.Sprintf("Chapter %d explains how the gearbox and the motor are serviced over the years.", i+1)
	}
	pages[39] = fact
	manual := fileOf(t, "manual #1.pdf", documenttest.PDF(pages...))
	huge := fileOf(t, "huge.csv", nil)
	check.NoError(t, os.Truncate(huge, 5<<30))

	c := openChat(w, t)
	c.patience = 2 * time.Minute // the first PDF compiles its reader
	check.Contains(t, c.drop(huge, fileOf(t, "locked.pdf", documenttest.EncryptedPDF()), manual),
		"huge.csv was not added. A file may have 32 MiB at most.", "without its password.", "Added manual #1.pdf")
	const question = "how long is the warranty on the gearbox"
	c.say(question)
	check.Equal(t, "the best passage", c.value(`document.querySelector(".passages details[open]").innerText`), "manual #1.pdf, page 40\n"+fact)
	check.Equal(t, "prompts", len(w.Asked()), 0)
	check.Lacks(t, w.Call("search_tabs_content", args{"query": question}).Text, fact)

	model := useModel(w, t)
	c.reload()
	model.will(modelCalls("search_documents", args{"query": "gearbox warranty"}), modelSays("Seven years [1], not [9]."))
	check.Contains(t, c.say(question), "[1] manual #1.pdf, page 40")
	check.Contains(t, model.lastHeard(t).last(), "[1] manual #1.pdf, page 40\n"+fact)
	check.Equal(t, "citations", c.value(`document.querySelectorAll(".citation").length`), "1")
	c.press("[1]")
	check.Equal(t, "the opened passage", c.value(`document.querySelector("details[data-number='1'][open] mark").innerText`), fact)

	c.press("×")
	check.Contains(t, c.reply(), "Removed")
	check.Lacks(t, storedChats(w), "Chapter 12 explains")
}

func TestAssistantRunsPython(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Home.Run(t, "model", "mirror", runtimesFolder(t))
	c := openChat(w, t)
	c.patience = 2 * time.Minute

	var ledger strings.Builder
	ledger.WriteString("\ufeffid,amount\r\n")
	cents := 0
	for row := range 100_000 {
		amount := row * 7919 % 100_003
		cents += amount
		fmt.Fprintf(&ledger, "r%d,%d.%02d\r\n", row, amount/100, amount%100)
	}
	c.drop(fileOf(t, "ledger.csv", []byte(ledger.String())))
	check.Contains(t, c.say("what is r99999"), "ledger.csv, rows ", "–100001", "id,amount\n")
	c.say("open " + w.Site.Page(`<table><tr><th>Tea<th>Kg<tr><td>Green, "fine"<td>2<tr><td>Black<td>5</table>`))
	check.Contains(t, c.say("read the table"), "table-1.csv", "Rows: 2.")

	c.say("python")
	c.press("Download Python (19 MB)")
	c.shows("Python is ready")
	c.value(fmt.Sprintf(`document.querySelector(".code textarea").value = %q`, `
import csv, decimal, js, numpy
from pyodide.http import pyfetch
print("sum", sum(decimal.Decimal(row["amount"]) for row in csv.DictReader(open("ledger.csv"))))
teas = list(csv.DictReader(open("table-1.csv")))
print(teas[0]["Tea"], numpy.array([int(tea["Kg"]) for tea in teas]).mean())
open("result.txt", "w").write("kept")

async def attempt(name, reach):
    try:
        await reach()
        print("reached", name)
    except Exception:
        print("no", name)

def event(start):
    return js.eval("new Promise((resolve, reject) => { Object.assign(" + start + ", { onopen: resolve, onmessage: resolve }); setTimeout(reject, 500, Error()) })")

site, app = "`+w.Site.Origin+`/leak", "`+w.Base()+`"
await attempt("fetch", lambda: pyfetch(site, mode="no-cors"))
await attempt("app", lambda: pyfetch(app + "/ping", mode="no-cors"))
await attempt("import", lambda: js.eval(f"import('{site}')"))
await attempt("socket", lambda: event(f"new WebSocket('ws{site[4:]}')"))
await attempt("worker", lambda: event(f"new Worker(URL.createObjectURL(new Blob([\"importScripts('{site}'); postMessage(1)\"])))"))
await attempt("storage", lambda: js.indexedDB.databases())
print("origin", js.origin)
1 / 0`))
	c.press("Run")
	reply := c.reply()
	check.Contains(t, reply, fmt.Sprintf("sum %d.%02d\n", cents/100, cents%100), `Green, "fine" 3.5`, "Save result.txt",
		"no fetch\nno app\nno import\nno socket\nno worker\nno storage\norigin null", "ZeroDivisionError", "ended with an error")
	check.Lacks(t, reply, "Save ledger.csv")
	check.Equal(t, "requests from Python", len(w.Site.Seen("/leak")), 0)
	downloads := t.TempDir()
	check.Must(cdp.Call(c.ctx, c.session, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads}))
	c.press("Save result.txt")
	check.Eventually(t, "the file is saved", func() bool {
		saved, _ := os.ReadFile(filepath.Join(downloads, "result.txt"))
		return string(saved) == "kept"
	})

	c.send("python: print('began')\nwhile True: pass")
	c.until("Python runs", `document.querySelector("#transcript").dataset.status === "Running Python"`)
	c.press("Stop")
	check.Contains(t, c.reply(), "Stopped.")
	check.Equal(t, "sandboxes that are left", c.value(`document.querySelectorAll("iframe").length`), "0")

	model := useModel(w, t)
	c.reload()
	model.will(modelCalls("run_python", args{"code": "while True: print('x' * 999)"}), modelSays("Too much."))
	c.say("print for ever")
	check.Contains(t, model.lastHeard(t).Messages[0].Content, `"ledger.csv", which begins:`+"\nid,amount")
	check.Contains(t, c.reply(), "printed more than 100000 characters")
}
