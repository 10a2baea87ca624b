// The browser lets no extension debug a tab that holds a frame of another one, such as a password manager's menu.
// So such frames are taken out of the page, and put back when the user next presses a key or a button there.

/** A frame that hangs must not hold up the others. */
const PATIENCE_MS = 1000;

/**
 * @param {number} tabId
 * @param {boolean} blur whether to take the focus from the field too, for a menu that comes back while it is there
 */
export async function setMenusAside(tabId, blur) {
  const done = chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    injectImmediately: true,
    func: setAsideInPage,
    args: [blur],
  });
  await Promise.race([done, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/**
 * Answers the pages that ask whether their menus may come back.
 * @param {(tabId: number) => boolean} isGuarded whether the input may be an agent's
 */
export function answerMenus(isGuarded) {
  chrome.runtime.onMessage.addListener((_question, { tab }, answer) => answer(!isGuarded(tab?.id ?? 0)));
}

/**
 * This runs in each frame, and can use nothing outside itself.
 * @param {boolean} blur
 */
function setAsideInPage(blur) {
  /** @param {HTMLIFrameElement} frame */
  function isForeign(frame) {
    if (frame.src.startsWith("chrome-extension:")) return true;
    // A script can also send a frame to its address. Such a frame is taken for a menu if it is hidden like one.
    const root = frame.getRootNode();
    const showsNoAddress = !frame.srcdoc && ["", "about:blank"].includes(frame.src);
    return showsNoAddress && !frame.contentDocument && root instanceof ShadowRoot && root.mode === "closed";
  }

  /**
   * @param {HTMLIFrameElement} frame
   * @param {Document | ShadowRoot} root
   */
  function setAside(frame, root) {
    const place = document.createComment("");
    frame.replaceWith(place);
    // The empty box of a menu must not cover the button below the field.
    const isBox = root instanceof ShadowRoot && !root.querySelector("a, button, input, select, slot, textarea");
    const box = isBox ? /** @type {HTMLElement} */ (root.host) : null;
    box?.toggleAttribute("inert", true);
    const listeners = new AbortController();
    /** @param {Event} event */
    async function putBack(event) {
      if (!event.isTrusted || !(await chrome.runtime.sendMessage("may the menus come back?"))) return;
      listeners.abort();
      box?.removeAttribute("inert");
      place.replaceWith(frame);
    }
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, putBack, { capture: true, signal: listeners.signal });
    }
  }

  if (document.contentType === "application/pdf") return; // The browser's own viewer is no obstacle.
  if (blur) /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  // The loop also visits the roots that it appends.
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = element instanceof HTMLElement && chrome.dom.openOrClosedShadowRoot(element);
      if (shadow) roots.push(shadow);
      if (element instanceof HTMLIFrameElement && isForeign(element)) setAside(element, root);
    }
  }
}
