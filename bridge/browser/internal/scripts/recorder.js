// Tells Go what the user does in a document, while they record a flow. Events that a script made up are ignored.

import { describe } from "./describe.js";
import { locatorsFor } from "./locators.js";
import { elementAt, focusedElement, holds, isFrame, shadowOf } from "./nodes.js";
import { layer } from "./picker.js";
import { controlAround, isChecked, roleOf, takesText } from "./roles.js";

/** @type {AbortController | undefined} */
let recording;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let orphaned;

export function stopRecording() {
  clearTimeout(orphaned);
  recording?.abort();
  recording = undefined;
}

/**
 * An element as it is before the page reacts.
 * @param {Element} element
 */
function subjectOf(element) {
  return { element: describe(element), target: locatorsFor(element) };
}

/**
 * Their changes come as input, so their clicks and keys would be told twice.
 * @param {Element} element
 */
function reportsItself(element) {
  return element.matches('select, option, input:not([type="submit"], [type="button"], [type="image"], [type="reset"])') && !takesText(element);
}

/** @param {KeyboardEvent | MouseEvent} event */
function heldKeys({ ctrlKey, altKey, metaKey, shiftKey }) {
  return [ctrlKey && "Ctrl", altKey && "Alt", metaKey && "Meta", shiftKey && "Shift"].filter(Boolean).join("+");
}

/**
 * Whether a key does more than edit text, or press what a click will tell of.
 * @param {KeyboardEvent} event
 * @param {Element} focused
 */
function keyCounts({ key, ctrlKey, metaKey, altKey, isComposing }, focused) {
  if (isComposing || /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified|F5|F11|F12)$/.test(key)) return false;
  if (((ctrlKey || metaKey) && /^([ltwnrv]|Tab|PageUp|PageDown)$/i.test(key)) || (altKey && /^Arrow(Left|Right)$/.test(key))) return false; // the browser's own
  if (takesText(focused)) return /^(Enter|Escape|Tab|ArrowUp|ArrowDown)$/.test(key) || ((ctrlKey || metaKey) && !altKey && /^[^acxyz]$/i.test(key));
  if (reportsItself(focused)) return key === "Enter" && !focused.matches('select, [type="file"]');
  return !(focused.matches("button, input, summary") && /^(Enter| )$/.test(key)) && !(focused.matches("a[href]") && key === "Enter");
}

/** @param {Element} field */
function contentsOf(field) {
  if (field instanceof HTMLSelectElement) {
    return { do: "fill", value: field.selectedOptions[0]?.label ?? "", choices: [...field.options].map((option) => option.label) };
  }
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return { do: "fill", value: /** @type {HTMLElement} */ (field).innerText };
  if (field.type === "file") return { do: "upload" };
  return { do: "fill", value: /^(checkbox|radio)$/.test(field.type) ? String(isChecked(field)) : field.value };
}

/**
 * Go repeats this call for as long as it records, so the sign goes by itself if the app does.
 * @param {{binding: string, sign: string}} request
 */
