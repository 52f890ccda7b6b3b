//! UGI grew out of UCI, as UAI did. The three differ in a few words.

/// The words of one protocol of the family.
#[derive(PartialEq, Eq, Debug)]
pub struct Dialect {
    pub greeting: &'static str,
    /// The line that ends the answer to the greeting.
    pub greeted: &'static str,
    pub new_game: &'static str,
    /// What `go` calls the clocks of the first and the second player.
    pub clocks: [&'static str; 2],
    pub increments: [&'static str; 2],
    /// Whether `score mate` counts full moves, where UGI counts plies.
    pub mates_in_moves: bool,
}

impl Dialect {
    pub const UGI: Self = Self {
        greeting: "ugi",
        greeted: "ugiok",
        new_game: "uginewgame",
        clocks: ["p1time", "p2time"],
        increments: ["p1inc", "p2inc"],
        mates_in_moves: false,
    };

    pub const UCI: Self = Self {
        greeting: "uci",
        greeted: "uciok",
        new_game: "ucinewgame",
        clocks: ["wtime", "btime"],
        increments: ["winc", "binc"],
        mates_in_moves: true,
    };

    /// In Ataxx, Black moves first.
    pub const UAI: Self = Self {
        greeting: "uai",
        greeted: "uaiok",
        new_game: "uainewgame",
        clocks: ["btime", "wtime"],
        increments: ["binc", "winc"],
        mates_in_moves: true,
    };

    /// Whether this line ends the answer to the greeting.
    pub fn is_greeted(&self, line: &str) -> bool {
        super::without_colour(line)
            .split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(self.greeted))
    }
}
