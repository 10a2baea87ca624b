// Runs in a sandbox's worker: a language model, in wllama. It imports nothing, since it has no network.
// The first message brings the model. Each later one is a request in OpenAI's form, or cancels the one before.

/** The tokens that a CPU reads in one go. Nothing can be cancelled, and no progress is told, in between. */
const CPU_BATCH = 32;
const MOST_THREADS = 8;

/**
 * @param {MessagePort} port
 * @param {Record<string, File>} runtime
 */
export function start(port, runtime) {
  /** @type {any} */
  let wllama;
  let stopper = new AbortController();
  port.onmessage = async ({ data: { model, contextTokens, id, request } }) => {
    stopper.abort();
    stopper = new AbortController();
    const { signal } = stopper;
    try {
      if (model) {
        wllama = await load(runtime, model, contextTokens);
        port.postMessage({ contextTokens: wllama.getLoadedContextInfo().n_ctx_train });
      } else if (request) {
        const onData = (/** @type {object} */ chunk) => port.postMessage({ id, chunk });
        await wllama.createChatCompletion({ ...request, stream: true, return_progress: true, abortSignal: signal, onData });
        port.postMessage({ id, ended: true });
      }
    } catch (error) {
      if (!signal.aborted) {
        port.postMessage({ error: String(error) });
      }
    }
  };
}

/**
 * @param {Record<string, File>} runtime
 * @param {Blob} model
 * @param {number} contextTokens
 */
async function load(runtime, model, contextTokens) {
  const addressOf = (/** @type {string} */ name, /** @type {string} */ type) => URL.createObjectURL(new Blob([runtime[name]], { type }));
  // wllama asks for module workers, which Chrome cannot start in a sandbox. Its code runs as well in a classic one.
  globalThis.Worker = class extends Worker {
    constructor(/** @type {string | URL} */ address, /** @type {WorkerOptions} */ options = {}) {
      super(address, { ...options, type: "classic" });
    }
  };
  const { Wllama, LoggerWithoutDebug } = await import(addressOf("index.js", "text/javascript"));
  // The sandbox has no storage, and the model needs no cache.
  const wllama = new Wllama({ default: addressOf("wllama.wasm", "application/wasm") }, { cacheManager: {}, modelManager: {}, logger: LoggerWithoutDebug });
  wllama.setCompat(null); // its build for older browsers would come from a CDN
  const adapter = await navigator.gpu?.requestAdapter();
  const onProcessor = !adapter || adapter.info.isFallbackAdapter;
  await wllama.loadModel([model], {
    n_ctx: contextTokens,
    n_parallel: 2, // so that the prompts for a plan and for an answer each keep their cached start
    n_threads: Math.min(Math.max(2, Math.floor(navigator.hardwareConcurrency / 2)), MOST_THREADS),
    default_template_kwargs: { enable_thinking: false },
    warmup: false,
    ...(onProcessor && { n_gpu_layers: 0, n_batch: CPU_BATCH, n_ubatch: CPU_BATCH }),
  });
  if (!(wllama.getModelMetadata().hparams.nVocab > 0)) {
    throw new Error("The file is damaged, or is no chat model.");
  }
  return wllama;
}
