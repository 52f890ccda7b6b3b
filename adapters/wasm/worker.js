// Runs the WebAssembly in a worker. The page sends the compiled module first, and then requests, or "stop".

/** @typedef {{memory: WebAssembly.Memory, room: (bytes: number) => number, run: (path: number) => void}} Exports */

// With these (JSPI) a search can pause, to let the worker take its messages. Without them, the page ends the worker.
const { Suspending, promising } = /** @type {any} */ (WebAssembly);

/** @type {WebAssembly.Module} */
let module;
/** @type {Exports | null} */
let program = null;
/** @type {Promise<void>} */
let idle = Promise.resolve();
let isStopped = false;
let lastReport = "";

const pause = new MessageChannel();

/** A timer would wait at least 4 ms. */
function listen() {
  pause.port1.postMessage(null);
  return new Promise((resolve) => (pause.port2.onmessage = () => resolve(isStopped)));
}

/** What `src/host.rs` imports. */
const host = {
  /** @type {(start: number, bytes: number, isLast: number) => void} */
  report(start, bytes, isLast) {
    lastReport = new TextDecoder().decode(memoryAt(start, bytes));
    // A panic tells its cause, but the request ends only with the trap that follows.
    if (isLast || !lastReport.startsWith('{"error"')) postMessage({ json: lastReport, isLast });
  },
  milliseconds: () => performance.now(),
  is_told_to_stop: Suspending ? new Suspending(listen) : () => false,
  random: () => Math.random() * 2 ** 31,
};

/** @type {(start: number, bytes: number) => Uint8Array} */
const memoryAt = (start, bytes) => new Uint8Array(/** @type {Exports} */ (program).memory.buffer, start >>> 0, bytes);

/** @param {string | Blob | ArrayBuffer} content */
async function bytesOf(content) {
  if (typeof content === "string") return new TextEncoder().encode(content);
  return new Uint8Array(content instanceof Blob ? await content.arrayBuffer() : content);
}

/** @param {{path: string, body: string | Blob | ArrayBuffer}} request */
async function answer(request) {
  lastReport = "{}";
  try {
    program ??= /** @type {Exports} */ ((await WebAssembly.instantiate(module, { host })).exports);
    const [path, body] = await Promise.all([request.path, request.body].map(bytesOf));
    const room = memoryAt(program.room(path.length + body.length), path.length + body.length);
    room.set(path);
    room.set(body, path.length);
    await (promising?.(program.run) ?? program.run)(path.length);
  } catch (error) {
    // Its memory may be in any state, so the next request starts afresh.
    program = null;
    const cause = JSON.parse(lastReport).error ?? `${error}; the browser may be out of memory`;
    postMessage({ json: JSON.stringify({ error: `the WebAssembly failed: ${cause}` }), isLast: true, isBroken: true });
  }
}

onmessage = ({ data }) => {
  isStopped = data === "stop";
  if (data instanceof WebAssembly.Module) module = data;
  else if (!isStopped) idle = idle.then(() => answer(data));
};
