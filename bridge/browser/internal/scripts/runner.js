// Runs a client's script and turns its value into text. Unlike the other modules, this runs in the page's own world.

/**
 * Wraps setTimeout or setInterval so that a signal cancels every timer that the wrapper has set.
 * @param {typeof setTimeout} schedule
 * @param {AbortSignal} signal
 * @returns {any}
 */
function abortableTimer(schedule, signal) {
  return (/** @type {[() => void, number]} */ ...args) => {
    const id = schedule(...args);
    signal.addEventListener("abort", () => clearTimeout(id));
    return id;
  };
}

/**
 * @param {AbortSignal} signal
 * @returns {typeof fetch}
 */
function abortableFetch(signal) {
  return (url, options) => fetch(url, { ...options, signal: AbortSignal.any([signal, options?.signal ?? signal]) });
}

/** @param {Element} element */
function elementAsText(element) {
  const id = element.getAttribute("id");
  return id ? `<${element.localName}#${id}>` : `<${element.localName}>`;
}

/**
 * Writes a value as JSON, including the parts that JSON.stringify would refuse or leave empty.
 * @param {unknown} value
 */
function serialize(value) {
  if (typeof value === "string") {
    return value;
  }
  /**
   * The objects from the root to the one that is being written.
   * @type {unknown[]}
   */
  const ancestors = [];
  const json = JSON.stringify(value, function (_key, part) {
    if (typeof part === "bigint" || typeof part === "symbol" || part instanceof Error || part instanceof RegExp) {
      return String(part);
    }
    if (typeof part !== "object" || part === null) {
      return part;
    }
    if (part instanceof Element) {
      return elementAsText(part);
    }
    // "this" is the object that holds part, so any deeper ancestors are complete.
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.includes(part)) {
      return "[circular]";
    }
    const isCollection = [Set, Map, NodeList, HTMLCollection].some((type) => part instanceof type);
    ancestors.push(isCollection ? [...part] : part);
    return ancestors.at(-1);
  });
  return json ?? "undefined";
}

/** The longest value that goes to Go, in bytes of JSON. */
const VALUE_LIMIT = 32 << 20;

/** @param {string} text */
function sizeAsJson(text) {
  return new Blob([JSON.stringify(text)]).size;
}

/**
 * A value as text, or only the length of a text that is too long.
 * @param {unknown} value
 */
function boundedText(value) {
  const text = serialize(value);
  // A character takes six bytes at most, so most values need no exact count.
  const fits = 6 * text.length <= VALUE_LIMIT || (text.length <= VALUE_LIMIT && sizeAsJson(text) <= VALUE_LIMIT);
  return fits ? text : text.length;
}

/**
 * Prepares a script. Its timers and requests can be cancelled, so that Stop also ends a script that is waiting.
 * @param {(wait: typeof setTimeout, repeat: typeof setInterval, request: typeof fetch) => Promise<unknown>} script
 * @returns {{result: Promise<string | number>, abort: () => void}}
 */
export function start(script) {
  const controller = new AbortController();
  const { signal } = controller;
  return {
    // The script begins only when Go asks for its result. By then Go holds the means to stop it.
    get result() {
      const wait = abortableTimer(setTimeout, signal);
      const repeat = abortableTimer(setInterval, signal);
      return script(wait, repeat, abortableFetch(signal)).then(boundedText);
    },
    abort: () => controller.abort(),
  };
}
