// Draws the passages of documents. Each citation opens to its passage, within the page or section that has it.
/** @import { Passage } from "../documents.js" */
import { citationOf } from "../documents.js";
import { make } from "./dom.js";

/** @param {{ passages: Passage[], open: boolean }} entry */
export function passageList({ passages, open }) {
  return make("div", { className: "passages" }, ...passages.map((passage) => passageOf(passage, open)));
}

/**
 * @param {Passage} passage
 * @param {boolean} open
 */
function passageOf(passage, open) {
  const { number, text, around } = passage;
  const quote = make("blockquote", { dir: "auto" }, ...(around ? marked(around, text.split("\n")) : [text]));
  const summary = make("summary", {}, number ? `[${number}] ` : "", citationOf(passage));
  const details = make("details", { open }, summary, quote);
  details.dataset.number = String(number ?? "");
  details.addEventListener("toggle", () => {
    quote.scrollTop = quote.querySelector("mark")?.offsetTop ?? 0;
  });
  return details;
}

/**
 * Marks some quotes in a text. A quote has single spaces where the text may have line breaks.
 * @param {string} text
 * @param {string[]} quotes
 */
function marked(text, quotes) {
  const patterns = quotes.map((quote) => quote.split(" ").map(RegExp.escape).join("\\s+"));
  return text.split(new RegExp(`(${patterns.join("|")})`)).map((part, index) => (index % 2 === 1 ? make("mark", {}, part) : part));
}

/**
 * Turns each "[1]" in an answer into a button that opens that passage of a list.
 * @param {Element} answer
 * @param {Element} list
 */
export function linkCitations(answer, list) {
  const walker = document.createTreeWalker(answer, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    texts.push(/** @type {Text} */ (walker.currentNode));
  }
  for (const text of texts.filter((node) => !node.parentElement?.closest("code, a, button"))) {
    text.replaceWith(...text.data.split(/(\[\d+\])/).map((part) => citation(part, list)));
  }
}

/**
 * @param {string} text
 * @param {Element} list
 */
function citation(text, list) {
  const details = [...list.querySelectorAll("details")].find(({ dataset }) => `[${dataset.number}]` === text);
  if (!details) {
    return text;
  }
  const onclick = () => {
    details.open = true;
    details.scrollIntoView({ block: "nearest" });
  };
  return make("button", { className: "citation", title: details.firstElementChild?.textContent, onclick }, text);
}
