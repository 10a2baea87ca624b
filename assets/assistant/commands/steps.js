// Settles what a command does on a page, by matching its words against the page's real controls. It touches nothing.
/** @import { Control } from "./controls.js" */
/** @import { Verb } from "./parse.js" */
/** @import { Token } from "./text.js" */
import { bestNamed, isClear } from "./controls.js";
import { splitVerb, withoutCourtesy } from "./parse.js";
import { Fit, textOf } from "./text.js";
import { choose, readAssignment, valueOf } from "./values.js";
import * as words from "./vocabulary.js";

/**
 * @typedef {{ do: "click", control: Control }
 *   | { do: "fill" | "select", control: Control, text: string }
 *   | { do: "check", control: Control, on: boolean }
 *   | { do: "key", key: string }
 *   | { do: "scroll", way: keyof typeof words.SCROLLING }
 *   | { do: "reveal", control: Control }
 *   | { do: "submit" }} Action
 *
 * @typedef {object} Reading What a command may mean.
 * @property {Action[]} actions the one to take if it is sure, and else those for the user to pick from
 * @property {boolean} sure
 * @property {boolean} [marked] whether it names both a field and a value beyond doubt
 * @property {boolean} [endsInText] whether it ends in a text without quotes, which may go on past an "and"
 * @property {boolean} [guessesField] whether it names no field, and takes the page's only one
 *
 * @typedef {object} Page
 * @property {Control[]} controls
 * @property {Control} [focus] the field that the last command clicked
 */

const COMBINATION = /^(ctrl|cmd|alt|shift)\+\S+$/;

/** @type {Reading} */
const NOTHING = { actions: [], sure: false };

/**
 * Reads the first command of a message. What follows it is read later, since the page may have changed by then.
 * @param {Token[]} tokens
 * @param {Page} page
 * @param {Verb} [verbBefore] stands in for a verb that is left out, as after the "and" of "check Tea and Coffee"
 * @returns {{ reading: Reading, verb: Verb | undefined, rest: Token[] }}
 */
