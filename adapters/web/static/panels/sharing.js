// Share, and opening the links that it makes.

import { button, capitalised, causeOf, find, part } from "../dom.js";
import { bundled, fetchGames } from "../model/api.js";
import { switchTo } from "../model/edits.js";
import { isLink, linkTo, readLink } from "../model/link.js";
import { newStudy, studyOfEntry } from "../model/study.js";
import { copyFinder } from "../model/transfer.js";
import { ROOT, childrenOf } from "../model/tree.js";

/** @import { Session } from "../model/session.js" */

const OWN_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

/**
 * Puts a link's game on the board. One that is under Recent already is not kept twice.
 *
 * @param {Session} session
 * @param {string} link
 */
export function openLink(session, link) {
  async function open() {
    const { pgn, at: moves } = await readLink(link);
    const [entry] = (await fetchGames(bundled([new Blob([pgn])]), session.setup.usual, 0)).entries;
    if (!entry || "error" in entry) throw new Error(entry?.error ?? "it holds no game");
    const fresh = session.shelf.slotFor(studyOfEntry(entry));
    const slot = copyFinder(session.shelf.slots())(fresh) ?? fresh;
    /** @type {(id: number, name: string) => number} */
    const step = (id, name) => childrenOf(slot.study, id).find(({ move }) => move === name)?.id ?? id;
    return switchTo(session, slot, { at: moves?.reduce(step, ROOT) });
  }
  return session.change(open, (error) => session.report(error, (cause) => `The link cannot be opened: ${cause}.`));
}

/**
 * Opens the game in the page's address, now and whenever that changes.
 *
 * @param {Session} session
 */
export function followLinks(session) {
  async function follow() {
    const { hash, pathname, search } = location;
    if (!isLink(hash)) return;
    // A reload then keeps what was played since. A link that fails stays, since a newer version may read it.
    if (await openLink(session, hash)) history.replaceState(null, "", pathname + search);
  }
  addEventListener("hashchange", follow);
  return follow();
}

/** @param {Session} session */
export function offerSharing(session) {
  const dialog = find("sharing", HTMLDialogElement);
  const box = find("link", HTMLTextAreaElement);
  const wantsGame = find("share-game", HTMLInputElement);
  const [copy, send] = [button("link-copy"), button("link-send")];

  /** @type {(link: string, error?: unknown) => null} */
  function show(link, error = "") {
    box.value = link;
    copy.textContent = "Copy the link";
    box.hidden = copy.disabled = send.disabled = !link;
    part("link-error").textContent = capitalised(causeOf(error));
    if (!dialog.open) dialog.showModal();
    return null;
  }

  async function make() {
    const { study, at } = session.state;
    const position = { ...newStudy(study.variant), fen: session.view.fen, tags: [] };
    return show(await (wantsGame.checked ? linkTo(study, at) : linkTo(position, ROOT)));
  }

  button("share").onclick = part("share-choice").onchange = () => session.update(make, (error) => show("", error));
  button("link-close").onclick = () => dialog.close();
  part("link-local").hidden = !OWN_COMPUTER.includes(location.hostname);
  box.onfocus = () => box.select();
  send.hidden = !navigator.share;
  // It fails if the user thinks better of it.
  send.onclick = () => navigator.share({ title: document.title, url: box.value }).catch(() => {});
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(box.value);
      copy.textContent = "Copied";
    } catch {
      box.focus();
      part("link-error").textContent =
        "The browser does not let the page copy. The link is selected: copy it yourself.";
    }
  };
}
