// The methods that record what the user does.

import { probe, unprobedHosts } from "../nodes.js";
import { startRecording } from "../recorder.js";

export { stopRecording } from "../recorder.js";

/** @param {{binding: string, sign: string}} request */
export function record(request, probed = false) {
  startRecording(request);
  if (!probed) probe(unprobedHosts());
}
