package widgets_test

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestContentSaysThatRowsAreMissing(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<table role="grid" aria-rowcount="500"><tr><th>Order<tr><td>SO-1</table>`)
	for field, arguments := range map[string]args{"textContent": {}, "markdown": {"markdown": true}} {
		check.Contains(t, w.OK("chrome_get_web_content", arguments).Str(field), "SO-1", "only 2 of 500 rows", "chrome_read_table")
	}
}

func TestContentKeepsValuesTicksAndAltTexts(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<p><label>Total: <input id="total" value="1"></label>
		<p><label>Status: <select><option>paid<option selected>open</select></label>
		<p>Watchers: <select multiple><option selected>Ann<option>Bob<option selected>Cy</select>
		<p><label><input type="checkbox" checked>Urgent</label> <label><input type="radio" style="opacity: 0">Later</label>
		<p><span role="switch" aria-checked="true">Alerts</span>
		<p>Notes: <textarea>a &lt;b&gt;
  indented</textarea>
		<p>Password: <input type="password" value="hunter2"> Card number: <input autocomplete="cc-number" value="4111">
		<input type="hidden" value="token7"><input style="opacity: 0" value="unseen"><img alt="unseen" hidden>
		<table><tr><th>Order<th>Paid<tr><td>SO-1<td><img alt="True" width="13" height="13"></table>`)
	w.Fill("#total", "5727.74")
	for field, arguments := range map[string]args{"textContent": {}, "markdown": {"markdown": true}} {
		content := w.OK("chrome_get_web_content", arguments).Str(field)
		check.Contains(t, content, "Total: 5727.74", "Status: open", "Watchers: Ann, Cy", "[x] Urgent", "[ ] Later",
			"[x] Alerts", "a <b>\n  indented", "[secret]", "True")
		check.Lacks(t, content, "paid", "Bob", "hunter2", "4111", "token7", "unseen")
	}
	// What was typed is no sign that the page has answered.
	w.Fails("timeout", "chrome_computer", args{"action": "wait", "text": "5727.74", "timeout": 50})
}
