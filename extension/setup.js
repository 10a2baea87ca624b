// The commands whose effect lasts as long as a session, so that a new session can be made like the old one.

const SWITCH = /^(\w+)\.(?:enable|disable)$|^Page\.(?:start|stop)(Screencast)$/;
const SETTING = /^(Emulation\.|Network\.(set|emulate)|Target\.setAutoAttach|(Page|Input)\.setIntercept)/;
/** Each of these adds to the ones before. The browser numbers scripts in order, so it gives them the same ids again. */
const LIST = /^(Page\.(add|remove)ScriptToEvaluateOnNewDocument|Runtime\.(add|remove)Binding)$/;

/** @typedef {{method: string, params: Record<string, unknown>}} Command */

export class Setup {
  /** @type {Map<string | symbol, Command>} */
  #commands = new Map();

  /**
   * Keeps a command that has succeeded, if its effect lasts.
   * @param {string} method
   * @param {Record<string, unknown>} params
   */
  note(method, params) {
    const [, domain, screencast] = SWITCH.exec(method) ?? [];
    if (LIST.test(method)) {
      this.#commands.set(Symbol(), { method, params: { ...params, runImmediately: undefined } });
    } else if (SETTING.test(method) || SWITCH.test(method)) {
      this.#commands.set(domain ?? screencast ?? method, { method, params });
    }
  }

  /** Returns the commands in the order in which to repeat them. The one that holds requests comes first. */
  commands() {
    const holding = this.#commands.get("Fetch");
    const others = [...this.#commands.values()].filter((command) => command !== holding);
    return holding ? [holding, ...others] : others;
  }
}
