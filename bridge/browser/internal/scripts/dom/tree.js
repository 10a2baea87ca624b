// Walking the flat tree: the page as it is rendered, with shadow roots entered and slots filled.

/** Below this many elements, walking the whole page takes no noticeable time. */
const SMALL_PAGE_LIMIT = 3000;

/**
 * The closed shadow roots that Go has found, by host. See closed-roots.js.
 * @type {WeakMap<Element, ShadowRoot>}
 */
const closedRoots = new WeakMap();

/** @param {ShadowRoot[]} roots closed shadow roots, which are walked like open ones from now on */
export function adoptRoots(...roots) {
  for (const root of roots) {
    closedRoots.set(root.host, root);
  }
}

/** @param {Element} element */
export function shadowOf(element) {
  return element.shadowRoot ?? closedRoots.get(element);
}

/**
 * The document or shadow root in which an element's id references, such as aria-labelledby, are looked up.
 * @param {Element} element
 */
export function rootOf(element) {
  return /** @type {Document | ShadowRoot} */ (element.getRootNode());
}

/**
 * The body, or the root element of a document that has none, such as an SVG file.
 * @returns {Element}
 */
export function bodyOrRoot() {
  return document.body ?? document.documentElement;
}

/** The element whose scroll offset is the page's. */
export function pageScroller() {
  return document.scrollingElement ?? document.documentElement;
}

/**
 * The nodes that are rendered directly inside an element.
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) {
      return assigned;
    }
  }
  if (element instanceof HTMLDetailsElement && !element.open) {
    return [...element.querySelectorAll(":scope > summary")];
  }
  // Following the siblings is much faster than iterating over childNodes.
  const children = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) {
    children.push(child);
  }
  return children;
}

/**
 * The element that a node is rendered inside.
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) {
    return parent.host;
  }
  if (!(parent instanceof Element)) {
    return null;
  }
  const shadow = shadowOf(parent);
  if (!shadow) {
    return parent;
  }
  if (shadow.mode === "open") {
    return /** @type {Element | Text} */ (node).assignedSlot ?? parent;
  }
  // node.assignedSlot is null when the root is closed, so the slots are asked instead.
  return [...shadow.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * The nearest of an element and its ancestors that passes a test.
 * @param {Element | null} start
 * @param {(element: Element) => unknown} test
 */
export function closest(start, test) {
  let element = start;
  while (element && !test(element)) {
    element = parentOf(element);
  }
  return element;
}

/**
 * The nearest of an element and its ancestors that matches a selector.
 * @param {Element | null} start
 * @param {string} selector
 */
export function closestMatch(start, selector) {
  return closest(start, (element) => element.matches(selector));
}

/**
 * Whether inner is outer, or is rendered inside it.
 * @param {Element} outer
 * @param {Element | null} inner
 */
export function contains(outer, inner) {
  return closest(inner, (element) => element === outer) !== null;
}

/**
 * Leaves out each element that lies inside another of the list.
 * @param {Element[]} elements
 */
export function outermost(elements) {
  const all = new Set(elements);
  return elements.filter((element) => !closest(parentOf(element), (ancestor) => all.has(ancestor)));
}

/** The document and every shadow root that is known. */
export function allRoots() {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  // The loop also visits the roots that it appends.
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const shadow = shadowOf(/** @type {Element} */ (walker.currentNode));
      if (shadow) {
        roots.push(shadow);
      }
    }
  }
  return roots;
}

/**
 * Like querySelectorAll, over the document and every shadow root that is known.
 * @param {string} selector
 */
export function queryDeep(selector) {
  return allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/**
 * The elements that are rendered inside an element, outermost first.
 * @param {Element} element
 * @returns {Element[]}
 */
export function descendantsOf(element) {
  const children = childrenOf(element).filter((child) => child instanceof Element);
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/**
 * How many elements a node holds, not counting those in shadow roots.
 * @param {Element | Document} node
 */
export function descendantCount(node) {
  return node.getElementsByTagName("*").length;
}

export function isSmallPage() {
  return descendantCount(document) < SMALL_PAGE_LIMIT;
}

/**
 * The innermost element at a point of the viewport.
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const inner = shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element || !contains(element, inner)) {
      break;
    }
    element = inner;
  }
  return element;
}

/** The innermost element that has the focus. */
export function focusedElement() {
  let element = document.activeElement ?? document.documentElement;
  for (let inner = shadowOf(element)?.activeElement; inner; inner = shadowOf(inner)?.activeElement) {
    element = inner;
  }
  return element;
}

/**
 * Whether an element shows another document.
 * @param {Element} element
 */
export function isFrame(element) {
  return /^(iframe|frame|object|embed|fencedframe)$/.test(element.localName);
}
