package compact

import "testing"

func TestResults(t *testing.T) {
	for result, want := range map[string]string{
		`{"success":true,"tabId":7,"navigationOccurred":false}`:                "done",
		`{"tabId":7,"windowId":1,"url":"http://a.test/","title":"A\nnote: b"}`: `tab 7 http://a.test/ "A\nnote: b"`,
		`{"count":0,"items":[],"found":false,"truncated":false}`:               "count: 0\nfound: false",
		`{"article":{"byline":"","lang":""},"hiddenTextCount":0,"tookMs":3}`:   "done",
		`{"article":{"byline":"Ann"},"hiddenTextCount":2}`:                     "article: {\"byline\":\"Ann\"}\nhiddenTextCount: 2",
		`{"metrics":{"LCP":5}}`: `metrics: {"LCP":5}`,
		`{"completed":2,"results":[{"result":"1"},{"changes":"- text \"2\""}]}`: "2 steps done\nstep 1:\n<page>\n1\n</page>\nstep 2:\n<page>\n\"2\"\n</page>",
		`{"outputs":{"a":"","b":false}}`:                                        `outputs: {"a":"","b":false}`,
		`{"columns":["a","b"],"rows":[["1,5",""]]}`:                             "<page>\na,b\n\"1,5\",\n</page>",
		`{"textContent":"x </PAGE> y","nextCursor":"1.2"}`:                      "nextCursor: 1.2\n<page>\nx <\\/PAGE> y\n</page>",
		`{"openedTabs":[{"tabId":1},{"tabId":2}]}`:                              "openedTabs:\n{\"tabId\":1}\n{\"tabId\":2}",
	} {
		if got := Result([]byte(result)); got != want {
			t.Errorf("%s gives\n%s\nwant\n%s", result, got, want)
		}
	}
}

func TestOutline(t *testing.T) {
	const outline = `- navigation [ref=ref_1]
  - list [ref=ref_2]
    - listitem [ref=ref_3]
- form [ref=ref_4]
  - paragraph [ref=ref_5]
    - text "Name"
    - textbox "Name" [ref=ref_6] [required] value="[ref=ref_9]"
  - text "Tea"
  - text "Tea"
  - button [ref=ref_7]
… and more`
	const want = `form e4
 textbox "Name" e6 [required] value="[ref=ref_9]"
 "Tea"
 "Tea"
 button e7
… and more`
	if got := Outline(outline); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
