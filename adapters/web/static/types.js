// The shapes of the data. Only the type checker reads this file.

/**
 * What the server draws; src/view describes each field.
 *
 * @typedef {"white" | "black"} Side
 * @typedef {[number, number]} Spot
 * @typedef {Spot | "end" | number} Click
 * @typedef {"square" | "hex" | "round"} Shape
 * @typedef {{tag: "g" | "path" | "text", attributes: Record<string, string>, text?: string, parts?: Figure[]}} Figure
 * @typedef {{owner: Side | null, title: string, label: string, is_round: boolean, figure: Figure}} Piece
 * @typedef {{base: Figure, top: Figure}} Pile
 * @typedef {{kind: "board"} | {kind: "table"} | {kind: "tile", tile: Piece}} Ground
 * @typedef {{spot: Spot, name: string, ground: Ground, piece: Piece | null, covered: Piece[], pile: Pile | null}} Cell
 * @typedef {{side: Side, word: string, plural: string, piece: Piece, count: number, choice: number | null}} Hand
 * @typedef {{placed: Spot[], forced: Spot[], path: Spot[], carried: [Spot, Spot][], captured: Spot[], stroke?:
 *   Figure}} Effect
 * @typedef {{name: string, text: string, remark: string | null, clicks: Click[], effect: Effect}} Turn
 * @typedef {{click: Click, turn: Turn | null, preview: [Spot, Piece][]}} Target
 */

/**
 * @typedef {object} Scene
 * @property {Shape} shape
 * @property {"board" | "boardless" | "loose" | "free"} layout
 * @property {{figure: Figure, corners: Spot[]} | null} sketch
 * @property {Cell[]} cells
 * @property {Hand[]} hands
 * @property {[number, Piece][]} choices
 * @property {Spot[]} winning
 * @property {boolean} joins_winning
 * @property {string | null} note
 * @property {string | null} prompt
 * @property {Side} to_move
 * @property {string | null} result
 * @property {Turn | null} last
 * @property {Click[]} entered
 * @property {Target[]} targets
 */

/**
 * @typedef {"p1win" | "p2win" | "draw" | "none"} Result
 * @typedef {{result: Result, text: string}} Ending
 * @typedef {"pgn" | "mzinga" | "gamestring" | "trx" | "jsonl" | "positions"} Form
 * @typedef {{name: string, text?: string, clicks?: Click[]}} Move
 * @typedef {{variant: string, fen: string | null, moves: string[], clicks?: Click[][], typed?: boolean, goesOn?:
 *   boolean}} Game
 */

/**
 * @typedef {object} View
 * @property {Game} game The moves that led here, in their standard spelling.
 * @property {{name: string, title: string, numbers: string, credit: string, rules: string[]}} about
 * @property {Form[]} forms Those in which the game can be saved.
 * @property {(string | null)[]} presentNames For each move that led here, its cells' names if they have changed since.
 * @property {Ending | null} ending How the rules end the game here.
 * @property {string} fen The position shown.
 * @property {{spot: Spot, name: string, towards: Spot}[]} axes
 * @property {Click[]} starts The clicks with which a turn can begin.
 * @property {Scene} scene
 */

/**
 * What engines say. A `Score` is from the side to move, and counts plies to a forced end. An `Eval` is from White,
 * and counts moves. An `Evaluation` is one as it is shown, with White's `share` from 0 to 1.
 *
 * @typedef {{cp: number} | {mate: number}} Score
 * @typedef {{cp: number} | {mate: number}} Eval
 * @typedef {{share: number, text: string}} Evaluation
 * @typedef {{turn: Turn, shown: [Spot, Piece][]}} Advice A move, with the pieces that it places if they are a choice.
 * @typedef {Advice & {score: Score, wdl?: number[], depth?: number, nps?: number, text: string}} BestLine
 * @typedef {Advice & {score: Score | null, lines: BestLine[], words: string}} Answer
 * @typedef {{before: Eval, after: Eval | null, mark: string | null, line: Move[]}} Judgement A review of one move.
 * @typedef {{white: number, black: number, increment: number}} Times
 * @typedef {{skill: number, lines: number, movetime: number, clock?: Times, watched?: boolean}} Limits
 */

