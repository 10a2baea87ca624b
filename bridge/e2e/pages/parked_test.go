package pages_test

import (
	"net/http"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// A request that has waited for the user comes back by a redirect, which must not spoil it.
func TestAllowedRequestSurvivesItsDetour(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	api := harness.NewSite(t, "api.test")
	remove := api.Handle("/account/delete", func(out http.ResponseWriter, r *http.Request) {
		out.Header().Set("Access-Control-Allow-Origin", w.Site.Origin)
		out.Header().Set("Access-Control-Allow-Credentials", "true")
		out.Header().Set("Access-Control-Allow-Headers", "authorization, content-type")
	})
	w.Visit(`<button onclick='fetch("` + remove + `", { method: "POST", credentials: "include", body: "{}",
		headers: { Authorization: "Bearer 7", "Content-Type": "application/json" } }).then((r) => saw(r.status))'>Go</button>`)
	w.User(harness.Generous)
	w.Click("button")
	w.Site.Sees(t, "200")
	check.Equal(t, "prompts: the click, and its request", len(w.Asked()), 2)
	got := api.Receives(t, "/account/delete")
	check.Equal(t, "request", got.Method+" "+got.Body, "POST {}")
	check.Equal(t, "authorization", got.Header.Get("Authorization"), "Bearer 7")
	check.Equal(t, "origin", got.Header.Get("Origin"), w.Site.Origin)

	w.Visit(`<button onclick='fetch("/account/delete", { method: "POST", redirect: "error" })'>Go</button>`)
	check.Contains(t, w.Fails("request_failed", "chrome_click_element", args{"selector": "button"}), "Repeat the action")
	check.Equal(t, "requests at first", len(w.Site.Seen("/account/delete")), 0)
	w.Click("button")
	check.Equal(t, "requests after the repeat", len(w.Site.Seen("/account/delete")), 1)
}
