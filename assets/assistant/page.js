// The page connects itself, takes messages and draws. All that talks to Tabwarden's tools or to a model is in the worker.
/** @import { Intent } from "./intents.js" */
/** @import { Settings } from "./pairing.js" */
/** @import { Mode, Report, TurnOrder } from "./worker.js" */
import { say, useLanguage } from "./language.js";
import { pairedSettings, storedToken, Unpaired } from "./pairing.js";
import { drawDocuments, takeFiles } from "./view/attachments.js";
import { Chats } from "./view/chats.js";
import { find, translatePage } from "./view/dom.js";
import { CHANGED, drawDownloads } from "./view/downloads.js";
import { closeFrame, openFrame } from "./view/frames.js";
import { currentMode, drawModes, rememberMode } from "./view/modes.js";
import { Transcript } from "./view/transcript.js";

/** Only Tabwarden's side panel may frame this page. */
const isInPanel = parent !== window;
const message = /** @type {HTMLTextAreaElement} */ (find("#message"));
const transcript = new Transcript(find("#transcript"), pick);
const chats = new Chats((id) => tell({ type: "open", id }));
const worker = startWorker();

/** @type {Settings | undefined} */
let settings;
/** @type {number | undefined} */
let tabBeside;
/** @type {Promise<void> | undefined} */
let firstChat;
/** The orders that the worker has not finished. */
let pending = 0;

function startWorker() {
  const address = "/assistant/worker.js";
  const trusted = Reflect.get(window, "trustedTypes")?.createPolicy("worker", { createScriptURL: () => address });
  return new Worker(trusted?.createScriptURL("") ?? address, { type: "module" });
}

/** @param {TurnOrder | { type: "open", id: string } | { type: "stop" }} order */
function tell(order) {
  if (order.type !== "stop") {
    countPending(1);
  }
  worker.postMessage({ ...order, token: storedToken(), language: document.documentElement.lang });
}

/** @param {number} change */
function countPending(change) {
  const hadFocus = document.activeElement?.closest("#composer");
  pending += change;
  const busy = pending > 0;
  find("#send").hidden = busy;
  find("#stop").hidden = !busy;
  /** @type {HTMLButtonElement} */ (find("#list")).disabled = busy;
  transcript.setBusy(busy);
  if (hadFocus) {
    message.focus();
  }
}

/**
 * Starts a turn, unless one is under way, and tells whether it did.
 * @param {string} said
 * @param {Intent} intent
 * @param {Mode} mode
 */
function start(said, intent, mode) {
  if (pending > 0 || !settings) {
    transcript.showStatus(say("I am still working. Wait, or press Stop."));
    return false;
  }
  tell({ type: "turn", said, intent, mode, settings, tabBeside });
  return true;
}

/**
 * @param {string} label
 * @param {Intent} intent
 */
function pick(label, intent) {
  start(label, intent, "commands");
}

/** @param {Event} event */
function send(event) {
  event.preventDefault();
  const text = message.value.trim();
  if (text !== "" && start(text, { do: "command", text }, currentMode())) {
    message.value = "";
  }
}

/** Finds out whether the page is connected, and what the user has set since it last looked. */
async function refresh() {
  try {
    settings = await pairedSettings();
  } catch (error) {
    if (!(error instanceof Unpaired)) {
      return; // the app may be restarting; a message that is sent will say so
    }
    settings = undefined;
    find("#reason").textContent = error.message;
  }
  document.documentElement.lang = await useLanguage(settings?.language || navigator.language);
  translatePage();
  if (settings) {
    firstChat ??= chats.openLast();
    await firstChat;
  }
  draw();
}

function draw() {
  const wasHidden = find("footer").hidden;
  find("#unpaired").hidden = settings !== undefined;
  for (const part of ["#welcome", "#transcript", "#list", "#clear", "footer"]) {
    find(part).hidden = !settings;
  }
  if (settings) {
    document.documentElement.dataset.theme = settings.theme;
    drawModes(settings);
    drawDownloads(settings);
  }
  if (wasHidden) {
    message.focus();
  }
}

worker.addEventListener("message", (/** @type {MessageEvent<Report>} */ { data: report, ports }) => {
  switch (report.type) {
    case "entry":
      return transcript.show(report.entry);
    case "status":
      return transcript.showStatus(report.text);
    case "chat":
      return transcript.replaceAll(report.entries);
    case "openFrame":
      return openFrame(report.id, report.content, ports[0]);
    case "closeFrame":
      return closeFrame(report.id);
    default:
      if (report.documents) {
        drawDocuments(report.documents, pick);
      }
      countPending(-1);
      return refresh();
  }
});
worker.addEventListener("error", () => {
  transcript.show({ type: "problem", text: say("The assistant could not start. Reload this page.") });
});

find("#composer").addEventListener("submit", send);
message.addEventListener("keydown", (event) => {
  // An input method, as for Vietnamese, ends a word with Enter.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    send(event);
  }
});
find("#stop").addEventListener("click", ({ detail: clicks }) => {
  if (clicks < 2) { // Stop takes the place of Send, so it gets the second half of a double click
    tell({ type: "stop" });
  }
});
addEventListener("keydown", ({ key, isComposing }) => {
  if (key === "Escape" && !isComposing) {
    tell({ type: "stop" });
  }
});
find("#examples").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) {
    message.value = target.value;
    message.focus();
  }
});
find("#clear").addEventListener("click", () => {
  chats.openNew();
  message.focus();
});
find("#list").addEventListener("click", () => chats.drawList());
find("#mode").addEventListener("change", () => {
  rememberMode();
  draw();
});
takeFiles(pick);

find("#connect").hidden = !isInPanel;
find("#connect").addEventListener("click", () => parent.postMessage("connect", "*"));
addEventListener("message", ({ source, data }) => {
  if (isInPanel && source === parent) {
    tabBeside = data.tabBeside;
  }
});

for (const event of ["focus", "hashchange", "storage", CHANGED]) {
  addEventListener(event, refresh);
}
refresh();
