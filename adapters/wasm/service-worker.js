// Keeps one whole version of the site for use offline. A new version takes over only when all its files have come.
//
// scripts/build-site.sh writes this site's `MANIFEST` above these lines.

/* global MANIFEST */

/** @type {{version: string, files: Record<string, string>, networks: string[]}} Each file with its SHA-256. */
// @ts-expect-error See above.
const { version, files, networks } = MANIFEST;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Several copies of the site may share an origin, so each cache's name begins with this. */
const SITE = worker.registration.scope;
const FOLDER = `${SITE}${version}/`;
const PAGE = `${SITE}index.html`;
const isVersion = (/** @type {string} */ name) => name.startsWith(`${SITE} version `);
const CACHE = `${SITE} version ${version}`;

/** @param {[string, string]} file */
async function download([name, hash]) {
  const integrity = `sha256-${btoa(hash.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16))))}`;
  const get = (/** @type {RequestCache} */ cache) => fetch(FOLDER + name, { integrity, cache });
  // The page has just downloaded most of them.
  return { address: FOLDER + name, response: await get("force-cache").catch(() => get("reload")) };
}

/** Some hosts add to a page or redirect it, so it has no hash, and only its text is kept. */
async function downloadPage() {
  const text = await (await fetch(PAGE, { cache: "reload" })).text();
  if (!text.includes(version)) throw new Error("index.html is of another version");
  return { address: PAGE, response: new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } }) };
}

async function install() {
  const all = await Promise.all([downloadPage(), ...Object.entries(files).map(download)]);
  const cache = await caches.open(CACHE);
  await Promise.all(all.map(({ address, response }) => cache.put(address, response)));
  await worker.skipWaiting();
}

async function activate() {
  // A tab may be in the midst of loading the version before this one.
  const older = (await caches.keys()).filter((name) => isVersion(name) && name !== CACHE).slice(0, -1);
  await Promise.all(older.map((name) => caches.delete(name)));
  const kept = await caches.open(`${SITE} networks`);
  const unused = (await kept.keys()).filter(({ url }) => !networks.some((name) => url.includes(name)));
  await Promise.all(unused.map((request) => kept.delete(request)));
  await worker.clients.claim();
  for (const tab of await worker.clients.matchAll()) tab.postMessage(FOLDER);
}

/** @param {Request} request */
async function serve(request) {
  const isPage = [SITE, PAGE].includes(request.url.replace(/[?#].*/, ""));
  return (await (isPage ? caches.match(PAGE, { cacheName: CACHE }) : caches.match(request))) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(serve(event.request)));
