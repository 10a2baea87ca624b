// The choice of who reads the user's messages. It is remembered.
/** @import { Settings } from "../pairing.js" */
/** @import { Mode } from "../worker.js" */
import { say } from "../language.js";
import { find } from "./dom.js";

const MODE = "tabwarden assistant mode";

const select = /** @type {HTMLSelectElement} */ (find("#mode"));

export function currentMode() {
  return /** @type {Mode} */ (select.value);
}

export function rememberMode() {
  localStorage.setItem(MODE, select.value);
}

/** @param {Settings} settings */
export function drawModes({ model, host, parts }) {
  /** @type {Record<string, { isThere: boolean, label: string, about: string }>} */
  const modes = {
    model: { isThere: model !== "", label: model, about: say("Your messages, and what I read for you, go to the model at {host}.", { host }) },
    browser: { isThere: parts.modelRuns, label: parts.model.name, about: say("The model runs in this browser. It is small, so check what it says.") },
    commands: { isThere: true, label: say("Direct commands"), about: say("Direct commands in English, Russian and Vietnamese, with no model.") },
  };
  for (const option of select.options) {
    option.hidden = !modes[option.value].isThere;
    option.textContent = modes[option.value].label;
  }
  const offered = Object.keys(modes).filter((mode) => modes[mode].isThere);
  const wanted = localStorage.getItem(MODE);
  // Whoever chose a private way is never moved to a server unasked.
  const allowed = wanted === "browser" ? offered.filter((mode) => mode !== "model") : offered;
  select.value = allowed.find((mode) => mode === wanted) ?? allowed[0];
  select.hidden = offered.length === 1;
  find("#about").textContent = modes[select.value].about;
}
