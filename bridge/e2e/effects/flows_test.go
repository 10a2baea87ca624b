//go:build apps

package effects_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

const replays = 20

// publishRecording stops, and returns the tool's name and those of its variables.
func publishRecording(t *testing.T, r *harness.Recorder) (tool string, variables []string) {
	t.Helper()
	r.PressMarker("Stop")
	slug := r.Draft()
	f, _ := r.Home.Exported(t, slug)
	for _, v := range f.Variables {
		variables = append(variables, v.Name)
	}
	t.Log(f.Name, variables, "\n"+harness.Sentences(f))
	r.Home.Run(t, "flow", "publish", slug)
	return "flow." + slug, variables
}

func TestFlowsOnTodoMVC(t *testing.T) {
	for _, example := range []string{"vanillajs", "backbone", "react", "vue"} {
		t.Run(example, func(t *testing.T) {
			w, window := harness.HeadfulWorld(t)
			w.Site.Handle("/examples/", http.FileServer(http.Dir(installed("todomvc"))).ServeHTTP)
			address := w.Site.Origin + "/examples/" + example + "/"
			w.Browser.OpenTab(t, address)
			r := w.StartRecording(window, address)
			r.Press("#new-todo")
			window.Xdotool("type", "--delay", "40", "Bake\nMow\nWash\n")
			r.AwaitText("Wash")
			r.Press("#todo-list li:nth-child(1) .toggle")
			r.Press("#todo-list li:nth-child(2) label", "--repeat", "2", "--delay", "60")
			window.Xdotool("sleep", "0.3", "key", "ctrl+a", "type", "Sow\n")
			r.AwaitText("Sow")
			window.Xdotool("sleep", "0.5")
			r.Point("#todo-list li:nth-child(3) label")
			window.Xdotool("sleep", "0.3")
			r.Press("#todo-list li:nth-child(3) .destroy")
			r.AwaitMarker("Click")
			tool, variables := publishRecording(t, r)
			check.Equal(t, "a variable has no real name", slices.Contains(variables, "value"), false)
			check.Equal(t, "variables", len(variables), 5)

			want := []string{"Bake done", "Sow"}
			for n := range replays {
				item := func(name string) string { return fmt.Sprint(name, " ", n) }
				result := w.OK(tool, args{
					variables[0]: item("Paint"), variables[1]: item("Sweep"), variables[2]: item("Dust"), variables[4]: item("Mop"),
				})
				check.Equal(t, "warnings", fmt.Sprint(result.List("logs")), "[]")
				want = append(want, item("Paint")+" done", item("Mop"))
			}
			w.Browser.ResetTabs(t)
			w.Browser.OpenTab(t, address)
			r.AwaitText("Bake")
			check.Equal(t, "the stored list", w.Browser.Evaluate(t, address, `[...document.querySelectorAll("#todo-list li")]
				.map((li) => li.querySelector("label").textContent + (li.matches(".completed") ? " done" : "")).join()`),
				`"`+strings.Join(want, ",")+`"`)
		})
	}
}

func TestFlowsOnGitea(t *testing.T) {
	w, window := harness.HeadfulWorld(t)
	site := harness.NewSite(t, "gitea.test")
	gitea := startGitea(t, site)
	startOurAgent(t, w, true).do(signIn(site.Origin+"/user/login", `button "Sign In"`))
	w.Home.Run(t, "stop")
	w.Browser.ResetTabs(t)

	issues := site.Origin + "/ada/site/issues"
	w.Browser.OpenTab(t, issues)
	r := w.StartRecording(window, issues)
	r.Press(".issue-list-new")
	r.At("/issues/new")
	r.Press("#issue_title")
	window.Xdotool("type", "Broken link")
	r.Press("textarea")
	window.Xdotool("type", "See the footer")
	r.PressMarker("⇄")
	r.Press("#new-issue button.primary")
	check.Eventually(t, "the issue is filed", func() bool { return gitea.happened(some("issue where name = 'Broken link'")) })
	check.Eventually(t, "its page shows", func() bool {
		return !slices.ContainsFunc(w.Browser.Tabs(t), func(tab harness.UserTab) bool { return strings.HasSuffix(tab.URL, "/new") })
	})
	r.At("/ada/site/issues/")
	r.Pick("Read this", "#issue-title-display .index")
	tool, variables := publishRecording(t, r)
	check.Equal(t, "variables", len(variables), 2)

	for n := range replays {
		title := fmt.Sprint("Fault ", n)
		body := fmt.Sprint("Seen ", n, " times")
		result := w.OK(tool, args{variables[0]: title, variables[1]: body})
		check.Equal(t, "warnings", fmt.Sprint(result.List("logs")), "[]")
		number := strings.TrimPrefix(result.Str("outputs.index"), "#")
		filed := fmt.Sprintf("issue where name = '%s' and content = '%s' and `index` = '%s'", title, body, number)
		check.Equal(t, filed, gitea.happened(some(filed)), true)
	}
	check.Equal(t, "each was filed once", gitea.happened(fmt.Sprintf("(select count(*) from issue where name like 'Fault %%') = %d", replays)), true)
}
