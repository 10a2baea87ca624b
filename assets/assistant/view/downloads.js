// Offers the download of the model or of Python, and shows how it goes.
/** @import { Settings } from "../pairing.js" */
import { send, sentence } from "../app.js";
import { say } from "../language.js";
import { button, find, make } from "./dom.js";

/** The event by which the page is asked to look at the settings again. */
export const CHANGED = "tabwarden-settings";
const POLL_MS = 500;

/** @type {Settings | undefined} */
let latest;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let poll;
/** A failure is shown only for a download that this page has started or seen. */
let isWatching = false;

/**
 * Makes a button that downloads a part. It says so once the part is there.
 * @param {"model" | "python"} part
 */
export function downloadOffer(part) {
  const offer = make("div", { className: "offer" });
  offer.dataset.part = part;
  drawOffer(offer);
  return offer;
}

/** @param {HTMLElement} offer */
function drawOffer(offer) {
  const { part } = offer.dataset;
  if (!latest) {
    return;
  }
  const { parts, pythonSize } = latest;
  const isModel = part === "model";
  const isThere = isModel ? parts.modelRuns : parts.python;
  const size = Math.round((isModel ? parts.missing : pythonSize) / 1e6);
  const label = isModel ? say("Download a private model ({size} MB)", { size }) : say("Download Python ({size} MB)", { size });
  const text = isThere && !isModel ? say("Python is ready. Press Run.") : label;
  offer.hidden = isModel && isThere;
  if (offer.textContent !== text) { // a button that is replaced under the pointer loses its click
    offer.replaceChildren(isThere ? text : button(text, () => order(`PUT /assistant/download/${part}`)));
  }
}

/** @param {string} route */
async function order(route) {
  isWatching = true;
  await send(route);
  dispatchEvent(new Event(CHANGED));
}

/** @param {Settings} settings */
export function drawDownloads(settings) {
  latest = settings;
  const { running, percent, problem } = settings.parts.download;
  isWatching ||= running;
  for (const offer of document.querySelectorAll(".offer")) {
    drawOffer(/** @type {HTMLElement} */ (offer));
  }
  find("#download").hidden = !running;
  find("#download progress").setAttribute("value", String(percent));
  find("#download button").onclick = () => order("DELETE /assistant/download");
  find("#download-problem").hidden = !isWatching || problem === "";
  find("#download-problem").textContent = say("The download failed. {reason}", { reason: sentence(problem) });
  clearTimeout(poll);
  if (running) {
    poll = setTimeout(() => dispatchEvent(new Event(CHANGED)), POLL_MS);
  }
}
