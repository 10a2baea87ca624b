// An MCP client for Streamable HTTP, with a session so that each of the assistant's tabs has its own current tab.
import { send } from "./app.js";
import { events } from "./events.js";
import { say } from "./language.js";

const REVISION = "2025-11-25";

/**
 * @typedef {{ type?: string, description?: string, enum?: string[], default?: unknown }} Property
 * @typedef {{ type?: string, properties?: Record<string, Property>, required?: string[] }} Schema
 * @typedef {{ name: string, description?: string, inputSchema: Schema }} Tool
 * @typedef {{ type: string, text?: string, mimeType?: string, data?: string }} Block
 *
 * @typedef {object} Result
 * @property {string[]} texts one, but for a failed flow, which adds its result
 * @property {boolean} failed
 * @property {boolean} stillRunning set by a long flow; the same call then waits for the same run
 * @property {string[]} pictures
 */

export class Client {
  /** What the server tells a model about its tools. */
  instructions = "";
  #session = "";
  #lastId = 0;

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Tool[]>}
   */
  async tools(signal) {
    return (await this.#request("tools/list", {}, signal)).tools;
  }

  /**
   * @param {string} name
   * @param {object} input
   * @param {AbortSignal} signal
   * @param {() => void} waiting called while the call takes long
   * @returns {Promise<Result>}
   */
  async call(name, input, signal, waiting) {
    const params = { name, arguments: input, _meta: { progressToken: "call" } };
    /** @type {{ isError?: boolean, content: Block[], _meta?: Record<string, unknown> }} */
    const { content, isError = false, _meta } = await this.#request("tools/call", params, signal, waiting);
    return {
      failed: isError,
      stillRunning: _meta?.["tabwarden/stillRunning"] === true,
      texts: content.flatMap((block) => block.text ?? []),
      pictures: content.filter((block) => block.type === "image").map((block) => `data:${block.mimeType};base64,${block.data}`),
    };
  }

  /** Withdraws the dialog of a cancelled call, which would wait for a retry. It ends the task too, as the tray's Stop does. */
  async stop() {
    await send("POST /assistant/stop", { body: {} });
  }

  /**
   * Ending a request, as the signal does, also cancels its call.
   * @param {string} method
   * @param {object} params
   * @param {AbortSignal} signal
   * @param {() => void} [waiting]
   */
  async #request(method, params, signal, waiting) {
    const message = { id: ++this.#lastId, method, params };
    let response = this.#session ? await this.#send(message, signal) : undefined;
    if (!response || response.status === 404) {
      // The app has restarted and knows no such session, so it has not run the call.
      await this.#initialize(signal);
      response = await this.#send(message, signal);
    }
    return answer(response, waiting);
  }

  /** @param {AbortSignal} signal */
  async #initialize(signal) {
    this.#session = "";
    const params = { protocolVersion: REVISION, capabilities: {}, clientInfo: { name: "Tabwarden Assistant", version: "1" } };
    const response = await this.#send({ id: ++this.#lastId, method: "initialize", params }, signal);
    this.instructions = (await answer(response)).instructions;
    this.#session = response.headers.get("Mcp-Session-Id") ?? "";
    await this.#send({ method: "notifications/initialized" }, signal);
  }

  /**
   * @param {object} message
   * @param {AbortSignal} signal
   */
  #send(message, signal) {
    const session = this.#session ? { "Mcp-Session-Id": this.#session, "MCP-Protocol-Version": REVISION } : undefined;
    const headers = { Accept: "application/json, text/event-stream", ...session };
    return send("POST /mcp", { headers, body: { jsonrpc: "2.0", ...message }, signal });
  }
}

/**
 * Returns the result that a response holds, alone or after notifications.
 * @param {Response} response
 * @param {() => void} [waiting]
 */
async function answer(response, waiting) {
  if (!response.ok) {
    throw new Error(await response.text());
  }
  const streamed = response.headers.get("Content-Type")?.startsWith("text/event-stream");
  for await (const text of streamed ? events(response) : [await response.text()]) {
    const { result, error, method } = JSON.parse(text);
    if (error) {
      throw new Error(say("Tabwarden refused the request: {message}", error));
    }
    if (result) {
      return result;
    }
    if (method === "notifications/progress") {
      waiting?.();
    }
  }
  throw new Error(say("Tabwarden's answer broke off. Look at the page before you repeat an action."));
}
