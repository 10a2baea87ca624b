// Names the text, in _locales, for each state of the link to the app.

/** The message for each state that has only one. */
const MESSAGES = { on: "on", off: "off", "no-app": "noApp", "no-port": "noPort", mismatch: "mismatch" };

/**
 * Returns a message's name. Its advice has the same name, followed by "Advice".
 * @param {import("./link.js").State} state
 */
export function messageOf({ name, cause = "", paused }) {
  if (name === "no-relay" && /administrator/i.test(cause)) {
    return "relayForbidden";
  }
  if (name === "no-relay") {
    return /not found|forbidden/i.test(cause) ? "notRegistered" : "noRelay";
  }
  if (name === "on" && paused) {
    return "paused";
  }
  return name === "connecting" ? "connecting" : MESSAGES[name];
}
