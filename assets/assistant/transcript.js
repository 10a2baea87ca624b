// Draws the chat. Whatever a page or a model wrote goes in as a text node.
/** @import { Intent } from "./commands.js" */

/**
 * @typedef {object} Choice Something to pick. With a url, it is a link.
 * @property {string} label
 * @property {Intent} intent
 * @property {string} [detail]
 * @property {string} [url]
 * @property {string[]} [quotes]
 *
 * @typedef {{ type: "words" | "say" | "note" | "problem" | "excerpt", text: string }
 *   | { type: "call", name: string, input: string }
 *   | { type: "waiting" }
 *   | { type: "result", text: string, failed: boolean, pictures: string[] }
 *   | { type: "choices", choices: Choice[] }
 *   | { type: "help", rows: string[][] }} Entry
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export class Transcript {
  #root;
  #scroller;
  #pick;
  /** @type {HTMLElement | undefined} the paragraph that the model is writing */
  #growing;
  /** @type {{ card: HTMLElement, state: HTMLElement } | undefined} */
  #running;

  /**
   * @param {HTMLElement} root
   * @param {(label: string, intent: Intent) => void} pick
   */
  constructor(root, pick) {
    this.#root = root;
    this.#scroller = root.parentElement ?? root;
    this.#pick = pick;
  }

  /** @param {string} text */
  mine(text) {
    this.#paragraph("mine", text);
    this.#toEnd();
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.#follow(() => (this.#root.dataset.busy = String(busy)));
    this.#settle("stopped", "Stopped");
  }

  clear() {
    this.#root.replaceChildren();
  }

  /** @param {Entry} entry */
  show(entry) {
    this.#follow(() => this.#draw(entry));
  }

  /** @param {Entry} entry */
  #draw(entry) {
    switch (entry.type) {
      case "words":
        if (this.#growing) this.#growing.append(entry.text);
        else if (entry.text.trim()) this.#growing = this.#paragraph("say", entry.text.trimStart());
        return;
      case "call":
        return this.#call(entry.name, entry.input);
      case "waiting":
        return this.#running?.state.replaceChildren("Waiting for you or the page");
      case "result":
        return this.#result(entry.text, entry.failed, entry.pictures);
      case "choices":
        return this.#add(make("ul", "choices", ...entry.choices.map((choice) => this.#choice(choice))));
      case "help":
        return this.#add(make("table", "help", ...entry.rows.map((row) => make("tr", "", ...row.map((cell) => make("td", "", cell))))));
      default:
        this.#paragraph(entry.type, entry.text);
    }
  }

  /**
   * @param {string} name
   * @param {string} input
   */
  #call(name, input) {
    const state = make("span", "state", "Running");
    const summary = make("summary", "", make("b", "", name), make("span", "arguments", input === "{}" ? "" : input.slice(0, 300)), state);
    this.#running = { state, card: make("details", "call", summary, make("pre", "", input)) };
    this.#add(this.#running.card);
  }

  /**
   * @param {string} text
   * @param {boolean} failed
   * @param {string[]} pictures
   */
  #result(text, failed, pictures) {
    this.#running?.card.append(make("pre", "", text));
    this.#settle(failed ? "failed" : "done", failed ? (/^\w+(?=:)/.exec(text)?.[0] ?? "Failed") : "Done");
    for (const src of pictures) {
      const picture = Object.assign(make("img", "picture"), { src, alt: "Screenshot of the page" });
      picture.addEventListener("load", () => this.#toEnd());
      this.#add(picture);
    }
  }

  /**
   * @param {string} state
   * @param {string} words
   */
  #settle(state, words) {
    if (!this.#running) return;
    this.#running.card.dataset.state = state;
    this.#running.state.replaceChildren(words);
    this.#running = undefined;
  }

  /** @param {Choice} choice */
  #choice({ label, intent, detail, url = "", quotes = [] }) {
    const control = /^https?:\/\//.test(url) ? Object.assign(make("a", "", label), { href: url, target: "_blank", rel: "noreferrer" }) : make("button", "", label);
    /** @type {HTMLElement} */ (control).addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#pick(label, intent);
    });
    return make("li", "", control, make("small", "", detail ?? url), ...quotes.map((quote) => make("blockquote", "", quote)));
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  #paragraph(kind, text) {
    const paragraph = Object.assign(make("p", kind, text), { dir: "auto" });
    this.#add(paragraph);
    return paragraph;
  }

  /** @param {HTMLElement} element */
  #add(element) {
    this.#growing = undefined;
    this.#root.append(element);
  }

  /**
   * Keeps the end in view through a change, unless the user has scrolled up to read.
   * @param {() => void} change
   */
  #follow(change) {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    change();
    if (scrollHeight - scrollTop - clientHeight < 80) this.#toEnd();
  }

  #toEnd() {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }
}
