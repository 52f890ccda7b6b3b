//! Finding the moves that complete a loop or a line.
//!
//! Both players have the same moves, so one scan finds the wins of the side to move and the attacks against it.
//! Outside caves, a move completes a track only if it fills the cells of two particular ends. The scan finds such pairs
//! from the ends alone, and makes only the few moves that reach both cells.
//!
//! Other wins, through caves, are very rare, and looking for them in every position would take a third of the time. So
//! they are looked for only where all moves are listed. The replies to an attack hold every move into a cave.

use super::frame::LINE_LENGTH;
use super::reach::MoveSet;
use super::rules::Position;
use super::spot::{End, Move, Spot};
use super::threat::Threat;
use super::tile::{Direction, Shape};
use super::tips::{BATCH, Tip, measured};
use crate::rules::Side;
use crate::rules::grid::bits;
use smallvec::SmallVec;

const ENDS_FACE: u8 = 1;
/// This end of the track is at an edge from which a line can start. The next bit says the same of the other.
const IS_ANCHORED: u8 = 2;

struct Scan<'a> {
    position: &'a Position,
    found: Threat,
}

impl Position {
    #[inline(always)]
    pub(super) fn threat(&self) -> Threat {
        self.threat_cache.get_or(|| self.find_threat())
    }

    #[inline(never)]
    fn find_threat(&self) -> Threat {
        let mut scan = Scan { position: self, found: Threat::None };
        crate::base::cpu::accelerated(
            #[inline(always)]
            || scan.run(),
        );
        scan.found
    }

    /// A move whose forced plays come to a cave, and that wins.
    #[inline(never)]
    pub(super) fn win_through_cave(&self) -> Option<Move> {
        let mut moves = MoveSet::default();
        self.layout.add_cave_moves(&mut moves);
        // A tile that forces no other only lengthens tracks, and the scan finds any line that comes of that.
        moves.retain(|spot| self.layout.shapes_that_force(spot));
        moves.iter().find(|&mv| self.completed_by(mv).is_some_and(|winners| winners >> self.side.index() & 1 == 1))
    }
}

/// The tracks of a batch whose flags have a bit.
#[inline(always)]
fn flagged(flags: &[u8; BATCH], bit: u8, count: usize) -> impl Iterator<Item = usize> {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let gathered = |half: [u8; 8]| ((u64::from_le_bytes(half) / u64::from(bit)) & LOW_BITS).wrapping_mul(GATHER) >> 56;
    let halves = flags.as_chunks().0;
    bits((gathered(halves[0]) | gathered(halves[1]) << 8) & ((1 << count) - 1))
}

