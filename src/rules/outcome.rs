//! The two sides, and how a game ends.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Not;

/// One of the two players. White moves first from the start position, and is UGI's `p1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Side {
    /// The first player.
    White,
    /// The second player.
    Black,
}

impl Side {
    /// Both sides, White first.
    pub const BOTH: [Side; 2] = [Side::White, Side::Black];

    /// 0 for White and 1 for Black.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `w` or `b`, as in a FEN.
    pub const fn letter(self) -> char {
        match self {
            Side::White => 'w',
            Side::Black => 'b',
        }
    }

    /// Reads the side field of a FEN.
    pub(crate) fn from_field(field: &str) -> Result<Side, String> {
        match field {
            "w" | "W" => Ok(Side::White),
            "b" | "B" => Ok(Side::Black),
            _ => Err(format!("the side to move must be w or b, not '{}'", crate::base::text::excerpt(field))),
        }
    }
}

impl Not for Side {
    type Output = Side;

    #[inline(always)]
    fn not(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

/// Who won.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Verdict {
    /// This side won.
    Win(Side),
    /// No one did.
    Draw,
}

impl Verdict {
    /// `p1win`, `p2win` or `draw`, as UGI and our JSON write it.
    pub const fn word(self) -> &'static str {
        match self {
            Verdict::Win(Side::White) => "p1win",
            Verdict::Win(Side::Black) => "p2win",
            Verdict::Draw => "draw",
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// Who won.
    pub verdict: Verdict,
    /// The game's own word for the ending, such as `quint`, `stalemate` or `repetition`.
    pub ending: &'static str,
}

impl Outcome {
    /// The third occurrence of a position.
    pub const REPETITION: Outcome = Outcome::draw("repetition");
    /// The cap on a game's length was reached.
    pub const MAX_PLIES: Outcome = Outcome::draw("max-plies");

    pub(crate) const fn win(winner: Side, ending: &'static str) -> Self {
        Self { verdict: Verdict::Win(winner), ending }
    }

    /// By how White's count compares with Black's.
    pub(crate) const fn by_lead(lead: Ordering, ending: &'static str) -> Self {
        match lead {
            Ordering::Greater => Self::win(Side::White, ending),
            Ordering::Less => Self::win(Side::Black, ending),
            Ordering::Equal => Self::draw(ending),
        }
    }

    pub(crate) const fn draw(ending: &'static str) -> Self {
        Self { verdict: Verdict::Draw, ending }
    }
}
