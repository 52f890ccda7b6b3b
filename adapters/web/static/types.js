// The shapes of the data. Only the type checker reads this file.

/**
 * What the server draws; src/view describes each field.
 *
 * @typedef {"white" | "black"} Side
 * @typedef {[number, number]} Spot
 * @typedef {Spot | "end"} Click
 * @typedef {"square" | "hex"} Shape
 * @typedef {{kind: "counter" | "tile", side: Side} | {kind: "stack", colour: string, height: number}} Piece
 * @typedef {{kind: "board" | "table"} | {kind: "tile", side: Side}} Ground
 * @typedef {{spot: Spot, name: string, ground: Ground, piece: Piece | null}} Cell
 * @typedef {{side: Side, word: string, piece: Piece, count: number}} Hand
 * @typedef {{placed: Spot[], path: Spot[], carried: [Spot, Spot][], captured: Spot[]}} Effect
 * @typedef {{name: string, clicks: Click[], effect: Effect}} Turn
 * @typedef {{click: Click, turn: Turn | null}} Target
 */

/**
 * @typedef {object} Scene
 * @property {Shape} shape
 * @property {"board" | "boardless" | "loose"} layout
 * @property {Cell[]} cells
 * @property {Hand[]} hands
 * @property {Spot[]} winning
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
 * @property {{name: string, title: string, credit: string, rules: string[]}} about
 * @property {Side} next Who is to move after the last move of the game.
 * @property {{result: Result, text: string} | null} ending How the rules ended the game.
 * @property {string} fen The position shown.
 * @property {[Spot, string][]} axes
 * @property {Scene} scene
 */

/**
 * What engines say. A `Score` is from the side to move; an `Evaluation` is from White, whose `share` is 0 to 1.
 *
 * @typedef {{cp: number} | {mate: number}} Score
 * @typedef {{share: number, text: string}} Evaluation
 * @typedef {{score: Score, depth: number | null, nps: number | null, turn: Turn, moves: string[]}} BestLine
 * @typedef {{turn: Turn, score: Score | null, lines: BestLine[]}} Answer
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
 * @typedef {{name: string, title: string, defaults: number[], numbers: string, variants: string[]}} Listing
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
 * @typedef {Evaluation & {best: string | null}} Judgement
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
