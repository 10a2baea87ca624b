// Asks a small model for the steps that a request needs on a page. A schema lets it say only what the page can do.
/** @import { Control } from "../commands/controls.js" */
/** @import { Action } from "../commands/steps.js" */
/** @import { Message, Request } from "./answers.js" */
import { sharedWords, tokensOf, wordsOf } from "../commands/text.js";

/** A processor reads only some tens of tokens a second, so a large page is cut to the controls that the request is about. */
const MOST_CONTROLS = 30;
const MOST_OPTIONS = 8;
const MOST_STEPS = 4;
const LONGEST_NAME = 60;
const LONGEST_VALUE = 12;

const INSTRUCTIONS = "You work a web page for the user. List the fewest steps that do what the user asks, and no others. If the user asks for nothing on the page, list none.";

const EXAMPLE_PAGE = `type: First name
type: Town
choose: Size (Small, Large)
tick: Gift wrap
click: Show basket
click: Pay`;

/** @type {[string, object[]][]} */
const EXAMPLES = [
  ["I'm from Leeds", [{ type: "Town", text: "Leeds" }]],
  ["What a nice day", []],
  ["I want the big one, wrapped", [{ choose: "Size", option: "Large" }, { tick: "Gift wrap" }]],
  ["Let me see what I am buying", [{ click: "Show basket" }]],
];

/** The controls of a page that a model may use for a request, and the means to ask it and to read its answer. */
export class Planner {
  /** @type {Map<string, Control>} by the name that the model knows */
  #controls;
  #request;
  #requestWords;

  /**
   * @param {Control[]} controls
   * @param {string} request
   */
  constructor(controls, request) {
    this.#request = request;
    this.#requestWords = wordsOf(request);
    const usable = controls.filter(({ kind, name }) => name !== "" && kind !== "group" && kind !== "option");
    // Of two controls with one name, the model could only guess.
    const names = usable.map(nameOf);
    const unique = usable.filter((_, index) => names.indexOf(names[index]) === names.lastIndexOf(names[index]));
    this.#controls = new Map(this.#mostRelevant(unique, MOST_CONTROLS).map((control) => [nameOf(control), control]));
  }

  get isEmpty() {
    return this.#controls.size === 0;
  }

  /** @returns {Request} */
  get request() {
    const page = [...this.#controls].map(([name, control]) => this.#lineOf(name, control)).join("\n");
    /** @type {Message[]} */
    const examples = EXAMPLES.flatMap(([text, steps], index) => [
      { role: "user", content: index === 0 ? `Page:\n${EXAMPLE_PAGE}\n\nUser: ${text}` : `User: ${text}` },
      { role: "assistant", content: JSON.stringify({ steps }) },
    ]);
    const steps = { type: "array", maxItems: MOST_STEPS, items: { anyOf: this.#stepSchemas() } };
    return {
      messages: [{ role: "system", content: INSTRUCTIONS }, ...examples, { role: "user", content: `Page:\n${page}\n\nUser: ${this.#request}` }],
      response_format: { type: "json_schema", json_schema: { name: "plan", schema: objectOf({ steps }) } },
      temperature: 0,
      max_tokens: 300,
    };
  }

  /**
   * Returns the actions of an answer, one for a control at most. Whatever the page cannot do is left out.
   * @param {string} answer
   * @returns {Action[]}
   */
  actionsOf(answer) {
    /** @type {Record<string, string>[]} */
    const steps = JSON.parse(answer).steps;
    /** @type {Map<Control, Action>} */
    const actions = new Map();
    for (const step of steps) {
      const control = this.#controls.get(step.type ?? step.choose ?? step.tick ?? step.untick ?? step.click);
      if (control && !actions.has(control)) {
        actions.set(control, actionOn(control, step));
      }
    }
    return [...actions.values()];
  }

  /**
   * @param {Control[]} controls
   * @param {number} most
   */
  #mostRelevant(controls, most) {
    const textOf = (/** @type {Control} */ { name, options }) => [name, ...options.map((option) => option.name)].join(" ");
    const scores = new Map(controls.map((control) => [control, sharedWords(textOf(control), this.#requestWords)]));
    const best = new Set(controls.toSorted((one, other) => Number(scores.get(other)) - Number(scores.get(one))).slice(0, most));
    return controls.filter((control) => best.has(control));
  }

  /** @param {Control} control */
  #optionsOf(control) {
    return this.#mostRelevant(control.options, MOST_OPTIONS).map(({ name }) => name);
  }

  /**
   * @param {string} name
   * @param {Control} control
   */
  #lineOf(name, control) {
    const verb = verbOf(control);
    return verb === "choose" ? `choose: ${name} (${this.#optionsOf(control).join(", ")})` : `${verb}: ${name}`;
  }

  #stepSchemas() {
    const namesOf = (/** @type {(control: Control) => boolean} */ wanted) => ({
      enum: [...this.#controls].filter(([, control]) => wanted(control)).map(([name]) => name),
    });
    const lists = [...this.#controls].filter(([, control]) => verbOf(control) === "choose");
    /** @type {Record<string, { enum: string[] }>[]} */
    const steps = [
      { type: namesOf((control) => verbOf(control) === "type"), text: { enum: phrasesOf(this.#request) } },
      ...lists.map(([name, list]) => ({ choose: { enum: [name] }, option: { enum: this.#optionsOf(list) } })),
      { tick: namesOf((control) => verbOf(control) === "tick") },
      { untick: namesOf(({ kind }) => kind === "box") },
      { click: namesOf((control) => verbOf(control) === "click") },
    ];
    return steps.filter((step) => Object.values(step).every((property) => property.enum.length > 0)).map(objectOf);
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

/** @param {Control} control */
function verbOf({ kind, options }) {
  if (kind === "list" || kind === "text") {
    return options.length > 0 ? "choose" : "type";
  }
  return kind === "button" ? "click" : "tick";
}

/**
 * @param {Control} control
 * @param {Record<string, string>} step
 * @returns {Action}
 */
function actionOn(control, step) {
  switch (verbOf(control)) {
    case "type":
      return { do: "fill", control, text: String(step.text) };
    case "choose":
      return { do: "select", control, text: String(step.option) };
    case "tick":
      return { do: "check", control, on: step.untick === undefined };
    default:
      return { do: "click", control };
  }
}

/**
 * Lists the runs of words in a request. A model may type only these, so that it cannot make a value up.
 * @param {string} request
 */
function phrasesOf(request) {
  const tokens = tokensOf(request).slice(0, 60);
  const phrases = new Set();
  for (let start = 0; start < tokens.length; start++) {
    for (let end = start + 1; end <= Math.min(start + LONGEST_VALUE, tokens.length); end++) {
      const run = tokens.slice(start, end);
      const text = run.length === 1 ? run[0].text : run.map(({ source }) => source).join("").trim();
      phrases.add(run.at(-1)?.quoted ? text : text.replace(/^[,:;]\s*|[.,:;!?]+$/g, ""));
    }
  }
  phrases.delete("");
  return [...phrases];
}
