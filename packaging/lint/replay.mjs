// Replays a file of Chrome DevTools Recorder with the Recorder's own library, in a browser that runs already.
// Usage: node replay.mjs DEBUGGING_PORT FILE
import { readFileSync } from "node:fs";
import process from "node:process";
import { createRunner, parse, PuppeteerRunnerExtension } from "@puppeteer/replay";
import { connect } from "puppeteer-core";

const [port, file] = process.argv.slice(2);
const recording = parse(JSON.parse(readFileSync(file, "utf8")));
const browser = await connect({ browserURL: `http://127.0.0.1:${port}` });
try {
  const runner = await createRunner(recording, new PuppeteerRunnerExtension(browser, await browser.newPage(), { timeout: 30_000 }));
  await runner.run();
} finally {
  await browser.disconnect();
}
