// Keeps passwords out of the chat. In the card of a call, a typed text is shown only if its field is known to be no secret one.
/** @import { Chat } from "./chat.js" */
import { controlsOf } from "./commands/controls.js";
import { tokensOf } from "./commands/text.js";

const TYPING_FIELDS = ["value", "text", "keys"];
const KEY_NAMES = /^(?:(?:(?:ctrl|cmd|alt|shift)\+\w+|enter|tab|escape|space|backspace|delete|page(?:up|down)|arrow\w+)[\s,]*)+$/i;
const SPEAKS_OF_PASSWORD = /\b(pass(word|code|phrase)?|pwd|pin)\b|парол|m[aậ]t kh[aẩ]u|密码/i;
const SECRET_NAME = /pass|pwd|secret|token|\bpin\b|\botp\b|cvv|cvc|парол|mật khẩu|密码/i;

/**
 * Returns the words that look like a password, in a message that speaks of one: those with a digit or a sign, but no address.
 * @param {string} message
 */
export function passwordsIn(message) {
  if (!SPEAKS_OF_PASSWORD.test(message)) {
    return [];
  }
  const words = tokensOf(message).map(({ text }) => text.replace(/^\w+=|[.?]$/g, ""));
  return words.filter((word) => /[\d!#$%&*]/.test(word) && !/\s|@.+\.|:\/\//.test(word));
}

export class Secrets {
  /** @type {Map<string, boolean>} whether each ref that an outline has shown is a secret field */
  #isSecret = new Map();

  /** @param {string} outline */
  learnFrom(outline) {
    for (const { ref, secret } of controlsOf(outline)) {
      this.#isSecret.set(ref, secret);
    }
  }

  /**
   * Returns a call's arguments as its card shows them, and has the chat conceal those that are surely secret.
   * @param {Record<string, any>} input
   * @param {Chat} chat
   */
  shown(input, chat) {
    /** @param {Record<string, any>} holder */
    const hideIn = (holder) => Object.fromEntries(Object.entries(holder).map(([key, value]) => [key, hide(holder, key, value)]));
    /** @type {(holder: Record<string, any>, key: string, value: any) => unknown} */
    const hide = (holder, key, value) => {
      if (typeof value === "object" && value !== null) {
        return Array.isArray(value) ? value.map((item) => hide(holder, key, item)) : hideIn(value);
      }
      const isTyped = TYPING_FIELDS.includes(key) && typeof value !== "boolean" && !(key === "keys" && KEY_NAMES.test(value));
      const isSecret = isTyped ? this.#isSecretField(holder) : SECRET_NAME.test(key);
      if (isSecret) {
        chat.conceal(String(value));
      }
      return isSecret === false ? value : "•••";
    };
    return chat.withoutSecrets(JSON.stringify(hideIn(input)));
  }

  /**
   * Returns undefined for a field that is not known.
   * @param {{ ref?: string, element?: string, selector?: string }} target
   */
  #isSecretField({ ref, element = "", selector = "" }) {
    return this.#isSecret.get(ref ?? selector) ?? (SECRET_NAME.test(`${element} ${selector}`) || undefined);
  }
}
