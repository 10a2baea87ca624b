// Runs in a sandbox's worker: one piece of Python, in Pyodide. It imports nothing, since it has no network.

const FOLDER = "/home/pyodide";
/** A made-up address under which Pyodide looks for its files. */
const RUNTIME = "https://runtime.invalid/";

/** Runs the user's code, prints the value of its last line, and tells whether it failed. */
const RUNNER = `
import sys, traceback
from pyodide.code import eval_code_async

async def run(code):
    try:
        value = await eval_code_async(code, {"__name__": "__main__"}, filename="<code>")
        if value is not None:
            print(repr(value))
        return False
    except SystemExit as exit:
        return bool(exit.code)
    except BaseException as error:
        report = traceback.TracebackException.from_exception(error)
        while report.stack and report.stack[0].filename != "<code>":
            del report.stack[0]
        print("".join(report.format()), end="", file=sys.stderr)
        return True
    finally:
        sys.stdout.flush()
        sys.stderr.flush()

run`;

/**
 * @param {MessagePort} port
 * @param {Record<string, File>} runtime
 */
export function start(port, runtime) {
  port.onmessage = ({ data }) => run(port, runtime, data).catch((error) => port.postMessage({ error: String(error) }));
}

/**
 * @param {MessagePort} port
 * @param {Record<string, File>} runtime
 * @param {{ code: string, inputs: File[] }} order
 */
async function run(port, runtime, { code, inputs }) {
  const pyodide = await load(runtime);
  const decoder = new TextDecoder();
  const write = (/** @type {Uint8Array} */ bytes) => {
    port.postMessage({ printed: decoder.decode(bytes, { stream: true }) });
    return bytes.length;
  };
  pyodide.setStdout({ write, isatty: true });
  pyodide.setStderr({ write });
  pyodide.setStdin({ error: true });
  if (code.includes("numpy")) {
    const wheel = Object.values(runtime).find(({ name }) => name.startsWith("numpy"));
    pyodide.unpackArchive(await wheel?.arrayBuffer(), "wheel", { extractDir: pyodide.runPython("import site; site.getsitepackages()[0]") });
  }
  for (const input of inputs) {
    pyodide.FS.writeFile(`${FOLDER}/${input.name}`, await input.bytes());
    pyodide.FS.utime(`${FOLDER}/${input.name}`, 0, 0); // a later time then shows that the code wrote it
  }
  const runner = pyodide.runPython(RUNNER);
  port.postMessage({ started: true });
  const failed = await runner(code);
  pyodide.runPython("import gc; gc.collect()"); // which closes the files that the code left open
  port.postMessage({ failed, files: writtenFiles(pyodide.FS, FOLDER) });
}

/**
 * @param {Record<string, File>} runtime
 * @returns {Promise<any>}
 */
async function load(runtime) {
  const importFile = (/** @type {string} */ name) => import(URL.createObjectURL(new Blob([runtime[name]], { type: "text/javascript" })));
  const realFetch = fetch;
  globalThis.fetch = async (address) => {
    const name = String(address).slice(RUNTIME.length);
    return new Response(runtime[name], { headers: { "Content-Type": name.endsWith(".wasm") ? "application/wasm" : "application/json" } });
  };
  const { loadPyodide } = await importFile("pyodide.mjs");
  const { default: createPyodideModule } = await importFile("pyodide.asm.mjs");
  const pyodide = await loadPyodide({ indexURL: RUNTIME, createPyodideModule, env: { HOME: FOLDER } });
  globalThis.fetch = realFetch;
  return pyodide;
}

/**
 * @param {any} fileSystem
 * @param {string} folder
 * @returns {File[]}
 */
function writtenFiles(fileSystem, folder) {
  /** @type {string[]} */
  const names = fileSystem.readdir(folder).filter((/** @type {string} */ name) => !name.startsWith(".") && name !== "__pycache__");
  return names.flatMap((name) => {
    const path = `${folder}/${name}`;
    const { mode, mtime } = fileSystem.lstat(path);
    if (fileSystem.isDir(mode)) {
      return writtenFiles(fileSystem, path);
    }
    return fileSystem.isFile(mode) && mtime > 0 ? [new File([fileSystem.readFile(path)], name)] : [];
  });
}
