import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

const extension = new URL("../../extension/", import.meta.url);
// The extension has no package.json to say that its files are modules.
const source = readFileSync(new URL("states.js", extension), "utf8");
const { messageOf } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

test("the popup tells the browser's reasons for having no relay apart, in every language", () => {
  const messages = {
    "Access to the native messaging host was disabled by the system administrator.": "relayForbidden",
    "Specified native messaging host not found.": "notRegistered",
    "Access to the specified native messaging host is forbidden.": "notRegistered",
    "Native host has exited.": "noRelay",
  };
  for (const [cause, message] of Object.entries(messages)) {
    assert.equal(messageOf({ name: "no-relay", cause }), message);
    for (const language of readdirSync(new URL("_locales", extension))) {
      const texts = JSON.parse(readFileSync(new URL(`_locales/${language}/messages.json`, extension), "utf8"));
      assert.ok(texts[message] && texts[`${message}Advice`], `${language} lacks ${message}`);
    }
  }
});
