//go:build unix

package harness

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

const managerManifest = `{"manifest_version": 3, "name": "Stand-in password manager", "version": "1",
"content_scripts": [{"matches": ["http://*/*"], "js": ["content.js"], "all_frames": true, "run_at": "document_start"}],
"web_accessible_resources": [{"resources": ["menu.html"], "matches": ["<all_urls>"]}]}`

// managerScript shows a menu below the field that has the focus, in a closed shadow root.
const managerScript = `
let host, timer;
function show(field, ways) {
  host?.remove();
  host = document.createElement("stand-in-menu");
  const box = field.getBoundingClientRect();
  host.style.cssText = "position:fixed;width:200px;height:80px;left:" + box.left + "px;top:" + box.bottom + "px";
  const frame = document.createElement("iframe");
  const address = chrome.runtime.getURL("menu.html");
  if (ways.includes("sandbox")) frame.sandbox = "allow-scripts";
  if (!ways.includes("script")) frame.src = address;
  const root = host.attachShadow({ mode: "closed" });
  root.append(frame);
  document.documentElement.append(host);
  if (ways.includes("script")) frame.contentWindow.location = address;
  frame.onload = () => fetch("/menu");
  if (ways.includes("stubborn") || ways.includes("forever")) {
    new MutationObserver(() => root.contains(frame) || root.append(frame)).observe(root, { childList: true });
  }
}
const waysOf = (field) => (field.dataset.menu ?? "").split(" ");
addEventListener("focusin", ({ target }) => {
  if (!target.matches("input")) return;
  if (waysOf(target).includes("late")) timer = setTimeout(show, 100, target, waysOf(target));
  else show(target, waysOf(target));
});
addEventListener("focusout", ({ target }) => {
  clearTimeout(timer);
  if (!waysOf(target).includes("forever")) host?.remove();
});`

// PasswordManager returns the folder of an extension that shows a frame beside each input that gets the focus.
// The frame holds [Marker], and the site gets a request for /menu once it has loaded.
// An input's data-menu attribute lists how the menu comes:
//
//   - late: after a moment
//   - sandbox: in a sandboxed frame
//   - script: in a frame that has no src
//   - stubborn: it comes back for as long as the field has the focus
//   - forever: it always comes back
func PasswordManager(t testing.TB) string {
	t.Helper()
	folder := TempDir("manager")
	files := map[string]string{"manifest.json": managerManifest, "content.js": managerScript, "menu.html": Marker}
	for name, content := range files {
		writeFile(t, filepath.Join(folder, name), []byte(content), 0o600)
	}
	return folder
}

// PressKey presses Shift in the page at an address, as the user.
func (c *Chromium) PressKey(t testing.TB, url string) {
	t.Helper()
	c.InTarget(t, url, func(ctx context.Context, session *chromedp.Target) {
		_, err := cdp.Call(ctx, session, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "Shift"})
		check.NoError(t, err)
	})
}
