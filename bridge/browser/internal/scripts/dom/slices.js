// Long reads run in slices, so that the page goes on answering its user and its own timers.

/** How long a read may hold the page at a stretch. */
const SLICE_MS = 200;

/** A page that has redrawn itself during so many walks in slices is read without a pause. */
const SLICED_ATTEMPTS = 2;

/** A walk throws this if, during a pause, the page has removed something that it had yet to read. */
export class Redrawn extends Error {}

/**
 * A read that yields wherever it could pause. Each yield is answered with whether the page has run meanwhile.
 * @template T
 * @typedef {Generator<undefined, T, boolean>} Walk
 */

/**
 * Finishes a walk without a pause.
 * @template T
 * @param {Walk<T>} walk
 */
export function atOnce(walk) {
  let step = walk.next(false);
  while (!step.done) {
    step = walk.next(false);
  }
  return step.value;
}

/**
 * Finishes a walk, and lets the page run between its slices. A short walk makes no pause.
 * @template T
 * @param {() => Walk<T>} start called again if the page redraws itself, since what replaced a part would be missed
 */
export async function inSlices(start) {
  for (let attempt = 0; attempt < SLICED_ATTEMPTS; attempt++) {
    try {
      return await withPauses(start());
    } catch (error) {
      if (!(error instanceof Redrawn)) {
        throw error;
      }
    }
  }
  return atOnce(start());
}

/**
 * @template T
 * @param {Walk<T>} walk
 */
async function withPauses(walk) {
  let sliceEnd = performance.now() + SLICE_MS;
  let step = walk.next(false);
  while (!step.done) {
    const mustPause = performance.now() > sliceEnd;
    if (mustPause) {
      await afterQueuedTasks();
      sliceEnd = performance.now() + SLICE_MS;
    }
    step = walk.next(mustPause);
  }
  return step.value;
}

/** A message waits its turn behind the page's tasks. Unlike a timer, it is not slowed down in a background tab. */
function afterQueuedTasks() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => {
      port1.close();
      resolve(null);
    });
    port1.start();
    port2.postMessage(null);
  });
}
