// The agent is the object through which Go talks to one document. It lives in an isolated world, where the page's
// own scripts cannot reach it. Its methods are the exports of methods/*.js, and of features/*.js once Go loads those.

import { candidateHosts, markProbed, unprobedHosts } from "./dom/closed-roots.js";
import { Failure } from "./dom/failure.js";
import { elementOf } from "./dom/ids.js";
import { adoptRoots, isSmallPage } from "./dom/tree.js";
import { nextChange } from "./dom/waits.js";
import * as inputMethods from "./methods/input.js";
import * as pageMethods from "./methods/page.js";
import * as presenceMethods from "./methods/presence.js";
import * as readMethods from "./methods/read.js";
import * as scrollMethods from "./methods/scroll.js";
import * as transferMethods from "./methods/transfer.js";
import { setSecretWords } from "./read/secrets.js";
import { keepFileChooser } from "./transfer/file-chooser.js";

/**
 * What Go gets back from a call: a value, or a code. The codes "load", "probe" and "editors" ask Go to do something
 * and then repeat the call. Any other is the code of a failure.
 * @typedef {{value: unknown} | {code: string, text: string, hint?: string}} Reply
 */

/** @type {Record<string, (argument: any, probed: boolean) => unknown>} */
const methods = {
  ...pageMethods,
  ...readMethods,
  ...inputMethods,
  ...presenceMethods,
  ...scrollMethods,
  ...transferMethods,
};

const KEPT_REPLIES = 6;
const FORGOTTEN = { code: "outcome_unknown", text: "the page's answer was lost. Read the page before you go on." };

/**
 * The replies to Go's calls, by their numbers.
 * @type {Map<number, Reply | Promise<Reply>>}
 */
const replies = new Map();

/**
 * @param {unknown} error what a method has thrown
 * @returns {Promise<Reply>}
 */
async function failureReply(error) {
  if (error instanceof Failure) {
    return { code: error.code, text: error.message.toWellFormed(), hint: error.hint };
  }
  if (error instanceof RangeError) {
    // The call stack or a string has overflowed.
    return { code: "too_large", text: "the page is too large, or nested too deeply. Read one element of it." };
  }
  if (document.documentElement) {
    throw error;
  }
  await nextChange();
  return { code: "stale_ref", text: "the page is empty, as it is being replaced. Read it again." };
}

/**
 * @param {object} settings
 * @param {string} settings.secretWords the pattern by which the consent gate recognises a secret field
 * @param {Record<string, string>} settings.featureOfMethod for each method of a feature, the feature's name
 * @param {() => object} coreExports made by the linker; it returns all that the features import from the core
 */
export function createAgent({ secretWords, featureOfMethod }, coreExports) {
  setSecretWords(secretWords);
  // After a break in the attachment, Go finds the agent again under this global, which no element's id can stand for.
  const globalName = `agent${crypto.getRandomValues(new Uint32Array(4)).join("")}`;
  // The browser serialises this object deeply for Go, so all but its first property are functions, which cost nothing.
  const agent = {
    /** Go takes this from the first property, which saves a round trip. */
    first: JSON.stringify({ globalName, state: pageMethods.state() }),

    /**
     * @param {string} name
     * @param {unknown} argument
     * @param {boolean} probed whether Go has just looked for closed shadow roots
     * @returns {Promise<Reply>}
     */
    async call(name, argument, probed) {
      if (!methods[name] && featureOfMethod[name]) {
        return { code: "load", text: featureOfMethod[name] };
      }
      try {
        return { value: await methods[name](argument, probed) };
      } catch (error) {
        return failureReply(error);
      }
    },

    /**
     * Go repeats a call whose answer was lost on the way. The method then does not run again.
     * @param {string} name
     * @param {unknown} argument
     * @param {boolean} probed
     * @param {number} serial
     */
    callOnce(name, argument, probed, serial) {
      if (!replies.has(serial)) {
        replies.set(serial, this.call(name, argument, probed));
      }
      if (replies.has(serial - KEPT_REPLIES)) {
        replies.set(serial - KEPT_REPLIES, FORGOTTEN);
      }
      return replies.get(serial);
    },

    // The function that loads a feature calls these two.
    coreExports,
    /** @param {typeof methods} feature */
    addMethods(feature) {
      // Two calls at once can both load a feature. The first copy stays, since it may have state by now.
      for (const [name, method] of Object.entries(feature)) {
        methods[name] ??= method;
      }
    },

    // These take or return nodes, which cannot travel as JSON, so Go calls them directly.
    candidateHosts: () => markProbed(candidateHosts()),
    unprobedHosts: () => markProbed(unprobedHosts()),
    unprobedHostsIfSmall: () => (isSmallPage() ? markProbed(unprobedHosts()) : []),
    adoptRoots,
    keepFileChooser,
    elementOf,
  };
  Reflect.set(globalThis, globalName, agent);
  return agent;
}