export function startRecording({ binding, sign }) {
  const ORPHANED_MS = 10_000;
  clearTimeout(orphaned);
  orphaned = setTimeout(stopRecording, ORPHANED_MS);
  if (recording) return;
  const { signal } = (recording = new AbortController());
  const tell = (/** @type {object} */ moment) => Reflect.get(globalThis, binding)(JSON.stringify(moment));
  /** @type {<K extends keyof WindowEventMap>(type: K, handle: (event: WindowEventMap[K]) => void) => void} */
  const on = (type, handle) => addEventListener(type, (event) => event.isTrusted && handle(event), { capture: true, passive: true, signal });
  const pointedAt = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const hit = elementAt(clientX, clientY) ?? document.documentElement;
    return controlAround(hit) ?? (hit instanceof SVGElement ? (hit.closest("svg")?.parentElement ?? hit) : hit);
  };

  /** @type {{at: MouseEvent, on: Element, subject: ReturnType<typeof subjectOf>, dragged?: boolean, down: boolean} | undefined} */
  let press;
  let keyDown = false;
  let lastWasKey = false;
  let wheeled = -Infinity;
  /** @type {WeakMap<Element, ReturnType<typeof subjectOf>>} */
  const known = new WeakMap();
  const once = (/** @type {Element} */ element) => known.get(element) ?? known.set(element, subjectOf(element)).get(element);

  on("pointerdown", (event) => {
    const element = pointedAt(event);
    lastWasKey = false;
    press = { at: event, on: element, subject: subjectOf(element), down: true };
  });

  /** @param {MouseEvent} event */
  function dropped(event) {
    if (!press || press.dragged) return;
    const source = press.on;
    const goal = document.elementsFromPoint(event.clientX, event.clientY).find((element) => !holds(source, element));
    if (!goal || (holds(goal, source) && event.type !== "drop")) return;
    press.dragged = true;
    tell({ do: "drag", ...press.subject, to: locatorsFor(shadowOf(goal) ? pointedAt(event) : goal) });
  }
  on("drop", dropped);
  on("pointerup", (event) => {
    const DRAG_PIXELS = 12;
    if (!press) return;
    press.down = false;
    const far = Math.hypot(event.clientX - press.at.clientX, event.clientY - press.at.clientY) > DRAG_PIXELS;
    if (far && (takesText(press.on) || reportsItself(press.on) || getSelection()?.toString())) press.dragged = true;
    else if (far && event.timeStamp > wheeled && press.on !== document.documentElement) dropped(event);
  });

  let clicks = 0;
  /** @param {MouseEvent} event */
  function clicked(event) {
    if (event.type === "auxclick" && event.button !== 1) return;
    if (event.type === "click" && !event.detail) {
      const focused = focusedElement(); // with the focus in a field, it is a label's echo or a form's answer to Enter
      if (!takesText(focused) && !reportsItself(focused) && lastWasKey && roleOf(focused)) tell({ do: "click", ...subjectOf(focused) });
    } else if (press && !press.dragged && !reportsItself(press.on) && !isFrame(press.on) && press.subject.element.role !== "page") {
      // The system counts on from a click that opened this page.
      const count = Math.min(event.detail, ++clicks);
      tell({ do: "click", ...press.subject, button: ["", "middle", "right"][event.button], count, keys: heldKeys(event) });
    }
  }
  on("click", clicked);
  on("auxclick", clicked);
  on("contextmenu", clicked);

  on("keydown", (event) => {
    const focused = focusedElement();
    lastWasKey = true;
    keyDown = keyCounts(event, focused);
    if (!keyDown) return;
    const held = event.key.length === 1 && !event.ctrlKey && !event.altKey && !event.metaKey ? "" : heldKeys(event);
    const subject = focused.matches("body, html") ? {} : subjectOf(focused);
    tell({ do: "press", ...subject, keys: (held && `${held}+`) + (event.key === " " ? "Space" : event.key) });
  });
  on("keyup", () => (keyDown = false));

  // A field keeps the locators from before its first change, since an editor's text is part of them.
  on("beforeinput", () => once(focusedElement()));
  /** @param {Event} event */
  function changed(event) {
    const outermost = /** @type {Element} */ (event.composedPath()[0]);
    const field = shadowOf(outermost) ? focusedElement() : outermost;
    if (event.type === "input" || field.matches('input[type="checkbox"], input[type="radio"]')) tell({ ...contentsOf(field), ...once(field), byKey: keyDown });
  }
  on("input", changed);
  on("click", changed); // a tick box has its new state by then, and has no input event if the page redraws it on the click

  on("pagehide", stopRecording);
  on("wheel", (event) => (wheeled = event.timeStamp));
  on("scroll", ({ target, timeStamp }) => {
    const GLIDE_MS = 1000;
    if (timeStamp - wheeled > GLIDE_MS && !press?.down) return;
    if (!(target instanceof Element)) tell({ do: "scroll", offset: { x: scrollX, y: scrollY } });
    else if (!takesText(target)) tell({ do: "scroll", ...once(target), offset: { x: target.scrollLeft, y: target.scrollTop } });
  });

  if (sign) {
    const pill = "bottom: 16px; left: 50%; translate: -50%; padding: 8px 16px; border-radius: 20px; box-shadow: 0 4px 16px #0006; white-space: nowrap";
    const signs = [layer("inset: 0; border: 3px solid #dc2626"), layer(`${pill}; background: #dc2626; color: #fff; font: 14px/1.4 system-ui, sans-serif`, sign)];
    signal.addEventListener("abort", () => signs.forEach((shown) => shown.remove()));
  }
}
