//go:build unix

package harness

import (
	"fmt"
	"net/http"
)

// Marker is text that the client must never get to see.
const Marker = "MARKER"

// ForeignPage is red all over, and has the marker in its text, title and path.
func ForeignPage(s *Site) string {
	return s.At("/"+Marker,
		`<title>`+Marker+`</title><body style="background:#f00">`+Marker+
			` <input autofocus oninput="saw('typed')"><button onclick="saw('pressed')">Press</button>`)
}

// MailForm is a page with one field of each common kind. It posts to /done.
const MailForm = `<title>Compose</title><form method="post" action="/done">
<label>To <input name="to" value="old@example.com"></label>
<label>Body <textarea name="body"></textarea></label>
<label><input type="checkbox" name="copy"> Keep a copy</label>
<label>Priority <select name="priority"><option value="l">Low<option value="n">Normal<option value="h">High</select></label>
<button>Send</button></form>`

// Attachment serves a download with a file name, and returns its address.
func Attachment(s *Site, name string) string {
	return s.Handle("/"+name, func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", "attachment; filename="+name)
		fmt.Fprint(out, "content of ", name)
	})
}
