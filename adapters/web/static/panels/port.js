// Says where the recent games are, when the server could not have its usual port.

import { showWarning } from "../dom.js";

/** @import { Session } from "../model/session.js" */

/** @param {Session} session */
export function tellOfTakenPort(session) {
  let isRead = false;
  function draw() {
    const { takenPort } = session.setup;
    const text =
      `Port ${takenPort} was taken, and the browser keeps games by port. Those that you played there are at ` +
      `http://${location.hostname}:${takenPort}/ whenever quintile-web has that port. ` +
      `To see the games of this page again, start it with --port ${location.port}.`;
    showWarning("port", takenPort && !isRead ? text : "", [{ label: "OK", act: dismiss }]);
  }
  function dismiss() {
    isRead = true;
    draw();
  }
  session.watch(draw);
}
