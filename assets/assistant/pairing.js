// Connects the page to the app. The token is kept in this origin's storage, which the tabs and the side panel share.
import { send, useToken } from "./app.js";
import { say } from "./language.js";

const TOKEN = "tabwarden assistant token";

/**
 * @typedef {object} Settings
 * @property {string} model the name of the server's model, if one is set
 * @property {string} host
 * @property {string} theme
 * @property {string} language
 * @property {number} pythonSize
 * @property {Parts} parts
 *
 * @typedef {object} Parts What runs in the browser.
 * @property {{ name: string, sha256: string }} model
 * @property {boolean} modelRuns
 * @property {number} missing the bytes that must be fetched before a model runs
 * @property {boolean} python
 * @property {{ running: boolean, percent: number, problem: string }} download
 */

export class Unpaired extends Error {}

export const storedToken = () => localStorage.getItem(TOKEN) ?? "";

let codeWasRefused = false;

/** Trades the code in the address, if there is one, for the token. */
async function spendCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) {
    return;
  }
  history.replaceState(null, "", location.pathname);
  useToken(storedToken());
  const response = await send("POST /assistant/pair", { body: { code } });
  codeWasRefused = !response.ok;
  if (response.ok) {
    localStorage.setItem(TOKEN, (await response.json()).token);
  }
}

/**
 * Pairs the page if it can, and returns the user's settings. It throws {@link Unpaired} if the page has no valid token.
 * @returns {Promise<Settings>}
 */
export async function pairedSettings() {
  // Two tabs that paired at once would each end the other's token.
  return await navigator.locks.request(TOKEN, async () => {
    await spendCode();
    useToken(storedToken());
    const response = await send("GET /assistant/settings");
    if (response.ok) {
      return response.json();
    }
    throw new Unpaired(response.status === 401 ? whyUnpaired() : await response.text());
  });
}

function whyUnpaired() {
  if (codeWasRefused) {
    return say("This link has been used or has expired.");
  }
  return storedToken() && say("This browser is no longer connected.");
}
