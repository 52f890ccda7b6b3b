// The shapes of the data. Only the type checker reads this file.

/**
 * What the server draws; src/view describes each field.
 *
 * @typedef {"white" | "black"} Side
 * @typedef {[number, number]} Spot
 * @typedef {Spot | "end" | number} Click
 * @typedef {"square" | "hex"} Shape
 * @typedef {{tag: "g" | "path" | "text", attributes: Record<string, string>, text?: string, parts?: Figure[]}} Figure
 * @typedef {{owner: Side | null, title: string, label: string, is_round: boolean, figure: Figure}} Piece
 * @typedef {{base: Figure, top: Figure}} Pile
 * @typedef {{kind: "board"} | {kind: "table"} | {kind: "tile", tile: Piece}} Ground
 * @typedef {{spot: Spot, name: string, ground: Ground, piece: Piece | null, covered: Piece[], pile: Pile | null}} Cell
 * @typedef {{side: Side, word: string, piece: Piece, count: number, choice: number | null}} Hand
 * @typedef {{placed: Spot[], forced: Spot[], path: Spot[], carried: [Spot, Spot][], captured: Spot[]}} Effect
 * @typedef {{name: string, text: string, clicks: Click[], effect: Effect}} Turn
 * @typedef {{click: Click, turn: Turn | null, preview: [Spot, Piece][]}} Target
 */

/**
 * @typedef {object} Scene
 * @property {Shape} shape
 * @property {"board" | "boardless" | "loose"} layout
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
 * @typedef {{variant: string, fen: string | null, moves: string[], clicks?: Click[][]}} Game
 */

/**
 * @typedef {object} View
 * @property {Game} game The whole game, in its standard spelling.
 * @property {string[]} texts Its moves, as people write them.
 * @property {{name: string, title: string, credit: string, rules: string[]}} about
 * @property {Side} next Who is to move after the last move of the game.
 * @property {{result: Result, text: string} | null} ending How the rules ended the game.
 * @property {string} fen The position shown.
 * @property {{spot: Spot, name: string, towards: Spot}[]} axes
 * @property {Click[]} starts The clicks with which a turn can begin.
 * @property {Scene} scene
 */

/**
 * What engines say. A `Score` is from the side to move; an `Evaluation` is from White, whose `share` is 0 to 1.
 *
 * @typedef {{cp: number} | {mate: number}} Score
 * @typedef {{share: number, text: string}} Evaluation
 * @typedef {{turn: Turn, shown: [Spot, Piece][]}} Advice A move, with the pieces that it places if they are a choice.
 * @typedef {Advice & {score: Score, depth: number | null, nps: number | null, text: string}} BestLine
 * @typedef {Advice & {score: Score | null, lines: BestLine[]}} Answer
 * @typedef {{skill: number, lines: number, movetime: number}} Limits
 */

/**
 * What a file says about a game beyond its moves.
 *
 * @typedef {object} GameRecord
 * @property {string | null} white
 * @property {string | null} black
 * @property {Result} result
 * @property {string | null} remark
 * @property {(Score | null)[]} scores What the mover thought of each move.
 */

/**
 * @typedef {{line: number, error: string} | {line: number, game: Game, record: GameRecord}} Entry
 * @typedef {{total: number, first: number, batch: number, entries: Entry[]}} Batch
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
 */

/**
 * @typedef {object} Setup
 * @property {Listing[]} games
 * @property {string | null} chosen The game that the command line names.
 * @property {string} usual
 * @property {{name: string, hasSkill: boolean}[]} engines
 * @property {number | null} skill
 * @property {number | null} lines
 * @property {number} maxFileBytes
 */

/**
 * A game with all that the page knows of it. `review` has an item for each position, with the engine's choice there.
 *
 * @typedef {Evaluation & {best: string | null, bestText?: string}} Judgement
 * @typedef {Required<Game> & {record: GameRecord | null, review: (Judgement | null)[]}} Line
 * @typedef {{engine: number, skill: number, movetime: number}} Seat
 */

/**
 * All that a reload keeps.
 *
 * @typedef {object} State
 * @property {Line} line
 * @property {number} ply How many of the moves are on the board.
 * @property {{line: Line, ply: number} | null} mainLine The game that a side line left, and where it did.
 * @property {Record<Side, Seat | null>} seats `null` is a person.
 * @property {boolean} paused
 * @property {{on: boolean, engine: number, lines: number}} analysis
 */

export {};
