// The side panel. It frames the assistant's page, which the app serves, and tells it which tab is beside it.

import { messageOf } from "./states.js";

/** @typedef {{ address: string, tabIdOffset: number }} Page The offset turns a tab's id into the one that tools take. */

/** How long to wait before connecting to a worker that has been stopped. */
const RECONNECT_MS = 1000;

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const notice = /** @type {HTMLElement} */ (document.querySelector("main"));
const { id: windowId } = await chrome.windows.getCurrent();

/** @type {Page | undefined} */
let page;
let appIsThere = false;
let worker = connect();

function connect() {
  const port = chrome.runtime.connect();
  port.onMessage.addListener(followState);
  port.onDisconnect.addListener(() => {
    setTimeout(() => {
      worker = connect();
    }, RECONNECT_MS);
  });
  return port;
}

/** @param {import("./link.js").State} state */
function followState(state) {
  const wasThere = appIsThere;
  appIsThere = state.name === "on" || state.name === "off";
  if (appIsThere && !wasThere) {
    worker.postMessage({ sidePanel: { connect: false } });
  }
  const message = messageOf(state);
  notice.children[0].textContent = chrome.i18n.getMessage(message);
  notice.children[1].textContent = chrome.i18n.getMessage(`${message}Advice`, state.cause);
  notice.hidden = appIsThere;
  frame.hidden = !appIsThere;
}

async function tellTabBeside() {
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  if (page && tab?.id !== undefined) {
    frame.contentWindow?.postMessage({ tabBeside: page.tabIdOffset + tab.id }, new URL(page.address).origin);
  }
}

chrome.runtime.onMessage.addListener(({ sidePanelPage }, sender) => {
  if (!sidePanelPage || sender.origin && sender.origin !== location.origin) {
    return;
  }
  page = sidePanelPage;
  // An app that has only restarted leaves the chat as it is.
  if (frame.src !== sidePanelPage.address) {
    frame.src = sidePanelPage.address;
  }
});

addEventListener("message", ({ source, data }) => {
  if (source === frame.contentWindow && data === "connect") {
    worker.postMessage({ sidePanel: { connect: true } });
  }
});

frame.addEventListener("load", tellTabBeside);
chrome.tabs.onActivated.addListener(tellTabBeside);
document.documentElement.lang = chrome.i18n.getMessage("language");
