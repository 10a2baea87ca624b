package e2e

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
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	homes "github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
	"github.com/tabwarden/tabwarden/extension"
)

type generousUser struct{ prompts chan consent.Prompt }

func (u generousUser) Ask(_ context.Context, p consent.Prompt) (consent.Answer, error) {
	if u.prompts <- p; slices.Contains(p.Choices, consent.ForTask) {
		return consent.ForTask, nil
	}
	return consent.Once, nil
}

// What only the window can change is tested through the methods that the window calls, against a real browser.
func TestWhatTheWindowChanges(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(scratch, "no-bus")) // never the developer's keyring
	h, s, user := newHome(), newSite(t, "app.test"), generousUser{make(chan consent.Prompt, 100)}
	holder := must(net.Listen("tcp", "127.0.0.1:0"))
	app := must(bridge.Start(bridge.Options{Home: homes.Dir(h), Port: holder.Addr().(*net.TCPAddr).Port, Mode: bridge.ModeTray, Prompter: user}))
	defer app.Close()
	browser := startChromium(t, h, chromiumOptions{})
	defer browser.kill()
	browser.openTab(t, "chrome-extension://"+extension.ID+"/popup.html")
	popupSays := func(headline string) {
		t.Helper()
		eventually(t, "the popup says "+headline, func() bool { return strings.Contains(browser.popupSays(t), headline) })
	}
	popupSays("Another program holds")
	check(t, errors.Join(holder.Close(), app.Listen()))
	popupSays("access is off")
	a := connect(t, app.Status().Endpoint, must(app.Pair("Editor", "")).Value)
	a.fails("access_off", "get_windows_and_tabs", nil)
	check(t, app.SetAccess(true))
	popupSays("access is on")

	check(t, app.ChangeSettings(func(s *store.Settings) { s.KeepPictures, s.BackgroundTabs, s.PairedOnly = true, true, true }))
	connect(t, app.Status().Endpoint, "").fails("denied", "get_windows_and_tabs", nil)
	tab := a.open(s.page(`<button onclick="document.body.style.background = '#0f0'; saw('click')">Go</button>`))
	equal(t, "its tab is in front", browser.chrome(t, `(await chrome.tabs.get(%d)).active`, tab), "false")
	a.click("button")
	var kept []byte
	eventually(t, "the picture is kept", func() bool {
		kept = must(app.Picture(must(app.Activity(store.Filter{}, 0, 1))[0].ID))
		return kept != nil
	})
	equal(t, "it shows the page after the click", share(decode(t, kept), 1) > 0.9, true)
	for _, file := range must(filepath.Glob(filepath.Join(string(h), "tabwarden.db*"))) {
		equal(t, "it lies unencrypted in "+file, bytes.Contains(must(os.ReadFile(file)), kept[:200]), false)
	}

	waiting := a.start("chrome_computer", args{"action": "wait", "text": "Never", "timeout": 100_000})
	eventually(t, "it runs", func() bool { return app.Status().Working > 0 })
	check(t, app.Revoke(must(app.Grants())[0]))
	contains(t, waiting().text, "denied: the user revoked")

	check(t, app.ChangeSettings(func(s *store.Settings) { s.AskEveryTime = true }))
	for len(user.prompts) > 0 {
		<-user.prompts
	}
	a.outline()
	a.outline()
	equal(t, "prompts and choices", fmt.Sprint(len(user.prompts), (<-user.prompts).Choices), "2 [deny once block]")
	must(app.RotateToken(must(app.Clients())[0].ID))
	contains(t, a.call("chrome_read_page", nil).text, "transport: ")
}

func TestPairedOnlyHidesFlowsFromStrangers(t *testing.T) {
	app := must(bridge.Start(bridge.Options{Home: homes.Dir(newHome()), Mode: bridge.ModeTray, Prompter: generousUser{}}))
	defer app.Close()
	check(t, app.SetAccess(true))
	must(app.Flows().Add(true, must(convert.Import([]byte(`{"tabwardenFlow": 1, "name": "Pay the clinic", "steps": [{"do": "reload"}]}`)))...))
	paired, stranger := connect(t, app.Status().Endpoint, must(app.Pair("Editor", "")).Value), connect(t, app.Status().Endpoint, "")
	learns := func(a *agent) string {
		return string(must(json.Marshal(must(a.client.ListTools(t.Context(), mcp.ListToolsRequest{}))))) + a.call("record_replay_list_published", nil).text
	}
	contains(t, learns(stranger), "flow.pay-the-clinic")
	check(t, app.ChangeSettings(func(s *store.Settings) { s.PairedOnly = true }))
	lacks(t, learns(stranger), "clinic")
	contains(t, learns(paired), "flow.pay-the-clinic")
}

func TestProgramMayNotAnswerOnTheTrayAppsHome(t *testing.T) {
	h := newHome()
	allow := func(allowed bool) {
		app := must(bridge.Start(bridge.Options{Home: homes.Dir(h), Mode: bridge.ModeTray, Prompter: generousUser{}}))
		defer app.Close()
		check(t, app.ChangeSettings(func(s *store.Settings) { s.JSONPrompter = allowed }))
	}
	allow(false)
	_, stderr, err := h.try("serve", "--prompt", "json", "--port", "0")
	equal(t, "it fails", err != nil, true)
	contains(t, stderr, "Settings page")
	allow(true)
	serve(t, h).quit()
}
