// One worker, which answers its calls in order. adapters/wasm/worker.js is the other side.

/** @import { Report } from "../types.js" */
/** @import { Program } from "./program.js" */

/** A search that has not obeyed `stop` by then loses its worker. Without JSPI it cannot hear, so nothing waits. */
const STOP_GRACE_MS = "Suspending" in (globalThis.WebAssembly ?? {}) ? 500 : 0;

export class Thread {
  #program;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (answer: any) => void, onReport?: (report: Report) => void}[]} */
  #calls = [];
  /** @type {WeakSet<ArrayBuffer>} The networks that the worker has. */
  networks = new WeakSet();

  /** @param {Program} program */
  constructor(program) {
    this.#program = program;
  }

  /**
   * A failure is an answer with an `error`.
   *
   * @param {string} path
   * @param {string | Blob | ArrayBuffer} body
   * @param {(report: Report) => void} [onReport] For what a search says before its answer.
   * @returns {Promise<any>}
   */
  call(path, body = "", onReport) {
    return new Promise((resolve) => {
      (this.#worker ??= this.#start()).postMessage({ path, body });
      this.#calls.push({ resolve, onReport });
    });
  }

  /** Ends the search, if there is one. */
  interrupt() {
    const [call] = this.#calls;
    if (!call?.onReport) return;
    this.#worker?.postMessage("stop");
    setTimeout(() => this.#calls[0] === call && this.end(), STOP_GRACE_MS);
  }

  /** Ends the worker. The next call starts another. */
  end(error = "it was ended") {
    this.#worker?.terminate();
    this.#worker = null;
    this.networks = new WeakSet();
    for (const { resolve } of this.#calls.splice(0)) resolve({ error });
  }

  #start() {
    const worker = new Worker(this.#program.script);
    worker.onmessage = ({ data: { json, isLast, isBroken } }) => {
      if (worker !== this.#worker) return;
      if (isBroken) this.networks = new WeakSet();
      if (isLast) this.#calls.shift()?.resolve(JSON.parse(json));
      else this.#calls[0].onReport?.(JSON.parse(json));
    };
    worker.onerror = () => worker === this.#worker && this.end("the browser could not run a worker");
    worker.postMessage(this.#program.module);
    return worker;
  }
}
