// Words the failure of a call for a person. A tool words it for an agent.
/** @import { Outcome } from "./turn.js" */
import { sentence } from "./app.js";
import { say } from "./language.js";

/** The codes of the failures that only the user can mend. Other failures are a model's to deal with. */
export const HALTS = ["denied", "partly_done", "approval_pending", "paused", "access_off", "no_browser"];

/** The sentences of a failure that advise an agent: those that name a tool, or speak of the user. */
const ADVICE = /\b(chrome_|record_replay_|get_windows|the user\b|tabId\b)/i;

export class Failure extends Error {
  /**
   * @param {Outcome} outcome
   * @param {boolean} [lacksTab] whether it failed because there was no tab to work in
   */
  constructor(outcome, lacksTab = false) {
    super([whatHappened(outcome), whatWasDone(outcome)].filter(Boolean).join(" "));
    this.lacksTab = lacksTab;
  }
}

/** @param {Outcome} outcome */
function whatHappened({ code, text }) {
  switch (code) {
    case "denied":
    case "partly_done":
      return refusalIn(text) ?? withoutAdvice(text);
    case "approval_pending":
      return say("Tabwarden's dialog got no answer in time, so I stopped.");
    case "paused":
      return say("The work is paused, or you are using that tab. Resume it in Tabwarden, and ask me again.");
    case "access_off":
      return say("Agent access is off. Switch it on with a click on Tabwarden's tray icon, and try again.");
    case "no_browser":
      return say("No browser is connected. Tabwarden's Home page shows how to add its extension.");
    case "no_such_tab":
      return say("That tab has closed.");
    case "blocked_url":
      return say("I may not work on this page. It is blocked, or it is one of the browser's or Tabwarden's own.");
    case "outcome_unknown":
      return `${withoutAdvice(text)} ${say("It may have had its effect, so look at the page before you repeat it.")}`;
    default:
      return withoutAdvice(text);
  }
}

/**
 * Tells the gate's refusals apart, which share one code.
 * @param {string} text
 */
function refusalIn(text) {
  /** @type {[RegExp, string][]} */
  const refusals = [
    [/did not answer in time/, say("Tabwarden's dialog got no answer in time, so I stopped.")],
    [/pressed Stop/, say("Stopped.")],
    [/the user said no|left all of these sites out/, say("You said no, so I stopped.")],
    [/will do this step themselves/, say("You chose to do this step yourself, so I stopped.")],
    [/Look only/, say("You have set this site to Look only, so I stopped.")],
    [/muted this client/, say("You have muted the assistant. Unmute it on Tabwarden's Clients page.")],
  ];
  return refusals.find(([mark]) => mark.test(text))?.[1];
}

/** @param {Outcome} outcome */
function whatWasDone({ code, fields }) {
  const count = fields.summary?.success;
  if (count > 0) {
    return say("The flow had already done some steps, and what they sent stays sent. Steps done: {count}.", { count });
  }
  return code === "partly_done" ? say("A part of it had been done by then, so look at the page.") : "";
}

/** @param {string} text */
function withoutAdvice(text) {
  const [first, ...others] = text.replace(/^\w+: /, "").split(/(?<=\.) (?=[A-Z])/);
  return sentence([first, ...others.filter((other) => !ADVICE.test(other))].join(" "));
}
