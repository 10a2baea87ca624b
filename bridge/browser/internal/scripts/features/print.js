// The methods that keep secret fields, and frames that a client may not read, out of a PDF of the page.

import { isInputOrTextarea } from "../aria/states.js";
import { requestProbe, unprobedHosts } from "../dom/closed-roots.js";
import { idOf } from "../dom/ids.js";
import { allRoots, isFrame, queryDeep } from "../dom/tree.js";
import { isSecret } from "../read/secrets.js";

const FRAMES = "iframe, frame, object, embed, fencedframe";

/** A transition would keep an element visible for a while. */
const HIDING_STYLE = { "transition-property": "none", visibility: "hidden" };

/** Hides elements by their inline style, which no style sheet for printing can override. */
class Concealment {
  /** Whether nothing has been visible again since it was hidden. */
  intact = true;
  /** How many prints rely on it. */
  users = 0;
  /**
   * Each hidden element, with the declarations that it had before.
   * @type {Map<HTMLElement, [string, string, string][]>}
   */
  hidden = new Map();
  /**
   * The ids of the frames that stay visible.
   * @type {number[]}
   */
  keep;
  // A page may add to itself when it hears that it is being printed.
  #observer = new MutationObserver(() => this.update());

  /** @param {number[]} keep */
  constructor(keep) {
    this.keep = keep;
  }

  update() {
    for (const element of this.hidden.keys()) {
      const { style } = element;
      this.intact &&= style.visibility === "hidden" && style.getPropertyPriority("visibility") === "important";
    }
    for (const element of queryDeep(`input, textarea, ${FRAMES}`)) {
      const mustHide = isInputOrTextarea(element) ? isSecret(element) : !this.keep.includes(idOf(element));
      if (mustHide && element instanceof HTMLElement && !this.hidden.has(element)) {
        this.#hide(element);
      }
    }
    for (const root of allRoots()) {
      this.#observer.observe(root, { subtree: true, childList: true, attributeFilter: ["style"] });
    }
  }

  /** @param {HTMLElement} element */
  #hide(element) {
    const { style } = element;
    /** @type {[string, string, string][]} */
    const before = [];
    for (const [name, value] of Object.entries(HIDING_STYLE)) {
      before.unshift([name, style.getPropertyValue(name), style.getPropertyPriority(name)]);
      style.setProperty(name, value, "important");
    }
    this.hidden.set(element, before);
  }

  end() {
    this.#observer.disconnect();
    for (const [element, declarations] of this.hidden) {
      for (const declaration of declarations) {
        element.style.setProperty(...declaration);
      }
      if (element.getAttribute("style") === "") {
        element.removeAttribute("style");
      }
    }
  }
}

/** @type {Concealment | null} */
let current = null;

/**
 * Returns the ids of all the elements that can hold another document.
 * @param {null} _request
 * @param {boolean} probed
 */
export function frameOwners(_request, probed) {
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  return queryDeep(FRAMES).map(idOf);
}

/**
 * Hides the secret fields, and every frame but some, until endConcealing is called.
 * @param {{keep: number[]}} request
 */
export function conceal({ keep }) {
  current ??= new Concealment(keep);
  current.users++;
  // Two clients may print at once. Each then gets only what both may see.
  current.keep = current.keep.filter((id) => keep.includes(id));
  current.update();
}

/** Tells whether everything has stayed hidden, and gives the ids of the hidden frames. */
export function concealed() {
  const hidden = [...(current?.hidden.keys() ?? [])];
  return { intact: current?.intact ?? false, frames: hidden.filter(isFrame).map(idOf) };
}

export function endConcealing() {
  if (current && --current.users === 0) {
    current.end();
    current = null;
  }
}
