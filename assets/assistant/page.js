// The page pairs itself, takes messages and draws. All that talks to Tabwarden's tools or to a model is in the worker.
/** @import { Order, Report } from "./worker.js" */
import { pairedSettings, storedToken, Unpaired } from "./pairing.js";
import { Transcript } from "./transcript.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const message = /** @type {HTMLTextAreaElement} */ (find("#message"));
const mode = /** @type {HTMLSelectElement} */ (find("#mode"));

const transcript = new Transcript(find("#transcript"), (label, intent) => start(label, { intent }));
const worker = startWorker();
let busy = false;
let settings = { model: "", host: "", theme: "" };

function startWorker() {
  const address = "/assistant/worker.js";
  const trusted = Reflect.get(window, "trustedTypes")?.createPolicy("worker", { createScriptURL: () => address });
  return new Worker(trusted?.createScriptURL("") ?? address, { type: "module" });
}

/** @param {Order} order */
const tell = (order) => worker.postMessage(order);
const usesModel = () => settings.model !== "" && mode.value === "model";

/** @param {boolean} now */
function setBusy(now) {
  const hadFocus = document.activeElement?.closest("form");
  busy = now;
  find("#send").hidden = now;
  find("#stop").hidden = !now;
  transcript.setBusy(now);
  if (hadFocus) message.focus();
}

/**
 * @param {string} said
 * @param {Omit<Extract<Order, { type: "turn" }>, "type" | "token">} turn
 */
function start(said, turn) {
  if (busy) return;
  transcript.mine(said);
  setBusy(true);
  tell({ type: "turn", token: storedToken(), ...turn });
}

function send() {
  const text = message.value.trim();
  if (busy || text === "") return;
  message.value = "";
  start(text, { text, withModel: usesModel() });
}

function drawSettings() {
  document.documentElement.dataset.theme = settings.theme;
  mode.hidden = settings.model === "";
  find("#model").textContent = settings.model;
  find("#about").textContent = usesModel()
    ? `Your messages and the pages that I read go to the model at ${settings.host}.`
    : `Direct commands in English, Russian and Vietnamese.${settings.model ? "" : " For more, choose a model in Tabwarden's Settings."}`;
}

/** Finds out whether the page is paired, and what the user has set since it last looked. */
async function refresh() {
  let paired = true;
  try {
    settings = await pairedSettings();
  } catch (error) {
    if (!(error instanceof Unpaired)) return; // the app may be restarting; a message that is sent will say so
    paired = false;
    find("#reason").textContent = error.message;
  }
  const first = paired && find("footer").hidden;
  find("#unpaired").hidden = paired;
  for (const part of ["#welcome", "#transcript", "#clear", "footer"]) find(part).hidden = !paired;
  drawSettings();
  if (first) message.focus();
}

worker.addEventListener("message", (/** @type {MessageEvent<Report>} */ { data }) => {
  if (data.type === "ended") {
    setBusy(false);
    void refresh();
  } else if (data.type === "cleared") {
    transcript.clear();
  } else {
    transcript.show(data);
  }
});
worker.addEventListener("error", () => {
  transcript.show({ type: "problem", text: "The assistant could not start. Reload this page." });
  setBusy(false);
});

find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  send();
});
message.addEventListener("keydown", (event) => {
  // An input method, as for Vietnamese, ends a word with Enter.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  send();
});
find("#examples").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  message.value = target.value;
  message.focus();
});
find("#stop").addEventListener("click", () => tell({ type: "stop" }));
find("#clear").addEventListener("click", () => {
  tell({ type: "clear" });
  message.focus();
});
mode.addEventListener("change", drawSettings);
addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && tell({ type: "stop" }));
for (const event of ["focus", "hashchange", "storage"]) addEventListener(event, refresh);
void refresh();
