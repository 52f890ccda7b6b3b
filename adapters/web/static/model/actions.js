// What can be done to the game. Each function describes a change, for `Session.change` to make.

import { cellAt, sameClick, targetAt } from "../board/geometry.js";

/** @import { Click, Game, GameRecord, Line, Spot, State } from "../types.js" */
/** @import { Change, Session } from "./session.js" */

/**
 * @param {Game} game
 * @param {GameRecord | null} record
 * @returns {Line}
 */
export function lineOf({ variant, fen, moves }, record = null) {
  return { variant, fen, moves, clicks: moves.map(() => []), record, review: [] };
}

/**
 * The first `plies` moves of a line. A file's result does not hold for them.
 *
 * @param {Line} line
 * @param {number} plies
 * @returns {Line}
 */
export function cut(line, plies) {
  const { moves, clicks, review, record } = line;
  return {
    ...line,
    moves: moves.slice(0, plies),
    clicks: clicks.slice(0, plies),
    review: review.slice(0, plies + 1),
    record: record && { ...record, result: "none", remark: null, scores: record.scores.slice(0, plies) },
  };
}

/**
 * @param {Line} line
 * @param {{name: string, clicks: Click[]}} turn
 * @returns {Line}
 */
export function extended(line, { name, clicks }, ply = line.moves.length) {
  const start = cut(line, ply);
  return { ...start, moves: [...start.moves, name], clicks: [...start.clicks, clicks] };
}

/**
 * A person's move in the position shown. In an earlier position a new move begins a side line.
 *
 * @param {Session} session
 * @param {{name: string, clicks: Click[]}} turn
 * @returns {Change | null}
 */
export function play(session, turn) {
  const { line, ply, mainLine } = session.state;
  if (!session.isPersonsTurn) return null;
  const spellings = [line.moves[ply], session.view.texts[ply]];
  if (spellings.some((spelling) => spelling?.toLowerCase() === turn.name.toLowerCase())) {
    return { ply: ply + 1, line: { ...line, clicks: line.clicks.map((old, at) => (at === ply ? turn.clicks : old)) } };
  }
  const left = mainLine ?? (session.isAtEnd && (line.record?.result ?? "none") === "none" ? null : { line, ply });
  return {
    line: extended(line, turn, ply),
    ply: ply + 1,
    mainLine: left && { line: left.line, ply: Math.min(left.ply, ply) },
  };
}

/**
 * A click on a cell, a choice or the button. Partway through a turn, one that leads nowhere undoes the last click.
 *
 * @param {Session} session
 * @param {Click | null} click `null` is a click beside the cells.
 * @returns {Change | null}
 */
export function enter(session, click) {
  if (!session.isPersonsTurn) return null;
  const { scene } = session.view;
  const target = click === null ? undefined : targetAt(scene, click);
  if (target?.turn) return play(session, target.turn);
  if (target) return { entered: [...scene.entered, target.click] };
  return scene.entered.length > 0 && click !== "end" ? { entered: scene.entered.slice(0, -1) } : null;
}

/**
 * Picks a piece from the hand, in place of any that is held. The one that is held is put back.
 *
 * @param {Session} session
 * @param {number} choice
 * @returns {Change | null}
 */
export function pickFromHand({ view, isPersonsTurn }, choice) {
  if (!isPersonsTurn || !view.starts.includes(choice)) return null;
  return { entered: view.scene.entered.includes(choice) ? [] : [choice] };
}

/**
 * Clicks a cell. If a piece is held and the click is on another, that one is picked up instead. So is another cell
 * while the choices for one are open.
 *
 * @param {Session} session
 * @param {Spot | null} spot
 */
export function clickCell(session, spot) {
  let picksAnother = false;
  session.change(() => {
    const { scene } = session.view;
    const last = scene.entered.at(-1);
    if (spot && last !== undefined && !targetAt(scene, spot) && !sameClick(last, spot)) {
      picksAnother = !!cellAt(scene, spot)?.piece || scene.choices.length > 0;
    }
    return enter(session, spot);
  });
  session.change(() => {
    const target = spot && picksAnother && targetAt(session.view.scene, spot);
    return target && !target.turn ? enter(session, spot) : null;
  });
}

/**
 * @param {State} state
 * @param {number} ply
 * @returns {Change}
 */
export function goTo({ line }, ply) {
  return { ply: Math.max(0, Math.min(ply, line.moves.length)) };
}

/**
 * Takes back the last move, and an engine's reply with it. Two engines pause, or they would play it again.
 *
 * @param {Session} session
 * @returns {Change | null}
 */
export function takeBack(session) {
  const { line, seats, paused, mainLine } = session.state;
  let ply = line.moves.length - 1;
  if (ply < 0) return null;
  if (ply > 0 && seats[session.sideAt(ply)] && !seats[session.sideAt(ply - 1)]) ply--;
  return {
    line: cut(line, ply),
    ply,
    paused: paused || !!seats[session.sideAt(ply)],
    mainLine: mainLine && { line: mainLine.line, ply: Math.min(mainLine.ply, ply) },
  };
}

/**
 * Puts another game on the board.
 *
 * @param {Line} line
 * @param {number} ply
 * @param {State["seats"]} seats
 * @returns {Change}
 */
export function begin(line, ply, seats) {
  return { line, ply, seats, mainLine: null, paused: false, entered: [] };
}
