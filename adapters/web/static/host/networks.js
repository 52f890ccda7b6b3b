// The engine's networks. Each is downloaded when it is first needed, and then kept for use offline.

import { showWarning } from "../dom.js";
import { SITE } from "./offline.js";
import { unzipped } from "./program.js";

/** After this, the engine does without a network until that has come. */
const PATIENCE_MS = 5000;
const MISSING = "this game's network could not be downloaded";

/** @type {Map<string, {bytes: Promise<ArrayBuffer | null>, wait: Promise<null>}>} */
const downloads = new Map();

/** @param {string} name */
async function download(name) {
  const address = new URL(`networks/${name}.gzipped`, SITE);
  // The service worker knows this cache too. A browser may have none, or forbid it.
  const cache = await globalThis.caches?.open(`${SITE} networks`).catch(() => undefined);
  const kept = await cache?.match(address);
  const response = kept ?? (await fetch(address, { cache: "no-cache" }));
  const bytes = await unzipped(response.clone());
  if (!kept) await cache?.put(address, response).catch(() => {});
  return bytes;
}

/**
 * One that has failed is asked for again the next time.
 *
 * @param {string} name
 * @param {boolean} isVital Whether to fail without it. Otherwise that gives `null`, and a warning.
 */
export async function networkNamed(name, isVital) {
  const { bytes, wait } = downloads.get(name) ?? {
    bytes: download(name).catch(() => (downloads.delete(name), null)),
    wait: new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null)),
  };
  downloads.set(name, { bytes, wait });
  const network = await (isVital ? bytes : Promise.race([bytes, wait]));
  if (!network && isVital) throw new Error(`${MISSING}. Check the connection, and try again.`);
  const warning = `The engine is much weaker for now: ${MISSING}. It tries again at every move.`;
  showWarning("network", network ? "" : warning);
  return network;
}
