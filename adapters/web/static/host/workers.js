// WebAssembly as the host: the rules and each engine run in workers of this tab.

import { networkNamed } from "./networks.js";
import { keepOffline } from "./offline.js";
import { loadProgram } from "./program.js";
import { Thread } from "./thread.js";

/** @import { Ask, Connect, Order, Report, Setup } from "../types.js" */

/** These may take seconds, in which the board must go on answering. */
const SLOW_REQUEST = /^(index|explore|puzzle)\b/;
/** The least time between two reports of one search. */
const REPORT_INTERVAL_MS = 100;

const program = loadProgram();
const desks = program.then((loaded) => ({ quick: new Thread(loaded), slow: new Thread(loaded) }));
/** @type {Promise<Setup>} */
const setup = desks.then(({ quick }) => quick.call("setup"));
// The page tells of a failure when it asks for the setup.
setup.then(keepOffline, () => {});

/** @type {Ask} */
export async function ask(path, body) {
  if (path === "setup") return setup;
  const { quick, slow } = await desks;
  return (SLOW_REQUEST.test(path) ? slow : quick).call(path, body);
}

/**
 * Passes on the first report at once, and after that the newest of each interval.
 *
 * @param {(report: Report) => void} receive
 */
function throttled(receive) {
  /** @type {Report | null} */
  let held = null;
  let isResting = false;
  function pass() {
    const report = held;
    [held, isResting] = [null, !!report];
    if (!report) return;
    setTimeout(pass, REPORT_INTERVAL_MS);
    receive(report);
  }
  return (/** @type {Report} */ report) => {
    held = report;
    if (!isResting) pass();
  };
}

/** @type {Connect} */
export function connect(name, receive, fail) {
  /** @type {Thread | undefined} */
  let thread;
  /** @type {Order} */
  let newest = "stop";
  /** @type {Promise<unknown>} */
  let idle = Promise.resolve();

  /** @param {Exclude<Order, "stop">} order */
  async function obey(order) {
    const isWanted = () => order === newest;
    const [own] = (await setup).engines;
    if (name !== own.name) throw new Error(`this page has only the engine ${own.name}, and not '${name}'`);
    const variant = encodeURIComponent(Object.values(order)[0].game.variant);
    const needed = (await ask(`network/${variant}`)).name;
    // A review's marks are kept, so they may not come from a weaker engine.
    const network = needed && isWanted() && (await networkNamed(needed, "review" in order));
    thread ??= new Thread(await program);
    if (network && isWanted() && !thread.networks.has(network)) {
      const { error } = await thread.call(`supply/${variant}`, network);
      if (error) throw new Error(`the network is unusable: ${error}`);
      thread.networks.add(network);
    }
    if (!isWanted()) return;
    const tell = (/** @type {Report} */ report) => isWanted() && receive(report);
    tell(await thread.call("order", JSON.stringify(order), throttled(tell)));
  }

  return {
    send(order) {
      newest = order;
      thread?.interrupt();
      if (order !== "stop") idle = idle.then(() => obey(order)).catch((error) => order === newest && fail(error));
    },
    close() {
      newest = "stop";
      thread?.end();
    },
  };
}
