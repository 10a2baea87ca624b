package consent_test

import (
	"context"
	"crypto/sha1"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/consent"
)

// acceptSocket completes the handshake of a WebSocket, and keeps it open until the page has gone.
func acceptSocket(out http.ResponseWriter, r *http.Request) {
	connection, _, err := http.NewResponseController(out).Hijack()
	if err != nil {
		return
	}
	defer connection.Close()
	sum := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	fmt.Fprintf(connection, "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"+
		"Sec-WebSocket-Accept: %s\r\n\r\n", base64.StdEncoding.EncodeToString(sum[:]))
	_, _ = io.Copy(io.Discard, connection)
}

func TestSubmitAsksBeforehandOnlyBesideAnOpenSocket(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/socket", acceptSocket)
	const page = `<input id="a"><button onclick="saw('submitted')">Submit</button>`
	w.Visit(page + `<script>new WebSocket("/socket").onopen = () => saw("open")</script>`)
	w.Site.Sees(t, "open")
	w.Fill("#a", "x")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_click_element", args{"selector": "button"})
	check.Contains(t, onlyPrompt(w).Action, "Submit")
	w.SawOnly(w.Site, "open")

	w.Visit(page)
	w.Click("button")
	w.SawOnly(w.Site, "open", "submitted")
}

// clickByHand clicks near the top left corner of a page, as its user.
func clickByHand(w *harness.World, address string) {
	w.Browser.InTarget(w.T, address, func(ctx context.Context, session *chromedp.Target) {
		for _, event := range []input.DispatchMouseEventParams{
			{Type: "mouseMoved"},
			{Type: "mousePressed", Button: "left", ClickCount: 1},
			{Type: "mouseReleased", Button: "left", ClickCount: 1},
		} {
			event.X = 30
			event.Y = 30
			_, err := cdp.Call(ctx, session, input.DispatchMouseEvent, event)
			check.NoError(w.T, err)
		}
	})
}

func TestUsersOwnWriteIsNotAskedAbout(t *testing.T) {
	t.Parallel()
	button := `<body style="margin:0"><button style="display:block;width:200px;height:100px"
		onclick="fetch('` + riskyPath + `', { method: 'POST' })">Mine</button>`
	for _, where := range []string{"page", "frame", "around the agent's frame"} {
		t.Run(where, func(t *testing.T) {
			w := harness.NewWorld(t)
			framed := func(page string) string { return `<iframe src="` + w.Site.Page(page) + `"></iframe>` }
			users := button
			agents := `<button>Next</button>`
			if where == "frame" {
				users = framed(users)
			} else if where != "page" {
				agents = framed(agents)
			}
			address := w.Site.At("/both", users+agents)
			w.Open(address)
			w.Click(harness.Ref(t, w.Outline(), `button "Next"`))
			w.User(harness.Always("deny"))
			clickByHand(w, address)
			check.Eventually(t, "the page writes", func() bool { return len(w.Asked())+len(w.Site.Seen(riskyPath)) > 0 })
			check.Equal(t, "prompts", len(w.Asked()), 0)
		})
	}
}

func TestRepeatCoversFurtherWritesOfItsKind(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	acceptWrites(w.Site)
	w.Visit(fetchPage("") + `<button id="pay" onclick="fetch('/pay', { method: 'POST' })">Other</button>`)
	w.Fill("#note", "typed")
	w.User(harness.Always("repeat"))
	for range 3 {
		w.Click("button")
	}
	onlyPrompt(w)
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_click_element", args{"selector": "#pay"})
	check.Lacks(t, fmt.Sprint(onlyPrompt(w).Choices), "repeat")
	wantWrites(w, w.Site, 3)
	check.Equal(t, "payments", len(w.Site.Seen("/pay")), 0)
}

func TestCarryDataLetsTextMoveBetweenItsSites(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	w.OK("chrome_request_access",
		args{"sites": []string{w.Site.Origin, b.Origin}, "scopes": []string{"page.act"}, "carryData": true})
	w.Open(b.Page(`The code is 12`))
	w.Outline()
	tab := w.Visit(`<input id="a" onchange="saw(this.value)">`)
	w.Fill("#a", "12")
	onlyPrompt(w)

	w.Open(harness.NewSite(t, "bank.test").Origin + "/done")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_fill_or_select", args{"tabId": tab, "selector": "#a", "value": "13"})
	w.SawOnly(w.Site, "12")
}

func TestSiteModes(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	s := harness.NewSite(t, "app.test")
	s.At("/settings", "Saved")
	user := generousUser{make(chan consent.Prompt, 100)}
	app := check.Must(bridge.Start(bridge.Options{Home: home.Dir(h), Mode: bridge.ModeTray, Prompter: user}))
	defer app.Close()
	check.NoError(t, app.SetAccess(true))
	browser := harness.StartChromium(t, h, harness.ChromiumOptions{})
	defer browser.Kill()
	h.AwaitBrowsers(t, 1)
	a := harness.Connect(t, app.Status().Endpoint, check.Must(app.Pair("Editor", "")).Value)
	a.Open(s.Page(`<button id="save" onclick="fetch('/settings', { method: 'POST' })">Go</button>
		<button id="more">More</button><form method="post" action="/settings" target="_blank"><button id="new">Go</button></form>`))
	a.Click("#save")
	s.Receives(t, "/settings")
	before := len(user.prompts)

	check.NoError(t, app.SetSiteMode(s.Origin, consent.ModeAskBeforeChanges))
	a.Click("#more")
	a.Click("#save")
	a.Click("#save")
	check.Equal(t, "prompts for two changes", len(user.prompts)-before, 2)

	check.NoError(t, app.SetSiteMode(s.Origin, consent.ModeLookOnly))
	a.Click("#more")
	a.Fails("denied", "chrome_click_element", args{"selector": "#save"})
	a.Fails("denied", "chrome_click_element", args{"selector": "#new"})
	check.Equal(t, "prompts after a refused change", len(user.prompts)-before, 2)
	browser.Chrome(t, `void (await fetch("%s/marker", { mode: "no-cors" }))`, s.Origin)
	check.Equal(t, "changes", len(s.Seen("/settings")), 3)
}
