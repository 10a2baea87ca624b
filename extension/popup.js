/** @typedef {import("./link.js").State} State */

/**
 * @param {State} state
 * @returns {[headline: string, advice: string]}
 */
function describe({ name, cause = "" }) {
  switch (name) {
    case "on":
      return ["Connected, access is on", "Agents can ask to work in this browser. Tabwarden asks you first."];
    case "off":
      return ["Connected, access is off", "Click Tabwarden’s tray icon to let agents ask."];
    case "no-app":
      return ["The Tabwarden app is not running", "Start it. This browser then connects by itself."];
    case "no-port":
      return ["Another program holds Tabwarden’s port", "If you use mcp-chrome, disable its extension. Then try again on Tabwarden’s Home page."];
    case "mismatch":
      return ["The app and this extension do not match", "Restart Tabwarden. If that does not help, “tabwarden doctor” names both versions."];
    case "no-relay":
      return /not found|forbidden/i.test(cause)
        ? ["The relay is not registered", "Run “tabwarden install”, then open this popup again."]
        : ["The relay does not start", `Run “tabwarden install” to mend it. The browser says: ${cause}`];
    default:
      return ["Connecting…", ""];
  }
}

/** @param {string} id */
const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

let recording = false;

const worker = chrome.runtime.connect();
worker.onMessage.addListener((/** @type {State} */ state) => {
  document.body.dataset.state = state.name;
  [element("state").textContent, element("advice").textContent] = describe(state);
  element("stop").disabled = element("record").disabled = state.name !== "on" && state.name !== "no-port";
  recording = state.recording ?? false;
  element("record").textContent = recording ? "Stop recording" : "Record a flow";
});

element("record").addEventListener("click", () => {
  worker.postMessage({ record: !recording });
  element("advice").textContent = recording ? "The flow is a draft on Tabwarden’s Flows page." : "Allow it in Tabwarden’s dialog, then do the job.";
});

element("stop").addEventListener("click", () => {
  worker.postMessage({ stop: true });
  element("advice").textContent = "Stopped. What was running is cancelled, and all tasks have ended.";
});

element("label").value = String((await chrome.storage.local.get("label")).label ?? "");
element("label").addEventListener("input", async () => {
  await chrome.storage.local.set({ label: element("label").value });
  worker.postMessage({ relabelled: true });
});
