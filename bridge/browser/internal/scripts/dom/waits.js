// Waiting for the page, without a fixed sleep.

/** A MutationObserver misses changes of style and changes inside shadow roots, so the page is also polled. */
const POLL_INTERVAL_MS = 100;

/** Chrome never paints a frame that is out of sight, so a wait for a paint needs a limit. */
const PAINT_TIMEOUT_MS = 300;

/**
 * Resolves when the document changes, or when it is time to poll.
 * @returns {Promise<void>}
 */
export function nextChange() {
  return new Promise((resolve) => {
    const observer = new MutationObserver(finish);
    const timer = setTimeout(finish, POLL_INTERVAL_MS);
    function finish() {
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    }
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

/** Resolves in a new task. After input, Chrome would hold a task of any lower priority until the next frame. */
export function nextTask() {
  return scheduler.postTask(() => {}, { priority: "user-blocking" });
}

/**
 * Resolves once the page has been painted again. The first animation frame comes before a paint, the second after it.
 * @returns {Promise<void>}
 */
export function nextPaint() {
  return new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
    setTimeout(resolve, PAINT_TIMEOUT_MS);
  });
}

/** Set once input need not wait for a paint: one was seen, or one was waited for in vain. */
let hasPainted = false;
requestAnimationFrame(() => {
  requestAnimationFrame(() => {
    hasPainted = true;
  });
});

/** Chrome can drop input that arrives before a new document has been painted. */
export async function firstPaint() {
  if (!hasPainted && !performance.getEntriesByType("paint").length) {
    await nextPaint();
  }
  hasPainted = true;
}

/**
 * Like setTimeout, but it takes no timer id. The input observer would take that for a timer of the page's, and wait.
 * @param {number} delayMs
 * @param {() => void} run
 * @returns {() => void} cancels it
 */
export function later(delayMs, run) {
  const cancelled = new AbortController();
  scheduler.postTask(run, { delay: delayMs, signal: cancelled.signal }).catch(() => {});
  return () => cancelled.abort();
}
