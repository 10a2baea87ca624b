// Draws the entries of a chat.
/** @import { Choice, Entry } from "../entries.js" */
/** @import { Intent } from "../intents.js" */
import { say } from "../language.js";
import { Answer } from "./answer.js";
import { codeEditor, outputOf } from "./code.js";
import { make } from "./dom.js";
import { downloadOffer } from "./downloads.js";
import { flowForm } from "./flow-form.js";
import { passageList } from "./passages.js";

/** @typedef {(label: string, intent: Intent) => void} Pick Starts a turn for something that the user has picked. */

/** The user counts as reading the end of the chat if it is no further away than this. */
const NEAR_END_PIXELS = 80;

export class Transcript {
  #root;
  #scroller;
  #pick;
  /** @type {Answer | undefined} the model's latest answer since the user spoke */
  #answer;
  /** @type {{ card: HTMLElement, state: HTMLElement } | undefined} */
  #running;

  /**
   * @param {HTMLElement} root
   * @param {Pick} pick
   */
  constructor(root, pick) {
    this.#root = root;
    this.#scroller = root.parentElement ?? root;
    this.#pick = pick;
  }

  /** @param {boolean} busy */
  setBusy(busy) {
    this.#follow(() => {
      this.#root.dataset.busy = String(busy);
    });
    this.#settle("stopped", say("Stopped"));
    this.showStatus("");
  }

  /** @param {string} text what the work is waiting for */
  showStatus(text) {
    this.#root.dataset.status = text;
  }

  /** @param {Entry[]} entries */
  replaceAll(entries) {
    this.#root.replaceChildren();
    entries.forEach((entry) => this.#draw(entry));
    this.#toEnd();
  }

  /** @param {Entry} entry */
  show(entry) {
    this.showStatus("");
    this.#follow(() => this.#draw(entry));
    if (entry.type === "mine") {
      this.#toEnd();
    }
  }

  /** @param {Entry} entry */
  #draw(entry) {
    switch (entry.type) {
      case "words":
      case "thought":
        return this.#growAnswer(entry);
      case "call":
        return this.#startCall(entry);
      case "result":
        return this.#endCall(entry);
      case "passages": {
        const list = passageList(entry);
        this.#answer?.cite(list);
        return this.#root.append(list);
      }
      case "mine":
        this.#answer = undefined;
        this.#settle("stopped", say("Stopped"));
        return this.#root.append(this.#elementOf(entry));
      default:
        return this.#root.append(this.#elementOf(entry));
    }
  }

  /** @param {Exclude<Entry, { type: "call" | "result" | "passages" }>} entry */
  #elementOf(entry) {
    const cell = (/** @type {string} */ text) => make("td", {}, text);
    switch (entry.type) {
      case "choices":
        return make("ul", { className: "choices" }, ...entry.choices.map((choice) => this.#choice(choice)));
      case "help":
        return make("table", { className: "help" }, ...entry.rows.map((row) => make("tr", {}, ...row.map(cell))));
      case "form":
        return flowForm(entry, this.#pick);
      case "code":
        return codeEditor(entry.text, this.#pick);
      case "output":
        return outputOf(entry);
      case "download":
        return downloadOffer(entry.part);
      default:
        return make("p", { className: entry.type, dir: "auto" }, entry.text);
    }
  }

  /** @param {{ type: "words" | "thought", text: string }} piece */
  #growAnswer(piece) {
    if (this.#answer?.element !== this.#root.lastElementChild) {
      this.#answer = new Answer(this.#pick, (change) => this.#follow(change));
      this.#root.append(this.#answer.element);
    }
    this.#answer.add(piece);
  }

  /** @param {{ name: string, input: string }} call */
  #startCall({ name, input }) {
    const state = make("span", { className: "state" }, say("Running"));
    const brief = make("span", { className: "arguments" }, input === "{}" ? "" : input.slice(0, 300));
    const card = make("details", { className: "call" }, make("summary", {}, make("b", {}, name), brief, state), make("pre", {}, input));
    this.#running = { state, card };
    this.#root.append(card);
  }

  /** @param {{ text: string, failed: boolean, pictures: string[] }} result */
  #endCall({ text, failed, pictures }) {
    this.#running?.card.append(make("pre", {}, text));
    const failure = text.startsWith("denied:") ? say("Denied") : say("Failed");
    this.#settle(failed ? "failed" : "done", failed ? failure : say("Done"));
    for (const src of pictures) {
      this.#root.append(make("img", { className: "picture", src, alt: say("Screenshot of the page"), onload: () => this.#toEnd() }));
    }
  }

  /**
   * @param {string} state
   * @param {string} words
   */
  #settle(state, words) {
    if (this.#running) {
      this.#running.card.dataset.state = state;
      this.#running.state.replaceChildren(words);
      this.#running = undefined;
    }
  }

  /** @param {Choice} choice */
  #choice({ label, intent, detail, url = "", quotes = [] }) {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
        event.preventDefault();
        this.#pick(label, intent);
      }
    };
    const isLink = /^https?:\/\//.test(url);
    const control = isLink ? make("a", { href: url, target: "_blank", rel: "noreferrer", onclick }, label) : make("button", { onclick }, label);
    return make("li", {}, control, make("small", {}, detail ?? url), ...quotes.map((quote) => make("blockquote", {}, quote)));
  }

  /**
   * Keeps the end in view through a change, unless the user has scrolled up to read.
   * @param {() => void} change
   */
  #follow(change) {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    change();
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS) {
      this.#toEnd();
    }
  }

  #toEnd() {
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
  }
}
