// The service worker: it joins the link to the app with what the app may ask of the browser.

import { liftAllBarriers } from "./barrier.js";
import { callChrome, forwardChromeEvents } from "./calls.js";
import { Debuggers } from "./debuggers.js";
import { dissolveGroups } from "./groups.js";
import { Link } from "./link.js";
import { answerMenus } from "./menus.js";

const link = new Link(obey, () => {
  debuggers.detachAll();
  dissolveGroups();
});
const debuggers = new Debuggers((message) => link.send(message));

/** The app's page scripts, which it sends once for all documents. */
let keptScript = "";

/**
 * Carries out one command from the app.
 * @param {import("./link.js").Message} command
 * @returns {Promise<unknown>}
 */
async function obey({ method = "", params, sessionId }) {
  if (method === "Relay.keepScript") {
    keptScript = params.source;
    return undefined;
  }
  if (sessionId && method === "Relay.evaluateKept") {
    return debuggers.send(sessionId, "Runtime.evaluate", { ...params, expression: keptScript });
  }
  if (sessionId) return debuggers.send(sessionId, method, params);
  if (method === "Target.attachToTarget") return debuggers.attach(Number(params.targetId));
  if (method === "Target.detachFromTarget") return debuggers.detach(params.sessionId);
  return { value: await callChrome(method, params.args) };
}

forwardChromeEvents((message) => link.send(message));
answerMenus((tabId) => debuggers.isGuarded(tabId));
liftAllBarriers();
dissolveGroups(); // those of an earlier worker, whose link has ended

// With no relay the keeper goes, or it would wake the worker more often than the backoff allows.
let kept = false;
link.watch(({ name }) => {
  if (name === "connecting" || (kept && name !== "no-relay")) return;
  kept = name !== "no-relay";
  const keeper = { url: "keeper.html", reasons: [chrome.offscreen.Reason.WORKERS], justification: "Restarts the worker that links to the app." };
  // Either fails only if it is so already.
  (kept ? chrome.offscreen.createDocument(keeper) : chrome.offscreen.closeDocument()).catch(() => {});
});

// Only the extension's own pages may use this port. The manifest lets no website or other extension connect.
chrome.runtime.onConnect.addListener((popup) => {
  if (popup.name === "keeper" || popup.sender?.origin !== location.origin) return;
  const unwatch = link.watch((state) => popup.postMessage(state));
  popup.onDisconnect.addListener(unwatch);
  popup.onMessage.addListener((request) => {
    if (request.stop) {
      link.send({ method: "Relay.stop", params: {} });
      // The app first gets a moment to end an agent's script. If it hangs, Stop still holds.
      debuggers.detachAfter(300);
    }
    if ("paused" in request) link.send({ method: "Relay.pause", params: { paused: request.paused } });
    if ("record" in request) link.send({ method: "Relay.record", params: { start: request.record } });
    if ("sidePanel" in request) link.send({ method: "Relay.sidePanel", params: request.sidePanel });
    if (request.relabelled) link.greet();
  });
  link.connect();
});

// It fails if the panel has closed meanwhile.
link.onSidePanelPage = (page) => chrome.runtime.sendMessage({ sidePanelPage: page }).catch(() => {});

chrome.alarms.onAlarm.addListener(() => link.connect());
chrome.runtime.onStartup.addListener(() => link.connect());
link.connect();
