package consent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
	"github.com/tabwarden/tabwarden/extension"
)

type generousUser struct{ prompts chan consent.Prompt }

func (u generousUser) Ask(_ context.Context, p consent.Prompt) (consent.Answer, error) {
	u.prompts <- p
	if slices.Contains(p.Choices, consent.ForTask) {
		return consent.ForTask, nil
	}
	return consent.Once, nil
}

// What only the window can change is tested through the methods that the window calls, against a real browser.
func TestWhatTheWindowChanges(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	s := harness.NewSite(t, "app.test")
	user := generousUser{make(chan consent.Prompt, 100)}
	holder := check.Must(net.Listen("tcp", "127.0.0.1:0"))
	app := check.Must(bridge.Start(bridge.Options{
		Home: home.Dir(h), Port: holder.Addr().(*net.TCPAddr).Port, Mode: bridge.ModeTray, Prompter: user,
	}))
	defer app.Close()
	browser := harness.StartChromium(t, h, harness.ChromiumOptions{})
	defer browser.Kill()
	browser.OpenTab(t, "chrome-extension://"+extension.ID+"/popup.html")
	popupSays := func(headline string) {
		t.Helper()
		check.Eventually(t, "the popup says "+headline, func() bool {
			return strings.Contains(browser.PopupSays(t), headline)
		})
	}
	popupSays("Another program holds")
	check.NoError(t, errors.Join(holder.Close(), app.Listen()))
	popupSays("access is off")
	a := harness.Connect(t, app.Status().Endpoint, check.Must(app.Pair("Editor", "")).Value)
	a.Fails("access_off", "get_windows_and_tabs", nil)
	check.NoError(t, app.SetAccess(true))
	popupSays("access is on")

	check.NoError(t, app.ChangeSettings(func(s *store.Settings) {
		s.KeepPictures = true
		s.BackgroundTabs = true
		s.PairedOnly = true
	}))
	harness.Connect(t, app.Status().Endpoint, "").Fails("denied", "get_windows_and_tabs", nil)
	tab := a.Open(s.Page(`<button onclick="document.body.style.background = '#0f0'; saw('click')">Go</button>`))
	check.Equal(t, "its tab is in front", browser.Chrome(t, `(await chrome.tabs.get(%d)).active`, tab), "false")
	a.Click("button")
	var kept []byte
	check.Eventually(t, "the picture is kept", func() bool {
		kept = check.Must(app.Picture(check.Must(app.Activity(store.Filter{}, 0, 1))[0].ID))
		return kept != nil
	})
	check.Equal(t, "it shows the page after the click", harness.ColorShare(harness.DecodePicture(t, kept), 1) > 0.9, true)
	for _, file := range check.Must(filepath.Glob(filepath.Join(string(h), "tabwarden.db*"))) {
		check.Equal(t, "it lies unencrypted in "+file, bytes.Contains(check.Must(os.ReadFile(file)), kept[:200]), false)
	}

	waiting := a.Start("chrome_computer", args{"action": "wait", "text": "Never", "timeout": 100_000})
	check.Eventually(t, "it runs", func() bool { return app.Status().Working > 0 })
	check.NoError(t, app.Revoke(check.Must(app.Grants())[0]))
	check.Contains(t, waiting().Text, "denied: the user revoked")

	check.NoError(t, app.ChangeSettings(func(s *store.Settings) { s.AskEveryTime = true }))
	for len(user.prompts) > 0 {
		<-user.prompts
	}
	a.Outline()
	a.Outline()
	check.Equal(t, "prompts and choices", fmt.Sprint(len(user.prompts), (<-user.prompts).Choices), "2 [deny once block]")
	check.Must(app.RotateToken(check.Must(app.Clients())[0].ID))
	check.Contains(t, a.Call("chrome_read_page", nil).Text, "transport: ")
}

func TestPairedOnlyHidesFlowsFromStrangers(t *testing.T) {
	t.Parallel()
	app := check.Must(bridge.Start(bridge.Options{
		Home: home.Dir(harness.NewHome()), Mode: bridge.ModeTray, Prompter: generousUser{},
	}))
	defer app.Close()
	check.NoError(t, app.SetAccess(true))
	check.Must(app.Flows().Add(true,
		check.Must(convert.Import([]byte(`{"tabwardenFlow": 1, "name": "Pay the clinic", "steps": [{"do": "reload"}]}`)))...))
	paired := harness.Connect(t, app.Status().Endpoint, check.Must(app.Pair("Editor", "")).Value)
	stranger := harness.Connect(t, app.Status().Endpoint, "")
	learns := func(a *harness.Agent) string {
		return string(check.Must(json.Marshal(check.Must(a.Client.ListTools(t.Context(), mcp.ListToolsRequest{}))))) +
			a.Call("record_replay_list_published", nil).Text
	}
	check.Contains(t, learns(stranger), "flow.pay-the-clinic")
	check.NoError(t, app.ChangeSettings(func(s *store.Settings) { s.PairedOnly = true }))
	check.Lacks(t, learns(stranger), "clinic")
	check.Contains(t, learns(paired), "flow.pay-the-clinic")
}

func TestProgramMayNotAnswerOnTheTrayAppsHome(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	allow := func(allowed bool) {
		app := check.Must(bridge.Start(bridge.Options{Home: home.Dir(h), Mode: bridge.ModeTray, Prompter: generousUser{}}))
		defer app.Close()
		check.NoError(t, app.ChangeSettings(func(s *store.Settings) { s.JSONPrompter = allowed }))
	}
	allow(false)
	_, stderr, err := h.Try("serve", "--prompt", "json", "--port", "0")
	check.Equal(t, "it fails", err != nil, true)
	check.Contains(t, stderr, "Settings page")
	allow(true)
	harness.Serve(t, h).Quit()
}
