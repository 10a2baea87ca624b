// Settles what a command does on a page, by matching its words against the page's real controls. It touches nothing.
/** @import { Control } from "./controls.js" */
/** @import { Verb } from "./parse.js" */
/** @import { Token } from "./text.js" */
import { bestNamed, isClear } from "./controls.js";
import { splitVerb, withoutCourtesy } from "./parse.js";
import { Fit, textOf, tokensOf } from "./text.js";
import { choose, readAssignment, valueOf } from "./values.js";
import * as words from "./vocabulary.js";

/**
 * @typedef {{ do: "click", control: Control }
 *   | { do: "fill" | "select", control: Control, text: string }
 *   | { do: "check", control: Control, on: boolean }
 *   | { do: "key", key: string, field?: Control }
 *   | { do: "scroll", way: keyof typeof words.SCROLLING }
 *   | { do: "reveal", control: Control }
 *   | { do: "submit" }} Action
 *
 * @typedef {object} Reading What a command may mean.
 * @property {Action[]} actions the one to take if it is sure, and else those for the user to pick from
 * @property {boolean} sure
 * @property {Token[]} [name] the tokens that name its field
 * @property {"marked" | "unmarked"} [parting] if it names a field and a value: whether anything shows where they part
 * @property {boolean} [endsInText] whether it ends in a text without quotes, which may go on past an "and"
 * @property {boolean} [guessesField] whether it names no field, and takes the page's only one
 *
 * @typedef {object} Page
 * @property {Control[]} controls
 * @property {{ control: Control, clicked: boolean }} [field] the field that the last command clicked or filled
 */

const COMBINATION = /^(ctrl|cmd|alt|shift)\+\S+$/;

/** @type {Reading} */
const NOTHING = { actions: [], sure: false };

/**
 * Reads one command.
 * @param {Token[]} clause
 * @param {Page} page
 * @param {Verb | undefined} verbBefore
 * @returns {Reading}
 */
export function readStep(clause, page, verbBefore) {
  const tokens = withoutCourtesy(clause);
  const { verb = verbBefore, rest } = splitVerb(tokens);
  const { controls } = page;
  const button = readClick(tokens, ofKind(controls, "button"));
  if (button.sure && button.actions[0].do === "click" && rest.length < tokens.length) { // the verb begins the button's name, as in "mark as read"
    return button;
  }
  switch (verb) {
    case "click":
      return readClick(rest, controls);
    case "open":
      return firstSure(readClick(rest, ofKind(controls, "button")), rest.length > 0 ? readScroll(rest, []) : undefined);
    case "press":
      return readPress(rest, controls);
    case "submit":
      return firstSure(readSubmit(tokens, rest, page), { ...button, sure: false });
    case "scroll":
      return readScroll(rest, controls);
    case "clear":
      return readNamed(rest, ofKind(controls, "text"), (control) => ({ do: "fill", control, text: "" }));
    case "uncheck":
      return readNamed(rest, ofKind(controls, "box"), (control) => ({ do: "check", control, on: false }));
    case "check":
    case "select":
      return firstSure(readOption(rest, controls), readAssignment(rest, controls, verb === "select"));
    case "set":
      return readAssignment(rest, controls, true) ?? { ...readValueAlone(rest, page), sure: false };
    case "type":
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
  if (found.length === 0 && words.SUBMIT_BUTTON.is(words.AFTER_NAME.trimEnd(words.BEFORE_NAME.trimStart(tokens)))) {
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
  const placeAt = tokens.findIndex((_, index) => index > 0 && words.INTO.lengthAt(tokens, index) > 0);
  const name = words.KEY_WORD.remove(words.INTO.trimStart(placeAt > 0 ? tokens.slice(0, placeAt) : tokens));
  const combination = name.length === 1 && COMBINATION.test(name[0].key) ? name[0].text : undefined;
  const key = Object.entries(words.KEYS).find(([, phrases]) => phrases.is(name))?.[0] ?? combination;
  const click = readClick(tokens, controls);
  if (!key) {
    return click;
  }
  if (placeAt > 0) { // "press Enter in Subject"
    return firstSure(click, readNamed(tokens.slice(placeAt), ofKind(controls, "text", "list"), (field) => ({ do: "key", key, field })));
  }
  const buttons = click.sure ? click.actions : [];
  return { actions: [{ do: "key", key }, ...buttons], sure: buttons.length === 0 };
}

/**
 * Reads "submit" or "send it". A button that is named so comes first.
 * @param {Token[]} tokens
 * @param {Token[]} rest what follows the verb
 * @param {Page} page
 * @returns {Reading}
 */
function readSubmit(tokens, rest, { controls, field }) {
  if (words.FORM.remove(words.IT.remove(rest)).length > 0) {
    return NOTHING;
  }
  const named = ofKind(controls, "button").filter(({ name }) => words.VERBS.submit.is(tokensOf(name)));
  const isAboutForm = words.FORM.isIn(tokens);
  if (named.length > 0 && !(isAboutForm && field)) {
    return { actions: named.map((control) => ({ do: "click", control })), sure: named.length === 1 };
  }
  return { actions: [{ do: "submit" }], sure: isAboutForm || field !== undefined };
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
function readValueAlone(tokens, { controls, field }) {
  const mayNameField = words.INTO.isIn(tokens) || words.IS.isIn(tokens.filter(({ key }) => key !== ",")) || words.BEFORE_NAME.isIn(tokens);
  if (tokens.length === 0 || mayNameField) {
    return NOTHING;
  }
  const takesText = (/** @type {Control} */ { kind, options }) => kind === "text" || (kind === "list" && options.length === 0);
  const fields = field?.clicked && takesText(field.control) ? [field.control] : controls.filter(takesText);
  const text = tokens.length === 1 ? valueOf(tokens) : textOf(tokens);
  return {
    actions: fields.map((control) => ({ do: "fill", control, text })),
    sure: fields.length === 1,
    endsInText: !tokens.at(-1)?.quoted,
    guessesField: true,
  };
}
