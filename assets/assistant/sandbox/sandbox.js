// The worker's end of a sandbox. Only the page can make the frame, so it is asked to.
/** @import { Report } from "../worker.js" */
import { request } from "../app.js";

export class Sandbox {
  #id = crypto.randomUUID();
  #channel = new MessageChannel();
  /** @type {any[]} */
  #inbox = [];
  #wake = () => {};

  /**
   * Starts a program of this folder in a new frame. It gets the files of a runtime, and never the token.
   * @param {"python" | "llama"} programName
   * @param {"python" | "wllama"} runtimeName
   * @param {AbortSignal} signal
   */
  static async open(programName, runtimeName, signal) {
    const program = await (await request(`GET /assistant/sandbox/${programName}.js`, { signal })).blob();
    const files = await (await request(`GET /assistant/parts/${runtimeName}`, { signal })).formData();
    const sandbox = new Sandbox();
    const { port1, port2 } = sandbox.#channel;
    port1.onmessage = ({ data }) => {
      sandbox.#inbox.push(data);
      sandbox.#wake();
    };
    /** @type {Report} */
    const order = { type: "openFrame", id: sandbox.#id, content: { program, runtime: Object.fromEntries(files) } };
    postMessage(order, { transfer: [port2] });
    return sandbox;
  }

  /** @param {object} message */
  send(message) {
    this.#channel.port1.postMessage(message);
  }

  /**
   * Waits for the program's next message. It throws if that is an error.
   * @param {AbortSignal} signal
   * @returns {Promise<Record<string, any>>}
   */
  async receive(signal) {
    while (this.#inbox.length === 0 && !signal.aborted) {
      const { promise, resolve } = Promise.withResolvers();
      const wake = () => resolve(undefined);
      this.#wake = wake;
      signal.addEventListener("abort", wake);
      await promise;
      signal.removeEventListener("abort", wake);
    }
    signal.throwIfAborted();
    const message = Object(this.#inbox.shift());
    if (message.error) {
      throw new Error(String(message.error).slice(0, 500));
    }
    return message;
  }

  /** Ends the program, whatever it is doing. */
  close() {
    this.#channel.port1.close();
    /** @type {Report} */
    const order = { type: "closeFrame", id: this.#id };
    postMessage(order);
  }
}
