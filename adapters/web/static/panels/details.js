// The game's tags. Its players and event can be edited.

import { find, html, part } from "../dom.js";
import { SIDES, allTags, nameOf } from "../model/study.js";

/** @import { Study, Tag } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/** @param {Tag} tag */
const isEvent = ([name]) => name.toLowerCase() === "event";
/** @param {Tag} tag */
const isKnown = ([, value]) => /[^?.\s]/.test(value);

/** @param {Session} session */
export function showDetails(session) {
  /**
   * @param {string} id
   * @param {(study: Study) => string | null | undefined} read
   * @param {(study: Study, text: string) => Partial<Study>} write
   */
  function addField(id, read, write) {
    const input = find(id, HTMLInputElement);
    input.oninput = () => {
      const text = input.value.trim();
      session.change(() => ({ study: { ...session.state.study, ...write(session.state.study, text) } }));
    };
    input.onkeydown = (event) => event.key !== "Enter" || input.blur();
    session.watch(() => {
      const text = read(session.state.study) ?? "";
      if (document.activeElement !== input && input.value !== text) input.value = text;
    });
  }

  for (const side of SIDES) {
    addField(
      `${side}-name`,
      (study) => nameOf(study, side),
      ({ names }, text) => ({ names: { ...names, [side]: text || null } }),
    );
  }
  addField(
    "event-name",
    ({ tags }) => tags.filter(isKnown).find(isEvent)?.[1],
    ({ tags }, text) => ({ tags: [["Event", text || "?"], ...tags.filter((tag) => !isEvent(tag))] }),
  );

  let shown = "";
  session.watch(() => {
    const tags = allTags(session.state.study).filter((tag) => isKnown(tag) && !isEvent(tag));
    if (String(tags) === shown) return;
    shown = String(tags);
    part("tags").replaceChildren(...tags.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
  });
}
