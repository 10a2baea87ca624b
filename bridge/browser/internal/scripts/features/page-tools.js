// The methods for the tools that a page offers through WebMCP. All that a page says of a tool is its own claim.

import { Failure } from "../dom/failure.js";

/**
 * @typedef {{ name: string, title: string, description: string, inputSchema?: object, window: Window }} Tool
 * @typedef {{ getTools(): Promise<Tool[]>, executeTool(tool: Tool, input: object): Promise<string | null> }} ModelContext
 */

/** @returns {ModelContext} */
function modelContext() {
  const context = Reflect.get(document, "modelContext");
  if (!context) {
    throw new Failure(
      "unsupported",
      "this page has no WebMCP, which needs a secure page and a browser with that feature on. Work it by its outline.",
    );
  }
  return context;
}

/** The tools of this document. Those of its frames may be another site's, and are left out. */
async function ownTools() {
  return (await modelContext().getTools()).filter((tool) => tool.window === window);
}

export async function pageTools() {
  return (await ownTools()).map(({ name, description, inputSchema }) => ({
    name: name.toWellFormed(),
    description: description.toWellFormed(),
    inputSchema: JSON.stringify(inputSchema ?? {}),
  }));
}

/**
 * Calls a tool, unless it is no longer the one that was approved.
 * @param {{ name: string, description: string, input: object }} request
 * @returns {Promise<{ result?: string, thrown?: string }>}
 */
export async function callPageTool({ name, description, input }) {
  const tool = (await ownTools()).find((one) => one.name === name && one.description.toWellFormed() === description);
  if (!tool) {
    throw new Failure("page_changed", "the page no longer offers the tool that was approved. List its tools again.");
  }
  try {
    return { result: ((await modelContext().executeTool(tool, input)) ?? "").toWellFormed() };
  } catch (error) {
    return { thrown: String(error).toWellFormed() };
  }
}
