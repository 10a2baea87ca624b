// Turns the user's input into the steps of a flow. Events that a script dispatched are ignored.

import { controlAround, roleOf } from "../aria/roles.js";
import { takesText } from "../aria/states.js";
import { contains, elementAt, focusedElement, isFrame, shadowOf } from "../dom/tree.js";
import { describe, describeSurroundings } from "../read/describe.js";
import { focusedFieldLocators, generateLocators } from "./generate-locators.js";
import { editorOf, EditWatcher } from "./recorder-edits.js";
import { FocusWatcher, isCheckboxOrRadio, titleOf, valueStep } from "./recorder-fields.js";
import { HoverWatcher } from "./recorder-hovers.js";
import { isRecordedByValue, isRecordedKey, keyCombinationOf, modifiersOf } from "./recorder-keys.js";

/** @typedef {ReturnType<typeof snapshotOf>} Snapshot */

/**
 * The latest press of a mouse button.
 * @typedef {object} Press
 * @property {MouseEvent} event
 * @property {Element} element
 * @property {Snapshot} snapshot
 * @property {boolean} isDown
 * @property {boolean} isDrag whether it has turned out to be no click
 */

/** The mouse must move further than this, in pixels, for a press to be a drag. */
const DRAG_DISTANCE = 12;
/** Scrolling goes on for this long after the wheel has stopped. */
const SCROLL_MOMENTUM_MS = 1000;

/** The name of each MouseEvent.button in a step. The left button is the default. */
const BUTTON_NAMES = ["", "middle", "right"];
const MIDDLE_BUTTON = 1;

/**
 * An element's description and locators. Take it before the page reacts to the input.
 * @param {Element} element
 * @param {FocusWatcher} focus
 */
function snapshotOf(element, focus) {
  const description = { ...describe(element), surroundings: describeSurroundings(element) };
  const target = focus.hasGivenFocus(element) ? focusedFieldLocators(element) : generateLocators(element);
  const needsTitle = !description.name && (description.takesText || isRecordedByValue(element));
  return { element: description, target, title: needsTitle ? titleOf(element) : "" };
}

/** @param {MouseEvent} event */
function elementUnder({ clientX, clientY }) {
  const hit = elementAt(clientX, clientY) ?? document.documentElement;
  // The shapes of an icon have no names, so the element around the icon is taken.
  const iconParent = hit instanceof SVGElement ? hit.closest("svg")?.parentElement : null;
  return controlAround(hit) ?? iconParent ?? hit;
}

