// No script can see a closed shadow root, but CDP can. So a method lists the elements that may have one and replies
// "probe". Go inspects those elements, hands the roots that it finds to adoptRoots, and repeats the call.

import { Failure } from "./failure.js";
import { queryDeep, shadowOf } from "./tree.js";

/** The elements that attachShadow accepts: custom elements, whose names have a hyphen, and a fixed list. */
const VALID_HOST = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** Probing costs time for each element. If there are more than this, only the likely hosts are probed. */
const PROBE_ALL_LIMIT = 150;

/**
 * The height that each element had when it was last probed. A root that is attached later changes that height.
 * @type {WeakMap<Element, number>}
 */
const heightWhenProbed = new WeakMap();

/** @type {WeakSet<Element>} */
const ownHosts = new WeakSet();

/** @type {Element[]} */
let candidates = [];

/**
 * Gives an element of our own a closed shadow root, which is never probed and so is in no outline and no search.
 * @param {Element} host
 */
export function attachOwnRoot(host) {
  ownHosts.add(host);
  return host.attachShadow({ mode: "closed" });
}

/**
 * Ends the present call with the reply "probe", unless there is nothing to probe.
 * @param {Element[]} hosts
 */
export function requestProbe(hosts) {
  candidates = hosts;
  if (hosts.length) {
    throw new Failure("probe", "");
  }
}

/** The elements of the last request for a probe. */
export function candidateHosts() {
  return candidates;
}

/**
 * A custom element is a likely host, and so is an element that takes up room although it seems empty.
 * @param {Element} element
 */
function isLikelyHost(element) {
  if (element.localName.includes("-")) {
    return true;
  }
  if (element.firstElementChild || element.textContent?.trim()) {
    return false;
  }
  return element.getBoundingClientRect().height > 0;
}

/**
 * Whether an element may have a closed shadow root that no probe has found yet.
 * @param {Element} element
 */
export function mayHaveClosedRoot(element) {
  if (!VALID_HOST.test(element.localName) || shadowOf(element) || ownHosts.has(element)) {
    return false;
  }
  const height = heightWhenProbed.get(element);
  return height === undefined || (isLikelyHost(element) && height !== element.getBoundingClientRect().height);
}

/** The elements of the whole page that are worth probing. */
export function unprobedHosts() {
  const hosts = queryDeep("*").filter(mayHaveClosedRoot);
  return hosts.length <= PROBE_ALL_LIMIT ? hosts : hosts.filter(isLikelyHost);
}

/**
 * Notes that Go is about to probe some elements, and returns them.
 * @param {Element[]} hosts
 */
export function markProbed(hosts) {
  for (const host of hosts) {
    heightWhenProbed.set(host, host.getBoundingClientRect().height);
  }
  return hosts;
}
