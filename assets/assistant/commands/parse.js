// Tells what kind of command a message is, from its words alone. What it does on a page is settled in steps.js.
/** @import { Token } from "./text.js" */
/** @import { Intent } from "../intents.js" */
import { addressOf } from "./sites.js";
import { textOf } from "./text.js";
import * as words from "./vocabulary.js";

/** @typedef {keyof typeof words.VERBS} Verb */

/** A longer message is no direct command, unless most of it is in quotes. This also bounds the work of matching. */
export const MOST_TOKENS = 120;

/** @param {Token[]} tokens */
export function withoutCourtesy(tokens) {
  return words.THANKS.trimEnd(words.POLITE.trimStart(tokens));
}

/**
 * Returns the verb that some tokens begin with, and what follows it.
 * @param {Token[]} tokens
 * @returns {{ verb: Verb | undefined, rest: Token[] }}
 */
export function splitVerb(tokens) {
  /** @type {Verb | undefined} */
  let verb;
  let longest = 0;
  for (const [name, phrases] of Object.entries(words.VERBS)) {
    const length = phrases.lengthAt(tokens);
    if (length > longest) {
      verb = /** @type {Verb} */ (name);
      longest = length;
    }
  }
  return { verb, rest: words.INTERJECTION.trimStart(tokens.slice(longest)) };
}

/**
 * Returns the command that a message is, if that can be told without looking at a page.
 * @param {Token[]} message
 * @returns {Intent | undefined}
 */
export function plainIntent(message) {
  const tokens = withoutCourtesy(message);
  const byKeyword = keywordIntent(tokens);
  if (byKeyword || isAskedOutright(message)) {
    return byKeyword ?? question(tokens);
  }
  const { verb, rest } = splitVerb(tokens);
  switch (verb) {
    case "open":
      return openIntent(rest);
    case "search":
      return rest.length > 0 ? { do: "search", text: textOf(rest) } : undefined;
    case "lookUp":
    case "find":
      return rest.length > 0 ? { do: verb, ...scoped(rest) } : undefined;
    case "flow":
      return { do: "flow", text: rest.map(({ source }) => source).join("").trim() };
    case undefined:
      return /^(https?:\/\/|www\.)/i.test(textOf(tokens)) ? openIntent(tokens) : undefined;
    default:
      return undefined;
  }
}

/**
 * "Can you click Save?" is a command, but "Check-in time?" is a question.
 * @param {Token[]} message
 */
function isAskedOutright(message) {
  const last = message.at(-1);
  const endsInMark = last !== undefined && !last.quoted && /[?？]$/.test(last.text);
  const { verb } = splitVerb(withoutCourtesy(message));
  const isCommand = verb === "set" || verb === "type" ? words.INTO.isIn(message) || words.POLITE.lengthAt(message) > 0 : verb !== undefined;
  return endsInMark && !isCommand;
}

/**
 * Returns the question that a message is, even with no question mark.
 * @param {Token[]} message
 * @returns {Intent | undefined}
 */
export function questionIntent(message) {
  const tokens = withoutCourtesy(message);
  const asks = words.QUESTION_START.lengthAt(tokens) > 0 || words.QUESTION_WORD.isIn(tokens);
  return asks && !splitVerb(tokens).verb ? question(tokens) : undefined;
}

/**
 * @param {Token[]} tokens
 * @returns {Intent}
 */
function question(tokens) {
  return { do: "ask", ...scoped(tokens) };
}

/**
 * Takes a phrase such as "in my tabs" out of a query.
 * @param {Token[]} tokens
 * @returns {{ text: string, scope?: Intent["scope"] }}
 */
function scoped(tokens) {
  for (const scope of /** @type {const} */ (["documents", "page", "tabs"])) {
    const start = tokens.findIndex((_, index) => words.SCOPES[scope].lengthAt(tokens, index) > 0);
    const before = words.AROUND_SCOPE.trimEnd(tokens.slice(0, start));
    const after = words.AROUND_SCOPE.trimStart(tokens.slice(start + words.SCOPES[scope].lengthAt(tokens, start)));
    // In "find guitar tabs", the word is a part of the query.
    const isPhrase = start === 0 || before.length < start || words.QUESTION_START.is(before);
    if (start >= 0 && isPhrase && before.length + after.length > 0) {
      return { text: textOf([...before, ...after]), scope };
    }
  }
  return { text: textOf(tokens) };
}

/**
 * @param {Token[]} tokens
 * @returns {Intent | undefined}
 */
function keywordIntent(tokens) {
  for (const [name, keywords] of Object.entries(words.KEYWORDS)) {
    if (!keywords.isIn(tokens)) {
      continue;
    }
    const kind = /** @type {keyof typeof words.KEYWORDS} */ (name);
    const others = words.THANKS.remove(words.PADDING.remove(keywords.remove(tokens)));
    if (others.length === 0) {
      return { do: kind };
    }
    const url = addressOf(textOf(others));
    if (url && (kind === "read" || kind === "screenshot") && !splitVerb(tokens).verb) {
      return { do: kind, url };
    }
  }
  return undefined;
}

/**
 * @param {Token[]} tokens
 * @returns {Intent | undefined}
 */
function openIntent(tokens) {
  const url = addressOf(textOf(words.BEFORE_ADDRESS.trimStart(words.NEW_TAB.remove(tokens))));
  return url ? { do: "open", url } : undefined;
}
