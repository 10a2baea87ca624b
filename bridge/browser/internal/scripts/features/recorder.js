// The methods that tell Go what the user does in a document while they record a flow.

import { requestProbe, unprobedHosts } from "../dom/closed-roots.js";
import { Picker } from "../dom/picker.js";
import { queryDeep } from "../dom/tree.js";
import { CODE_EDITOR } from "../dom/widgets.js";
import { readPicked } from "../flows/extract.js";
import { readingLocators } from "../flows/reading-locators.js";
import { Marker } from "../flows/recorder-marker.js";
import { Recorder } from "../flows/recorder.js";
import { connectEditor } from "../read/code-editors.js";
import { describe } from "../read/describe.js";

/**
 * @typedef {object} RecordRequest
 * @property {string} binding the CDP binding that gets each step and each command, as JSON
 * @property {import("../flows/recorder-marker.js").MarkerState | null} marker null in a frame
 * @property {boolean} paused
 * @property {string} picking the kind of step that the user is picking an element for, if any
 * @property {string} banner what they are told meanwhile
 */

/** Go repeats "record" for as long as it records. If it stays silent for this long, the app has gone. */
const HEARTBEAT_TIMEOUT_MS = 10_000;

/** @type {Recording | undefined} */
let recording;

class Recording {
  #listeners = new AbortController();
  #binding;
  #paused = false;
  /** @type {Marker | undefined} */
  #marker;
  /** @type {Picker | undefined} */
  #picker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #heartbeatTimer;

  /** @param {string} binding */
  constructor(binding) {
    this.#binding = binding;
    const recorder = new Recorder((step) => this.#report(step), this.#listeners.signal);
    recorder.listen((event) => Boolean(this.#paused || this.#picker || this.#marker?.isTargetOf(event)));
    addEventListener("pagehide", stopRecording, { signal: this.#listeners.signal });
  }

  /** @param {RecordRequest} request */
  renew({ marker, paused, picking, banner }) {
    clearTimeout(this.#heartbeatTimer);
    this.#heartbeatTimer = setTimeout(stopRecording, HEARTBEAT_TIMEOUT_MS);
    this.#paused = paused;
    if (marker) {
      this.#marker ??= new Marker((command) => this.#report({ command }));
      this.#marker.draw(marker);
      this.#marker.setHidden(picking !== "");
    }
    if (picking) {
      this.#picker ??= new Picker(marker ? banner : "", (picked) => this.#onPicked(picking, picked));
    } else {
      this.#picker?.remove();
      this.#picker = undefined;
    }
  }

  end() {
    clearTimeout(this.#heartbeatTimer);
    this.#listeners.abort();
    this.#marker?.remove();
    this.#picker?.remove();
  }

  /**
   * @param {string} kind
   * @param {Element | null} picked
   */
  #onPicked(kind, picked) {
    if (picked) {
      this.#report({ do: kind, element: describe(picked), target: readingLocators(picked), ...readPicked(picked) });
    }
    this.#report({ command: "endPick" });
  }

  /** @param {object} report */
  #report(report) {
    Reflect.get(globalThis, this.#binding)(JSON.stringify(report));
  }
}

/**
 * Starts recording, or keeps it going.
 * @param {RecordRequest} request
 * @param {boolean} probed
 */
export function record(request, probed) {
  recording ??= new Recording(request.binding);
  recording.renew(request);
  if (!probed) {
    requestProbe(unprobedHosts());
  }
  for (const editor of queryDeep(CODE_EDITOR)) {
    connectEditor(editor);
  }
}

export function stopRecording() {
  recording?.end();
  recording = undefined;
}
