// The bound on what one read takes out of a page. The app holds several copies of that while it decodes it.

import { Failure } from "../dom/failure.js";

/** The most that one read may give, in bytes. Go holds a page with all its frames to the same bound. */
const READ_LIMIT = 8 << 20;

/**
 * Fails if some texts together are too large.
 * @param {string[]} texts
 */
export function requireReadableSize(...texts) {
  const length = texts.reduce((sum, text) => sum + text.length, 0);
  // A character takes three bytes at most, so most pages need no exact count.
  if (length > READ_LIMIT || (3 * length > READ_LIMIT && new Blob(texts).size > READ_LIMIT)) {
    throw new Failure("too_large", "one read may give 8 MiB at most, and this page has more. Read one element of it.");
  }
}
