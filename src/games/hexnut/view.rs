//! Hex Nut's picture. A drop is one click. A slide is the tile and its new cell, then the pivot if there is a choice.

use super::{Move, MoveCells, Position};
use crate::rules::Side;
use crate::rules::grid::HEX_DIRECTIONS;
use crate::view::{Cell, Click, Draw, Effect, Ground, Hand, Picture, Piece, Rule, Shape, Spot};

impl Position {
    /// A pivot that the ko bans counts too: the player may have meant that slide, and must not be given the other.
    fn has_two_pivots(&self, mv: Move) -> bool {
        let Move::Slide { tile, direction, .. } = mv else { return false };
        let [before, after] = self.without_ko().slide_directions(tile.into(), self.layout.has_hole());
        (before & after) >> direction & 1 != 0
    }
}

/// Extends `chain` to run through all of `spots`, if it can.
fn chain_through(spots: &[Spot], chain: Vec<Spot>) -> Option<Vec<Spot>> {
    if chain.len() == spots.len() {
        return Some(chain);
    }
    let follows =
        |next: Spot| chain.last().is_none_or(|&last| HEX_DIRECTIONS.contains(&(next.x - last.x, next.y - last.y)));
    let mut choices = spots.iter().filter(|&&next| !chain.contains(&next) && follows(next));
    choices.find_map(|&next| chain_through(spots, [&chain[..], &[next]].concat()))
}

impl Draw for Position {
    const ENDINGS: &[(&str, &str)] = &[("chain", "a chain of eight tiles")];

    fn rules(&self) -> Vec<Rule> {
        let mut rules = vec![
            Rule::new("Make a chain of eight of your tiles, each touching the one before. Branches do not count.")
                .shown_by("2bbbww/1wwwbw1/wbbww2/bb5 b 1 2"),
            Rule::new("On your turn, drop a tile where it touches more enemy tiles than your own.")
                .shown_by("startpos moves d4"),
            Rule::new("Or slide one of your tiles by one cell round a neighbour, the pivot.")
                .shown_by("startpos moves b2c2"),
            Rule::new(
                "If lifting the tile splits the layout, the pivot's clump stays put and the others are carried \
                 along, whoever owns them. A tile cannot squeeze between two tiles of the clump that stays.",
            )
            .shown_by("startpos moves d3d4:c3"),
        ];
        let ko = "Our addition, the ko rule: no slide may bring back the position that stood before the other \
                  player's last move, wherever on the table it would lie.";
        rules.extend(self.has_ko_rule.then(|| Rule::new(ko)));
        rules.push(Rule::new(
            "Pass only if you have no other move. A position that comes up for the third time is a draw.",
        ));
        rules
    }

    fn picture(&self) -> Picture {
        let tile = |side: Side| Piece::tile(side, Shape::Hex);
        let tiles = self.tiles().map(|(cell, side)| Cell::new(cell.into(), Ground::Table, Some(tile(side))));
        let hand = |side: Side| Hand::new(side, "tile", tile(side), self.hand(side).into());
        let winning: Vec<Spot> = self.winning_cells().into_iter().map(Spot::from).collect();
        let mut can_drop = false;
        let mut can_slide = false;
        self.for_moves(|mv| {
            can_drop |= matches!(mv, Move::Drop(_));
            can_slide |= matches!(mv, Move::Slide { .. });
        });
        let prompt = match (can_drop, can_slide) {
            (true, true) => "Drop a tile, or pick one to slide",
            (true, false) => "Drop a tile",
            (false, true) => "Pick a tile to slide",
            (false, false) => "You can only pass",
        };
        Picture {
            hands: Side::BOTH.map(hand).into(),
            winning: chain_through(&winning, Vec::new()).unwrap_or(winning),
            prompt: Some(prompt.into()),
            ..Picture::boardless(Shape::Hex, tiles.collect())
        }
    }

    fn clicks(&self, mv: Move) -> Vec<Click> {
        match self.move_cells(mv) {
            MoveCells::Drop(cell) => vec![cell.into()],
            MoveCells::Slide { from, to, pivot, .. } => {
                [from, to].into_iter().chain(self.has_two_pivots(mv).then_some(pivot)).map(Click::from).collect()
            }
            MoveCells::Pass => Vec::new(),
        }
    }

    fn effect(&self, mv: Move) -> Effect {
        let MoveCells::Slide { from, to, carried, .. } = self.move_cells(mv) else {
            return Effect::along(&self.clicks(mv));
        };
        let from = Spot::from(from);
        let to = Spot::from(to);
        let carried = carried.into_iter().map(Spot::from).map(|spot| (spot, spot + (to - from))).collect();
        Effect { carried, path: vec![from, to], ..Effect::default() }
    }

    fn partway(&self, mv: Move, made: usize) -> Picture {
        let shares_cells = |banned: Move| self.clicks(banned).starts_with(&self.clicks(mv)[..made]);
        let prompt = match made {
            1 => "Slide it by one cell",
            _ if self.banned_slides().any(shares_cells) => "The ko rule bans one pivot. Pick the other, or cancel",
            _ => "Pick the tile to slide round: its clump stays put",
        };
        Picture { prompt: Some(prompt.into()), ..self.picture() }
    }

    fn shift(&self, mv: Move) -> Spot {
        let (files, ranks) = self.name_shift(mv);
        Spot::new(files, ranks)
    }
}
