//! The constants of pruning, reductions and the clock, which differ from game to game.
//!
//! In a build with the feature `tune`, each is also an engine option, for `quintile-referee tune`.

impl Tuning {
    /// As the least depth for a technique, this turns it off.
    pub const NEVER: i32 = 200;
    /// As a margin, this does.
    pub const NO_MARGIN: i32 = 50_000;

    /// For games of lines and other shapes, in which few of the many moves matter. It follows HexQuint's.
    pub const FOR_SHAPES: Tuning = Tuning {
        aspiration_window: 80,
        rfp_margin: 110,
        futility_margin: 150,
        lmp_base: 4,
        lmp_scale: 6,
        lmr_base: 100,
        lmr_scale: 60,
        history_bonus: 60,
        few_replies: 8,
        quiescence_depth: 2,
        ..Tuning::STANDARD
    };
}

/// Declares each parameter once: its name, its standard value and the range in which it is safe.
macro_rules! parameters {
    ($($(#[$doc:meta])* $name:ident = $standard:expr, in $range:expr;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
            /// Whether null move pruning is sound, which it is not where having to move is often a burden.
            pub null_move: bool,
            /// Whether `wins_at_once` is cheap enough for the quiescence search. A game with threats to win needs it.
            pub finds_wins_at_leaves: bool,
        }

        impl Tuning {
            /// A safe middle for any game.
            pub const STANDARD: Tuning = Tuning { $($name: $standard,)* null_move: false, finds_wins_at_leaves: true };

            /// Each parameter's name, range and value.
            #[cfg(feature = "tune")]
            pub fn parameters(&mut self) -> Vec<(&'static str, std::ops::RangeInclusive<i32>, &mut i32)> {
                vec![$((stringify!($name), $range, &mut self.$name)),*]
            }
        }
    };
}

parameters! {
    /// Half the width of the first aspiration window.
    aspiration_window = 40, in 5..=400;
    /// What is added to the static evaluation of the side to move. In a search, the last move was often a poor one.
    tempo = 0, in -100..=200;
    /// The weight of the correction history.
    correction_weight = 0, in 0..=128;
    /// How far outside the window an entry of the table must be, for each of the one or two plies that it lacks.
    table_margin = Self::NO_MARGIN, in 10..=Self::NO_MARGIN;
    /// Razoring: how far below alpha the static evaluation must be, for each ply of depth and one more.
    razor_margin = Self::NO_MARGIN, in 10..=Self::NO_MARGIN;
    /// Reverse futility pruning: how far above beta the static evaluation must be, for each ply of depth.
    rfp_margin = 160, in 10..=1000;
    /// Futility pruning: how far below alpha it must be, for each ply of depth and one more.
    futility_margin = 160, in 10..=1000;
    /// Late move pruning: a node tries `lmp_base + lmp_scale * depth² / 4` moves, and fewer if it is not improving.
    lmp_base = 5, in 1..=200;
    lmp_scale = 6, in 0..=200;
    /// How many more it tries if its static evaluation is above alpha, and while its best score is close to alpha.
    lmp_ahead = 0, in 0..=50;
    lmp_close = 0, in 0..=50;
    /// Late move reductions, in hundredths of a ply: `lmr_base + lmr_scale * ln(depth) * ln(rank)`.
    lmr_base = 50, in -200..=300;
    lmr_scale = 50, in 0..=200;
    /// How much history takes a hundredth of a ply off a reduction.
    lmr_history = 32, in 4..=400;
    /// What is added to a reduction in a node that is expected to fail high.
    lmr_cut_node = 0, in 0..=300;
    /// Internal iterative reduction: the least depth at which a node with no TT move is searched one ply less.
    iir_depth = 4, in 2..=Self::NEVER;
    /// Singular extension: the least depth, and by how much for each ply of it all other moves must be worse.
    singular_depth = Self::NEVER, in 3..=Self::NEVER;
    singular_margin = 10, in 1..=100;
    /// Null move pruning: the reduction, before a quarter of the depth is added.
    nmp_reduction = 3, in 1..=6;
    /// How far above beta the static evaluation must be for that.
    nmp_margin = 0, in 0..=500;
    /// What a cutoff adds to a move's history, for each ply of depth.
    history_bonus = 40, in 2..=150;
    /// What the moves that were tried before it lose, in sixteenths of that.
    history_malus = 16, in 0..=64;
    /// What a move's history gains, for each ply of depth, when no reply refutes it.
    unrefuted_bonus = 0, in 0..=150;
    /// What it gains, in hundredths of what the move did to the static evaluation.
    evaluation_bonus = 0, in 0..=300;
    /// What a killer move gains in the move ordering.
    killer_bonus = 3000, in 0..=10_000;
    /// The greatest depth at which a node with no TT move tries its killer move first.
    killer_first_depth = 0, in 0..=20;
    /// The weight of a game's prior in the move ordering, in sixteenths.
    prior_weight = 16, in 0..=200;
    /// A forced position with at most this many replies is searched one ply deeper.
    few_replies = 2, in 0..=30;
    /// How many forcing moves may follow each other in the quiescence search, the forced replies not counted.
    quiescence_depth = 6, in 0..=20;
    /// Over how many more moves a clock without `movestogo` is spread.
    expected_moves = 16, in 2..=60;
}
