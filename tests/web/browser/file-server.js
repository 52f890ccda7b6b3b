// A plain file server for the static site: from a sub-path, with no compression and no header but the type.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * `alter(name, bytes)` gives what to send in place of a file, or `null` for none, and may take its time. It can be
 * replaced at any moment. `sent` lists the names that were asked for.
 */
export async function serveFiles(folder, alter = (_, bytes) => bytes) {
  const site = { alter, sent: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.startsWith(PATH) ? pathname.slice(PATH.length) || "index.html" : `..${pathname}`;
    site.sent.push(name);
    const stored = name.startsWith("..") ? null : await readFile(join(folder, name)).catch(() => null);
    const bytes = await site.alter(name, stored);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes ?? "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => new Promise((done) => server.close(done).closeAllConnections());
  return Object.assign(site, { url: `http://127.0.0.1:${server.address().port}${PATH}`, stop });
}

/** What these files of a site would take from a server that compresses. */
export function compressedSize(folder, names) {
  return [...new Set(names)].reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
}

/** As `alter`, this takes from the workers their means to pause a search, which not every browser has. */
export const withoutJspi = (name, bytes) =>
  /\/(worker|thread).js$/.test(name) ? `delete WebAssembly.Suspending; delete WebAssembly.promising;\n${bytes}` : bytes;
