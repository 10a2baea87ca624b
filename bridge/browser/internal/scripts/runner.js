// Runs an agent's script and turns its value into text. Unlike the other files, this runs in the page's own world.

/**
 * Starts a script. Its timers and requests can be called off, so that Stop also reaches one that is waiting.
 * @param {(wait: typeof setTimeout, repeat: typeof setInterval, request: typeof fetch) => Promise<unknown>} script
 * @returns {{result: Promise<string>, abort: () => void}}
 */
export function start(script) {
  const stopped = new AbortController();
  /** @type {(schedule: typeof setTimeout) => any} */
  const stoppable =
    (schedule) =>
    (/** @type {[() => void, number]} */ ...args) => {
      const id = schedule(...args);
      stopped.signal.addEventListener("abort", () => clearTimeout(id));
      return id;
    };
  /** @type {typeof fetch} */
  const request = (url, options) => fetch(url, { ...options, signal: AbortSignal.any([stopped.signal, options?.signal ?? stopped.signal]) });

  /** @param {unknown} value */
  function text(value) {
    if (typeof value === "string") return value;
    /** @type {unknown[]} */
    const path = [];
    const json = JSON.stringify(value, function (_, part) {
      if (typeof part === "bigint" || typeof part === "symbol" || part instanceof Error || part instanceof RegExp) return String(part);
      if (typeof part !== "object" || part === null) return part;
      if (part instanceof Element) return `<${part.localName}${part.getAttribute("id") ? `#${part.getAttribute("id")}` : ""}>`;
      path.length = path.indexOf(this) + 1;
      if (path.includes(part)) return "[circular]";
      const list = part instanceof Set || part instanceof Map || part instanceof NodeList || part instanceof HTMLCollection;
      path.push(list ? [...part] : part);
      return path.at(-1);
    });
    return json ?? "undefined";
  }

  // The script begins only when its result is asked for: by then Go holds the means to stop it.
  return {
    get result() {
      return script(stoppable(setTimeout), stoppable(setInterval), request).then(text);
    },
    abort: () => stopped.abort(),
  };
}
