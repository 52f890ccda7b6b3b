// Downloading the WebAssembly. A tab holds it and the workers' script, so a new version of the site cannot strand it.

/** @typedef {{module: WebAssembly.Module, script: string}} Program */

const UNFIT =
  "this browser cannot run the board, which needs WebAssembly with SIMD. Update it, or use another. " +
  "Your stored games are untouched.";

// The site's security policy lets scripts start only from addresses that have passed through this.
const policy = Reflect.get(globalThis, "trustedTypes")?.createPolicy("own", { createScriptURL: String });

/**
 * @param {string} address
 * @returns {string}
 */
export const trusted = (address) => policy?.createScriptURL(address) ?? address;

/**
 * The big files are compressed beforehand, since a plain server would not do it. Gzip also checks them.
 *
 * @param {Response} response
 */
export function unzipped(response) {
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * @template T
 * @param {string} name
 * @param {(response: Response) => Promise<T>} read
 */
async function download(name, read) {
  const response = await fetch(new URL(`../${name}`, import.meta.url)).catch(() => null);
  const content = response?.ok && (await read(response).catch(() => null));
  if (content) return content;
  throw new Error(`the board's file ${name} could not be downloaded whole. Check the connection, and reload.`);
}

/** @returns {Promise<Program>} */
export async function loadProgram() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Error(UNFIT);
  const [bytes, source] = await Promise.all([
    download("quintile.wasm.gzipped", unzipped),
    download("worker.js", (response) => response.text()),
  ]);
  const module = await WebAssembly.compile(bytes).catch(() => Promise.reject(new Error(UNFIT)));
  return { module, script: trusted(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))) };
}
