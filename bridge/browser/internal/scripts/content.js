// The visible part of the page as HTML, for reading.

import { childrenOf, idOf, isFrame } from "./nodes.js";
import { isSecret } from "./roles.js";
import { Sight } from "./sight.js";

const VOID = /^(area|br|col|hr|img|input|wbr)$/;
const KEPT_ATTRIBUTES =
  /^(id|class|role|name|type|for|href|src|alt|title|placeholder|action|method|lang|rel|itemprop|datetime|colspan|rowspan|start|disabled|aria-label|data-testid)$/;

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`).replace(/[\u{e0000}-\u{e007f}]/gu, "");
}

/** @param {Element} element */
function attributesOf(element) {
  let written = "";
  for (const name of element.getAttributeNames()) {
    const value = element.getAttribute(name) ?? "";
    if (KEPT_ATTRIBUTES.test(name) && !value.startsWith("data:")) written += ` ${name}="${escaped(value.slice(0, 2000))}"`;
  }
  if (element instanceof HTMLInputElement && !isSecret(element)) written += ` value="${escaped(element.value)}"`;
  return written;
}

/**
 * Returns an element's visible content as HTML and as text. Each frame is marked in both by its id between two NULs.
 * @param {Element} root
 * @param {boolean} withHtml
 */
export function contentOf(root, withHtml) {
  const sight = new Sight();
  let hidden = 0;
  let html = "";
  let text = "";

  /** @param {import("./sight.js").View} view */
  function writeElement(view) {
    const { element, display } = view;
    const tag = element.localName;
    if (isFrame(element)) {
      const mark = sight.shows(view) ? `\n\0${idOf(element)}\0\n` : "";
      text += mark;
      html += mark;
      return;
    }
    const leaf = element.matches("img, input, textarea, select");
    if (leaf && !sight.shows(view)) return;
    const gap = display === "table-cell" ? "\t" : display.startsWith("inline") || display === "contents" ? "" : "\n";
    text += tag === "br" ? "\v" : gap.replace("\t", "");
    if (withHtml) html += `<${tag}${attributesOf(element)}>`;
    if (element instanceof HTMLSelectElement) {
      if (withHtml) html += [...element.options].map((o) => `<option value="${escaped(o.value)}">${escaped(o.label)}</option>`).join("");
    } else if (element instanceof HTMLTextAreaElement) {
      if (!isSecret(element)) writeText(element.value, true);
    } else {
      writeChildren(view);
    }
    if (withHtml && !VOID.test(tag)) html += `</${tag}>`;
    text += gap;
  }

  /** @param {import("./sight.js").View} view */
  function writeChildren(view) {
    for (const child of childrenOf(view.element)) {
      if (child instanceof Element) {
        const inner = sight.inside(view, child);
        if (inner) writeElement(inner);
      } else if (child instanceof Text) {
        if (child.data.trim() && sight.judge(child, view) !== "seen") hidden++;
        else writeText(child.data, view.style.whiteSpaceCollapse !== "collapse");
      }
    }
  }

  /**
   * @param {string} data
   * @param {boolean} preformatted
   */
  function writeText(data, preformatted) {
    const clean = data.replace(/[\0\u{e0000}-\u{e007f}]/gu, "");
    // Until the end, \v and \f stand for the line breaks and spaces that must survive.
    text += preformatted ? clean.replaceAll("\n", "\v").replaceAll(" ", "\f") : clean.replace(/\s+/g, " ");
    if (withHtml) html += escaped(clean);
  }

  const view = sight.of(root);
  if (view) writeElement(view);
  text = text
    .replace(/ +/g, " ")
    .replace(/[ \t\n]+/g, (space) => (space.includes("\n") ? "\n" : space.includes("\t") ? space.replaceAll(" ", "") : space))
    .replaceAll("\v", "\n")
    .replaceAll("\f", " ");
  return { html: html.toWellFormed(), text: text.trim().toWellFormed(), hidden, metadata: metadata() };
}

function metadata() {
  const meta = (/** @type {string[]} */ ...names) =>
    names
      .map((name) => document.querySelector(`meta[name="${name}"], meta[property="${name}"]`)?.getAttribute("content"))
      .find(Boolean)
      ?.slice(0, 300) ?? "";
  return {
    description: meta("description", "og:description"),
    author: meta("author", "article:author"),
    keywords: meta("keywords"),
    published: meta("article:published_time", "date"),
    siteName: meta("og:site_name"),
    lang: (document.documentElement.getAttribute("lang") ?? "").slice(0, 20),
  };
}
