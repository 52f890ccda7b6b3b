//! The values of a position's moves, laid out on its cells.
//!
//! A move is shown on the last cell that is clicked for it. Moves whose other clicks are the same share a diagram, such
//! as all drops, or all moves of one piece. So no two values fall on one cell.

use super::{Click, Diagram, Scene, Spot, Stage, Target};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

/// What a move is worth to the side that makes it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MoveValue {
    /// A forced result within this many plies.
    Win(u32),
    Loss(u32),
    /// In per cent.
    Expected(u8),
}

impl MoveValue {
    pub fn percent(self) -> u8 {
        match self {
            Self::Win(_) => 100,
            Self::Loss(_) => 0,
            Self::Expected(percent) => percent,
        }
    }

    /// Higher for a better move.
    fn rank(self) -> (u8, i64) {
        let haste = match self {
            Self::Win(plies) => -i64::from(plies),
            Self::Loss(plies) => plies.into(),
            Self::Expected(_) => 0,
        };
        (self.percent(), haste)
    }
}

impl fmt::Display for MoveValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(plies) => write!(f, "W{plies}"),
            Self::Loss(plies) => write!(f, "L{plies}"),
            Self::Expected(percent) => write!(f, "{percent}"),
        }
    }
}

/// The moves of one diagram.
#[derive(Default)]
struct Group {
    cells: Vec<(Spot, MoveValue)>,
    /// The best move, as people write it.
    best: Option<(String, MoveValue)>,
}

/// `values` has the name of each legal move. The diagram with the best of them comes first.
pub fn move_map(stage: &dyn Stage, values: &[(String, MoveValue)]) -> Vec<Diagram> {
    let mut groups: BTreeMap<(Vec<Click>, Vec<Click>), Group> = BTreeMap::new();
    let mut placeless = Vec::new();
    for (turn, value) in values.iter().filter_map(|(name, value)| Some((stage.turn(name)?, *value))) {
        let Some((index, spot)) =
            turn.clicks.iter().enumerate().rev().find_map(|(at, click)| Some((at, click.spot()?)))
        else {
            placeless.push(format!("{}: {value}", turn.text));
            continue;
        };
        let group = groups.entry((turn.clicks[..index].to_vec(), turn.clicks[index + 1..].to_vec())).or_default();
        group.cells.push((spot, value));
        if group.best.as_ref().is_none_or(|(_, best)| value.rank() > best.rank()) {
            group.best = Some((turn.text, value));
        }
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, group)| Reverse(group.best.as_ref().map(|(_, value)| value.rank())));
    if groups.is_empty() {
        groups.push(Default::default());
    }

    let best_of = if groups.len() > 1 { "Best here" } else { "Best on the board" };
    placeless.push("Expected score in %; Wn, Ln: won, lost within n plies".into());
    let mut diagrams = Vec::new();
    for ((before, _), Group { cells, best }) in groups {
        let scene = stage.scene(&before).unwrap_or_else(|| stage.start());
        let targets = cells.iter().map(|&(spot, _)| Target { click: Click::Cell(spot), turn: None }).collect();
        let remarks = std::mem::take(&mut placeless);
        let title = best.map(|(text, value)| format!("{best_of}: {text} ({value})")).unwrap_or_default();
        diagrams.push(Diagram { title, scene: Scene { last: None, targets, values: cells, remarks, ..scene } });
    }
    diagrams
}
