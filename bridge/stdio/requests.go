package stdio

import (
	"encoding/json"

	"github.com/mark3labs/mcp-go/mcp"
)

// An envelope is what the front needs to know of every message.
type envelope struct {
	ID     json.RawMessage `json:"id"`
	Method mcp.MCPMethod   `json:"method"`
	Params json.RawMessage `json:"params"`
}

func (e envelope) isRequest() bool { return e.Method != "" && keyOf(e.ID) != noKey }

// references are the members of a message's params that tie it to a request.
type references struct {
	RequestID     json.RawMessage `json:"requestId"`
	ProgressToken json.RawMessage `json:"progressToken"`
	Meta          struct {
		ProgressToken  json.RawMessage `json:"progressToken"`
		SubscriptionID json.RawMessage `json:"io.modelcontextprotocol/subscriptionId"`
	} `json:"_meta"`
}

func (e envelope) references() (r references) {
	_ = json.Unmarshal(e.Params, &r) // the app reports params of the wrong shape
	return r
}

// noKey is the key of an id or a token that is missing.
const noKey = "null"

// keyOf is the same for all spellings of one id or token.
func keyOf(id json.RawMessage) string {
	var value any
	_ = json.Unmarshal(id, &value)
	key, _ := json.Marshal(value)
	return string(key)
}

// A request is one that the app has not answered yet.
type request struct {
	id       json.RawMessage
	progress string // the key of its progress token
	// cancelled means that the client must hear no more of it.
	cancelled bool
	// listen is the line that opened it, if it is a subscription.
	listen       []byte
	acknowledged bool
}

func (r *request) isSubscription() bool { return r.listen != nil }

// requests holds the open requests by the key of their id.
type requests map[string]*request

// add notes a message from the client, if it is a request.
func (open requests) add(message envelope, line []byte) {
	if !message.isRequest() {
		return
	}
	r := &request{id: message.ID, progress: keyOf(message.references().Meta.ProgressToken)}
	if message.Method == mcp.MethodSubscriptionsListen {
		r.listen = line
	}
	open[keyOf(message.ID)] = r
}

func (open requests) cancel(notification envelope) {
	if r := open[keyOf(notification.references().RequestID)]; r != nil {
		r.cancelled = true
	}
}

// admit notes a message from the app, and reports whether the client is to get it.
func (open requests) admit(message envelope) bool {
	if message.Method == "" {
		key := keyOf(message.ID)
		answered := open[key]
		delete(open, key)
		return answered == nil || !answered.cancelled
	}
	refers := message.references()
	if message.Method == mcp.MethodNotificationProgress {
		return open.awaitProgress(keyOf(refers.ProgressToken))
	}
	key := keyOf(refers.Meta.SubscriptionID)
	if key == noKey {
		return true
	}
	subscription := open[key]
	if subscription == nil || subscription.cancelled {
		return false
	}
	if message.Method != mcp.MethodNotificationSubscriptionsAcknowledged {
		return true
	}
	isFirst := !subscription.acknowledged // an app that has restarted acknowledges it again
	subscription.acknowledged = true
	return isFirst
}

func (open requests) awaitProgress(token string) bool {
	for _, r := range open {
		if r.progress == token && !r.cancelled {
			return true
		}
	}
	return false
}

// awaitAnswer reports whether the client expects another answer. A subscription has none while it lasts.
func (open requests) awaitAnswer() bool {
	for _, r := range open {
		if !r.isSubscription() && !r.cancelled {
			return true
		}
	}
	return false
}

// subscriptions returns the lines that opened the subscriptions.
func (open requests) subscriptions() (lines [][]byte) {
	for _, r := range open {
		if r.isSubscription() {
			lines = append(lines, r.listen)
		}
	}
	return lines
}

// drop takes out the requests that match, and returns them.
func (open requests) drop(matches func(*request) bool) (dropped []*request) {
	for key, r := range open {
		if matches(r) {
			dropped = append(dropped, r)
			delete(open, key)
		}
	}
	return dropped
}
