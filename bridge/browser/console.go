package browser

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// captureLimit is the most messages or requests that are kept. The oldest go.
	captureLimit = 10_000
	messageLimit = 2000
)

// A Message is a line of a page's console, or an uncaught exception.
type Message struct {
	Timestamp  float64 `json:"timestamp"` // milliseconds since 1970
	Level      string  `json:"level"`
	Text       string  `json:"text"`
	URL        string  `json:"url,omitempty"`
	LineNumber int64   `json:"lineNumber,omitempty"`
	Exception  bool    `json:"-"`
	// Number counts the messages since the gathering began; Arguments counts what was logged.
	Number, Arguments int `json:"-"`

	earlier bool // from a page that the tab has left
	// objects are what was logged, if that was before we listened. The browser then only names their kinds.
	objects []*runtime.RemoteObject
}

// A consoleLog gathers one origin's messages in a tab. The tab's mutex guards it.
type consoleLog struct {
	lease    *lease
	origin   string
	ours     map[runtime.ExecutionContextID]bool
	messages []Message
	dropped  int
	added    int
}

// A ConsoleRead says what to take from a console.
type ConsoleRead struct {
	// Earlier includes the site's pages that the tab has left since the task first read its console.
	Earlier                 bool
	ClearBefore, ClearAfter bool
}

// Console is what a page has logged.
type Console struct {
	TabID      int64
	URL, Title string
	Messages   []Message
	Dropped    int
}

// Console returns what the page has logged since it loaded, and goes on gathering until the task ends or the tab leaves the site.
func (c *Call) Console(ctx context.Context, where Where, how ConsoleRead) (console Console, err error) {
	err = c.observe(ctx, where, "Read this page's console", false, func(ctx context.Context, pass *consent.Pass, s scene) error {
		t := s.tab
		l, err := t.gatherConsole(ctx, pass, s)
		if err != nil {
			return err
		}
		state, err := s.top.state(ctx)
		if err != nil {
			return err
		}
		t.edit(func() {
			if how.ClearBefore {
				l.messages, l.dropped = nil, 0
			}
			console = Console{t.profile.public(t.id), shortened(state.URL), state.Title, slices.Clone(l.messages), l.dropped}
			if how.ClearAfter {
				l.messages, l.dropped = nil, 0
			}
		})
		console.Messages = slices.DeleteFunc(console.Messages, func(m Message) bool { return m.earlier && !how.Earlier })
		s.top.preview(ctx, console.Messages)
		hide := s.top.secretHider(ctx)
		for i, m := range console.Messages {
			console.Messages[i].Text = consent.Redact(hide(m.Text))
		}
		return nil
	})
	return console, err
}

func (t *tab) gatherConsole(ctx context.Context, pass *consent.Pass, s scene) (*consoleLog, error) {
	var l *consoleLog
	if t.edit(func() { l = t.console }); l != nil && l.lease.ctx.Err() == nil {
		return l, nil
	}
	// Enabling a domain replays what the page has logged so far, but only if the domain was off.
	link.Send(t.session, runtime.Disable, cdp.Empty{})
	if _, err := send(ctx, t, t.session, answerLimit, log.Disable, cdp.Empty{}); err != nil {
		return nil, err
	}
	l = &consoleLog{origin: s.origin, ours: map[runtime.ExecutionContextID]bool{}}
	l.lease = newLease(pass, s, func(from *link.Session, e link.Event) {
		if from == t.session {
			l.note(e, t.mainFrame)
		}
	})
	t.edit(func() { t.console = l })
	link.Send(t.session, runtime.Enable, cdp.Empty{})
	_, err := send(ctx, t, t.session, answerLimit, log.Enable, cdp.Empty{})
	return l, err
}

func (l *consoleLog) note(e link.Event, mainFrame cdp.FrameID) {
	switch e.Method {
	case runtime.ExecutionContextCreated.Method:
		if world := link.Decode[runtime.EventExecutionContextCreated](e).Context; world != nil {
			l.ours[world.ID] = world.Origin == l.origin
		}
	case page.FrameNavigated.Method:
		if frame := link.Decode[page.EventFrameNavigated](e).Frame; frame != nil && frame.ID == mainFrame {
			for i := range l.messages {
				l.messages[i].earlier = true
			}
		}
	case runtime.ConsoleAPICalled.Method:
		if call := link.Decode[runtime.EventConsoleAPICalled](e); l.ours[call.ExecutionContextID] {
			m := Message{Timestamp: float64(call.Timestamp), Level: string(call.Type), Text: wordObjects(call.Args), Arguments: len(call.Args)}
			if slices.ContainsFunc(call.Args, lacksPreview) {
				m.objects = call.Args
			}
			if trace := call.StackTrace; trace != nil && len(trace.CallFrames) > 0 {
				m.URL, m.LineNumber = trace.CallFrames[0].URL, trace.CallFrames[0].LineNumber+1
			}
			l.add(m)
		}
	case runtime.ExceptionThrown.Method:
		thrown := link.Decode[runtime.EventExceptionThrown](e)
		if d := thrown.ExceptionDetails; d != nil && l.ours[d.ExecutionContextID] {
			l.add(Message{Timestamp: float64(thrown.Timestamp), Level: "error", Text: d.Text + " " + wordObject(d.Exception),
				URL: d.URL, LineNumber: d.LineNumber + 1, Exception: true})
		}
	case log.EntryAdded.Method:
		// The browser's own messages do not say which frame they are about, so only those that name this origin are kept.
		if entry := link.Decode[log.EventEntryAdded](e).Entry; entry != nil && consent.OriginOf(entry.URL) == l.origin {
			l.add(Message{Timestamp: float64(entry.Timestamp), Level: string(entry.Level), Text: entry.Text, URL: entry.URL})
		}
	}
}

func (l *consoleLog) add(m Message) {
	l.added++
	m.Number = l.added
	m.Text, m.URL = consent.Plain(m.Text, messageLimit), consent.Plain(consent.WithoutCredentials(m.URL), 300)
	if l.messages = append(l.messages, m); len(l.messages) > captureLimit {
		l.messages, l.dropped = l.messages[1:], l.dropped+1
	}
}
