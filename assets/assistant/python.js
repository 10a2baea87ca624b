// Runs Python in a sandbox, with the chat's documents as its files. Each run starts afresh.
/** @import { Turn } from "./turn.js" */
import { request } from "./app.js";
import { pathOf } from "./documents.js";
import { say } from "./language.js";
import { Sandbox } from "./sandbox/sandbox.js";

const MOST_SECONDS = 60;
const MOST_OUTPUT = 100_000;
const MOST_FILES = 20;
const MOST_FILES_MIB = 64;

/**
 * Shows some code and what it prints, and returns that. With no code, it shows an empty editor.
 * @param {Turn} turn
 * @param {string} code
 * @returns {Promise<{ text: string, failed: boolean }>}
 */
export async function runPython(turn, code) {
  turn.show({ type: "code", text: code });
  if (!turn.hasPython) {
    turn.show({ type: "download", part: "python" });
    return { text: "Python is not installed. The user has been offered the download.", failed: true };
  }
  if (code.trim() === "") {
    return { text: "There is no code.", failed: true };
  }
  turn.showStatus(say("Starting Python"));
  const inputs = await inputsOf(turn);
  const sandbox = await Sandbox.open("python", "python", turn.signal);
  /** @type {{ text: string, files: File[] }} */
  const output = { text: "", files: [] };
  let problem = "";
  try {
    sandbox.send({ code, inputs });
    await sandbox.receive(turn.signal); // it has started, and its time counts from now
    turn.showStatus(say("Running Python"));
    problem = await collect(sandbox, output, turn.signal);
  } finally {
    sandbox.close();
    turn.show({ type: "output", ...output });
  }
  if (problem) {
    turn.show({ type: "problem", text: problem });
  }
  const written = output.files.map(({ name }) => `The user can save the file ${name}.`);
  return { text: [output.text, problem, ...written].filter(Boolean).join("\n") || "It printed nothing.", failed: problem !== "" };
}

/** @param {Turn} turn */
function inputsOf(turn) {
  const reads = turn.documents.flatMap((document) =>
    document.files.map(async ({ name }, index) => {
      const response = await request(`GET ${pathOf(turn.chat, document.name)}/${index}`, { signal: turn.signal });
      return new File([await response.blob()], name);
    }),
  );
  return Promise.all(reads);
}

/**
 * Gathers what a run sends until it ends, and returns what went wrong, if anything.
 * The limits are held here, since the code can change everything in the sandbox, these messages included.
 * @param {Sandbox} sandbox
 * @param {{ text: string, files: File[] }} output
 * @param {AbortSignal} stop
 */
async function collect(sandbox, output, stop) {
  const deadline = AbortSignal.timeout(MOST_SECONDS * 1000);
  const signal = AbortSignal.any([stop, deadline]);
  try {
    for (;;) {
      const { printed = "", files, failed } = await sandbox.receive(signal);
      output.text += String(printed);
      if (output.text.length > MOST_OUTPUT) {
        output.text = output.text.slice(0, MOST_OUTPUT).toWellFormed();
        return say("Python was stopped, because it printed more than {count} characters.", { count: MOST_OUTPUT });
      }
      if (Array.isArray(files)) {
        return keepFiles(files, output) || (failed ? say("The code ended with an error.") : "");
      }
    }
  } catch (error) {
    if (stop.aborted || !deadline.aborted) {
      throw error;
    }
    return say("Python was stopped after {count} seconds.", { count: MOST_SECONDS });
  }
}

/**
 * @param {unknown[]} sent
 * @param {{ files: File[] }} output
 */
function keepFiles(sent, output) {
  const files = sent.filter((file) => file instanceof File);
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > MOST_FILES || size > MOST_FILES_MIB * 2 ** 20) {
    return say("Its files were not kept. It may write {count} files and {size} MiB at most.", { count: MOST_FILES, size: MOST_FILES_MIB });
  }
  output.files = files;
  return "";
}

/**
 * Tells a model which files Python has.
 * @param {Turn} turn
 */
export function describeFiles(turn) {
  const files = turn.documents.flatMap((document) => document.files);
  return files.map(({ name, start }) => (start ? `${JSON.stringify(name)}, which begins:\n${start}` : JSON.stringify(name))).join("\n");
}
