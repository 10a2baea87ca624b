// Reads a command that gives a field a value. The page's own names tell where the field ends and the value begins.
/** @import { Control } from "./controls.js" */
/** @import { Token } from "./text.js" */
/** @import { Action, Reading } from "./steps.js" */
import { bestNamed, isClear } from "./controls.js";
import { Fit, textOf } from "./text.js";
import { AROUND_NAME, INTO, IS, OFF, ON, SIGN, THANKS, VERBS } from "./vocabulary.js";

/** A name is looked for in so many tokens at either end of a command. */
const LONGEST_NAME = 14;

/**
 * @typedef {object} Split One way to part a command.
 * @property {Token[]} name
 * @property {Token[]} value
 * @property {Token[]} link what stands between them
 * @property {boolean} marked whether a word such as "into" or "to", or quotes, show that it parts here
 * @property {boolean} valueLast
 */

/**
 * Returns the ways in which a command can be read as a value for a field.
 * @param {Token[]} tokens what follows the verb, if there is one
 * @param {Control[]} controls
 * @param {boolean} hasVerb
 * @returns {Reading | undefined}
 */
export function readAssignment(tokens, controls, hasVerb) {
  const fields = controls.filter(({ kind }) => ["text", "list", "group", "box"].includes(kind));
  const ranked = splitsOf(tokens)
    .map((split) => ({ split, match: bestNamed(fields, split.name) }))
    .map(({ split, match }) => ({ split, match, readings: match.found.flatMap((field) => assign(field, split.value) ?? []) }))
    .filter(({ readings }) => readings.length > 0)
    .map((one) => ({ ...one, rank: rankOf(one.split, one.match.fit, one.readings[0].isOption) }))
    .sort((one, other) => other.rank - one.rank);
  if (ranked.length === 0) {
    return undefined;
  }
  const best = ranked.filter(({ rank }) => rank === ranked[0].rank);
  const { split, match, readings } = best[0];
  const actions = best.flatMap((one) => one.readings.flatMap((reading) => reading.actions));
  const marked = split.marked || readings[0].isOption;
  if (!marked && !hasVerb) {
    return undefined;
  }
  // With nothing between them, "type City lights into Headline" must not put "lights into Headline" into City.
  const partsClearly = marked || (isWholeName(split, match.fit) && !INTO.isIn(split.value));
  const isOrder = hasVerb || [SIGN, VERBS.set, VERBS.select].some((phrases) => phrases.isIn(split.link)) || (readings[0].isOption && split.link.length === 0);
  const isOneField = isClear({ found: actions.map(() => match.found[0]), fit: match.fit }, split.name);
  return {
    actions,
    sure: isOrder && partsClearly && isOneField && readings[0].sure,
    marked,
    endsInText: split.valueLast && !readings[0].isOption && !split.value.at(-1)?.quoted,
  };
}

/**
 * A part of a name counts too after words such as "into the field", which say that a name follows.
 * @param {Split} split
 * @param {number} fit
 */
function isWholeName(split, fit) {
  return fit > Fit.PART || AROUND_NAME.lengthAt(split.name) > 0;
}

/**
 * A marked split beats an unmarked one, then the better fit wins, and then the longer name.
 * @param {Split} split
 * @param {number} fit
 * @param {boolean} isOption
 */
function rankOf(split, fit, isOption) {
  return (split.marked || isOption ? 1000 : 0) + fit * 100 + split.name.length;
}

/**
 * @param {Token[]} tokens
 * @returns {Split[]}
 */
function splitsOf(tokens) {
  /** @type {Split[]} */
  const splits = [];
  for (let cut = 1; cut < tokens.length; cut++) {
    const before = tokens.slice(0, cut);
    const after = tokens.slice(cut);
    const into = INTO.lengthAt(after);
    if (into > 0) {
      splits.push({ value: before, name: after.slice(into), link: after.slice(0, into), marked: true, valueLast: false });
    }
    const value = afterLink(before, after);
    const isQuoted = value.length === 1 && value[0].quoted;
    const link = after.slice(0, after.length - value.length);
    splits.push({ name: before, value, link, marked: link.length > 0 || isQuoted, valueLast: true });
  }
  return splits.filter(({ name, value }) => name.length > 0 && name.length <= LONGEST_NAME && value.length > 0);
}

/**
 * Drops what links a field to its value: "to", a colon, or the verb of "in the City field, type Hue".
 * @param {Token[]} name
 * @param {Token[]} after
 */
function afterLink(name, after) {
  const rest = after.slice(IS.lengthAt(after));
  if (AROUND_NAME.lengthAt(name) === 0) {
    return rest;
  }
  const verb = THANKS.trimStart(rest);
  const length = Math.max(VERBS.set.lengthAt(verb), VERBS.select.lengthAt(verb));
  return length > 0 && INTO.lengthAt(name) > 0 ? verb.slice(length) : rest;
}

/**
 * Returns how a field takes a value, or nothing if it cannot.
 * @param {Control} field
 * @param {Token[]} value
 * @returns {{ actions: Action[], sure: boolean, isOption: boolean } | undefined}
 */
function assign(field, value) {
  if (field.kind === "box") {
    const isState = ON.is(value) || OFF.is(value);
    return isState ? { actions: [{ do: "check", control: field, on: ON.is(value) }], sure: true, isOption: true } : undefined;
  }
  if (field.options.length === 0) {
    return { actions: [{ do: "fill", control: field, text: valueOf(value) }], sure: true, isOption: false };
  }
  const match = bestNamed(field.options, value);
  const options = match.found.length > 0 ? match.found : field.options;
  const sure = isClear(match, value);
  return { actions: options.map((option) => choose(field, option)), sure, isOption: match.found.length > 0 };
}

/**
 * @param {Control} field the list that an option is in
 * @param {Control} option
 * @returns {Action}
 */
export function choose(field, option) {
  return option.kind === "option" ? { do: "select", control: field, text: option.name } : { do: "check", control: option, on: true };
}

/**
 * Returns the text to type. A full stop after a few words ends the command, and is no part of them.
 * @param {Token[]} tokens
 */
export function valueOf(tokens) {
  const text = textOf(tokens);
  return tokens.length <= 3 && !tokens[0].quoted ? text.replace(/(?<=[^.]{3})\.$/, "") : text;
}
