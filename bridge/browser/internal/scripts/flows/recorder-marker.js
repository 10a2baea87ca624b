// The panel that shows the user that a page is being recorded, with the latest steps and the recording's buttons.

import { attachOwnRoot } from "../dom/closed-roots.js";
import { addOverlay } from "../dom/overlay.js";

/**
 * What Go wants the marker to show, in the user's language.
 * @typedef {object} MarkerState
 * @property {string} title
 * @property {string[]} steps the latest, each with its number
 * @property {{command: string, label: string}[]} buttons
 * @property {string} moveLabel names the button that moves the panel to the other side
 * @property {boolean} paused
 */

const RECORDING_COLOUR = "#dc2626";
const PAUSED_COLOUR = "#64748b";
const PANEL_STYLE = "right: 16px; bottom: 16px; pointer-events: auto";
const STYLES = `
  section { width: 340px; padding: 10px 12px; border-radius: 10px; background: #1e293b; color: #fff;
    box-shadow: 0 4px 16px #0006; font: 13px/1.5 system-ui, sans-serif; user-select: none; direction: ltr }
  header { display: flex; justify-content: space-between; align-items: center; font-weight: 600 }
  p { margin: 0; overflow: hidden; white-space: nowrap; text-overflow: ellipsis; color: #cbd5e1 }
  footer { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 8px }
  button { padding: 3px 8px; border: 0; border-radius: 6px; background: #334155; color: inherit; font: inherit }
  button:hover { filter: brightness(1.3); cursor: pointer }
  button[value="stop"] { background: ${RECORDING_COLOUR} }`;

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * @param {string} command
 * @param {string} label
 */
function button(command, label) {
  const element = make("button", label);
  element.setAttribute("value", command);
  element.tabIndex = -1;
  return element;
}

export class Marker {
  #border = addOverlay("inset: 0; border: 3px solid");
  #panel = addOverlay(PANEL_STYLE);
  /** The page's scripts can see that there is a panel, and its title, but not the steps. */
  #root = attachOwnRoot(this.#panel);
  #drawn = "";
  #onCommand;

  /** @param {(command: string) => void} onCommand */
  constructor(onCommand) {
    this.#onCommand = onCommand;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.addEventListener("click", (event) => this.#onClick(event));
    // The page keeps its focus, and its open menus stay open.
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      this.#panel.addEventListener(type, (event) => {
        event.preventDefault();
        event.stopPropagation();
      });
    }
  }

  /** @param {MarkerState} state */
  draw(state) {
    if (JSON.stringify(state) === this.#drawn) {
      return;
    }
    this.#drawn = JSON.stringify(state);
    this.#border.style.borderColor = state.paused ? PAUSED_COLOUR : RECORDING_COLOUR;
    this.#panel.textContent = state.title;
    const move = button("move", "⇄");
    move.title = state.moveLabel;
    const steps = state.steps.map((step) => make("p", step));
    const buttons = state.buttons.map(({ command, label }) => button(command, label));
    const header = make("header", make("slot"), move);
    this.#root.replaceChildren(make("section", header, ...steps, make("footer", ...buttons)));
  }

  /** @param {boolean} hidden whether the panel is out of the way; the border stays */
  setHidden(hidden) {
    this.#panel.style.display = hidden ? "none" : "block";
  }

  /** @param {Event} event */
  isTargetOf(event) {
    return event.target === this.#panel;
  }

  remove() {
    this.#border.remove();
    this.#panel.remove();
  }

  /** @param {Event} event */
  #onClick({ isTrusted, target }) {
    if (!isTrusted || !(target instanceof HTMLButtonElement)) {
      return;
    }
    if (target.value !== "move") {
      this.#onCommand(target.value);
      return;
    }
    const { style } = this.#panel;
    const { left, right } = style;
    style.left = right;
    style.right = left;
  }
}
