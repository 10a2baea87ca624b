package devtools

import (
	"regexp"
	"strings"
)

var (
	// quotedOrNot matches, in turn, outside text between the marks of consent.Quote, and our own words.
	quotedOrNot = regexp.MustCompile(`“[^”]*”|[^“]+`)
	rewording   = strings.NewReplacer(
		"chrome_navigate and refresh: true", `navigate_page and type "reload"`, "chrome_navigate and isolated: true", "new_page and an isolatedContext",
		"open one with chrome_navigate", "open one with new_page", "chrome_navigate", "navigate_page", "chrome_read_page", "take_snapshot",
		"get_windows_and_tabs", "list_pages", "chrome_close_tabs", "close_page", "chrome_handle_dialog", "handle_dialog",
		"chrome_upload_file", "upload_file", "chrome_fill_or_select", "fill", "chrome_keyboard", "type_text", "chrome_click_element", "click",
		"; it is the body of an async function, and needs a return", " and call again", ", or pass a longer timeoutMs", "",
		"the ref is", "the uid is", "fresh refs", "fresh uids", "a ref ", "a uid ", "a ref.", "a uid.",
	)
)

// Reword makes a text name the tools and arguments of this vocabulary. What it quotes of a page stays as it is.
// It is for a caller that has only the text of a failure. [Vocabulary] words the failure itself.
func Reword(text string) string {
	return quotedOrNot.ReplaceAllStringFunc(text, func(part string) string {
		if strings.HasPrefix(part, "“") {
			return part
		}
		return rewording.Replace(part)
	})
}
