// Package browsertest runs the browser layer against a fake Chrome, on a fake clock, so that a test takes milliseconds.
// The fake speaks the extension's wire protocol, and stands in for the page scripts too. Only tests may import it.
package browsertest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"testing/synctest"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	cdptarget "github.com/chromedp/cdproto/target"
)

const (
	windowID  = 1
	mainFrame = "main"
)

type object = map[string]any

// A Page is what the fake serves at one address.
type Page struct {
	Title string
	// RedirectTo, if set, makes the address a redirect.
	RedirectTo string
	// Elements holds the page's elements by selector.
	Elements map[string]*Element
}

// An Element is an element of a fake page. Its Name is also its fingerprint.
type Element struct {
	Role, Name string
	// Secret makes it a password field.
	Secret bool
	// LeadsTo is an address that a click loads, as a script would: the element does not show it.
	LeadsTo string
	// Sends is a request that a click makes, as a method, an address and a body with a space between them.
	Sends string
	// InDialog is the text of the dialog that the element is in, if any.
	InDialog string
}

// Chrome is a fake browser with one window.
type Chrome struct {
	toApp  chan *cdproto.Message
	closed chan struct{}
	close  func()

	mu     sync.Mutex
	pages  map[string]*Page
	bodies map[string]string // of responses, by request id
	tabs   []*fakeTab
	// saw holds what reached the pages and the servers, such as "click Send" and "GET https://a.test/".
	saw []string
	// paused holds what to do when a paused request is answered, by its id.
	paused map[string]func(allowed bool)
	// awaitingInput holds the answers to the page script that waits for the user's input.
	awaitingInput []func()
	lastSerial    int
}

type fakeTab struct {
	id           int64
	url          string
	closed       bool
	attached     bool
	intercepting bool
	// enabled holds the commands that have woken the tab or made it report its requests.
	enabled []string
	// selectors holds the selector of each element that has been found. An element's id is its index plus 1.
	selectors []string
	// aimedAt is the element that input goes to.
	aimedAt *Element
}

func (t *fakeTab) session() string { return fmt.Sprint("session ", t.id) }

func newChrome() *Chrome {
	c := &Chrome{
		toApp:  make(chan *cdproto.Message, 1000),
		closed: make(chan struct{}),
		pages:  map[string]*Page{},
		bodies: map[string]string{},
		paused: map[string]func(bool){},
	}
	c.close = sync.OnceFunc(func() { close(c.closed) })
	return c
}

// Serve puts a page at an address, or replaces the one that is there. A tab that shows it keeps its document.
func (c *Chrome) Serve(url string, page Page) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.pages[url] = &page
}

// OpenTab opens a tab as the user would, and returns its id. The newest tab is the one in front.
func (c *Chrome) OpenTab(url string) int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.addTab(url).id
}

// Navigate loads an address in a tab as the user would.
func (c *Chrome) Navigate(tabID int64, url string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.load(c.tabs[tabID-1], url, func(string) {})
}

// Fetch has a tab's page make a request, which is answered at once with a body.
func (c *Chrome) Fetch(tabID int64, url string, headers map[string]string, body string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tab := c.tabs[tabID-1]
	id := c.newID()
	c.bodies[id] = body
	request := object{"url": url, "method": "GET", "headers": headers}
	sent := object{"requestId": id, "documentURL": tab.url, "type": "Fetch", "request": request}
	c.emit(tab, "Network.requestWillBeSent", sent)
	c.emit(tab, "Network.responseReceived", object{"requestId": id, "response": object{"status": 200}})
	c.emit(tab, "Network.loadingFinished", object{"requestId": id})
}

// Send has a tab's page make a request that may be held. It is written as for [Element.Sends].
func (c *Chrome) Send(tabID int64, request string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.send(c.tabs[tabID-1], request)
}

func (c *Chrome) send(tab *fakeTab, request string) {
	method, rest, _ := strings.Cut(request, " ")
	url, body, _ := strings.Cut(rest, " ")
	id := c.newID()
	c.paused[id] = func(allowed bool) {
		if allowed {
			c.saw = append(c.saw, method+" "+url)
		}
		c.emit(tab, "Network.loadingFinished", object{"requestId": id})
	}
	if !tab.attached || !tab.intercepting {
		c.paused[id](true)
		return
	}
	held := object{"url": url, "method": method, "postDataEntries": []object{{"bytes": []byte(body)}}}
	c.emit(tab, "Network.requestWillBeSent", object{"requestId": id, "type": "Fetch", "request": held})
	c.emit(tab, "Fetch.requestPaused", object{"requestId": id, "networkId": id, "resourceType": "XHR", "request": held})
}

