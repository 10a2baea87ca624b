// The fixed list of chrome.* calls and events that the app can reach.

import { setMenusAside } from "./menus.js";

/** @type {Record<string, string[]>} */
const CALLS = {
  tabs: ["query", "get", "create", "update", "remove", "reload", "group"],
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
  "chrome.menus.setAside": setMenusAside,
  "chrome.printing.isOpen": async () => (await chrome.debugger.getTargets()).some(({ url }) => url === "chrome://print/"),
};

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
