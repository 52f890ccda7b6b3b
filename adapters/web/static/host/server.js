// `quintile-web` as the host: requests go over HTTP, and each engine process lives as long as its socket.

/** @import { Ask, Connect } from "../types.js" */

export class ServerGone extends Error {
  constructor() {
    // The browser keeps the games under the address, so the port must be the same.
    super(`quintile-web does not answer. To go on, start it again with --port ${location.port || 80}.`);
  }
}

function gone() {
  return Promise.reject(new ServerGone());
}

/** @type {Ask} */
export async function ask(path, body, signal) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${path}`, { method, body, signal }).catch(gone);
  return response.ok ? response.json().catch(gone) : { error: await response.text() };
}

/** @type {Connect} */
export function connect(name, receive, fail) {
  const socket = new WebSocket(`ws://${location.host}/api/engine/${encodeURIComponent(name)}`);
  let newest = "";
  socket.onopen = () => socket.send(newest);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = () => fail(new ServerGone());
  return {
    send(order) {
      newest = JSON.stringify(order);
      if (socket.readyState === WebSocket.OPEN) socket.send(newest);
    },
    close() {
      socket.onmessage = socket.onclose = null;
      // Closing one that is still connecting would be logged as a fault.
      if (socket.readyState === WebSocket.OPEN) socket.close();
      else socket.onopen = () => socket.close();
    },
  };
}
