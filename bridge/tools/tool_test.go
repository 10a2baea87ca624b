package tools

import "testing"

func TestARetryIsKnownHoweverItIsSpelt(t *testing.T) {
	byName := map[string]Tool{}
	for _, tool := range Compact(All(), nil) {
		byName[tool.about.name] = tool
		if !tool.IsCompact() {
			t.Errorf("%s would not answer in time", tool.about.name)
		}
	}
	download := byName["chrome_handle_download"]
	first := download.Identity([]byte(`{"filenameContains":"a","timeoutMs":60000}`))
	forwarded := `{"name":"chrome_handle_download","arguments":"{ \"filenameContains\": \"\\u0061\" }"}`
	if byName[moreToolsName].Identity([]byte(forwarded)) != first {
		t.Error("the same call through more_tools is another")
	}
	if download.Identity([]byte(`{"filenameContains":"b"}`)) == first {
		t.Error("another call is the same")
	}
}