export function firstStep(tokens, page, verbBefore) {
  const verb = splitVerb(withoutCourtesy(tokens)).verb ?? verbBefore;
  const whole = read(tokens, page, verbBefore);
  // A name may have an "and" in it, as "Save and close" does.
  if (whole.sure && whole.actions[0].do !== "fill") {
    return { reading: whole, verb, rest: [] };
  }
  for (const cut of cutsOf(tokens)) {
    const first = read(cut.head, page, verbBefore);
    const verdict = judgeCut(cut, first, page, verb);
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
  const followsSurely = next.sure && !next.guessesField && (hasVerb || next.marked || !first.endsInText);
  if (!(hasVerb || followsSurely) || (verb === undefined && !first.sure)) {
    return "belongs";
  }
  if (first.actions.length === 0) { // it may name a field that the page does not have
    return words.INTO.isIn(head) || words.IS.isIn(head) ? "unclear" : "belongs";
  }
  if (first.guessesField) {
    return followsSurely && !next.marked ? "parts" : "belongs";
  }
  return followsSurely || !first.endsInText ? "parts" : "unclear";
}

/**
 * Is {@link firstStep} without looking further than the next "and", so that a long message takes little work.
 * @param {Token[]} tokens
 * @param {Page} page
 * @param {Verb | undefined} verbBefore
 */
function firstStepOf(tokens, page, verbBefore) {
  const whole = read(tokens, page, verbBefore);
  const [cut] = cutsOf(tokens);
  return whole.sure || !cut ? whole : read(cut.head, page, verbBefore);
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

/**
 * @param {Token[]} clause
 * @param {Page} page
 * @param {Verb | undefined} verbBefore
 * @returns {Reading}
 */
function read(clause, page, verbBefore) {
  const tokens = withoutCourtesy(clause);
  const { verb = verbBefore, rest } = splitVerb(tokens);
  const { controls } = page;
  switch (verb) {
    case "click":
      return readClick(rest, controls);
    case "open":
      return readClick(rest, controls.filter(({ kind }) => kind === "button"));
    case "press":
      return readPress(rest, controls);
    case "submit":
      return readSubmit(tokens, rest, controls);
    case "scroll":
      return readScroll(rest, controls);
    case "clear":
      return readClear(tokens, rest, controls);
    case "uncheck":
      return readNamed(rest, ofKind(controls, "box"), (control) => ({ do: "check", control, on: false }));
    case "check":
    case "select":
      return firstSure(readOption(rest, controls), readAssignment(rest, controls, verb === "select"));
    case "set":
      return readAssignment(rest, controls, true) ?? readValueAlone(rest, page);
    default:
      // A name alone is only offered. It may have been meant as a remark.
      return readAssignment(tokens, controls, false) ?? { ...readClick(tokens, controls), sure: false };
  }
}

/**
 * @param {Control[]} controls
 * @param {...Control["kind"]} kinds
 */
function ofKind(controls, ...kinds) {
  return controls.filter(({ kind }) => kinds.includes(kind));
}

/** @param {...(Reading | undefined)} readings */
function firstSure(...readings) {
  return readings.find((one) => one?.sure) ?? readings.find((one) => one?.actions.length) ?? NOTHING;
}

/**
 * @template {{ name: string }} Named
 * @param {Token[]} tokens
 * @param {Named[]} candidates
 * @param {(named: Named) => Action} actionOn
 * @returns {Reading}
 */
function readNamed(tokens, candidates, actionOn) {
  const match = bestNamed(candidates, tokens);
  return { actions: match.found.map(actionOn), sure: isClear(match, tokens) };
}

/**
 * A click can seldom be taken back, so it needs the whole name: "Delete" is not "Delete account".
 * @param {Token[]} tokens
 * @param {Control[]} controls
 * @returns {Reading}
 */
function readClick(tokens, controls) {
  const { found, fit } = bestNamed(controls.filter(({ kind }) => kind !== "group"), tokens);
  if (found.length === 0 && words.SUBMIT_BUTTON.is(words.AROUND_NAME.remove(tokens))) {
    return { actions: [{ do: "submit" }], sure: true };
  }
  /** @type {(control: Control) => Action} */
  const clickOn = (control) => {
    const list = controls.find(({ kind, options }) => kind === "list" && options.includes(control));
    return list ? choose(list, control) : { do: "click", control };
  };
  return { actions: found.map(clickOn), sure: found.length === 1 && fit > Fit.PART };
}

/**
 * @param {Token[]} tokens
 * @param {Control[]} controls
 * @returns {Reading}
 */
function readPress(tokens, controls) {
  const name = words.KEY_WORD.remove(words.INTO.trimStart(tokens));
  const combination = name.length === 1 && COMBINATION.test(name[0].key) ? name[0].text : undefined;
  const key = Object.entries(words.KEYS).find(([, phrases]) => phrases.is(name))?.[0] ?? combination;
  const click = readClick(tokens, controls);
  if (!key) {
    return click;
  }
  const buttons = click.sure ? click.actions : [];
  return { actions: [{ do: "key", key }, ...buttons], sure: buttons.length === 0 };
}

/**
 * @param {Token[]} tokens with the verb, which may be a part of the button's name
 * @param {Token[]} rest
 * @param {Control[]} controls
 * @returns {Reading}
 */
function readSubmit(tokens, rest, controls) {
  const named = readClick(tokens, ofKind(controls, "button"));
  const isPlain = words.THE_FORM.remove(rest).length === 0;
  return isPlain && !named.sure ? { actions: [{ do: "submit" }], sure: true } : named;
}

/**
 * @param {Token[]} tokens with the verb, which may be a part of a button's name
 * @param {Token[]} rest
 * @param {Control[]} controls
 */
function readClear(tokens, rest, controls) {
  const field = readNamed(rest, ofKind(controls, "text"), (control) => ({ do: "fill", control, text: "" }));
  return firstSure(field, readClick(tokens, ofKind(controls, "button")));
}

/**
 * @param {Token[]} tokens
 * @param {Control[]} controls
 * @returns {Reading}
 */
function readScroll(tokens, controls) {
  const ways = Object.entries(words.SCROLLING);
  const others = words.A_LITTLE.remove(ways.reduce((rest, [, phrases]) => phrases.remove(rest), tokens));
  if (others.length > 0) {
    return readNamed(others, controls.filter(({ kind }) => kind !== "group"), (control) => ({ do: "reveal", control }));
  }
  const way = /** @type {keyof typeof words.SCROLLING} */ (ways.find(([, phrases]) => phrases.isIn(tokens))?.[0] ?? "down");
  return { actions: [{ do: "scroll", way }], sure: true };
}

/**
 * Reads the name of an option, a radio button or a checkbox, with no field.
 * @param {Token[]} tokens
 * @param {Control[]} controls
 */
function readOption(tokens, controls) {
  /** @type {{ name: string, action: Action }[]} */
  const choices = [
    ...ofKind(controls, "box", "radio").map((control) => ({ name: control.name, action: choose(control, control) })),
    ...ofKind(controls, "list").flatMap((list) => list.options.map((option) => ({ name: option.name, action: choose(list, option) }))),
  ];
  return readNamed(tokens, choices, ({ action }) => action);
}

/**
 * Reads "type hello". It is sure only of the field that was just clicked, or of a page's only one.
 * @param {Token[]} tokens
 * @param {Page} page
 * @returns {Reading}
 */
function readValueAlone(tokens, { controls, focus }) {
  const mayNameField = words.INTO.isIn(tokens) || words.IS.isIn(tokens.filter(({ key }) => key !== ",")) || words.AROUND_NAME.isIn(tokens);
  if (tokens.length === 0 || mayNameField) {
    return NOTHING;
  }
  const takesText = (/** @type {Control} */ { kind, options }) => kind === "text" || (kind === "list" && options.length === 0);
  const fields = focus && takesText(focus) ? [focus] : controls.filter(takesText);
  const text = tokens.length === 1 ? valueOf(tokens) : textOf(tokens);
  return {
    actions: fields.map((control) => ({ do: "fill", control, text })),
    sure: fields.length === 1,
    endsInText: !tokens.at(-1)?.quoted,
    guessesField: true,
  };
}
