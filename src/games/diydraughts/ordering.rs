//! The choice among hundreds of quiet turns: their features, whose weights a network learns, and a prior by hand.
//!
//! A turn is searched whole. Its tile and its piece are judged apart, and only the likely pairs are tried first.

use super::capture::Openings;
use super::exposure::{EXPOSURES, Map, PAIRS, by_pair};
use super::layout::{NO_TILE, Spot, Tiles};
use super::{MOST_TILES, Move, Position};
use crate::rules::grid::bits;
use crate::think::nnue::MoveFeatures;
use crate::think::search::{Candidate, Candidates, Stage};

/// How the state of a line ranks a placement.
const PLACEMENT_PRIOR: [i16; PAIRS] = by_pair([0, 900, -250, -400, -500, -3000, -3500, 700]);

/// The traits of moves: places first, then kinds.
const STEP_PLACES: usize = 1024;
const PIECE_KINDS: usize = 256;

#[derive(Clone, Copy)]
enum Manner {
    Piece,
    Tile,
    TileAndOldPiece,
    TileAndNewPiece,
    Step,
}

const MANNERS: usize = 5;
/// See [`Position::crowd`].
const CROWDS: usize = 4 * 4 * 5 * 5;
const HANDS: usize = 21 * 11;

/// Feature 0 stands for a part that the move lacks, and is all that a capture or a pass has.
const HAND: usize = 1;
const ARRIVAL_LINES: usize = HAND + MANNERS * HANDS;
const ARRIVAL_CROWD: usize = ARRIVAL_LINES + 3 * EXPOSURES;
const SOURCE_LINES: usize = ARRIVAL_CROWD + MANNERS * CROWDS;
const SOURCE_CROWD: usize = SOURCE_LINES + 2 * EXPOSURES;
pub const FEATURES: usize = SOURCE_CROWD + 2 * MANNERS * CROWDS;

/// A cell that a move uses.
#[derive(Clone, Copy)]
struct Site {
    spot: Spot,
    /// How exposed an own piece would be there.
    exposure: u16,
    crowd: u16,
    /// The worth of a piece there, by hand.
    safety: i16,
}

#[inline(always)]
pub fn place(spot: Spot) -> usize {
    spot.y() % 16 * 16 + spot.x() % 16
}

/// What all the quiet turns of a position have in common.
struct Survey<'a> {
    position: &'a Position,
    map: Map,
    /// Where a tile of the other side would open a capture.
    dangers: Openings,
    hand: usize,
}

impl<'a> Survey<'a> {
    #[inline(always)]
    fn new(position: &'a Position) -> Self {
        let hand = position.hand(position.side);
        Self {
            position,
            map: Map::new(position),
            dangers: position.openings(!position.side),
            hand: usize::from(hand.tiles) * 11 + usize::from(hand.pieces),
        }
    }

    #[inline(always)]
    fn site(&self, spot: Spot, near: Tiles) -> Site {
        let [straight, diagonal] = self.map.exposure(spot, 0);
        Site {
            spot,
            exposure: (straight * PAIRS + diagonal) as u16,
            crowd: self.position.crowd(near) as u16,
            safety: PLACEMENT_PRIOR[straight] + PLACEMENT_PRIOR[diagonal],
        }
    }

    #[inline(always)]
    fn tile(&self, tile: usize) -> Site {
        self.site(self.position.layout.spot(tile), self.position.layout.around(tile))
    }

    #[inline(always)]
    fn free_cell(&self, spot: Spot) -> (Site, bool) {
        (self.site(spot, self.position.layout.near(spot)), self.dangers.spots().contains(&spot))
    }

    /// `source` is the new tile, and whether it saves a piece, or the tile that a step leaves. `arrival` is where a
    /// piece ends.
    #[inline(always)]
    fn describe(
        &self,
        mv: Move,
        manner: Manner,
        source: Option<(Site, bool)>,
        arrival: Option<Site>,
    ) -> (Candidate<Move>, MoveFeatures) {
        let mut features = [HAND + manner as usize * HANDS + self.hand, 0, 0, 0, 0];
        let mut prior = 0;
        let mut traits = [0; 2];
        if let Some(Site { spot, exposure, crowd, safety }) = arrival {
            let table = match manner {
                Manner::Step => 2,
                _ => usize::from(matches!(manner, Manner::TileAndNewPiece)),
            };
            features[1] = ARRIVAL_LINES + table * EXPOSURES + usize::from(exposure);
            features[2] = ARRIVAL_CROWD + manner as usize * CROWDS + usize::from(crowd);
            prior += i32::from(safety);
            traits = [256 + place(spot), PIECE_KINDS + usize::from(exposure)];
        }
        if let Some((Site { spot, exposure, crowd, .. }, saves_piece)) = source {
            let pieces = usize::from(crowd) / 25;
            features[4] = SOURCE_CROWD + (2 * manner as usize + usize::from(saves_piece)) * CROWDS + usize::from(crowd);
            features[3] = SOURCE_LINES + usize::from(exposure);
            prior += 5000 * i32::from(saves_piece) + (500 * (pieces / 4) + 300 * (pieces % 4).min(2)) as i32;
            traits[0] = place(spot);
            match manner {
                Manner::Tile => (prior, traits[1]) = (prior - 700, 128 + 16 * usize::from(saves_piece) + pieces),
                Manner::TileAndNewPiece => (features[3], traits) = (0, [512 + traits[0], EXPOSURES + traits[1]]),
                Manner::Step => {
                    features[3] += EXPOSURES;
                    prior = 0;
                    traits =
                        [STEP_PLACES + usize::from(mv.from % 40) * 64 + usize::from(mv.to), 1 + usize::from(mv.to)];
                }
                _ => prior -= 200,
            }
        }
        (Candidate::quiet(mv, prior, traits), features.map(|index| index as u16))
    }