export class Recorder {
  #emit;
  #signal;
  #hovers;
  #focus = new FocusWatcher();
  /** @type {Press | undefined} */
  #press;
  #clickCount = 0;
  #isRecordedKeyDown = false;
  #lastInputWasKey = false;
  #lastWheelTime = -Infinity;
  /** @type {WeakMap<Element, Snapshot>} */
  #firstSnapshots = new WeakMap();
  #edits = new EditWatcher((editor, value) => {
    this.#emit({ do: "fill", value, ...this.#firstSnapshotOf(editor), byKey: this.#isRecordedKeyDown });
  });

  /**
   * @param {(step: object) => void} emit
   * @param {AbortSignal} signal ends the recording
   */
  constructor(emit, signal) {
    this.#emit = emit;
    this.#signal = signal;
    this.#hovers = new HoverWatcher(signal);
  }

  /** @param {(event: Event) => boolean} ignores says which input is no part of the recording */
  listen(ignores) {
    const signal = this.#signal;

    /**
     * @template {keyof WindowEventMap} Type
     * @param {Type} type
     * @param {(event: WindowEventMap[Type]) => void} handle
     */
    function on(type, handle) {
      const listener = (/** @type {WindowEventMap[Type]} */ event) => {
        if (event.isTrusted && !ignores(event)) {
          handle(event);
        }
      };
      addEventListener(type, listener, { capture: true, passive: true, signal });
    }

    // Many editors send no input events, so their text is looked at before and after each key.
    for (const type of /** @type {const} */ (["keydown", "beforeinput", "paste", "cut"])) {
      on(type, () => this.#beforeEdit());
    }
    on("keyup", () => this.#edits.check());
    on("pointerdown", () => this.#edits.watch(null));
    on("pointerdown", (event) => this.#onPointerDown(event));
    on("pointerup", (event) => this.#onPointerUp(event));
    on("drop", (event) => this.#onDrop(event));
    on("click", (event) => this.#onClick(event));
    on("auxclick", (event) => this.#onClick(event));
    on("contextmenu", (event) => this.#onClick(event));
    on("keydown", (event) => this.#onKeyDown(event));
    on("keyup", () => this.#onKeyUp());
    on("beforeinput", () => this.#firstSnapshotOf(focusedElement()));
    on("input", (event) => this.#onValueChange(event));
    // A checkbox has its new state by the click, and gets no input event if the page replaces it then.
    on("click", (event) => this.#onValueChange(event));
    on("wheel", (event) => this.#onWheel(event));
    on("scroll", (event) => this.#onScroll(event));
    on("pointerover", (event) => this.#hovers.noteArrival(elementUnder(event)));
    on("focusin", () => this.#focus.noteFocus(focusedElement()));
  }

  /**
   * A field keeps the locators from before its first change, since an editor's text is part of them.
   * @param {Element} element
   */
  #firstSnapshotOf(element) {
    let snapshot = this.#firstSnapshots.get(element);
    if (!snapshot) {
      snapshot = snapshotOf(element, this.#focus);
      this.#firstSnapshots.set(element, snapshot);
    }
    return snapshot;
  }

  #beforeEdit() {
    const editor = editorOf(focusedElement());
    this.#edits.watch(editor);
    if (editor) {
      this.#firstSnapshotOf(editor);
    }
  }

  /** @param {MouseEvent} event */
  #onPointerDown(event) {
    const element = elementUnder(event);
    this.#lastInputWasKey = false;
    for (const opener of this.#hovers.takeOpeners(element)) {
      this.#emit({ do: "hover", ...snapshotOf(opener, this.#focus) });
    }
    this.#hovers.noteInput();
    this.#focus.notePress(element);
    this.#press = { event, element, snapshot: snapshotOf(element, this.#focus), isDown: true, isDrag: false };
  }

  /** @param {MouseEvent} event */
  #onPointerUp(event) {
    const press = this.#press;
    if (!press) {
      return;
    }
    press.isDown = false;
    const distance = Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY);
    if (distance <= DRAG_DISTANCE) {
      return;
    }
    if (takesText(press.element) || isRecordedByValue(press.element) || getSelection()?.toString()) {
      press.isDrag = true; // The user has selected text or moved a slider, which is neither a click nor a drop.
    } else if (event.timeStamp > this.#lastWheelTime && press.element !== document.documentElement) {
      this.#onDrop(event);
    }
  }

  /** @param {MouseEvent} event the end of a native drag, or the release after a drag that the page's script draws */
  #onDrop(event) {
    const press = this.#press;
    if (!press || press.isDrag) {
      return;
    }
    // The dragged element is often under the mouse itself.
    const stack = document.elementsFromPoint(event.clientX, event.clientY);
    const target = stack.find((element) => !contains(press.element, element));
    if (!target || (contains(target, press.element) && event.type !== "drop")) {
      return;
    }
    press.isDrag = true;
    const innerTarget = shadowOf(target) ? elementUnder(event) : target;
    this.#emit({ do: "drag", ...press.snapshot, to: generateLocators(innerTarget) });
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    // The right button is recorded by its contextmenu event.
    if (event.type === "auxclick" && event.button !== MIDDLE_BUTTON) {
      return;
    }
    if (event.type === "click" && event.detail === 0) {
      this.#onClickWithoutMouse();
      return;
    }
    const press = this.#press;
    if (!press || press.isDrag) {
      return;
    }
    if (isRecordedByValue(press.element) || isFrame(press.element) || press.snapshot.element.role === "page") {
      return;
    }
    this.#clickCount++;
    // The system's count can include a click on the page before, which opened this one.
    const count = Math.min(event.detail, this.#clickCount);
    this.#emit({ do: "click", ...press.snapshot, button: BUTTON_NAMES[event.button], count, keys: modifiersOf(event) });
  }

  #onClickWithoutMouse() {
    const focused = focusedElement();
    // With the focus in a field, the click was passed on by a label, or is a form's answer to Enter.
    const isInField = takesText(focused) || isRecordedByValue(focused);
    if (this.#lastInputWasKey && !isInField && roleOf(focused)) {
      this.#emit({ do: "click", ...snapshotOf(focused, this.#focus) });
    }
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const focused = focusedElement();
    this.#lastInputWasKey = true;
    this.#hovers.noteInput();
    this.#focus.noteKey(event);
    this.#isRecordedKeyDown = isRecordedKey(event, focused);
    if (this.#isRecordedKeyDown) {
      const snapshot = focused.matches("body, html") ? {} : snapshotOf(focused, this.#focus);
      this.#emit({ do: "press", ...snapshot, keys: keyCombinationOf(event) });
    }
  }

  #onKeyUp() {
    this.#isRecordedKeyDown = false;
  }

  /** @param {Event} event an input event or a click */
  #onValueChange(event) {
    // A listener on the window sees only the host of a closed shadow root.
    const source = /** @type {Element} */ (event.composedPath()[0]);
    const field = shadowOf(source) ? focusedElement() : source;
    if (editorOf(field)) {
      this.#edits.check();
    } else if (event.type === "input" || isCheckboxOrRadio(field)) {
      this.#emit({ ...valueStep(field), ...this.#firstSnapshotOf(field), byKey: this.#isRecordedKeyDown });
    }
  }

  /** @param {Event} event */
  #onWheel(event) {
    this.#lastWheelTime = event.timeStamp;
  }

  /** @param {Event} event */
  #onScroll({ target, timeStamp }) {
    // A page's script causes trusted scroll events too. The user's come from the wheel or from a scroll bar.
    const isByUser = timeStamp - this.#lastWheelTime <= SCROLL_MOMENTUM_MS || this.#press?.isDown;
    if (!isByUser) {
      return;
    }
    if (!(target instanceof Element)) {
      this.#emit({ do: "scroll", offset: { x: scrollX, y: scrollY } });
    } else if (!takesText(target)) {
      const offset = { x: target.scrollLeft, y: target.scrollTop };
      this.#emit({ do: "scroll", ...this.#firstSnapshotOf(target), offset });
    }
  }
}
