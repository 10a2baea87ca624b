// The errors that a client is meant to read.

/** An expected failure. Go passes its code and its message on to the client. */
export class Failure extends Error {
  /**
   * @param {string} code one of the codes of bridge/fault
   * @param {string} message what happened, and then what to do next
   * @param {string} [hint] for advice that names a tool or a ref, its id in bridge/fault/hint.go. Go appends the words.
   */
  constructor(code, message, hint) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}
