// Requests to the app, with the assistant's token.
import { say } from "./language.js";

let token = "";

/** @param {string} newToken */
export function useToken(newToken) {
  token = newToken;
}

/**
 * @typedef {object} Options
 * @property {object} [body] sent as JSON, unless it is a Blob
 * @property {Record<string, string>} [headers]
 * @property {AbortSignal} [signal]
 */

/**
 * Returns the app's response, whatever its status.
 * @param {string} route such as "GET /assistant/settings"
 * @param {Options} [options]
 */
export async function send(route, { body, headers, signal } = {}) {
  const [method, path] = route.split(" ");
  try {
    return await fetch(path, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal,
    });
  } catch (cause) {
    throw new Error(say("Tabwarden did not answer. Check that it is running, and look at the page before you repeat an action."), { cause });
  }
}

/**
 * Returns the app's response, and throws its words if it is an error.
 * @param {string} route
 * @param {Options} [options]
 */
export async function request(route, options) {
  const response = await send(route, options);
  if (!response.ok) {
    throw new Error(sentence(await response.text()));
  }
  return response;
}

/**
 * @param {string} route
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function requestJSON(route, options) {
  return (await request(route, options)).json();
}

/**
 * Gives a text a capital and a full stop.
 * @param {string} text
 */
export function sentence(text) {
  return text.trim().replace(/^./, (first) => first.toUpperCase()).replace(/[^.!?。]$/u, "$&.");
}
