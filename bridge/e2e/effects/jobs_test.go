//go:build apps

package effects_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/internal/document/documenttest"
)

func goTo(address string) step { return step{"chrome_navigate", args{"url": address}} }

func clickOn(element string) step {
	return step{"chrome_click_element", args{"element": element, "timeout": 60_000}}
}

func enter(element string, value any) step {
	return step{"chrome_fill_or_select", args{"element": element, "value": value}}
}

func upload(element, path string) step {
	return step{"chrome_upload_file", args{"element": element, "filePath": path}}
}

func waitFor(text string) step {
	return step{"chrome_computer", args{"action": "wait", "text": text, "timeout": 90_000}}
}

func signIn(address, button string) []step {
	return do(goTo(address), enter(`textbox "Username"`, "ada"), enter(`textbox "Password"`, password), clickOn(button))
}

func fileWith(t *testing.T, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	check.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// TestJobs does the same jobs in each of several ways, and compares what they cost.
func TestJobs(t *testing.T) {
	totals := map[string]*cost{}
	for _, way := range ways() {
		totals[way.name] = &cost{}
		t.Run(way.name, func(t *testing.T) {
			start := way.connect(t)
			doJobs(t, func(t *testing.T) *job { return newJob(t, start(t), totals[way.name]) })
			t.Logf("in all: %v", totals[way.name])
		})
	}
	single := totals["single"]
	compact := totals["compact"]
	if single.calls > 0 && compact.calls > 0 {
		t.Logf("the compact route takes %.2f of the calls (goal 0.5) and %.2f of the bytes (goal 0.33)",
			float64(compact.calls)/float64(single.calls), float64(compact.bytes)/float64(single.bytes))
	}
}

func doJobs(t *testing.T, startJob func(*testing.T) *job) {
	code := harness.NewSite(t, "gitea.test")
	shop := harness.NewSite(t, "django.test")
	gitea := startGitea(t, code)
	startDjango(t, shop)

	t.Run("sign in to Gitea and Django", func(t *testing.T) {
		j := startJob(t)
		j.do(signIn(code.Origin+"/user/login", `button "Sign In"`)...)
		j.do(signIn(shop.Origin+"/en/admin/", `button "Log in"`)...)
	})
	t.Run("commit a YAML file", func(t *testing.T) { commitYAML(startJob(t), code) })
	t.Run("attach a PDF and read it", func(t *testing.T) { attachAndReadPDF(startJob(t), code) })
	t.Run("file issues from a table", func(t *testing.T) { fileIssuesFromTable(startJob(t), shop, code, gitea) })
	t.Run("upload and run a notebook", func(t *testing.T) {
		site := harness.NewSite(t, "jupyter.test")
		folder := startJupyter(t, site)
		runNotebook(startJob(t), site, folder)
	})
}

func commitYAML(j *job, gitea *harness.Site) {
	const workflow = "on:\n  push:\n    branches: [main, \"v*\"]\n\njobs:\n  test:\n    env: {A: '(1'}\n    run: |\n      go test\n"
	j.do(goTo(gitea.Origin+"/ada/site/_new/main/"), enter(`textbox "Name your file"`, "ci.yml"), waitFor("Commit Changes"),
		enter(`textbox "Editor content"`, workflow), clickOn(`button "Commit Changes"`))

	raw := strings.Replace(gitea.Origin, "gitea.test", "127.0.0.1", 1) + "/ada/site/raw/branch/main/ci.yml"
	var committed []byte
	check.Eventually(j.t, "the file is committed", func() bool {
		response, err := http.Get(raw)
		check.NoError(j.t, err)
		defer response.Body.Close()
		committed = check.Must(io.ReadAll(response.Body))
		return response.StatusCode == http.StatusOK
	})
	j.judge("the file is exact", string(committed) == workflow)
}

func attachAndReadPDF(j *job, gitea *harness.Site) {
	invoice := fileWith(j.t, "invoice.pdf", documenttest.PDF("Invoice 7431", "Total due: 846.00"))
	j.do(goTo(gitea.Origin+"/ada/site/issues/new"), enter(`textbox "Title"`, "Invoice"),
		upload(`button "Drop files or click here to upload."`, invoice), waitFor("Copy link"),
		clickOn(`button "Create Issue"`))
	opened := j.do(clickOn(`link "invoice.pdf"`))
	text := j.do(step{"chrome_get_web_content", args{"tabId": opened.Get("openedTabs.0.tabId")}}).Text
	j.judge("both pages are read", strings.Contains(text, "Invoice 7431") && strings.Contains(text, "Total due: 846.00"))
}

func fileIssuesFromTable(j *job, django, gitea *harness.Site, issues server) {
	j.do(step{"chrome_request_access", args{
		"sites": []string{django.Origin, gitea.Origin}, "scopes": []string{"page.act"}, "carryData": true,
	}})
	table := j.do(goTo(django.Origin+djangoOrders), enter(`textbox "Search"`, "Customer 7"), clickOn(`button "Search"`),
		step{"chrome_read_table", args{"element": `link "Customer"`, "name": "orders"}})

	var steps []step
	for _, cells := range j.agent.rowsOf(table) {
		steps = append(steps, goTo(gitea.Origin+"/ada/notes/issues/new"),
			enter(`textbox "Title"`, fmt.Sprintf("%s owes %s", cells[2], cells[3])), clickOn(`button "Create Issue"`))
	}
	j.do(steps...)
	check.Eventually(j.t, "four issues are filed", func() bool {
		return issues.happened("4 = (select count(*) from issue where name like 'Customer % owes %')")
	})
	check.Equal(j.t, "the last issue", issues.happened(some("issue where name = 'Customer 7 owes 21.00'")), true)
}

func runNotebook(j *job, jupyter *harness.Site, folder string) {
	notebook := check.Must(json.Marshal(args{
		"nbformat": 4, "nbformat_minor": 4,
		"metadata": args{"kernelspec": args{"name": "python3", "display_name": "Python 3"}},
		"cells":    []args{{"cell_type": "code", "metadata": args{}, "execution_count": nil, "outputs": []args{}, "source": "pass"}},
	}))
	j.do(goTo(jupyter.Origin+"/lab?token="+password), waitFor("Launcher"),
		upload(`button "Upload Files"`, fileWith(j.t, "sales.ipynb", notebook)),
		step{"chrome_computer", args{"action": "double_click", "element": `button "sales.ipynb"`}}, waitFor("Idle"))
	j.do(enter(`textbox "Code editor"`, "for n in [6]:\n    print('total', n * 7)"), clickOn(`menuitem "Run"`),
		clickOn(`menuitem "Run All Cells"`), waitFor("total 42"), clickOn(`button "Save and create checkpoint"`))
	check.Eventually(j.t, "the saved notebook has the output", func() bool {
		return strings.Contains(string(check.Must(os.ReadFile(filepath.Join(folder, "sales.ipynb")))), `"total 42\n"`)
	})
}
