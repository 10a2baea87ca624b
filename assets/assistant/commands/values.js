// Reads a command that gives a field a value. The page's own names tell where the field ends and the value begins.
/** @import { Control } from "./controls.js" */
/** @import { Action, Reading } from "./steps.js" */
/** @import { Token } from "./text.js" */
import { bestNamed, isClear } from "./controls.js";
import { Fit, textOf } from "./text.js";
import { AFTER_NAME, BEFORE_VALUE, INTERJECTION, INTO, IS, IT, OFF, ON, SETTING, SIGN } from "./vocabulary.js";

/** A name is looked for in so many tokens at either end of a command. */
const LONGEST_NAME = 14;
/** A word that can hardly be a part of a field's name: it has a capital first, or a digit or an @ anywhere. */
const LOOKS_LIKE_VALUE = /^\p{Lu}|[\d@]/u;

/**
 * @typedef {object} Split One way to part a command.
 * @property {Token[]} name
 * @property {Token[]} link what stands between the name and the value, such as "into" or "to"
 * @property {Token[]} value
 * @property {boolean} valueLast
 *
 * @typedef {object} Candidate A split whose name fits some fields.
 * @property {Split} split
 * @property {{ found: Control[], fit: number }} match
 * @property {Assignment[]} assignments one for each of those fields that can take the value
 *
 * @typedef {{ actions: Action[], sure: boolean, isOption: boolean }} Assignment
 */

/**
 * Returns what a command means as a value for a field, or nothing if it names no field.
 * @param {Token[]} tokens what follows the verb, if there is one
 * @param {Control[]} controls
 * @param {boolean} hasVerb
 * @returns {Reading | undefined}
 */
export function readAssignment(tokens, controls, hasVerb) {
  const fields = controls.filter(({ kind }) => ["text", "list", "group", "box"].includes(kind));
  const candidates = splitsOf(tokens).map((split) => {
    const match = bestNamed(fields, split.name);
    return { split, match, assignments: match.found.flatMap((field) => assign(field, split.value) ?? []) };
  });
  const ranked = candidates.filter(({ assignments }) => assignments.length > 0).sort(byLikelihood);
  const [best] = ranked;
  if (!best || !(hasVerb || isMarked(best))) {
    return undefined;
  }
  const equals = ranked.filter((other) => byLikelihood(best, other) === 0);
  const actions = equals.flatMap(({ assignments }) => assignments.flatMap((one) => one.actions));
  const { split, assignments: [{ sure, isOption }] } = best;
  const isOneField = actions.length === 1 && isClear({ found: [best.match.found[0]], fit: best.match.fit }, split.name);
  const partsClearly = isOption || (isMarked(best) ? !linkMayBeValue(split) : partsWithoutMark(best, fields));
  return {
    actions: linkMayBeValue(split) && !isOption ? [...actions, ...withLinkInValue(best)] : actions,
    sure: sure && isOneField && partsClearly && (hasVerb || isOrder(best)),
    name: split.name,
    parting: isMarked(best) ? "marked" : "unmarked",
    endsInText: split.valueLast && !isOption && !split.value.at(-1)?.quoted,
  };
}

/**
 * Whether a link, quotes or the name of an option show where the value begins.
 * @param {Candidate} candidate
 */
function isMarked({ split, assignments }) {
  return split.link.length > 0 || (split.value.length === 1 && split.value[0].quoted) || assignments[0].isOption;
}

/**
 * A marked split beats an unmarked one. Then the better fit wins, and then the longer name.
 * @param {Candidate} one
 * @param {Candidate} other
 */
function byLikelihood(one, other) {
  const marks = Number(isMarked(other)) - Number(isMarked(one));
  return marks || other.match.fit - one.match.fit || other.split.name.length - one.split.name.length;
}

/**
 * With no verb before it, "City: Hue" is a command, and "City is boring" is not.
 * @param {Candidate} candidate
 */
function isOrder({ split: { link }, assignments }) {
  return link.length === 0 ? assignments[0].isOption : SIGN.isIn(link) || SETTING.isIn(link);
}

/**
 * After "into the Subject field" a value needs no link, so a word such as "to" may be its first.
 * @param {Split} split
 */
function linkMayBeValue({ name, link, valueLast }) {
  const isWord = link.length === 1 && /\p{L}/u.test(link[0].key) && !SETTING.is(link);
  return valueLast && isWord && INTO.lengthAt(name) > 0;
}

/** @param {Candidate} candidate */
function withLinkInValue({ split, match }) {
  return match.found.flatMap((field) => assign(field, [...split.link, ...split.value])?.actions ?? []);
}

/**
 * Tells whether a name and a value with nothing between them can be parted safely.
 * @param {Candidate} candidate
 * @param {Control[]} fields
 */
function partsWithoutMark({ split: { name, value }, match }, fields) {
  const later = value.slice(1);
  if (INTO.isIn(later) || later.some((token) => bestNamed(fields, [token]).fit > Fit.PART)) {
    return false; // "type City lights into Headline", or "enter City Hue Name Ann"
  }
  if (AFTER_NAME.trimEnd(name).length < name.length) {
    return true; // "the Search field green tea"
  }
  const isAnnounced = INTO.lengthAt(name) > 0; // "в поле Поиск чай"
  if (match.fit === Fit.PART && !isAnnounced) {
    return false;
  }
  // In "enter email address ann@example.com", the field Email must not get "address".
  return LOOKS_LIKE_VALUE.test(value[0].text) || (isAnnounced && value.length === 1);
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
      splits.push({ value: before, link: after.slice(0, into), name: after.slice(into), valueLast: false });
    }
    const value = afterLink(before, after);
    splits.push({ name: before, link: after.slice(0, after.length - value.length), value, valueLast: true });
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
  const fromVerb = INTERJECTION.trimStart(rest);
  const verbLength = INTO.lengthAt(name) > 0 ? SETTING.lengthAt(fromVerb) : 0;
  return verbLength > 0 ? fromVerb.slice(verbLength) : rest;
}

/**
 * Returns how a field takes a value, or nothing if it cannot.
 * @param {Control} field
 * @param {Token[]} value
 * @returns {Assignment | undefined}
 */
function assign(field, value) {
  if (field.kind === "box") {
    const isState = ON.is(value) || OFF.is(value);
    return isState ? { actions: [{ do: "check", control: field, on: ON.is(value) }], sure: true, isOption: true } : undefined;
  }
  if (field.options.length === 0) {
    return { actions: [{ do: "fill", control: field, text: valueOf(value) }], sure: !IT.is(value), isOption: false };
  }
  const match = bestNamed(field.options, value);
  const isOption = match.found.length > 0;
  const options = isOption ? match.found : field.options;
  return { actions: options.map((option) => choose(field, option)), sure: isClear(match, value), isOption };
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
 * @param {Token[]} value
 */
export function valueOf(value) {
  const tokens = BEFORE_VALUE.is(value) ? value : value.slice(BEFORE_VALUE.lengthAt(value));
  const text = textOf(tokens);
  return tokens.length <= 3 && !tokens[0].quoted ? text.replace(/(?<=[^.]{3})\.$/, "") : text;
}
