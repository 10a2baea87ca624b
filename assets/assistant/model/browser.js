// The model that runs in the browser. It is loaded when first needed, and let go when it has been idle.
/** @import { Turn } from "../turn.js" */
/** @import { Model, Request } from "./answers.js" */
import { request } from "../app.js";
import { say } from "../language.js";
import { Sandbox } from "../sandbox/sandbox.js";

const CONTEXT_TOKENS = 4096;
const IDLE_MS = 10 * 60 * 1000;

export class BrowserModel {
  /** @type {{ sandbox: Sandbox, sha256: string, contextTokens: number } | undefined} */
  #loaded;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idle;
  #lastId = 0;

  /**
   * @param {Turn} turn
   * @param {{ name: string, sha256: string }} installed
   * @returns {Promise<Model>}
   */
  async ready(turn, { name, sha256 }) {
    if (this.#loaded?.sha256 !== sha256) {
      this.#unload();
      turn.showStatus(say("Loading {name}", { name }));
      this.#loaded = { ...(await load(turn.signal)), sha256 };
    }
    this.#keep();
    const { sandbox, contextTokens } = this.#loaded;
    return { name, contextTokens, callsTools: false, stream: (body, signal) => this.#stream(sandbox, body, signal) };
  }

  /**
   * @param {Sandbox} sandbox
   * @param {Request} body
   * @param {AbortSignal} signal
   */
  async *#stream(sandbox, body, signal) {
    const id = ++this.#lastId;
    clearTimeout(this.#idle);
    sandbox.send({ id, request: body });
    try {
      for (let message = await sandbox.receive(signal); message.id !== id || !message.ended; message = await sandbox.receive(signal)) {
        if (message.id === id) { // a cancelled request may have sent more
          yield message.chunk;
        }
      }
    } catch (error) {
      if (!signal.aborted) {
        this.#unload(); // it may have crashed
      }
      throw new Error(say("The model failed: {reason}", { reason: /** @type {Error} */ (error).message }), { cause: error });
    } finally {
      sandbox.send({ cancel: true });
      this.#keep();
    }
  }

  #keep() {
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.#unload(), IDLE_MS);
  }

  #unload() {
    this.#loaded?.sandbox.close();
    this.#loaded = undefined;
  }
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const model = await (await request("GET /assistant/parts/model", { signal })).blob();
  const sandbox = await Sandbox.open("llama", "wllama", signal);
  try {
    sandbox.send({ model, contextTokens: CONTEXT_TOKENS });
    const { contextTokens } = await sandbox.receive(signal);
    return { sandbox, contextTokens: Math.min(contextTokens, CONTEXT_TOKENS) };
  } catch (error) {
    sandbox.close();
    const reason = /** @type {Error} */ (error).message;
    throw new Error(say("The model could not be loaded. Its file may be damaged, or too large for this computer. {reason}", { reason }), { cause: error });
  }
}
