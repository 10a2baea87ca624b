package assistant

import "testing"

func TestAddressesAsPeopleWriteThem(t *testing.T) {
	for given, want := range map[string]string{
		"localhost:11434":                           "http://localhost:11434/v1",
		"http://127.0.0.1:1234/v1/":                 "http://127.0.0.1:1234/v1",
		"http://127.0.0.1:8080/v1/chat/completions": "http://127.0.0.1:8080/v1",
		"models.example/api/v1":                     "https://models.example/api/v1",
		"":                                          "",
		"file:///models":                            "",
		"https://me:secret@models.example/v1":       "",
		"https://models.example/v1?key=secret":      "",
	} {
		got, err := Choice{URL: given}.Clean()
		if (err != nil) != (want == "") || err == nil && got.URL != want {
			t.Errorf("%q: got %q, %v; want %q", given, got.URL, err, want)
		}
		if again, _ := got.Clean(); err == nil && again != got {
			t.Errorf("%q changes to %q when it is saved again", got.URL, again.URL)
		}
	}
}
