// Carries out a message as direct commands, with no model. A command that is not sure asks, and never guesses.
/** @import { Intent } from "../intents.js" */
/** @import { Turn } from "../turn.js" */
/** @import { Verb } from "./parse.js" */
/** @import { Reading } from "./steps.js" */
/** @import { Token } from "./text.js" */
import { say } from "../language.js";
import { offer, perform, readControls, tellUndone } from "./actions.js";
import { cutsOf, firstStep } from "./clauses.js";
import { EXAMPLES } from "./examples.js";
import { MOST_TOKENS, plainIntent, questionIntent, splitVerb, withoutCourtesy } from "./parse.js";
import { textOf, tokensOf } from "./text.js";
import { INTO, SETTING } from "./vocabulary.js";

const PYTHON = /^(?:```(?:python|py)\s*\n(.*?)```|(?:run )?python(?::\s*(.*))?)$/isu;

/**
 * @typedef {object} Helpers
 * @property {(turn: Turn, intent: Intent) => Promise<void>} carryOut
 * @property {(text: string) => Promise<void>} [askModel] takes what is no sure command, in place of a question to the user
 */

/**
 * @param {Turn} turn
 * @param {string} message
 * @param {Helpers} helpers
 * @returns {Promise<void>}
 */
export async function obey(turn, message, helpers) {
  const python = PYTHON.exec(message);
  if (python) {
    return helpers.carryOut(turn, { do: "python", text: python[1] ?? python[2] ?? "" });
  }
  let rest = tokensOf(message);
  if (rest.length > MOST_TOKENS) {
    return notUnderstood(turn, message, helpers);
  }
  /** @type {Verb | undefined} */
  let verb;
  while (rest.length > 0) {
    ({ rest, verb } = await obeyFirst(turn, rest, verb, helpers));
  }
  return undefined;
}

/**
 * Carries out the first command, and returns what is left to do.
 * @param {Turn} turn
 * @param {Token[]} tokens
 * @param {Verb | undefined} verbBefore
 * @param {Helpers} helpers
 * @returns {Promise<{ rest: Token[], verb?: Verb }>}
 */
async function obeyFirst(turn, tokens, verbBefore, helpers) {
  const text = textOf(tokens);
  const plain = firstPlain(tokens);
  if (plain) {
    const isForModel = plain.intent.do === "ask" && plain.intent.scope !== "tabs" && helpers.askModel;
    await (isForModel ? helpers.askModel?.(text) : helpers.carryOut(turn, plain.intent));
    return { rest: plain.rest };
  }
  const { verb, rest: object } = splitVerb(withoutCourtesy(tokens));
  if (!needsPage(turn, tokens, verb)) {
    await (verb === "open" ? offerSearch(turn, object) : notUnderstood(turn, text, helpers));
    return { rest: [] };
  }
  const page = { controls: await readControls(turn), field: turn.chat.place.field };
  const step = firstStep(tokens, page, verbBefore);
  concealSecrets(turn, step.reading);
  if (step.reading.sure && (await perform(turn, step.reading.actions[0])).done) {
    return step;
  }
  if (!step.reading.sure) {
    await doubt(turn, tokens, step, helpers);
  }
  tellUndone(turn, textOf(step.rest));
  return { rest: [] };
}

/**
 * Returns the first command if it needs no page, such as the first of "open example.com and click Sign in".
 * @param {Token[]} tokens
 * @returns {{ intent: Intent, rest: Token[] } | undefined}
 */
function firstPlain(tokens) {
  const whole = plainIntent(tokens) ?? questionIntent(tokens);
  if (whole) {
    return { intent: whole, rest: [] };
  }
  for (const { head, rest } of cutsOf(tokens)) {
    const intent = plainIntent(head);
    if (intent) {
      return { intent, rest };
    }
  }
  return undefined;
}

/**
 * A message with no verb, such as "City: Hue", is tried on the page only if the chat already has one.
 * @param {Turn} turn
 * @param {Token[]} tokens
 * @param {Verb | undefined} verb
 */
function needsPage(turn, tokens, verb) {
  const hasPage = turn.chat.place.tabId !== undefined;
  if (verb === undefined) {
    const beginsWithField = INTO.lengthAt(withoutCourtesy(tokens)) > 0 && SETTING.isIn(tokens);
    return beginsWithField || (hasPage && turn.documents.length === 0);
  }
  return verb !== "open" || hasPage;
}

/**
 * @param {Turn} turn
 * @param {Reading} reading
 */
function concealSecrets(turn, { actions }) {
  const fills = actions.flatMap((action) => (action.do === "fill" ? action : []));
  const areAllSecret = fills.every(({ control }) => control.secret);
  for (const { control, text } of fills) {
    if (control.secret && (areAllSecret || /\d/.test(text))) {
      turn.chat.conceal(text);
    }
  }
}

/**
 * Deals with a command that is not sure. A small model gets it only if the page has nothing that it may mean.
 * @param {Turn} turn
 * @param {Token[]} tokens
 * @param {{ reading: Reading, verb: Verb | undefined }} step
 * @param {Helpers} helpers
 */
async function doubt(turn, tokens, { reading, verb }, helpers) {
  const isClick = verb === "click" || verb === "press";
  if (helpers.askModel && !isClick && (reading.actions.length === 0 || verb === undefined)) {
    return helpers.askModel(textOf(tokens));
  }
  if (reading.actions.length > 0) {
    return offer(turn, reading.actions);
  }
  const { rest } = splitVerb(withoutCourtesy(tokens));
  if (verb === undefined) {
    return notUnderstood(turn, textOf(tokens), helpers);
  }
  if (verb === "open") {
    return offerSearch(turn, rest);
  }
  const text = textOf(rest);
  throw new Error(
    verb === "set" || verb === "type"
      ? say("I found no field of this page in your command, so I did nothing. Name the field, and put the text in quotes.")
      : say("I found nothing named “{text}” on the page, so I did nothing.", { text }),
  );
}

/**
 * @param {Turn} turn
 * @param {Token[]} name
 */
function offerSearch(turn, name) {
  const text = textOf(name);
  turn.say(say("I know no site or link named “{text}”, so I did nothing.", { text }));
  turn.show({ type: "choices", choices: [{ label: say("Search the web for “{text}”", { text }), intent: { do: "search", text } }] });
}

/**
 * @param {Turn} turn
 * @param {string} text
 * @param {Helpers} helpers
 */
async function notUnderstood(turn, text, { askModel, carryOut }) {
  if (askModel) {
    await askModel(text);
  } else if (turn.documents.length > 0) {
    await carryOut(turn, { do: "ask", text });
  } else {
    turn.say(say("I did not understand that. Without a model, I take commands like these:"));
    turn.show({ type: "help", rows: EXAMPLES });
  }
}
