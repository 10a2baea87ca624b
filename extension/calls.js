// The fixed list of chrome.* calls and events that the app can reach.

import { closeTab, dissolveGroups, joinGroup } from "./groups.js";
import { setMenusAside } from "./menus.js";

/** @type {Record<string, string[]>} */
const CALLS = {
  tabs: ["query", "get", "create", "update", "reload", "group"],
  tabGroups: ["get", "update"],
  windows: ["get", "getLastFocused", "create", "update"],
  webNavigation: ["getFrame"],
  history: ["search"],
  bookmarks: ["getTree", "create", "remove"],
  downloads: ["search"],
};

/**
 * The calls that the extension makes up of others.
 * @type {Record<string, (...args: any[]) => Promise<unknown>>}
 */
const OWN_CALLS = {
  "chrome.groups.join": joinGroup,
  "chrome.groups.dissolve": dissolveGroups,
  "chrome.tabs.remove": closeTab,
  "chrome.user.isBusyIn": isUserBusyIn,
  "chrome.menus.setAside": setMenusAside,
  "chrome.printing.isOpen": async () => (await chrome.debugger.getTargets()).some(({ url }) => url === "chrome://print/"),
};

/** The shortest time without input that the browser can tell. */
const IDLE_SECONDS = 15;

/**
 * Whether a window has the keyboard, and the user has touched that or the mouse lately.
 * @param {number} windowId
 */
async function isUserBusyIn(windowId) {
  if (navigator.userAgent.includes("HeadlessChrome")) {
    return false; // with no screen, the browser calls itself focused and in use at all times
  }
  const [{ focused }, state] = await Promise.all([chrome.windows.get(windowId), chrome.idle.queryState(IDLE_SECONDS)]);
  return focused && state === "active";
}

/**
 * @param {string} name such as "chrome.tabs.query"
 * @param {unknown[]} args
 * @returns {Promise<unknown>}
 */
export function callChrome(name, args) {
  if (Object.hasOwn(OWN_CALLS, name)) return OWN_CALLS[name](...args);
  const [, api, method] = name.split(".");
  if (!Object.hasOwn(CALLS, api) || !CALLS[api].includes(method)) throw new Error(`${name} is not relayed`);
  return /** @type {any} */ (chrome)[api][method](...args);
}

/**
 * Passes on which tabs open and come to the front, and that the focus or downloads have changed.
 * @param {(event: import("./link.js").Message) => void} send
 */
export function forwardChromeEvents(send) {
  chrome.webNavigation.onCreatedNavigationTarget.addListener(({ sourceTabId, tabId, url }) =>
    send({ method: "chrome.tabOpened", params: { sourceTabId, tabId, url } }),
  );
  chrome.tabs.onActivated.addListener((params) => send({ method: "chrome.tabActivated", params }));
  chrome.windows.onFocusChanged.addListener(() => send({ method: "chrome.focusChanged", params: {} }));
  const downloadsChanged = () => send({ method: "chrome.downloadsChanged", params: {} });
  chrome.downloads.onCreated.addListener(downloadsChanged);
  chrome.downloads.onChanged.addListener(downloadsChanged);
}
