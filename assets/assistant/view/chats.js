// Chooses which chat the page shows, and lists the others. A chat is open in one window at a time.
import { request, requestJSON } from "../app.js";
import { say } from "../language.js";
import { button, find, make } from "./dom.js";

const LAST_CHAT = "tabwarden assistant chat";
/** After a reload, the page before may hold its chat for a moment longer. */
const RELEASE_MS = 500;

export class Chats {
  #current = "";
  #release = () => {};
  #show;

  /** @param {(id: string) => void} show has the worker open a chat */
  constructor(show) {
    this.#show = show;
  }

  /** Opens the chat that this tab, or else any, had open last. */
  async openLast() {
    const last = sessionStorage.getItem(LAST_CHAT) ?? localStorage.getItem(LAST_CHAT);
    if (!last || !(await this.#open(last))) {
      await this.openNew();
    }
  }

  async openNew() {
    await this.#open(crypto.randomUUID());
  }

  /**
   * Returns false if the chat is open in another window, which would save over it.
   * @param {string} id
   */
  async #open(id) {
    const release = await claim(id);
    if (release) {
      this.#release();
      this.#release = release;
      this.#current = id;
      sessionStorage.setItem(LAST_CHAT, id);
      localStorage.setItem(LAST_CHAT, id);
      this.#show(id);
    }
    return release !== undefined;
  }

  async drawList() {
    /** @type {{ id: string, title: string, changed: string }[]} */
    const chats = await requestJSON("GET /assistant/chats");
    const rows = chats.map((chat) => this.#rowOf(chat));
    find("#chats").replaceChildren(...(rows.length > 0 ? rows : [make("li", { className: "note" }, say("Your chats will be listed here."))]));
  }

  /** @param {{ id: string, title: string, changed: string }} chat */
  #rowOf({ id, title, changed }) {
    const note = make("small", {}, new Date(changed).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }));
    const refuse = () => note.replaceChildren(say("This chat is open in another window."));
    const open = button(title || "…", async () => (id === this.#current || (await this.#open(id)) ? find("#chats").hidePopover() : refuse()));
    const confirm = button(say("Delete it and its documents"), async () => ((await this.#delete(id)) ? this.drawList() : refuse()));
    const remove = button(say("Delete"), () => remove.replaceWith(confirm));
    confirm.className = "danger";
    return make("li", { ariaCurrent: String(id === this.#current) }, make("div", {}, open, note), remove);
  }

  /** @param {string} id */
  async #delete(id) {
    if (id === this.#current) {
      await this.openNew();
    }
    const release = await claim(id);
    if (release) {
      await request(`DELETE /assistant/chats/${id}`).finally(release);
    }
    return release !== undefined;
  }
}

/**
 * Takes a chat's lock, and returns the function that gives it up. It returns nothing if another window has it.
 * @param {string} id
 * @returns {Promise<(() => void) | undefined>}
 */
function claim(id) {
  return new Promise((claimed) => {
    const hold = () => new Promise((release) => claimed(() => release(undefined)));
    navigator.locks.request(id, { signal: AbortSignal.timeout(RELEASE_MS) }, hold).catch(() => claimed(undefined));
  });
}
