// What Go needs to know about an element to word a prompt and judge its risk.

import { NAME_LIMIT, nameOf, visibleTextIn } from "../aria/names.js";
import { controlAround, roleOf } from "../aria/roles.js";
import { isChecked, takesText } from "../aria/states.js";
import { idOf } from "../dom/ids.js";
import { normalize, truncate } from "../dom/text.js";
import { closestMatch, isFrame, rootOf } from "../dom/tree.js";
import { widgetOf } from "../dom/widgets.js";
import { isSecret } from "./secrets.js";
import { surroundingsOf } from "./surroundings.js";
import { Visibility } from "./visibility.js";

const CSS_PATH_STEPS = 8;

/**
 * The role, the name and the visible text of the control that an element is, or is part of.
 * @param {Element} element
 * @param {Visibility} [visibility]
 */
export function identify(element, visibility = new Visibility()) {
  const control = controlAround(element) ?? element;
  if (control === document.body || control === document.documentElement) {
    return { control, role: "page", name: "", text: "" };
  }
  const role = roleOf(control) || "generic";
  const view = visibility.viewOf(control) ?? visibility.viewOf(element);
  if (!view || role === "iframe") {
    return { control, role, name: "", text: "" };
  }
  const text = takesText(control) ? "" : truncate(normalize(visibleTextIn(visibility, view)), NAME_LIMIT);
  return { control, role, name: nameOf(visibility, view, role) || text, text };
}

/**
 * A few words for an element in the message of a failure, such as: button "Save"
 * @param {Element} element
 */
export function previewOf(element) {
  const { control, role, name } = identify(element);
  const quotedName = JSON.stringify(truncate(name, 80));
  if (role !== "generic") {
    return `${role} ${quotedName}`;
  }
  const id = control.getAttribute("id");
  const selector = id ? `${control.localName}#${truncate(id, 40)}` : control.localName;
  return `${selector} ${quotedName}`;
}

/**
 * An element's position among its siblings, as :nth-child counts it.
 * @param {Element} element
 */
function childPosition(element) {
  let position = 1;
  for (let sibling = element.previousElementSibling; sibling; sibling = sibling.previousElementSibling) {
    position++;
  }
  return position;
}

/**
 * A CSS selector that leads to an element from the nearest id or the body, inside the element's own root.
 * @param {Element} target
 * @param {(id: string) => boolean} [isUsable] passes over some ids
 */
export function cssPath(target, isUsable = () => true) {
  const steps = [];
  /** @type {Element | null} */
  let element = target;
  while (element && steps.length < CSS_PATH_STEPS) {
    const id = element.getAttribute("id");
    if (id && isUsable(id)) {
      steps.unshift(`#${CSS.escape(id)}`);
      break;
    }
    if (element === document.body || !element.parentNode) {
      steps.unshift(element.localName);
      break;
    }
    steps.unshift(`${CSS.escape(element.localName)}:nth-child(${childPosition(element)})`);
    element = element.parentElement;
  }
  return steps.join(" > ");
}

/** @param {Element} element */
function isSubmitButton(element) {
  return element.matches("button, input") && /^(submit|image)$/.test(/** @type {HTMLInputElement} */ (element).type);
}

/**
 * The form that a control can submit, by a click or by Enter.
 * @param {Element} control
 */
function formOf(control) {
  const canSubmit = control.matches("input, select") || isSubmitButton(control);
  return canSubmit ? /** @type {HTMLInputElement} */ (control).form : null;
}

/**
 * The button that a control submits with: itself, or the form's first submit button, which Enter in a field presses.
 * @param {Element} control
 * @param {HTMLFormElement | null} form
 */
function submitterOf(control, form) {
  if (isSubmitButton(control)) {
    return control;
  }
  if (!form) {
    return undefined;
  }
  const candidates = [...rootOf(control).querySelectorAll("button, input")];
  return candidates.find((candidate) => isSubmitButton(candidate) && formOf(candidate) === form);
}

/**
 * Where pressing an element leads, as far as the markup says.
 * @param {Element} element
 * @param {HTMLFormElement | null} form
 * @param {Element | undefined} submitter
 */
function destinationOf(element, form, submitter) {
  const link = closestMatch(element, "a[href], area[href]");
  if (!link && !form) {
    return "";
  }
  const address = link?.getAttribute("href") ?? submitter?.getAttribute("formaction") ?? form?.getAttribute("action");
  return URL.parse(address ?? "", document.baseURI)?.href ?? "";
}

/** @param {Element} element */
export function describe(element) {
  const visibility = new Visibility();
  const { control, role, name, text } = identify(element, visibility);
  const form = formOf(control);
  const submitter = submitterOf(control, form);
  const box = element.getBoundingClientRect();
  const attribute = (/** @type {string} */ key) => truncate(control.getAttribute(key) ?? "", 100);
  return {
    id: idOf(element),
    tag: control.localName,
    type: control instanceof HTMLInputElement ? control.type : "",
    role,
    name,
    text,
    hints: [attribute("name"), attribute("id"), attribute("placeholder")].join(" "),
    frame: isFrame(element),
    takesText: takesText(control),
    widget: widgetOf(control),
    secret: isSecret(control),
    checked: isChecked(control),
    inForm: form !== null,
    submitter: submitter ? identify(submitter, visibility).name : "",
    destination: destinationOf(element, form, submitter),
    newTab: control.matches('a[href][target="_blank" i]:not([download], [rel~="opener"])'),
    css: truncate(cssPath(element), 500),
    testId: attribute("data-testid"),
    box: { x: box.x, y: box.y, width: box.width, height: box.height },
  };
}

/**
 * What stands around an element. It takes longer than describe, and may change without making the element another.
 * @param {Element} element
 */
export function describeSurroundings(element) {
  const control = controlAround(element) ?? element;
  const form = formOf(control);
  return surroundingsOf(control, form, submitterOf(control, form));
}
