// Draws a model's answer as it grows. The app parses its Markdown into a tree, so the page never parses markup.
import { requestJSON } from "../app.js";
import { say } from "../language.js";
import { codeEditor } from "./code.js";
import { make } from "./dom.js";
import { linkCitations } from "./passages.js";

/**
 * @typedef {{ tag?: string, text?: string, children?: TreeNode[], href?: string, language?: string, start?: string }} TreeNode
 * @typedef {import("./transcript.js").Pick} Pick
 */

const TAGS = new Set("p h1 h2 h3 h4 h5 h6 ul ol li blockquote pre code em strong del hr br table thead tbody tr th td".split(" "));
/** Some templates open the thought themselves, so that the answer has only its end. */
const THOUGHT = /^\s*<think>(.*?)(?:<\/think>|$)|^([^`]*?)<\/think>/s;
/** While an answer grows, it is parsed again at most so often. */
const REDRAW_MS = 100;

export class Answer {
  element = make("div", { className: "answer", dir: "auto" });
  #thought = make("p", {});
  #fold = make("details", { className: "thought", hidden: true }, make("summary", {}, say("Thinking")), this.#thought);
  #body = make("div", {});
  #texts = { words: "", thought: "" };
  #drawn = "";
  #drawing = false;
  /** @type {Element | undefined} */
  #sources;
  #pick;
  #follow;

  /**
   * @param {Pick} pick
   * @param {(change: () => void) => void} follow makes a change, and keeps the end of the chat in view
   */
  constructor(pick, follow) {
    this.#pick = pick;
    this.#follow = follow;
    this.element.append(this.#fold, this.#body);
  }

  /** @param {{ type: "words" | "thought", text: string }} piece */
  add({ type, text }) {
    this.#texts[type] += text;
    const [, opened, unopened] = THOUGHT.exec(this.#texts.words) ?? [];
    this.#thought.textContent = (this.#texts.thought + (opened ?? unopened ?? "")).trim();
    this.#fold.hidden = this.#thought.textContent === "";
    if (!this.#drawing) {
      this.#draw();
    }
  }

  /** @param {Element} list the passages that the answer may cite */
  cite(list) {
    this.#sources = list;
    linkCitations(this.#body, list);
  }

  get #words() {
    return this.#texts.words.replace(THOUGHT, "").trim();
  }

  async #draw() {
    this.#drawing = true;
    this.element.ariaBusy = "true";
    while (this.#drawn !== this.#words) {
      const text = this.#words;
      /** @type {TreeNode[]} */
      const tree = await requestJSON("POST /assistant/markdown", { body: { text } }).catch(() => [{ tag: "pre", children: [{ text }] }]);
      this.#follow(() => this.#body.replaceChildren(...tree.map((node) => this.#nodeOf(node))));
      if (this.#sources) {
        linkCitations(this.#body, this.#sources);
      }
      this.#drawn = text;
      if (this.#drawn !== this.#words) {
        await new Promise((resolve) => setTimeout(resolve, REDRAW_MS));
      }
    }
    this.#drawing = false;
    this.element.ariaBusy = "false";
  }

  /**
   * @param {TreeNode} node
   * @returns {Node | string}
   */
  #nodeOf({ tag, text = "", children = [], href, start }) {
    if (!tag) {
      return text;
    }
    if (tag === "pre" && /^(python3?|py)$/i.test(children[0]?.language ?? "")) {
      return codeEditor(children[0].children?.[0]?.text ?? "", this.#pick);
    }
    const content = children.map((child) => this.#nodeOf(child));
    if (href) {
      return make("a", { href, title: href, target: "_blank", rel: "noreferrer" }, ...content);
    }
    const element = document.createElement(TAGS.has(tag) ? tag : "span");
    element.append(...content);
    if (start) {
      element.setAttribute("start", start);
    }
    return element;
  }
}
