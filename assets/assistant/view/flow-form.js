// Draws the form for a flow's variables.
/** @import { Flow } from "../commands/flows.js" */
/** @import { Variable } from "../entries.js" */
/** @import { Pick } from "./transcript.js" */
import { say } from "../language.js";
import { make } from "./dom.js";

/**
 * @param {{ flow: Flow, variables: Variable[] }} entry
 * @param {Pick} pick
 */
export function flowForm({ flow, variables }, pick) {
  const fields = variables.map((variable) => ({ variable, ...fieldFor(variable) }));
  const rows = fields.map(({ variable, input }) => make("label", {}, make("span", {}, variable.description || variable.name), input));
  const form = make("form", { className: "flow" }, make("b", {}, flow.name), ...rows, make("button", {}, say("Run")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = fields.filter(({ input }) => input.value !== "").map(({ variable, read }) => [variable.name, read()]);
    pick(say("Run “{name}”", flow), { do: "runFlow", flow, values: Object.fromEntries(given) });
  });
  return form;
}

/**
 * @param {Variable} variable
 * @returns {{ input: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, read: () => unknown }}
 */
function fieldFor({ name, type, required, enum: choices, value = "" }) {
  if (choices) {
    const options = ["", ...choices].map((choice) => make("option", { value: choice, selected: choice === value }, choice));
    const input = make("select", { name, required }, ...options);
    return { input, read: () => input.value };
  }
  if (type === "boolean") {
    const input = make("input", { name, type: "checkbox", checked: String(value) === "true" });
    return { input, read: () => input.checked };
  }
  if (type === "array") {
    const input = make("textarea", { name, required, value: [value].flat().join("\n"), placeholder: say("One on each line") });
    return { input, read: () => input.value.split("\n").filter(Boolean) };
  }
  // A number goes as it was typed, so that it loses no digit.
  const input = make("input", { name, required, value: String(value), inputMode: type === "number" ? "decimal" : "text" });
  return { input, read: () => input.value };
}
