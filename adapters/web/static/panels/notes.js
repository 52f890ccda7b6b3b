// The editor for the comment and the marks of the move on the board.

import { button, find, html, part } from "../dom.js";
import { MOVE_MARKS, POSITION_MARKS, markOf, marking } from "../model/score.js";
import { ROOT, annotated, hasNode, nodeOf } from "../model/tree.js";
import { moveAt, numbered } from "./moves.js";

/** @import { MoveNode } from "../types.js" */
/** @import { Session } from "../model/session.js" */

/**
 * A move has at most one of the marks for a position, and a second click takes it away.
 *
 * @param {MoveNode} node
 * @param {string} name
 */
function togglePositionMark({ marks = [] }, name) {
  const others = marks.filter((mark) => !POSITION_MARKS.some((known) => known.name === mark));
  return { marks: marks.includes(name) ? others : [...others, name] };
}

/** @param {Session} session */
export function offerNotes(session) {
  const editor = part("notes");
  const box = find("comment", HTMLTextAreaElement);
  /** What is being written about. An engine's move does not change it under the writer's hands. */
  let subject = session.state;

  /** @param {(node: MoveNode) => Partial<MoveNode>} fields */
  function edit(fields) {
    const { slot, at } = subject;
    session.change(() => {
      const { study } = session.state;
      if (session.state.slot !== slot || !hasNode(study, at)) return null;
      return { study: annotated(study, at, fields(nodeOf(study, at))) };
    });
  }

  /** @type {(sign: string, title: string, stored: string, fields: Parameters<typeof edit>[0]) => HTMLElement} */
  const markButton = (sign, title, stored, fields) => {
    const control = html("button", { title, "aria-label": title, "data-mark": stored }, sign);
    control.onclick = () => edit(fields);
    return control;
  };
  part("move-marks").append(
    ...MOVE_MARKS.map(({ sign, title }) =>
      markButton(sign, title, sign, (node) => marking(node, markOf(node)?.sign === sign ? undefined : sign)),
    ),
  );
  part("position-marks").append(
    ...POSITION_MARKS.map(({ sign, title, name }) =>
      markButton(sign, title, name, (node) => togglePositionMark(node, name)),
    ),
  );

  function draw() {
    button("annotate").setAttribute("aria-expanded", String(!editor.hidden));
    if (editor.hidden || document.activeElement === box) return;
    const { node, ply } = session;
    subject = session.state;
    box.value = node.comment ?? "";
    box.placeholder = node.id === ROOT ? "Comment on the game" : `Comment on ${numbered(session, node, ply - 1)}`;
    box.setAttribute("aria-label", box.placeholder);
    for (const control of editor.querySelectorAll("button")) {
      control.disabled = node.id === ROOT;
      control.setAttribute("aria-pressed", String(!!node.marks?.includes(control.dataset.mark ?? "")));
    }
  }

  /** @param {boolean} isOpen */
  function show(isOpen) {
    editor.hidden = !isOpen;
    draw();
  }

  button("annotate").onclick = () => show(editor.hidden);
  // The short cut is for writing at once; a phone's keyboard would cover the marks.
  button("annotate").addEventListener("write", () => {
    show(true);
    box.focus();
  });
  part("moves").addEventListener("contextmenu", async (event) => {
    const at = moveAt(event.target);
    if (at === null) return;
    event.preventDefault();
    await session.change(() => ({ at }));
    show(true);
  });
  box.oninput = () => {
    const comment = box.value.replace(/\s+/g, " ").trim() || undefined;
    edit(() => ({ comment }));
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    box.blur();
  };
  box.onblur = draw;
  session.watch(draw);
}
