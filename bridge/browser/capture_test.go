package browser

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
)

// A browser would take a minute over so many requests.
func TestCaptureKeepsTheNewestWithinItsLimits(t *testing.T) {
	k := &capture{origin: "https://a.example", open: map[network.RequestID]*Exchange{}}
	r := sentRequest{DocumentURL: k.origin, Type: "Fetch"}
	r.Request.URL, r.Request.PostData = k.origin+"/api", strings.Repeat("x", 64<<10)
	for i := range captureLimit + 5 {
		r.RequestID = network.RequestID(fmt.Sprint(i))
		k.begin(r)
	}
	bodies := 0
	for _, x := range k.exchanges {
		bodies += len(x.RequestBody)
	}
	if got := fmt.Sprint(len(k.exchanges), len(k.open), k.dropped, " from ", k.exchanges[0].RequestID); got != "10000 10000 5 from 5" || bodies > bodiesLimit {
		t.Errorf("kept, open and dropped: %s, with %d bytes of bodies", got, bodies)
	}
}