    #[inline(always)]
    fn describe_step(&self, mv: Move) -> (Candidate<Move>, MoveFeatures) {
        self.describe(mv, Manner::Step, Some((self.tile(mv.from.into()), false)), Some(self.tile(mv.to.into())))
    }
}

impl Position {
    /// The own and the enemy pieces among some tiles, each counted to three, and then the tiles, each to four.
    #[inline(always)]
    fn crowd(&self, tiles: Tiles) -> usize {
        let count = |set: Tiles, most: u32| (tiles & set).count_ones().min(most) as usize;
        let pieces = count(self.pieces_of(self.side), 3) * 4 + count(self.pieces_of(!self.side), 3);
        (pieces * 5 + count(self.layout.tiles_of(self.side), 4)) * 5 + count(self.layout.tiles_of(!self.side), 4)
    }

    pub(super) fn features_of(&self, mv: Move) -> MoveFeatures {
        if mv.is_capture() || mv == Move::PASS {
            return MoveFeatures::default();
        }
        let survey = Survey::new(self);
        if mv.from != NO_TILE {
            return survey.describe_step(mv).1;
        }
        let source = (mv.tile != Spot::NONE).then(|| survey.free_cell(mv.tile));
        let (manner, arrival) = match source {
            None => (Manner::Piece, Some(survey.tile(mv.to.into()))),
            Some(_) if mv.to == NO_TILE => (Manner::Tile, None),
            Some((site, _)) if usize::from(mv.to) == self.layout.count() => (Manner::TileAndNewPiece, Some(site)),
            Some(_) => (Manner::TileAndOldPiece, Some(survey.tile(mv.to.into()))),
        };
        survey.describe(mv, manner, source, arrival).1
    }

    #[inline(always)]
    pub(super) fn offer_quiet_moves(&self, stage: Stage, candidates: &mut Candidates<Move>) {
        let hand = self.hand(self.side);
        let is_early = stage == Stage::Promising;
        let has_hand = hand.tiles > 0 || hand.pieces > 0;
        if !has_hand && (!is_early || self.is_first_phase()) {
            return if is_early {
                candidates.push(Candidate::quiet(Move::PASS, 0, [0; 2]))
            };
        }
        let survey = Survey::new(self);
        let mut offer = candidates.weighing();
        if !has_hand {
            return self.for_quiet_moves(
                #[inline(always)]
                |mv| offer.push(survey.describe_step(mv)),
            );
        }

        let mut old_tiles = [(0, Site { spot: Spot::NONE, exposure: 0, crowd: 0, safety: 0 }); MOST_TILES as usize];
        let old_tiles = &mut old_tiles[..self.placements().count_ones() as usize];
        let mut best = (i16::MIN, 0);
        for (index, tile) in bits(self.placements()).enumerate() {
            let site = survey.tile(tile);
            old_tiles[index] = (tile, site);
            let described = survey.describe(Move::placing(Spot::NONE, tile), Manner::Piece, None, Some(site));
            best = best.max((offer.prior(&described), index));
            if is_early {
                offer.push(described);
            }
        }
        // With a tile laid elsewhere, only the best of the old tiles is tried early.
        if !old_tiles.is_empty() {
            old_tiles.swap(0, best.1);
        }
        let (early, late) = old_tiles.split_at(old_tiles.len().min(1));
        self.for_quiet_spots(
            #[inline(always)]
            |spot| {
                let source = survey.free_cell(spot);
                let mut lay = |tile, manner, arrival| {
                    offer.push(survey.describe(Move::placing(spot, tile), manner, Some(source), arrival));
                };
                for &(tile, site) in if is_early { early } else { late } {
                    lay(tile, Manner::TileAndOldPiece, Some(site));
                }
                if is_early {
                    lay(NO_TILE.into(), Manner::Tile, None);
                    if hand.pieces > 0 {
                        lay(self.layout.count(), Manner::TileAndNewPiece, Some(source.0));
                    }
                }
            },
        );
    }
}
