// The page as it is rendered, shadow roots included, and the numbers by which Go names its elements.

/** A failure that the agent is told about. */
export class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [hint] the id of the advice that Go appends; see bridge/fault/hint.go
   */
  constructor(code, message, hint) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}

/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();
/** @type {WeakRef<Element>[]} */
const numbered = [];
/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();
/**
 * The height that each possible host had when Go was last asked about it.
 * @type {WeakMap<Element, number>}
 */
const probed = new WeakMap();

/** @param {Element} element */
export function idOf(element) {
  let id = ids.get(element);
  if (!id) {
    id = numbered.push(new WeakRef(element));
    ids.set(element, id);
  }
  return id;
}

/** @param {number} id */
export function elementIfThere(id) {
  const element = numbered[id - 1]?.deref();
  return element?.isConnected && element.ownerDocument === document ? element : undefined;
}

/** @param {number} id */
export function elementOf(id) {
  const element = elementIfThere(id);
  if (element) return element;
  throw new Failure("stale_ref", "the element is no longer in the page.", "readForFreshRefs");
}

/** @param {Element} element */
export function shadowOf(element) {
  return element.shadowRoot ?? closedRoots.get(element);
}

/**
 * The nodes that are drawn inside an element.
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  if (element instanceof HTMLDetailsElement && !element.open) return [...element.querySelectorAll(":scope > summary")];
  const children = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * The element that a node is drawn inside.
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = shadowOf(parent)?.querySelectorAll("slot");
  return (slots && [...slots].find((slot) => slot.assignedNodes().includes(node))) ?? parent;
}

/**
 * The nearest of a node and its ancestors that passes a test.
 * @param {Element | null} element
 * @param {(element: Element) => unknown} test
 */
export function closest(element, test) {
  while (element && !test(element)) element = parentOf(element);
  return element;
}

/**
 * @param {Element} outer
 * @param {Element | null} inner
 */
export function holds(outer, inner) {
  return closest(inner, (element) => element === outer) !== null;
}

/**
 * Those of some elements that lie in none of the others.
 * @param {Element[]} elements
 */
export function outermost(elements) {
  const all = new Set(elements);
  return elements.filter((element) => !closest(parentOf(element), (outer) => all.has(outer)));
}

/**
 * The document and every shadow root that is known.
 * @returns {(Document | ShadowRoot)[]}
 */
export function roots() {
  /** @type {(Document | ShadowRoot)[]} */
  const found = [document];
  for (const root of found) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const shadow = shadowOf(/** @type {Element} */ (walker.currentNode));
      if (shadow) found.push(shadow);
    }
  }
  return found;
}

/** Whether going through all of the page takes no time to speak of. */
export const isSmallPage = () => document.getElementsByTagName("*").length < 3000;

/** @param {string} selector */
export function queryDeep(selector) {
  return roots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/**
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const inner = shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element || !holds(element, inner)) break;
    element = inner;
  }
  return element;
}

export function focusedElement() {
  let element = document.activeElement ?? document.documentElement;
  for (let inner = shadowOf(element)?.activeElement; inner; inner = shadowOf(inner)?.activeElement) element = inner;
  return element;
}

/** @param {Element} element */
export function isFrame(element) {
  return /^(iframe|frame|object|embed|fencedframe)$/.test(element.localName);
}

const HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;
const FEW_HOSTS = 150;

/**
 * Whether an element may have a closed shadow root that we have not asked about.
 * @param {Element} element
 */
export function mayHideRoot(element) {
  if (!HOSTS.test(element.localName) || shadowOf(element)) return false;
  const before = probed.get(element);
  return before === undefined || (looksHollow(element) && before !== element.getBoundingClientRect().height);
}

/** @param {Element} element */
function looksHollow(element) {
  if (element.localName.includes("-")) return true;
  if (element.firstElementChild || element.textContent?.trim()) return false;
  return element.getBoundingClientRect().height > 0;
}

/**
 * The elements to ask the browser about, since no script can see a closed shadow root.
 * Asking costs by the element, so on a large page only the likely ones are listed.
 */
export function unprobedHosts() {
  const hosts = queryDeep("*").filter(mayHideRoot);
  return hosts.length <= FEW_HOSTS ? hosts : hosts.filter(looksHollow);
}

/** @param {Element[]} hosts */
export function markProbed(hosts) {
  for (const host of hosts) probed.set(host, host.getBoundingClientRect().height);
  return hosts;
}

/** @type {Element[]} */
let candidates = [];

/**
 * Has Go look for closed shadow roots on these elements, and then repeat the call.
 * @param {Element[]} hosts
 */
export function probe(hosts) {
  candidates = hosts;
  if (hosts.length) throw new Failure("probe", "");
}

export const candidateHosts = () => markProbed(candidates);

/** @param {ShadowRoot} root */
export function adoptRoot(root) {
  closedRoots.set(root.host, root);
}
