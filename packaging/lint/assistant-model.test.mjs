import assert from "node:assert/strict";
import test from "node:test";
import { Chat } from "../../assets/assistant/chat.js";
import { controlsOf } from "../../assets/assistant/commands/controls.js";
import { Failure } from "../../assets/assistant/failures.js";
import { fit, tokensIn } from "../../assets/assistant/model/budget.js";
import { partsOf, Planner } from "../../assets/assistant/model/plan.js";
import { passwordsIn, Secrets } from "../../assets/assistant/secrets.js";

const system = { role: "system", content: "Be brief." };
const step = (id, content) => [{ role: "assistant", content: "", tool_calls: [{ id }] }, { role: "tool", tool_call_id: id, content }];
const filler = Array.from({ length: 900 }, (_, i) => `- link "Страница ${i}"`).join("\n");

test("a long chat is fitted with its request, and no call loses its result", () => {
  const request = { role: "user", content: "ask for a refund" };
  const earlier = Array.from({ length: 30 }, (_, i) => [{ role: "user", content: `old ${i}` }, ...step(`old${i}`, filler), { role: "assistant", content: "ok" }]);
  const steps = Array.from({ length: 19 }, (_, i) => step(`s${i}`, `${filler}\n- button "Refund"`));
  const fitted = fit(system, [...earlier.flat(), request, ...steps.flat()], { contextTokens: 4096 });
  assert.ok(tokensIn(JSON.stringify(fitted)) < 3600);
  assert.deepEqual(fitted.slice(0, 2), [system, request]);
  assert.match(fitted.at(-1).content, /button "Refund"/);
  assert.deepEqual(fitted.flatMap((m) => m.tool_calls ?? []).map(({ id }) => id), fitted.flatMap((m) => m.tool_call_id ?? []));
});

test("a chat that fits is sent whole, and a request that cannot is refused", () => {
  const messages = [{ role: "user", content: "read" }, ...step("a", filler)];
  assert.deepEqual(fit(system, messages, { contextTokens: 32000 }), [system, ...messages]);
  assert.throws(() => fit(system, [{ role: "user", content: filler }], { contextTokens: 4096 }), /too long for this model/);
});

test("a plan may hold only what each control can do, and only the request's words", () => {
  const links = Array.from({ length: 200 }, (_, i) => `- link "Page ${i}" [ref=ref_${i + 10}]`);
  const outline = [...links, '- textbox "Town" [ref=ref_1]', '- button "Move town" [ref=ref_2]', '- button "Town hall" [ref=ref_3]', '- button "Town hall" [ref=ref_4]'];
  const planner = new Planner(controlsOf(outline.join("\n")), "town Hue.");
  const steps = planner.requestFor("town Hue.").response_format.json_schema.schema.anyOf.map(({ properties }) => [properties.item.enum, properties.value.enum].join(": "));
  assert.deepEqual([steps[0], ...steps.slice(-2), steps.length], ["Town: town,town Hue,Hue", "Move town: click", "nothing: nothing", 31]);
  const { control, text } = planner.actionOf('{"item": "Town", "value": "Hue"}');
  assert.deepEqual([control.ref, text, planner.actionOf('{"item": "Pay", "value": "click"}')], ["ref_1", "Hue", undefined]);
  assert.deepEqual(partsOf("I am Ann Lee, and I like salt and pepper. Wrap it."), ["I am Ann Lee", "I like salt and pepper.", "Wrap it."]);
});

test("a password is told from the rest of a message that speaks of one", () => {
  assert.deepEqual(passwordsIn("log in at http://a.test:81 as ann7@x.com with password hunter2."), ["hunter2"]);
  assert.deepEqual(passwordsIn("type 90210 into Zip"), []);
});

test("a card shows a typed text only if its field is known to be no secret", () => {
  const secrets = new Secrets();
  const chat = new Chat("");
  secrets.learnFrom('- textbox "Name" [ref=ref_1]\n- textbox "Code" [ref=ref_2] [secret]');
  const shown = (input) => Object.values(JSON.parse(secrets.shown(input, chat))).at(-1);
  assert.deepEqual(
    [{ ref: "ref_1", value: "Ann" }, { ref: "ref_2", value: 4321 }, { selector: "#f", value: "tea" }, { keys: "hunter2" }, { keys: "Ctrl+A, Enter" }, { password: "tea4two" }].map(shown),
    ["Ann", "•••", "•••", "•••", "Ctrl+A, Enter", "•••"],
  );
  assert.equal(chat.withoutSecrets("Ann 4321 tea tea4two"), "Ann ••• tea •••");
});

test("a failure says what happened, without the advice for an agent", () => {
  const told = (text) => new Failure({ code: text.split(":")[0], text, fields: {} }).message;
  assert.match(told("denied: the user did not answer in time. Do not try another way; ask the user how to go on."), /got no answer in time/);
  assert.match(told("partly_done: 2 keys were sent, and then the user said no."), /You said no.*A part of it had been done/);
  assert.equal(told("covered: a banner lies over it. Close it with chrome_click_element."), "A banner lies over it.");
});
