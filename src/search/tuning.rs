//! The constants of pruning and of the clock, which differ from game to game.

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// How far an estimate may be wrong for each ply of depth.
    pub margin_per_ply: i32,
    /// A node tries `least_moves + moves_per_depth * depth² / 4` quiet moves.
    pub least_moves: i32,
    pub moves_per_depth: i32,
    /// Late moves are reduced by `ln(depth) * ln(rank)` times this many hundredths.
    pub reduction: i32,
    /// How many forcing moves may follow each other beyond the nominal depth, the forced replies not counted.
    pub forcing_depth: i32,
    /// Whether a node may prove itself good by passing.
    pub null_move: bool,
    /// Whether `wins_at_once` is cheap enough to ask beyond the nominal depth. A game with threats to win needs it.
    pub finds_wins_at_leaves: bool,
    /// Over how many more moves a clock without `movestogo` is spread. At least 2.
    pub expected_moves: u32,
}

impl Tuning {
    /// A safe middle for any game.
    pub const STANDARD: Tuning = Tuning {
        margin_per_ply: 160,
        least_moves: 5,
        moves_per_depth: 6,
        reduction: 50,
        forcing_depth: 6,
        null_move: false,
        finds_wins_at_leaves: true,
        expected_moves: 16,
    };
}
