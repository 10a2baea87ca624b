// Makes and removes the frames of the sandboxes, for the worker.

/** @type {Map<string, HTMLIFrameElement>} */
const frames = new Map();

/**
 * @param {string} id
 * @param {object} content the program and its runtime
 * @param {MessagePort} port by which the program talks to the worker
 */
export function openFrame(id, content, port) {
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.allow = "cross-origin-isolated *";
  frame.hidden = true;
  frame.src = "/assistant/sandbox/frame.html";
  // A sandbox's origin has no name that a message could be sent to.
  frame.addEventListener("load", () => frame.contentWindow?.postMessage(content, "*", [port]), { once: true });
  frames.set(id, frame);
  document.body.append(frame);
}

/** @param {string} id */
export function closeFrame(id) {
  frames.get(id)?.remove();
  frames.delete(id);
}