impl Scan<'_> {
    #[inline(always)]
    fn run(&mut self) {
        let layout = &self.position.layout;
        // Most replies to an attack do not stop it.
        if let Some(attack) = self.position.threat_cache.last_attack().filter(|&attack| layout.fits(attack)) {
            self.try_move(attack);
            if self.found == Threat::Win {
                return;
            }
        }
        let frame = layout.frame;
        let shortest = if self.position.rules.has_lines() { LINE_LENGTH as i16 - 1 } else { i16::MAX };
        let is_anchor = |tip: Tip| u8::from(tip.is_at_edge(frame) & (tip.box_length(frame) >= shortest));
        let mut runners = SmallVec::<[[End; 2]; 32]>::new();
        for (tracks, batch) in layout.batches() {
            let flags = measured(
                batch,
                frame,
                #[inline(always)]
                |one, other| {
                    u8::from(one.faces(other)) * ENDS_FACE + (is_anchor(one) + 2 * is_anchor(other)) * IS_ANCHORED
                },
            );
            for index in flagged(&flags, ENDS_FACE, tracks.len()) {
                self.try_loop(Tip::new(tracks[index][0], frame), Tip::new(tracks[index][1], frame));
            }
            for end in 0..2 {
                for index in flagged(&flags, IS_ANCHORED << end, tracks.len()) {
                    runners.push([tracks[index][end], tracks[index][1 - end]]);
                }
            }
        }
        if self.found != Threat::Win && !runners.is_empty() {
            self.try_lines(&runners);
        }
    }

    /// Whether a loop or line of this colour would still be news.
    #[inline(always)]
    fn looks_for(&self, colour: Side) -> bool {
        self.found == Threat::None || (self.found != Threat::Win && colour == self.position.side)
    }

    /// Some track of every new loop has both its ends filled.
    #[inline(always)]
    fn try_loop(&mut self, one: Tip, other: Tip) {
        let layout = &self.position.layout;
        if !self.looks_for(one.end.colour()) {
            return;
        }
        let towards = one.cell.to(other.cell);
        // The two commonest attacks need no trial: a curve on one of two neighbours, and a straight between two ends.
        if one.step == other.step && towards.steps() <= 2 {
            let sideways = Direction::towards(towards.columns.into(), towards.rows.into());
            let between = one.end.spot().step(sideways);
            let closing = if towards.steps() == 1 {
                let is_slash = Shape::Slash.exit(one.end.heading().opposite()) == sideways;
                Move::new(one.end.spot(), if is_slash { Shape::Slash } else { Shape::Backslash } as usize)
            } else {
                Move::new(between, Shape::Plus as usize)
            };
            let fits = towards.steps() == 1 || layout.at(between).sides(one.end.colour()) == 0;
            if layout.has_cave() {
                // There it may be illegal.
                if layout.fits(closing) {
                    self.try_move(closing);
                }
                if !self.looks_for(one.end.colour()) {
                    return;
                }
            } else if fits && self.position.has_room_at(between) {
                // If the opponent's loop came with an own one, the scan will find that too.
                self.found = if one.end.colour() == self.position.side { Threat::Win } else { Threat::Attack(closing) };
                return;
            }
        }
        self.try_pair(one, other);
    }

    /// A new line keeps one end where it is now. That track's other end must be joined to a track from the opposite
    /// edge, or be led out through the last column or row. Any track in between has both its ends filled.
    ///
    /// A runner is a track from an edge of the box, with the end at that edge first.
    #[inline(always)]
    fn try_lines(&mut self, runners: &[[End; 2]]) {
        let frame = self.position.layout.frame;
        // By the colour and the heading of their anchors: the tips of the runners so far.
        let mut tips: [SmallVec<[Tip; 8]>; 8] = Default::default();
        for &[anchor, tip] in runners {
            if !self.looks_for(tip.colour()) {
                continue;
            }
            let anchor = Tip::new(anchor, frame);
            let tip = Tip::new(tip, frame);
            let left_to_cross = tip.behind_along(anchor, frame);
            if anchor.box_length(frame) < LINE_LENGTH as i16 {
                if left_to_cross < 0 {
                    self.try_filling(tip.end, tip.end.spot());
                }
                continue;
            }
            let heads_for_edge = tip.step.dot(anchor.step) < 0;
            if left_to_cross == 0 || (left_to_cross == 1 && !heads_for_edge) {
                self.try_filling(tip.end, tip.end.spot());
            } else if heads_for_edge {
                self.try_along_floor(tip, left_to_cross);
            }
            let edge = anchor.end.edge() as usize;
            for &other_half in &tips[edge ^ 2] {
                if tip.faces(other_half) {
                    self.try_pair(tip, other_half);
                }
            }
            tips[edge].push(tip);
        }
    }

    /// An end on a wall goes more than one cell forward only by the floor at the foot of that wall.
    #[inline(always)]
    fn try_along_floor(&mut self, tip: Tip, length: i16) {
        let grid = self.position.layout.grid();
        let heading = tip.end.heading();
        for turn in [1, 3] {
            let mut foot = tip.end.spot();
            while grid.at(foot).is_open() && !grid.at(foot).has_both_colours() {
                foot = foot.step(Direction::from_index(heading as usize + turn));
            }
            let last = foot.offset((i32::from(tip.step.columns * length), i32::from(tip.step.rows * length)));
            if grid.at(foot).is_open() && grid.at(last).is_open() {
                self.try_filling(tip.end, last);
            }
        }
    }

    /// Tries two ends that face each other, if forced plays can run all the way between them.
    #[inline(always)]
    fn try_pair(&mut self, one: Tip, other: Tip) {
        let grid = self.position.layout.grid();
        let towards = one.cell.to(other.cell);
        let across = (Direction::towards(towards.columns.into(), 0), towards.columns.abs());
        let down = (Direction::towards(0, towards.rows.into()), towards.rows.abs());
        let mut spot = one.end.spot();
        let mut edges = grid.at(spot);
        // Forced plays pass between ends of unlike colours. Only the chosen tile can stand between like ones.
        let mut first_break = None;
        let mut walked = 0;
        for (direction, steps) in if one.step.rows == 0 { [down, across] } else { [across, down] } {
            for _ in 0..steps {
                spot = spot.step(direction);
                let next = grid.at(spot);
                walked += 1;
                let is_break =
                    !next.lacks_a_colour_of(edges) & !edges.lacks_a_colour_of(next) & !next.has_both_colours();
                if !next.is_open() || (is_break && *first_break.get_or_insert(walked) + 1 < walked) {
                    return;
                }
                edges = next;
            }
        }
        self.try_filling(one.end, other.end.spot());
    }

    /// Tries the moves that fill the cell of an end and another cell.
    #[inline(never)]
    fn try_filling(&mut self, end: End, other: Spot) {
        if !self.looks_for(end.colour()) {
            return;
        }
        let layout = &self.position.layout;
        let mut moves = MoveSet::default();
        layout.add_moves_filling(end.spot(), &mut moves);
        if other != end.spot() {
            let mut others = MoveSet::default();
            layout.add_moves_filling(other, &mut others);
            moves.keep_only(&others);
        }
        for mv in moves.iter() {
            self.try_move(mv);
            if !self.looks_for(end.colour()) {
                return;
            }
        }
    }

    #[inline(always)]
    fn try_move(&mut self, mv: Move) {
        let winners = self.position.completed_by(mv).unwrap_or(0);
        if winners >> self.position.side.index() & 1 == 1 {
            self.found = Threat::Win;
        } else if winners != 0 && self.found == Threat::None {
            self.found = Threat::Attack(mv);
        }
    }
}
