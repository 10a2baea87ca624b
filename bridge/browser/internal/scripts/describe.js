// What Go needs to know about an element to word a prompt and judge its risk.

import { capped, nameOf, textIn, tidy } from "./names.js";
import { closest, idOf, isFrame } from "./nodes.js";
import { controlAround, isChecked, isSecret, roleOf, takesText } from "./roles.js";
import { Sight } from "./sight.js";

/**
 * The role and name of the control that an element is, or is part of.
 * @param {Element} element
 * @param {Sight} [sight]
 */
export function identify(element, sight = new Sight()) {
  const control = controlAround(element) ?? element;
  const role = roleOf(control) || "generic";
  const view = sight.of(control) ?? sight.of(element);
  const whole = control === document.body || control === document.documentElement;
  if (!view || role === "iframe" || whole) return { control, role: whole ? "page" : role, name: "", text: "" };
  const text = takesText(control) ? "" : capped(tidy(textIn(sight, view, false)), 200);
  return { control, role, name: nameOf(sight, view, role) || text, text };
}

/**
 * Names an element in a failure.
 * @param {Element} element
 */
export function label(element) {
  const { control, role, name } = identify(element);
  const id = control.getAttribute("id");
  return `${role === "generic" ? control.localName + (id ? `#${capped(id, 40)}` : "") : role} ${JSON.stringify(capped(name, 80))}`;
}

/** @param {Element} element */
export function cssPath(element) {
  const steps = [];
  for (let e = /** @type {Element | null} */ (element); e && steps.length < 8; e = e.parentElement) {
    const id = e.getAttribute("id");
    if (id) return [`#${CSS.escape(id)}`, ...steps].join(" > ");
    let position = 1;
    for (let sibling = e.previousElementSibling; sibling; sibling = sibling.previousElementSibling) position++;
    steps.unshift(e.parentNode && e !== document.body ? `${CSS.escape(e.localName)}:nth-child(${position})` : e.localName);
    if (e === document.body) break;
  }
  return steps.join(" > ");
}

/**
 * Where pressing a control leads, as far as the markup says.
 * @param {Element} element
 * @param {HTMLFormElement | null} form
 * @param {HTMLButtonElement | undefined} submitter
 */
function destination(element, form, submitter) {
  const link = closest(element, (e) => e.matches("a[href], area[href]"));
  const address = link?.getAttribute("href") ?? (form && (submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? ""));
  return address === null ? "" : (URL.parse(address, document.baseURI)?.href ?? "");
}

/** @param {Element} element */
export function describe(element) {
  const sight = new Sight();
  const { control, role, name, text } = identify(element, sight);
  const field = /** @type {HTMLInputElement} */ (control);
  const submits = (/** @type {Element} */ e) => e.matches("button, input") && /^(submit|image)$/.test(/** @type {HTMLInputElement} */ (e).type);
  const form = control.matches("input, select") || submits(control) ? field.form : null;
  // Enter in a field presses the form's first submit button.
  const candidates = submits(control) ? [field] : form ? [.../** @type {Document} */ (control.getRootNode()).querySelectorAll("button, input")] : [];
  const submitter = /** @type {HTMLButtonElement[]} */ (candidates).find((e) => submits(e) && e.form === form);
  const box = element.getBoundingClientRect();
  const attribute = (/** @type {string} */ n) => capped(control.getAttribute(n) ?? "", 100);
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
    secret: isSecret(control),
    checked: isChecked(control),
    inForm: form !== null,
    submitter: submitter ? identify(submitter, sight).name : "",
    destination: destination(element, form, submitter),
    newTab: control.matches('a[href][target="_blank" i]:not([download], [rel~="opener"])'),
    css: capped(cssPath(element), 500),
    testId: attribute("data-testid"),
    box: { x: box.x, y: box.y, width: box.width, height: box.height },
  };
}
