// What a person would see around a control before pressing it. Go judges the effect of the press by that.

import { labelElementsOf } from "../dom/labels.js";
import { truncate } from "../dom/text.js";
import { closestMatch, descendantCount, parentOf } from "../dom/tree.js";
import { isSecret } from "./secrets.js";

const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal, .dialog, .popover";
const BUTTONS = "button, [role=button], input[type=submit], input[type=button]";
const FIELDS = "textarea, select, input:not([type=hidden], [type=submit], [type=button], [type=image], [type=reset])";
const OPENERS = [
  "summary",
  "[aria-haspopup]:not([aria-haspopup=false])",
  "[aria-expanded=false]",
  "[popovertarget]",
  "[command=show-modal]",
  "[data-toggle=modal]",
  "[data-bs-toggle=modal]",
].join(", ");

// A part of the page with more than this is about more than one thing.
const MAX_BUTTONS = 4;
const MAX_ELEMENTS = 1000;
const MAX_LEVELS = 4;
/** A question stands at the start of a long text, and a total at its end. This much is kept of each. */
const TEXT_END = 1500;
const MAX_FIELDS = 50;

/**
 * The widest part of the page around an element that passes a test.
 * @param {Element} start
 * @param {(part: Element) => boolean} fits
 */
function widestAround(start, fits) {
  let part = start;
  for (let level = 0; level < MAX_LEVELS && part !== document.body; level++) {
    const parent = parentOf(part);
    if (!(parent instanceof Element) || descendantCount(parent) > MAX_ELEMENTS || !fits(parent)) {
      break;
    }
    part = parent;
  }
  return part;
}

/**
 * @param {Element} part
 * @param {string} selector
 */
function shownIn(part, selector) {
  return [...part.querySelectorAll(selector)].filter((element) => element.checkVisibility());
}

/** @param {Element} part */
function textOf(part) {
  const text = part instanceof HTMLElement ? part.innerText : "";
  if (text.length <= 2 * TEXT_END) {
    return text.toWellFormed();
  }
  return `${text.slice(0, TEXT_END)}\n${text.slice(-TEXT_END)}`.toWellFormed();
}

/**
 * The options that are chosen right beside a button, as in the list of a bulk action.
 * @param {Element} control
 */
function chosenBeside(control) {
  const group = widestAround(control, (part) => shownIn(part, "select, textarea, input[type=text]").length <= 2);
  const options = shownIn(group, "select").map((list) => /** @type {HTMLSelectElement} */ (list).selectedOptions[0]);
  const radios = shownIn(group, "input[type=radio]:checked");
  const labels = radios.map((radio) => labelElementsOf(radio)[0]);
  return [...options, ...labels].slice(0, MAX_FIELDS).map((choice) => truncate(choice?.textContent ?? "", 200));
}

/**
 * How a form would be sent, with the fields that the page itself has filled: hidden ones, lists and the button.
 * @param {HTMLFormElement} form
 * @param {Element | undefined} submitter
 */
function formInfo(form, submitter) {
  // A field can hide a property of its form, so the attributes are read.
  const setting = (/** @type {string} */ name) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const preset = /** @type {HTMLInputElement[]} */ ([submitter, ...form.querySelectorAll("select, input[type=hidden]")]);
  const fields = preset
    .filter((field) => field?.name && !isSecret(field))
    .slice(0, MAX_FIELDS)
    .map(({ name, value }) => ({ name: truncate(name, 100), value: truncate(value, 100) }));
  return { method: (setting("method") ?? "get").toUpperCase(), newTab: setting("target") === "_blank", fields };
}

/**
 * Whether a link leads to another page. One with "#" or a method of its own is a button in disguise.
 * @param {Element} control
 */
function isPlainLink(control) {
  const address = control.matches("a, area") ? control.getAttribute("href") : null;
  const isScripted = control.matches("[data-method], [data-turbo-method], [onclick]");
  return address !== null && !isScripted && !/^\s*(#!?\s*$|javascript:|$)/i.test(address);
}

/**
 * @param {Element} control
 * @param {HTMLFormElement | null} form the form that the control submits
 * @param {Element | undefined} submitter
 */
export function surroundingsOf(control, form, submitter) {
  const dialog = closestMatch(control, DIALOGS);
  const part = dialog ?? widestAround(form ?? control, (wider) => shownIn(wider, BUTTONS).length <= MAX_BUTTONS);
  return {
    isLink: isPlainLink(control),
    opensSomething: control.matches(OPENERS),
    inDialog: dialog !== null,
    hasFields: shownIn(form ?? part, FIELDS).length > 0,
    text: textOf(part),
    chosen: chosenBeside(submitter ?? control),
    form: form && formInfo(form, submitter),
    serviceWorker: Boolean(navigator.serviceWorker?.controller),
  };
}
