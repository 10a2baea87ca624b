package observe

import (
	"encoding/json"
	"strings"
	"testing"
)

// appOnly may read app.test, and bank.test is blocked.
type appOnly struct{}

func (appOnly) MayRead(origin string) bool { return origin == "https://app.test" }
func (appOnly) Forbids(origin string) bool { return origin == "https://bank.test" }

const mixedTrace = `{"traceEvents":[
{"name":"TracingStartedInBrowser","pid":9,"args":{"data":{"frames":[
	{"frame":"main","url":"https://app.test/","processId":1},
	{"frame":"ad","parent":"main","url":"https://shop.test/HIDDEN","processId":2}]}}},
{"name":"HIDDEN","cat":"blink.user_timing","pid":2},
{"name":"kept mark","cat":"blink.user_timing","pid":1},
{"name":"HIDDEN","pid":1,"args":{"data":{"frame":"of another tab"}}},
{"name":"ResourceSendRequest","pid":1,"args":{"data":{"frame":"main","requestId":"1","url":"https://bank.test/HIDDEN"}}},
{"name":"ResourceFinish","pid":1,"args":{"data":{"requestId":"1","note":"HIDDEN"}}},
{"name":"ResourceSendRequest","pid":1,"args":{"data":{"frame":"main","requestId":"2","url":"https://shop.test/kept.js"}}},
{"name":"ResourceSendRequest","pid":1,"args":{"data":{"frame":"main","requestId":"2","url":"https://shop.test/u/HIDDEN"}}},
{"name":"ResourceReceiveResponse","pid":1,"args":{"data":{"requestId":"2","headers":[{"name":"x-user","value":"HIDDEN"}]}}},
{"name":"ResourceReceiveResponse","pid":1,"args":{"data":{"requestId":"3","headers":[
	{"name":"x-token","value":"HIDDEN"},{"name":"server","value":"kept server"},
	{"name":"location","value":"https://bank.test/?a=1&b=HIDDEN"}]}}}]}`

func TestATraceHoldsNothingOfOtherSites(t *testing.T) {
	filtered, err := filterTrace([]byte(mixedTrace), "main", appOnly{}, func(address string) string { return address })
	outcome(t, err, "")
	text := string(filtered)
	if !json.Valid(filtered) || strings.Contains(text, "HIDDEN") || strings.Count(text, "kept") != 3 {
		t.Errorf("got %s", text)
	}
}
