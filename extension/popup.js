// The toolbar's popup. Its texts are in _locales, and follow the browser's language.

import { messageOf } from "./states.js";

/** @typedef {import("./link.js").State} State */

const text = chrome.i18n.getMessage;

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {import("./link.js").Task} task */
function taskItem({ client, site, paused, handedOver }) {
  const name = document.createElement("b");
  name.textContent = client;
  let doing = text("taskWorking");
  if (handedOver) {
    doing = text("taskHandedOver");
  } else if (paused) {
    doing = text("taskPaused");
  }
  const item = document.createElement("li");
  item.append(name, [doing, site].filter(Boolean).join(" · "));
  return item;
}

let recording = false;
let anyPaused = false;

/** @param {State} state */
function draw(state) {
  const { tasks = [] } = state;
  const message = messageOf(state);
  recording = state.recording ?? false;
  anyPaused = state.paused || tasks.some((task) => task.paused);
  document.body.dataset.state = state.name;
  element("state").textContent = text(message);
  element("advice").textContent = text(`${message}Advice`, state.cause);
  element("tasks").replaceChildren(...tasks.map(taskItem));
  element("record").textContent = text(recording ? "stopRecording" : "record");
  element("pause").textContent = text(anyPaused ? "resume" : "pause");
  for (const id of ["record", "pause", "stop"]) {
    element(id).disabled = state.name !== "on" && state.name !== "no-port";
  }
}

document.documentElement.lang = text("language");
element("label-title").textContent = text("profileName");
element("label").placeholder = text("profileExample");
element("assistant").textContent = text("openAssistant");
element("stop").textContent = text("stop");
draw({ name: "connecting" });

const worker = chrome.runtime.connect();
worker.onMessage.addListener(draw);

element("record").addEventListener("click", () => {
  worker.postMessage({ record: !recording });
  element("notice").textContent = text(recording ? "recordingEnded" : "recordingAsked");
});

element("pause").addEventListener("click", () => {
  worker.postMessage({ paused: !anyPaused });
  element("notice").textContent = "";
});

element("stop").addEventListener("click", () => {
  worker.postMessage({ stop: true });
  element("notice").textContent = text("stopped");
});

// The browser opens a panel only straight from a click, so the window's id is fetched before.
const { id: windowId = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
element("assistant").onclick = async () => {
  await chrome.sidePanel.open({ windowId });
  window.close();
};

element("label").value = String((await chrome.storage.local.get("label")).label ?? "");
element("label").addEventListener("input", async () => {
  await chrome.storage.local.set({ label: element("label").value });
  worker.postMessage({ relabelled: true });
});
