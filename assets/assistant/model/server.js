// The model on the user's server. The app holds its address and key, and passes each request on.
/** @import { Model } from "./answers.js" */
import { request, requestJSON } from "../app.js";
import { events } from "../events.js";
import { say } from "../language.js";

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<Model>}
 */
export async function serverModel(name, signal) {
  const { contextTokens, callsTools } = await requestJSON("GET /assistant/abilities", { signal });
  return { name, contextTokens, callsTools, stream };
}

/** @type {Model["stream"]} */
async function* stream(body, signal) {
  for await (const data of events(await request("POST /assistant/chat", { body, signal }))) {
    if (data === "[DONE]") {
      yield { choices: [{ finish_reason: "stop" }] };
      return;
    }
    yield parse(data);
  }
}

/** @param {string} data */
function parse(data) {
  try {
    return JSON.parse(data);
  } catch (cause) {
    throw new Error(say("The model failed: a part of its answer is not JSON. Try again."), { cause });
  }
}
