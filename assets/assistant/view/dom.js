// Makes and finds elements. Whatever a page, a document or a model wrote goes in as a text node.
import { say } from "../language.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function button(label, onclick) {
  return make("button", { type: "button", onclick }, label);
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** Translates the texts of index.html: that of an element with data-say, and a label or placeholder beside it. */
export function translatePage() {
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(String(element.getAttribute("data-say")));
  }
  for (const attribute of ["aria-label", "placeholder"]) {
    for (const element of document.querySelectorAll(`[data-${attribute}]`)) {
      element.setAttribute(attribute, say(String(element.getAttribute(`data-${attribute}`))));
    }
  }
}