/**
 * What a host offers: answers to requests, as src/boards/web/desk.rs lists them, and engines. Each order ends the
 * search before it. A channel that is closed says no more.
 *
 * @typedef {(path: string, body?: string | Blob, signal?: AbortSignal) => Promise<any>} Ask
 * @typedef {Record<string, {id: number, game: Game}> | "stop"} Order
 * @typedef {Partial<Answer> & {id?: number, error?: string, judgement?: Judgement}} Report
 * @typedef {{send: (order: Order) => void, close: () => void}} Channel
 * @typedef {(name: string, receive: (report: Report) => void, fail: (error: Error) => void) => Channel} Connect
 */

/**
 * A game in the gallery. Its `picture` is SVG, and its `puzzles` are the lines of a file.
 *
 * @typedef {{name: string, title: string, credit: string, summary: string, picture: string, puzzles: string[]}} Card
 */

/**
 * The games of some files.
 *
 * @typedef {readonly [string, string]} Tag
 * @typedef {{file: number, line: number, error: string, fits?: {name: string, title: string}[]}} BadEntry
 * @typedef {object} GoodEntry
 * @property {Game} game
 * @property {{white: string | null, black: string | null, result: Result}} record
 * @property {Tag[]} tags
 * @property {{nodes: Omit<MoveNode, "id">[], end: number}} tree Each node's id is its place.
 * @property {string[]} faults Why some side lines are kept only as comments.
 */

/**
 * @typedef {BadEntry | GoodEntry} Entry
 * @typedef {{total: number, first: number, batch: number, entries: Entry[]}} Batch
 * @typedef {{games: number, players: [string, number][]}} Contents What the explorer has, with each player's games.
 * @typedef {{p1win: number, draw: number, p2win: number}} Outcomes
 * @typedef {{move: Move, counts: Outcomes & {games: number}}} Continuation
 * @typedef {{games: number, rows: Continuation[]}} Explored
 */

/**
 * One set of rules, with its published choices of numbers as `variants`.
 *
 * @typedef {object} Listing
 * @property {string} name
 * @property {string} title
 * @property {string} game The title of the game of which it is a variant.
 * @property {boolean} isOurs Whether one of its rules is Quintile's own.
 * @property {number[]} defaults
 * @property {string} numbers
 * @property {string[]} variants
 * @property {string[]} labels The numbers of each, in words.
 */

/**
 * @typedef {object} Setup
 * @property {Listing[]} games
 * @property {string | null} [chosen] The game that the command line names.
 * @property {string} usual
 * @property {{name: string, hasSkill: boolean}[]} engines
 * @property {number | null} [skill]
 * @property {number | null} [lines]
 * @property {number} maxFileBytes
 * @property {number | null} [takenPort] The usual port, if the server had to take another.
 */

/**
 * A move and the position after it. src/record/pgn/tree.rs describes the fields that PGN holds.
 *
 * @typedef {object} MoveNode
 * @property {number} id
 * @property {number} parent
 * @property {string} move
 * @property {string} [text]
 * @property {Click[]} [clicks]
 * @property {string[]} [marks]
 * @property {string} [preface]
 * @property {string} [comment]
 * @property {boolean} [book]
 * @property {{score: Score | null}} [search]
 * @property {Eval} [eval]
 * @property {string} [best]
 * @property {number} [clock]
 * @property {{result: Result, tags: Tag[], remark?: string}} [verdict] A file's or a clock's result, if the game ends
 *   here.
 */

/**
 * @typedef {{engine: string, skill: number | null, movetime: number}} Seat
 * @typedef {{base: number, increment: number}} TimeControl In milliseconds.
 * @typedef {{on: boolean, engine: string, lines: number}} Settings
 * @typedef {{label: string, act: () => void}} Offer
 */

/**
 * A game with all that the page knows of it.
 *
 * @typedef {object} Study
 * @property {string} variant
 * @property {string | null} fen
 * @property {MoveNode[]} nodes
 * @property {number} end The id of the game's last move.
 * @property {Ending | null} ending How the rules end the game there.
 * @property {Tag[]} tags
 * @property {Record<Side, string | null>} names
 * @property {Record<Side, Seat | null>} seats `null` is a person.
 * @property {TimeControl | null} clock
 */

/**
 * @typedef {object} State
 * @property {import("./model/shelf.js").Slot} slot
 * @property {Study} study
 * @property {number} at The id of the move on the board.
 * @property {boolean} paused
 * @property {Settings} analysis
 */

export {};
