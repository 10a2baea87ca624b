import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

// The extension has no package.json to say that its files are modules.
const source = readFileSync(new URL("../../extension/backoff.js", import.meta.url), "utf8");
const { backoff, SLOW_MINUTES } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

test("the extension's pauses double from 500 ms to 60 s for eight tries, and then leave it to the alarm", () => {
  const pauses = Array.from({ length: 9 }, (_, failures) => backoff(failures, 0.5));
  assert.deepEqual(pauses, [500, 1000, 2000, 4000, 8000, 16000, 32000, 60000, null]);
  assert.deepEqual([backoff(1, 0), backoff(1, 1)].map(Math.round), [700, 1300]);
  assert.equal(SLOW_MINUTES, 5);
});
