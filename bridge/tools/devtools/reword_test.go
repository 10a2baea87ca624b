package devtools

import "testing"

func TestRewordLeavesThePagesWordsAlone(t *testing.T) {
	for text, want := range map[string]string{
		"the page is showing the confirm “Ask for a refund?”. Answer it with chrome_handle_dialog.": "the page is showing the confirm “Ask for a refund?”. Answer it with handle_dialog.",
		"“the ref is chrome_keyboard” is not a ref. Use a ref from chrome_read_page.":               "“the ref is chrome_keyboard” is not a uid. Use a uid from take_snapshot.",
		"The form was not submitted, since it needs a reference":                                    "The form was not submitted, since it needs a reference",
	} {
		if got := Reword(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
