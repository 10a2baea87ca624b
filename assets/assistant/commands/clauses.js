// Finds where one command of a message ends and the next begins. An "and" may also belong to a name or to a text.
/** @import { Verb } from "./parse.js" */
/** @import { Page, Reading } from "./steps.js" */
/** @import { Token } from "./text.js" */
import { splitVerb, withoutCourtesy } from "./parse.js";
import { readStep } from "./steps.js";
import * as words from "./vocabulary.js";

/** One word with a digit or an @ in it. */
const CODE = /^\S*[\d@]\S*$/;

/**
 * Reads the first command of a message. What follows it is read later, since the page may have changed by then.
 * @param {Token[]} tokens
 * @param {Page} page
 * @param {Verb} [verbBefore] stands in for a verb that is left out, as after the "and" of "check Tea and Coffee"
 * @returns {{ reading: Reading, verb: Verb | undefined, rest: Token[] }}
 */
export function firstStep(tokens, page, verbBefore) {
  const verb = splitVerb(withoutCourtesy(tokens)).verb ?? verbBefore;
  const whole = readStep(tokens, page, verbBefore);
  // A name may have an "and" in it, as "Save and close" does.
  if (whole.sure && whole.actions[0].do !== "fill") {
    return { reading: whole, verb, rest: [] };
  }
  const isInName = (/** @type {number} */ index) => whole.sure && whole.name?.includes(tokens[index]);
  for (const cut of cutsOf(tokens).filter(({ head }) => !isInName(head.length))) {
    const first = readStep(cut.head, page, verbBefore);
    const isCommand = verb !== undefined || first.sure; // the head of "in the City field, type Hue" is none
    const verdict = isCommand ? judgeCut(cut, first, page, verb) : "belongs";
    if (verdict === "parts") {
      return { reading: first, verb, rest: cut.rest };
    }
    if (verdict === "unclear") {
      return { reading: { actions: [...first.actions, ...whole.actions], sure: false }, verb, rest: [] };
    }
  }
  return { reading: whole, verb, rest: [] };
}

/**
 * Tells whether an "and" parts two commands, or belongs to a text to type.
 * @param {{ head: Token[], rest: Token[] }} cut
 * @param {Reading} first the reading of the head
 * @param {Page} page
 * @param {Verb | undefined} verb the head's
 * @returns {"parts" | "belongs" | "unclear"}
 */
function judgeCut({ head, rest }, first, page, verb) {
  const next = firstStepOf(rest, page, verb);
  const hasVerb = splitVerb(withoutCourtesy(rest)).verb !== undefined;
  const nextIsSure = next.sure && !next.guessesField;
  if (first.actions.length === 0) {
    const namesField = words.INTO.isIn(head) || words.IS.isIn(head); // "type Ann into Nickname and Hue into City"
    return namesField && (hasVerb || nextIsSure) ? "unclear" : "belongs";
  }
  if (first.guessesField) {
    return hasVerb && nextIsSure && !next.parting ? "parts" : "belongs"; // "type read and write into Notes"
  }
  if (!first.endsInText) {
    return hasVerb || nextIsSure ? "parts" : "belongs";
  }
  if (nextIsSure && (hasVerb || isAlike(first, next))) {
    return "parts";
  }
  return hasVerb || mayEndText(first, next, readStep(rest, page, "click")) ? "unclear" : "belongs"; // "fill Notes with salt and pepper"
}

/**
 * Whether a second field and value are worded as the first are, or more clearly: "enter City Hue and Name Ann".
 * @param {Reading} first
 * @param {Reading} next
 */
function isAlike(first, next) {
  return next.parting === "marked" || next.parting === first.parting;
}

/**
 * Whether the words after an "and" may be more than text: they name a control, or follow a password or a code.
 * @param {Reading} first
 * @param {Reading} next
 * @param {Reading} nextAsClick
 */
function mayEndText(first, next, nextAsClick) {
  const isComplete = first.actions.some((action) => action.do === "fill" && (action.control.secret || CODE.test(action.text)));
  return isComplete || next.parting !== undefined || nextAsClick.sure;
}

/**
 * Is {@link firstStep} without looking further than the next "and", so that a long message takes little work.
 * @param {Token[]} tokens
 * @param {Page} page
 * @param {Verb | undefined} verbBefore
 */
function firstStepOf(tokens, page, verbBefore) {
  const whole = readStep(tokens, page, verbBefore);
  const [cut] = cutsOf(tokens);
  return whole.sure || !cut ? whole : readStep(cut.head, page, verbBefore);
}

/**
 * Lists the places at which a message may part into two commands.
 * @param {Token[]} tokens
 */
export function cutsOf(tokens) {
  const cuts = [];
  for (let end = 1; end < tokens.length; end++) {
    const rest = words.AND.trimStart(tokens.slice(end));
    if (rest.length < tokens.length - end) {
      cuts.push({ head: tokens.slice(0, end), rest });
      end = tokens.length - rest.length;
    }
  }
  return cuts.filter(({ head, rest }) => withoutCourtesy(head).length > 0 && withoutCourtesy(rest).length > 0);
}
