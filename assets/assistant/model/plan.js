// Asks a small model what one part of a request does on a page. A schema lets it say only what the page can do.
/** @import { Control } from "../commands/controls.js" */
/** @import { Action } from "../commands/steps.js" */
/** @import { Message, Request } from "./answers.js" */
import { cutsOf } from "../commands/clauses.js";
import { sharedWords, textOf, tokensOf, wordsOf } from "../commands/text.js";
import { choose } from "../commands/values.js";

/** A processor reads only some tens of tokens a second, so a large page is cut to the controls that the request is about. */
const MOST_CONTROLS = 30;
const MOST_OPTIONS = 8;
const LONGEST_NAME = 60;
/** A value to type is a run of up to so many of the request's first words. */
const LONGEST_VALUE = 12;
const MOST_WORDS = 60;
const MOST_PARTS = 4;
/** Fewer words than this after an "and" or a comma are no request of their own. */
const SHORTEST_PART = 3;

const NOTHING = "nothing";
const INSTRUCTIONS = `Name the one item of the page that the user's message is about, and the value that it should get. If none fits, name "${NOTHING}".`;

const EXAMPLE_PAGE = `Show basket: click
First name: text
Town: text
Postcode: text
Size: Small | Large
Gift wrap: yes | no
Delivery: Post | Courier
Empty basket: click`;

const EXAMPLES = [
  ["I'm from Leeds", "Town", "Leeds"],
  ["I want the big one", "Size", "Large"],
  ["What a nice day", NOTHING, NOTHING],
  ["Don't bother wrapping it", "Gift wrap", "no"],
  ["Let me see what I am buying", "Show basket", "click"],
  ["People call me Joe.", "First name", "Joe"],
];

/**
 * Cuts a request into the parts that each ask for one thing. A small model that may list several steps does not stop.
 * @param {string} request
 */
export function partsOf(request) {
  const parts = [];
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "sentence" }).segment(request)) {
    let rest = tokensOf(segment).slice(0, MOST_WORDS);
    while (rest.length > 0) {
      const cut = cutsOf(rest).find((one) => one.head.length >= SHORTEST_PART && one.rest.length >= SHORTEST_PART);
      parts.push((cut?.head ?? rest).map(({ source }) => source).join("").trim());
      rest = cut?.rest ?? [];
    }
  }
  return parts.length <= MOST_PARTS ? parts : [request];
}

/** The controls of a page that a model may use for a request, and the means to ask it and to read its answer. */
export class Planner {
  /** @type {Map<string, Control>} by the name that the model knows */
  #controls;
  #requestWords;

  /**
   * @param {Control[]} controls
   * @param {string} request
   */
  constructor(controls, request) {
    this.#requestWords = wordsOf(request);
    const held = new Set(controls.filter(({ name }) => name !== "").flatMap(({ options }) => options));
    const usable = controls.filter((control) => control.name !== "" && control.kind !== "option" && !held.has(control));
    // Of two controls with one name, the model could only guess.
    const names = usable.map(nameOf);
    const unique = usable.filter((_, index) => names.indexOf(names[index]) === names.lastIndexOf(names[index]));
    this.#controls = new Map(this.#mostRelevant(unique, MOST_CONTROLS).map((control) => [nameOf(control), control]));
  }

  get isEmpty() {
    return this.#controls.size === 0;
  }

  /**
   * Returns the request to the model for one part. All but its last line is the same for each, and so is cached.
   * @param {string} part
   * @returns {Request}
   */
  requestFor(part) {
    const page = [...this.#controls].map(([name, control]) => `${name}: ${this.#valuesOf(control)?.join(" | ") ?? "text"}`).join("\n");
    /** @type {Message[]} */
    const examples = EXAMPLES.flatMap(([text, item, value], index) => [
      { role: "user", content: index === 0 ? `Page:\n${EXAMPLE_PAGE}\n\nMessage: ${text}` : `Message: ${text}` },
      { role: "assistant", content: JSON.stringify({ item, value }) },
    ]);
    return {
      messages: [{ role: "system", content: INSTRUCTIONS }, ...examples, { role: "user", content: `Page:\n${page}\n\nMessage: ${part}` }],
      response_format: { type: "json_schema", json_schema: { name: "step", schema: { anyOf: this.#schemasFor(part) } } },
      temperature: 0,
      max_tokens: 200,
    };
  }

  /**
   * Returns the action of an answer, if it names one that the page can do.
   * @param {string} answer
   * @returns {Action | undefined}
   */
  actionOf(answer) {
    const { item, value } = JSON.parse(answer);
    const control = this.#controls.get(item);
    if (!control) {
      return undefined;
    }
    if (control.options.length > 0) {
      const option = control.options.find(({ name }) => name === value);
      return option && choose(control, option);
    }
    if (control.kind === "box" || control.kind === "radio") {
      return { do: "check", control, on: value === "yes" };
    }
    return control.kind === "button" ? { do: "click", control } : { do: "fill", control, text: String(value) };
  }

  /**
   * @param {Control[]} controls
   * @param {number} most
   */
  #mostRelevant(controls, most) {
    const wordingOf = (/** @type {Control} */ { name, options }) => [name, ...options.map((option) => option.name)].join(" ");
    const scores = new Map(controls.map((control) => [control, sharedWords(wordingOf(control), this.#requestWords)]));
    const best = new Set(controls.toSorted((one, other) => Number(scores.get(other)) - Number(scores.get(one))).slice(0, most));
    return controls.filter((control) => best.has(control));
  }

  /**
   * Returns the values that a control takes, or nothing if it takes any text.
   * @param {Control} control
   */
  #valuesOf({ kind, options }) {
    if (options.length > 0) {
      return this.#mostRelevant(options, MOST_OPTIONS).map(({ name }) => name);
    }
    /** @type {Partial<Record<Control["kind"], string[]>>} */
    const fixed = { box: ["yes", "no"], radio: ["yes"], button: ["click"] };
    return fixed[kind];
  }

  /** @param {string} part */
  #schemasFor(part) {
    const choices = [...this.#controls].map(([name, control]) => ({ items: [name], values: this.#valuesOf(control) }));
    const typed = { items: choices.filter(({ values }) => !values).flatMap(({ items }) => items), values: phrasesOf(part) };
    const all = [typed, ...choices, { items: [NOTHING], values: [NOTHING] }];
    const possible = all.filter(({ items, values }) => items.length > 0 && values?.length);
    return possible.map(({ items, values }) => objectOf({ item: { enum: items }, value: { enum: values } }));
  }
}

/** @param {Record<string, object>} properties */
export function objectOf(properties) {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** @param {Control} control */
function nameOf({ name }) {
  return name.slice(0, LONGEST_NAME).toWellFormed();
}

/**
 * Lists the runs of words in a part of a request. A model may type only these, so that it cannot make a value up.
 * @param {string} part
 */
function phrasesOf(part) {
  const tokens = tokensOf(part).slice(0, MOST_WORDS);
  const phrases = new Set();
  for (let start = 0; start < tokens.length; start++) {
    for (let end = start + 1; end <= Math.min(start + LONGEST_VALUE, tokens.length); end++) {
      const run = tokens.slice(start, end);
      phrases.add(run.at(-1)?.quoted ? textOf(run) : textOf(run).replace(/^[,:;]\s*|[.,:;!?]+$/g, ""));
    }
  }
  phrases.delete("");
  return [...phrases];
}
