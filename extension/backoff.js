const QUICK_TRIES = 8;

/** How often an alarm tries again once the quick tries are used up. */
export const SLOW_MINUTES = 5;

/**
 * The pause before a reconnect, or null when only the alarm is left.
 * @param {number} failures how many tries have failed before this one, from 0
 * @param {number} chance between 0 and 1
 * @returns {number | null} milliseconds
 */
export function backoff(failures, chance) {
  if (failures >= QUICK_TRIES) return null;
  return Math.min(500 * 2 ** failures, 60_000) * (0.7 + 0.6 * chance);
}