// UserClicks stands for a click of the user's own in a page.
func (c *Chrome) UserClicks() {
	c.mu.Lock()
	for _, answer := range c.awaitingInput {
		answer()
	}
	c.awaitingInput = nil
	c.mu.Unlock()
	synctest.Wait()
}

// FetchRedirected has a tab's page make a request, which is redirected from each address to the next.
func (c *Chrome) FetchRedirected(tabID int64, urls ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	tab := c.tabs[tabID-1]
	id := c.newID()
	for i, url := range urls {
		sent := object{"requestId": id, "documentURL": tab.url, "type": "Fetch", "request": object{"url": url, "method": "GET"}}
		if i > 0 {
			sent["redirectResponse"] = object{"url": urls[i-1], "status": 302, "headers": object{"Location": url}}
		}
		c.emit(tab, "Network.requestWillBeSent", sent)
	}
}

// Saw returns what has reached the pages and the servers so far, joined by commas.
func (c *Chrome) Saw() string {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Join(c.saw, ", ")
}

// Attached reports whether the debugger is attached to a tab.
func (c *Chrome) Attached(tabID int64) bool {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.tabs[tabID-1].attached
}

// Enabled returns the commands that have woken a tab or made it report its requests, joined by commas.
func (c *Chrome) Enabled(tabID int64) string {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Join(c.tabs[tabID-1].enabled, ", ")
}

// Read implements [chromedp.Transport].
func (c *Chrome) Read(ctx context.Context, message *cdproto.Message) error {
	select {
	case next := <-c.toApp:
		*message = *next
		return nil
	case <-c.closed:
		return io.EOF
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close implements [chromedp.Transport].
func (c *Chrome) Close() error {
	c.close()
	return nil
}

func encode(value any) jsonv2.Value {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}

// emit sends an event of a tab, if the debugger is attached to it. With a nil tab, the event is the extension's own.
func (c *Chrome) emit(tab *fakeTab, method string, params object) {
	message := &cdproto.Message{Method: cdproto.MethodType(method), Params: encode(params)}
	if tab != nil {
		if !tab.attached {
			return
		}
		message.SessionID = cdptarget.SessionID(tab.session())
	}
	c.toApp <- message
}

func (c *Chrome) newID() string {
	c.lastSerial++
	return strconv.Itoa(c.lastSerial)
}

func (c *Chrome) addTab(url string) *fakeTab {
	tab := &fakeTab{id: int64(len(c.tabs) + 1), url: url}
	c.tabs = append(c.tabs, tab)
	return tab
}

func (c *Chrome) pageAt(url string) *Page { return cmp.Or(c.pages[url], &Page{}) }

// load navigates a tab, and calls done with the browser's reason if that failed.
func (c *Chrome) load(tab *fakeTab, url string, done func(reason string)) {
	c.emit(tab, "Page.frameStartedNavigating", object{"frameId": mainFrame, "url": url})
	c.request(tab, url, "", func(reason string) {
		done(reason)
		c.emit(tab, "Page.frameStoppedLoading", object{"frameId": mainFrame})
	})
}

// request is one hop of a navigation. It waits for the app's answer if the tab is intercepting.
func (c *Chrome) request(tab *fakeTab, url, redirectedID string, done func(reason string)) {
	id := c.newID()
	proceed := func(allowed bool) {
		if !allowed {
			done("net::ERR_ABORTED")
			return
		}
		c.saw = append(c.saw, "GET "+url)
		if next := c.pageAt(url).RedirectTo; next != "" {
			c.request(tab, next, id, done)
			return
		}
		tab.url = url
		tab.selectors = nil
		c.emit(tab, "Page.frameNavigated", object{"frame": object{"id": mainFrame, "url": url}})
		done("")
	}
	if !tab.attached || !tab.intercepting {
		proceed(true)
		return
	}
	c.paused[id] = proceed
	c.emit(tab, "Fetch.requestPaused", object{
		"requestId":           id,
		"redirectedRequestId": redirectedID,
		"frameId":             mainFrame,
		"resourceType":        "Document",
		"request":             object{"url": url, "method": "GET"},
	})
}
