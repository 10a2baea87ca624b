package bench_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	js "github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	folder "github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
)

// rawCDP is the floor of the peers' route, the debugging port.
func rawCDP(b *testing.B) contestant {
	browser := harness.PlainBrowser(b)
	var id string
	for _, found := range browser.Targets() {
		if found.Type == "page" {
			id = found.ID
		}
	}
	ctx, closeAllocator := remote.NewAllocator(context.Background(), "http://127.0.0.1:"+browser.Port)
	b.Cleanup(closeAllocator)
	ctx, detach := chromedp.NewContext(ctx, chromedp.WithTargetID(target.ID(id)), chromedp.WithDetachOnCancel(),
		chromedp.WithLogf(func(string, ...any) {}))
	b.Cleanup(detach)
	check.NoError(b, chromedp.Do(ctx))
	return unchecked(ctx, "raw CDP", chromedp.FromContext(ctx).Target, func(url string) {
		check.NoError(b, chromedp.Do(ctx, chromedp.Navigate(url)))
	})
}

// rawExtension is the floor of our route. The benchmark takes the app's place at the relay, so there is no MCP, no
// gate and no log.
func rawExtension(b *testing.B) contestant {
	h := harness.NewHome()
	browser := harness.StartChromium(b, h, harness.ChromiumOptions{})
	b.Cleanup(browser.Kill)
	check.NoError(b, folder.Dir(h).Create())
	socket := check.Must(native.Listen(folder.Dir(h)))
	b.Cleanup(func() { _ = socket.Close() })
	r := &relayed{conn: native.NewConn(check.Must(socket.Accept()))}
	r.await("Relay.hello")
	check.NoError(b, r.conn.WriteJSON(args{
		"method": "Relay.state", "params": args{"protocol": native.Protocol, "access": true, "listening": true},
	}))
	ctx := context.Background()
	r.session = check.Must(cdp.Call(ctx, r, target.AttachToTarget,
		target.AttachToTargetParams{TargetID: target.ID(fmt.Sprint(browser.Tabs(b)[0].ID))})).SessionID
	check.Must(cdp.Call(ctx, r, page.Enable, page.EnableParams{}))
	floor := unchecked(ctx, "raw CDP through the extension", r, func(url string) {
		check.Must(cdp.Call(ctx, r, page.Navigate, page.NavigateParams{URL: url}))
		r.await("Page.frameNavigated")
		r.await("Page.loadEventFired")
	})
	floor.browser = browser.Cmd.Process.Pid
	return floor
}

// relayed is a CDP session at the relay, for one command at a time.
type relayed struct {
	cdp.Session // for Subscribe, which nothing calls

	conn    *native.Conn
	session target.SessionID
	sent    int64
}

func (r *relayed) next() (message cdproto.Message) {
	_ = jsonv2.Unmarshal(check.Must(r.conn.Read()), &message, chromedp.DefaultUnmarshalOptions)
	return message
}

func (r *relayed) await(event cdproto.MethodType) {
	for message := r.next(); message.Method != event; {
		message = r.next()
	}
}

func (r *relayed) Call(_ context.Context, method string, params, result any) error {
	r.sent++
	encoded := json.RawMessage(check.Must(jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)))
	if err := r.conn.WriteJSON(args{
		"id": r.sent, "sessionId": r.session, "method": method, "params": encoded,
	}); err != nil {
		return err
	}
	for {
		switch message := r.next(); {
		case message.ID != r.sent:
		case message.Error != nil:
			return errors.New(message.Error.Message)
		case result == nil:
			return nil
		default:
			return jsonv2.Unmarshal(message.Result, result, chromedp.DefaultUnmarshalOptions)
		}
	}
}

// unchecked checks nothing, and waits only for a page that it opens. Its read is the whole accessibility tree, which
// is no floor.
func unchecked(ctx context.Context, name string, session cdp.Session, load func(url string)) contestant {
	script := func(expression string) string {
		return string(check.Must(cdp.Call(ctx, session, js.Evaluate,
			js.EvaluateParams{Expression: expression, ReturnByValue: new(true)})).Result.Value)
	}
	return contestant{
		name: name, script: script, processes: func() []int { return nil },
		ref: func(_, name string) string { return fmt.Sprintf(`$("[data-name=%s]")`, name) },
		open: func(url string) string {
			load(url)
			return ""
		},
		read: func() string {
			var names strings.Builder
			for _, node := range check.Must(cdp.Call(ctx, session, accessibility.GetFullAXTree,
				accessibility.GetFullAXTreeParams{})).Nodes {
				if node.Name != nil {
					names.Write(node.Name.Value)
				}
			}
			return names.String()
		},
		click: func(ref string) string {
			event := input.DispatchMouseEventParams{Button: input.MouseButtonLeft, ClickCount: 1}
			check.Must(fmt.Sscanf(script("{ const box = "+ref+".getBoundingClientRect(); [box.x + 5, box.y + 5] }"), "[%g,%g]",
				&event.X, &event.Y))
			for _, event.Type = range []input.DispatchMouseEventType{
				input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased,
			} {
				check.Must(cdp.Call(ctx, session, input.DispatchMouseEvent, event))
			}
			return ""
		},
		fill: func(ref, text string) string {
			script(ref + ".focus(), " + ref + ".select(), 0")
			check.Must(cdp.Call(ctx, session, input.InsertText, input.InsertTextParams{Text: text}))
			return ""
		},
		picture: func() []byte {
			return check.Must(cdp.Call(ctx, session, page.CaptureScreenshot,
				page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatJpeg})).Data
		},
	}
}
