package observe

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	cdplog "github.com/chromedp/cdproto/log"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// maxMessageLength is how much of one message is kept.
const maxMessageLength = 2000

// A Message is a line of a page's console, or an uncaught exception.
type Message struct {
	Timestamp  float64 `json:"timestamp"` // milliseconds since 1970
	Level      string  `json:"level"`
	Text       string  `json:"text"`
	URL        string  `json:"url,omitempty"`
	LineNumber int64   `json:"lineNumber,omitempty"`
	Exception  bool    `json:"-"`
	// Number counts the messages since the gathering began. Arguments counts what was logged.
	Number, Arguments int `json:"-"`

	// earlier is set if it is from a page that the tab has left.
	earlier bool
	// byBrowser is set if the browser has logged it, and not the page.
	byBrowser bool
	// objects are what was logged, if that was before we listened. The browser then only names their kinds.
	objects []*runtime.RemoteObject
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

// A consoleLog gathers one origin's messages in a tab.
type consoleLog struct {
	lease *task.Lease

	mu sync.Mutex
	// ownWorlds says of each JavaScript context whether it belongs to the origin.
	ownWorlds map[runtime.ExecutionContextID]bool
	messages  []Message
	dropped   int
	added     int
}

// ReadConsole returns what the page has logged since it loaded, and goes on gathering until the task
// ends or the tab leaves the site.
func ReadConsole(ctx context.Context, call *approval.Call, where task.Where, how ConsoleRead) (Console, error) {
	sentence := consent.Say("action.readConsole", "Read this page's console")
	return watch(ctx, call, where, sentence, func(pass driver.Pass, top *driver.Document) (Console, error) {
		log, err := consoleLogOf(pass, top)
		if err != nil {
			return Console{}, err
		}
		state, err := top.State(pass)
		if err != nil {
			return Console{}, err
		}
		console := Console{TabID: top.Tab.PublicID(), URL: top.Tab.Browser.ShownAddress(state.URL), Title: state.Title}
		console.Messages, console.Dropped = log.read(how)
		addPreviews(pass, top, console.Messages)
		secrets.Learn(pass, top)
		viewer := newViewer(pass, call, top.Tab, top.Origin)
		for i, message := range console.Messages {
			show := viewer.text
			if message.byBrowser {
				show = viewer.browsersText
			}
			console.Messages[i].Text = show(message.Text)
			console.Messages[i].URL = viewer.text(message.URL)
		}
		return console, nil
	})
}

// consoleLogOf returns a tab's log, and starts it if there is none.
func consoleLogOf(pass driver.Pass, top *driver.Document) (*consoleLog, error) {
	current := locals.Get[latest[consoleLog]](&top.Tab.Locals)
	if running := current.Load(); running != nil && !running.lease.Ended() {
		return running, nil
	}
	// Enabling a domain replays what the page has logged so far, but only if the domain was off.
	driver.Post(pass, top.Session, runtime.Disable, cdp.Empty{})
	if _, err := driver.Call(pass, top.Session, driver.QuickTimeout, cdplog.Disable, cdp.Empty{}); err != nil {
		return nil, err
	}
	log := &consoleLog{lease: task.NewLease(pass, top), ownWorlds: map[runtime.ExecutionContextID]bool{}}
	log.lease.Listen(log.onEvent)
	current.Store(log)
	driver.Post(log.lease.Pass, top.Session, runtime.Enable, cdp.Empty{})
	_, err := driver.Call(pass, top.Session, driver.QuickTimeout, cdplog.Enable, cdp.Empty{})
	return log, err
}

func (l *consoleLog) read(how ConsoleRead) (messages []Message, dropped int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !how.ClearBefore {
		messages = slices.DeleteFunc(slices.Clone(l.messages), func(m Message) bool { return m.earlier && !how.Earlier })
		dropped = l.dropped
	}
	if how.ClearBefore || how.ClearAfter {
		l.messages = nil
		l.dropped = 0
	}
	return messages, dropped
}

func (l *consoleLog) onEvent(event driver.Event) {
	tab := l.lease.Tab
	if event.From != tab.Session() {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch event.Method {
	case runtime.ExecutionContextCreated.Method:
		if world := driver.Decode[runtime.EventExecutionContextCreated](event).Context; world != nil {
			l.ownWorlds[world.ID] = world.Origin == l.lease.Origin
		}
	case cdppage.FrameNavigated.Method:
		if frame := driver.Decode[cdppage.EventFrameNavigated](event).Frame; frame != nil && frame.ID == tab.MainFrame() {
			for i := range l.messages {
				l.messages[i].earlier = true
			}
		}
	case runtime.ConsoleAPICalled.Method:
		if logged := driver.Decode[runtime.EventConsoleAPICalled](event); l.ownWorlds[logged.ExecutionContextID] {
			l.add(loggedMessage(logged))
		}
	case runtime.ExceptionThrown.Method:
		thrown := driver.Decode[runtime.EventExceptionThrown](event)
		if thrown.ExceptionDetails != nil && l.ownWorlds[thrown.ExceptionDetails.ExecutionContextID] {
			l.add(exceptionMessage(thrown))
		}
	case cdplog.EntryAdded.Method:
		// The browser's own messages do not say which frame they are about, so only those that
		// name this origin are kept.
		entry := driver.Decode[cdplog.EventEntryAdded](event).Entry
		if entry != nil && consent.OriginOf(entry.URL) == l.lease.Origin {
			l.add(Message{
				Timestamp: float64(entry.Timestamp),
				Level:     string(entry.Level),
				Text:      entry.Text,
				URL:       entry.URL,
				byBrowser: true,
			})
		}
	}
}

func loggedMessage(logged runtime.EventConsoleAPICalled) Message {
	message := Message{
		Timestamp: float64(logged.Timestamp),
		Level:     string(logged.Type),
		Text:      formatValues(logged.Args),
		Arguments: len(logged.Args),
	}
	if slices.ContainsFunc(logged.Args, lacksPreview) {
		message.objects = logged.Args
	}
	if stack := logged.StackTrace; stack != nil && len(stack.CallFrames) > 0 {
		message.URL = stack.CallFrames[0].URL
		message.LineNumber = stack.CallFrames[0].LineNumber + 1
	}
	return message
}

func exceptionMessage(thrown runtime.EventExceptionThrown) Message {
	details := thrown.ExceptionDetails
	return Message{
		Timestamp:  float64(thrown.Timestamp),
		Level:      "error",
		Text:       details.Text + " " + formatValue(details.Exception),
		URL:        details.URL,
		LineNumber: details.LineNumber + 1,
		Exception:  true,
	}
}

// add appends a message. The caller holds the mutex.
func (l *consoleLog) add(message Message) {
	l.added++
	message.Number = l.added
	message.Text = consent.Plain(message.Text, maxMessageLength)
	message.URL = consent.Plain(consent.WithoutCredentials(message.URL), 300)
	l.messages = append(l.messages, message)
	if len(l.messages) > maxEntries {
		l.messages = l.messages[1:]
		l.dropped++
	}
}
