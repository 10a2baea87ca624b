// The methods that tell Go what the user does in a document while they record a flow.

import { requestProbe, unprobedHosts } from "../dom/closed-roots.js";
import { addOverlay, OVERLAY_LABEL_STYLE } from "../dom/overlay.js";
import { queryDeep } from "../dom/tree.js";
import { CODE_EDITOR } from "../dom/widgets.js";
import { Recorder } from "../flows/recorder.js";
import { connectEditor } from "../read/code-editors.js";

/** Go repeats "record" for as long as it records. If it stays silent for this long, the app has gone. */
const HEARTBEAT_TIMEOUT_MS = 10_000;

const BORDER_STYLE = "inset: 0; border: 3px solid #dc2626";
const SIGN_STYLE = "bottom: 16px; padding: 8px 16px; border-radius: 20px; white-space: nowrap; background: #dc2626";

/** @type {AbortController | undefined} */
let recording;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let heartbeatTimer;

/**
 * Shows the user that the page is being recorded, until the signal ends that.
 * @param {string} text
 * @param {AbortSignal} signal
 */
function showSign(text, signal) {
  const border = addOverlay(BORDER_STYLE);
  const sign = addOverlay(`${OVERLAY_LABEL_STYLE}; ${SIGN_STYLE}`, text);
  signal.addEventListener("abort", () => {
    border.remove();
    sign.remove();
  });
}

/**
 * Starts recording, or keeps it going. Each step is passed, as JSON, to the CDP binding with the given name.
 * @param {{binding: string, sign: string}} request
 * @param {boolean} probed
 */
export function record({ binding, sign }, probed) {
  clearTimeout(heartbeatTimer);
  heartbeatTimer = setTimeout(stopRecording, HEARTBEAT_TIMEOUT_MS);
  if (!recording) {
    recording = new AbortController();
    const recorder = new Recorder((step) => Reflect.get(globalThis, binding)(JSON.stringify(step)));
    recorder.listen(recording.signal, stopRecording);
    if (sign) {
      showSign(sign, recording.signal);
    }
  }
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  for (const editor of queryDeep(CODE_EDITOR)) {
    connectEditor(editor);
  }
}

export function stopRecording() {
  clearTimeout(heartbeatTimer);
  recording?.abort();
  recording = undefined;
}
