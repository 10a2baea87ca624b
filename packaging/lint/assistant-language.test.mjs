import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

const assets = new URL("../../assets/", import.meta.url).pathname;
const read = (path) => readFileSync(assets + path, "utf8");
const scripts = readdirSync(assets + "assistant", { recursive: true }).filter((path) => path.endsWith(".js"));
const inScripts = scripts.flatMap((path) => [...read(`assistant/${path}`).matchAll(/(?<![.\w])say\("([^"]+)"/g)]);
const inPage = [...read("assistant/index.html").matchAll(/data-(?:say|aria-label|placeholder)="([^"]+)"/g)];
const texts = [...new Set([...inScripts, ...inPage].map(([, text]) => text))].sort();
const namesIn = (text) => (text.match(/\{\w+\}/g) ?? []).sort();

for (const language of ["ru", "vi", "zh-Hans"]) {
  test(`the assistant's page is whole in ${language}`, () => {
    const translations = JSON.parse(read(`translations/assistant/${language}.json`));
    assert.deepEqual(Object.keys(translations).sort(), texts);
    for (const text of texts) assert.deepEqual(namesIn(translations[text]), namesIn(text), text);
  });
}
