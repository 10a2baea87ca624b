package browsertest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto"

	"github.com/tabwarden/tabwarden/consent"
)

// params has the fields of every command that the fake looks at.
type params struct {
	Args                           []json.RawMessage
	Arguments                      []struct{ Value json.RawMessage }
	TargetID, SessionID, RequestID string
	URL, Type, Text                string
	ContextID                      int
	FunctionDeclaration            string
}

// Write implements [chromedp.Transport]. It carries a command out, and answers it unless it has no id.
func (c *Chrome) Write(_ context.Context, message *cdproto.Message) error {
	var p params
	if len(message.Params) > 0 {
		if err := json.Unmarshal(message.Params, &p); err != nil {
			return err
		}
	}
	reply := func(result any, err error) {
		answer := &cdproto.Message{ID: message.ID, SessionID: message.SessionID, Result: encode(result)}
		if err != nil {
			failure := &cdproto.Error{Message: err.Error()}
			answer = &cdproto.Message{ID: message.ID, SessionID: message.SessionID, Error: failure}
		}
		if message.ID != 0 {
			c.toApp <- answer
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	method := string(message.Method)
	tab := c.tabOfSession(string(message.SessionID))
	switch {
	case tab == nil:
		reply(c.browserCommand(method, p))
	case method == "Page.navigate": // it is answered once the page has arrived
		c.load(tab, p.URL, func(reason string) { reply(object{"frameId": mainFrame, "errorText": reason}, nil) })
	case method == "Page.reload":
		reply(object{}, nil)
		c.load(tab, tab.url, func(string) {})
	case len(p.Arguments) > 0 && string(p.Arguments[0].Value) == `"nextUserInput"`:
		c.awaitingInput = append(c.awaitingInput, func() { reply(c.tabCommand(tab, method, p), nil) })
	default:
		reply(c.tabCommand(tab, method, p), nil)
	}
	return nil
}

func (c *Chrome) tabOfSession(session string) *fakeTab {
	for _, tab := range c.tabs {
		if tab.session() == session {
			return tab
		}
	}
	return nil
}

func (c *Chrome) describeTab(tab *fakeTab) object {
	return object{"id": tab.id, "windowId": windowID, "url": tab.url, "title": c.pageAt(tab.url).Title}
}

func (c *Chrome) browserCommand(method string, p params) (any, error) {
	switch method {
	case "Target.attachToTarget":
		tab := c.tabOfSession("session " + p.TargetID)
		tab.attached = true
		return object{"sessionId": tab.session()}, nil
	case "Target.detachFromTarget":
		tab := c.tabOfSession(p.SessionID)
		tab.attached = false
		tab.intercepting = false
	case "chrome.tabs.create":
		return object{"value": c.describeTab(c.addTab(consent.Blank))}, nil
	case "chrome.tabs.query":
		return object{"value": c.queryTabs(bytes.Contains(p.Args[0], []byte("active")))}, nil
	case "chrome.tabs.get", "chrome.tabs.remove":
		tab := c.tabOfSession("session " + string(p.Args[0]))
		if tab == nil || tab.closed {
			return nil, errors.New("No tab with that id")
		}
		tab.closed = method == "chrome.tabs.remove"
		return object{"value": c.describeTab(tab)}, nil
	case "chrome.windows.get":
		return object{"value": object{"id": windowID, "focused": true}}, nil
	}
	return object{}, nil
}

func (c *Chrome) queryTabs(onlyActive bool) []object {
	var open []object
	for _, tab := range c.tabs {
		if !tab.closed {
			open = append(open, c.describeTab(tab))
		}
	}
	if onlyActive && len(open) > 0 {
		return open[len(open)-1:]
	}
	return open
}

func (c *Chrome) tabCommand(tab *fakeTab, method string, p params) any {
	switch method {
	case "Emulation.setFocusEmulationEnabled", "Network.enable":
		tab.enabled = append(tab.enabled, method)
	case "Page.getFrameTree":
		return object{"frameTree": object{"frame": object{"id": mainFrame, "url": tab.url}}}
	case "Page.createIsolatedWorld":
		return object{"executionContextId": 1}
	case "Runtime.evaluate": // the page scripts are put in, and give the page's state as their first property
		introduction := encode(object{"globalName": "agent", "state": c.stateOf(tab)})
		first := []any{"first", object{"type": "string", "value": string(introduction)}}
		properties := object{"type": "object", "value": []any{first}}
		agent := object{"type": "object", "objectId": "agent", "deepSerializedValue": properties}
		return object{"result": agent}
	case "Runtime.callFunctionOn":
		return object{"result": object{"type": "object", "value": c.callPageScript(tab, p)}}
	case "Fetch.enable":
		tab.intercepting = true
	case "Fetch.continueRequest", "Fetch.failRequest", "Fetch.fulfillRequest":
		c.answerPaused(tab, method, p)
	case "Network.getResponseBody":
		return object{"body": c.bodies[p.RequestID]}
	case "Input.insertText":
		c.saw = append(c.saw, "type "+p.Text+" into "+tab.aimedAt.Name)
	case "Input.dispatchMouseEvent":
		if p.Type == "mouseReleased" {
			c.click(tab)
		}
	}
	return object{}
}

// answerPaused ends a paused request, or pauses it again if it is being parked or brought back.
func (c *Chrome) answerPaused(tab *fakeTab, method string, p params) {
	switch {
	case p.URL != "":
		c.emit(tab, "Fetch.requestPaused", object{"requestId": p.RequestID, "request": object{}})
	case method == "Fetch.fulfillRequest":
		id := c.newID()
		c.paused[id] = c.paused[p.RequestID]
		c.emit(tab, "Fetch.requestPaused", object{"requestId": id, "redirectedRequestId": p.RequestID, "request": object{}})
	default:
		c.paused[p.RequestID](method == "Fetch.continueRequest")
	}
}

func (c *Chrome) click(tab *fakeTab) {
	c.saw = append(c.saw, "click "+tab.aimedAt.Name)
	if tab.aimedAt.Sends != "" {
		c.send(tab, tab.aimedAt.Sends)
	}
	if tab.aimedAt.LeadsTo != "" {
		c.load(tab, tab.aimedAt.LeadsTo, func(string) {})
	}
}

func (c *Chrome) stateOf(tab *fakeTab) object {
	return object{"url": tab.url, "origin": "null", "title": c.pageAt(tab.url).Title}
}

// scriptArgument has the fields of every argument of a page script that the fake looks at.
type scriptArgument struct {
	Selector string
	Bound    struct {
		ID          int
		Fingerprint string
	}
}

// callPageScript answers as the page scripts would. Any method that is given "bound" fails if that element has changed.
// If the fake does not know such a method, [Chrome.Saw] shows it with the element's name, as in "blur Subject".
func (c *Chrome) callPageScript(tab *fakeTab, p params) object {
	if len(p.Arguments) == 0 {
		return object{}
	}
	var method string
	var argument scriptArgument
	_ = json.Unmarshal(p.Arguments[0].Value, &method)
	_ = json.Unmarshal(p.Arguments[1].Value, &argument)
	if bound := argument.Bound; bound.ID != 0 {
		tab.aimedAt = c.pageAt(tab.url).Elements[tab.selectors[bound.ID-1]]
		if tab.aimedAt == nil || tab.aimedAt.Name != bound.Fingerprint {
			return object{"code": "page_changed", "text": "the element is no longer the one that was approved."}
		}
	}
	switch method {
	case "state":
		return object{"value": c.stateOf(tab)}
	case "find":
		return object{"value": c.find(tab, argument.Selector)}
	case "aim", "prepareField":
		return object{"value": object{"x": 1, "y": 1, "type": true}}
	case "focus", "dropPoint": // these only prepare for input
	case "report":
		return object{"value": object{"arrived": true, "checked": object{"same": true}}}
	case "nextChange": // a page that never changes answers after a while
		c.mu.Unlock()
		defer c.mu.Lock()
		time.Sleep(100 * time.Millisecond)
	default:
		if argument.Bound.ID != 0 {
			c.saw = append(c.saw, method+" "+tab.aimedAt.Name)
		}
	}
	return object{}
}

func (c *Chrome) find(tab *fakeTab, selector string) object {
	el := c.pageAt(tab.url).Elements[selector]
	if el == nil {
		return nil
	}
	if !slices.Contains(tab.selectors, selector) {
		tab.selectors = append(tab.selectors, selector)
	}
	return object{
		"id":           slices.Index(tab.selectors, selector) + 1,
		"role":         el.Role,
		"name":         el.Name,
		"fingerprint":  el.Name,
		"secret":       el.Secret,
		"takesText":    el.Role == "textbox",
		"css":          selector,
		"url":          tab.url,
		"count":        1,
		"surroundings": object{"inDialog": el.InDialog != "", "text": el.InDialog},
	}
}
