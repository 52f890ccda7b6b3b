//! Positions and moves.
//!
//! The lines cut the plane into regions. A region has a boundary for each figure that it touches: the sites that are met
//! on a walk round that figure, with the left hand on the wall. A boundary is named by its lowest spot.

use super::{MOST_PLAYED_SPOTS, notation, solver};
use crate::base::rng::mix;
use crate::rules::{Game, Outcome, Refusal, Side};
use smallvec::SmallVec;
use std::sync::Arc;

/// A set of spots, each as the bit of its number.
pub type Spots = u128;

pub fn members(mut set: Spots) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A spot with one life can be reached from either side of the line that was last drawn at it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub enum Flank {
    #[default]
    Whole,
    Right,
    Left,
}

/// A place where a line can reach a live spot.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Site {
    pub spot: u8,
    pub flank: Flank,
}

impl Site {
    fn index(self) -> usize {
        2 * usize::from(self.spot) + usize::from(self.flank == Flank::Left)
    }
}

/// A line, drawn from the lower spot to the higher.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Move {
    pub from: Site,
    pub to: Site,
    /// If it splits a region: the names of the other boundaries that end up on its left.
    pub left: Spots,
}

impl Move {
    pub(super) fn hash(self) -> u64 {
        let ends = (self.from.index() << 8 | self.to.index()) as u64;
        mix(mix(mix(ends) ^ self.left as u64) ^ (self.left >> 64) as u64)
    }
}

/// A move that was made, and those before it.
#[derive(Debug)]
struct Made(Move, Option<Arc<Made>>);

#[derive(Clone, Debug)]
pub struct Sprouts {
    pub(super) is_misere: bool,
    pub(super) first_spots: u8,
    side: Side,
    /// The number of the newest spot.
    newest: u8,
    alive: Spots,
    lives: [u8; 128],
    /// By site: the one after it on its boundary, and the number of its region.
    next: [Site; 256],
    regions: [u8; 256],
    /// The rules need no past, but the drawing does.
    latest: Option<Arc<Made>>,
    past_key: u64,
}

impl Sprouts {
    pub fn start(spots: u8, is_misere: bool) -> Self {
        let mut start = Self {
            is_misere,
            first_spots: spots,
            side: Side::White,
            newest: spots,
            alive: (2 << spots) - 2,
            lives: [3; 128],
            next: [Site::default(); 256],
            regions: [0; 256],
            latest: None,
            past_key: mix(spots.into()),
        };
        (1..=spots).for_each(|spot| start.close(&[Site { spot, flank: Flank::Whole }], 0));
        start
    }

    pub(super) fn with_side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// The moves since the spots were bare.
    pub(super) fn past(&self) -> Vec<Move> {
        let backwards = std::iter::successors(self.latest.as_deref(), |made| made.1.as_deref());
        let mut moves: Vec<Move> = backwards.map(|made| made.0).collect();
        moves.reverse();
        moves
    }

    /// 0 for a spot that is dead, or has not been made.
    pub(super) fn lives(&self, spot: u8) -> u8 {
        if spot <= self.newest && self.alive >> spot & 1 == 1 { self.lives[usize::from(spot)] } else { 0 }
    }

    pub(super) fn sites_of(&self, spot: u8) -> impl Iterator<Item = Site> + Clone + use<> {
        let flanks: &[Flank] = match self.lives(spot) {
            0 => &[],
            1 => &[Flank::Right, Flank::Left],
            _ => &[Flank::Whole],
        };
        flanks.iter().map(move |&flank| Site { spot, flank })
    }

    /// In rising order.
    pub(super) fn sites(&self) -> impl Iterator<Item = Site> + Clone {
        members(self.alive).flat_map(|spot| self.sites_of(spot))
    }

    pub(super) fn region(&self, site: Site) -> u8 {
        self.regions[site.index()]
    }

    /// A site and all that follow it on its boundary.
    pub(super) fn boundary(&self, first: Site) -> impl Iterator<Item = Site> + Clone {
        std::iter::successors(Some(first), move |site| Some(self.next[site.index()]).filter(|&next| next != first))
    }

    pub(super) fn boundary_name(&self, site: Site) -> u8 {
        self.boundary(site).fold(site.spot, |lowest, site| lowest.min(site.spot))
    }

    /// Each region's boundaries, each by its lowest site.
    pub(super) fn regions(&self) -> Vec<Vec<Site>> {
        let mut firsts: Vec<Site> =
            self.sites().filter(|&site| self.boundary(site).all(|other| other >= site)).collect();
        firsts.sort_by_key(|&site| self.region(site));
        firsts.chunk_by(|&one, &next| self.region(one) == self.region(next)).map(<[_]>::to_vec).collect()
    }

    /// Whether a region has more drawn figures than a game that can be played. Each doubles the moves to list.
    pub(super) fn is_crowded(&self) -> bool {
        let drawn = |region: &Vec<Site>| region.iter().filter(|first| self.lives(first.spot) < 3).count();
        self.regions().iter().any(|region| drawn(region) > MOST_PLAYED_SPOTS.into())
    }

    pub(super) fn can_link(&self, from: Site, to: Site) -> bool {
        self.region(from) == self.region(to) && (from.spot != to.spot || from.flank == Flank::Whole)
    }

    /// If a line between two sites splits their region, the names of the boundaries that it shares out.
    pub(super) fn shared_out(&self, from: Site, to: Site) -> Option<Spots> {
        self.boundary(from).any(|site| site == to).then(|| {
            let sites = self.sites().filter(|&site| self.region(site) == self.region(from));
            sites.fold(0, |names, site| names | 1 << self.boundary_name(site)) ^ 1 << self.boundary_name(from)
        })
    }

    /// Makes a boundary of some sites.
    fn close(&mut self, ring: &[Site], region: u8) {
        for (site, &next) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            self.next[site.index()] = next;
            self.regions[site.index()] = region;
        }
    }

    /// Takes the lives that a line needs, and gives what stands in for each end's site on its right and on its left.
    fn use_ends(&mut self, Move { from, to, .. }: Move) -> [[Option<Site>; 2]; 2] {
        [from, to].iter().for_each(|end| self.lives[usize::from(end.spot)] -= 1);
        let mut ends = [from, to].map(|end| match self.lives[usize::from(end.spot)] {
            0 => {
                self.alive &= !(1 << end.spot);
                [None; 2]
            }
            1 => [Flank::Right, Flank::Left].map(|flank| Some(Site { flank, ..end })),
            _ => [Some(end), None],
        });
        if from == to {
            ends[1] = [None; 2];
        }
        ends
    }

    /// Takes a dead spot's site out of its boundary.
    fn unlink(&mut self, site: Site) {
        let before = self.boundary(site).last().unwrap_or(site);
        self.next[before.index()] = self.next[site.index()];
    }
}

impl Game for Sprouts {
    type Move = Move;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        let mut reached = 0u128;
        let has_move = members(self.alive).any(|spot| {
            let own = self.sites_of(spot).fold(0, |own, site| own | 1 << self.region(site));
            let shares_a_region = reached & own != 0;
            reached |= own;
            shares_a_region || self.lives(spot) > 1
        });
        (!has_move).then_some(Outcome::win(if self.is_misere { self.side } else { !self.side }, "stalemate"))
    }

    /// A region's lone spots are all alike, so only the moves that use the lowest of them are listed.
    fn generate(&self, moves: &mut Vec<Move>) {
        let sites: SmallVec<[Site; 64]> = self.sites().collect();
        for (index, &from) in sites.iter().enumerate() {
            let is_lone_here = |site: &&Site| self.lives(site.spot) == 3 && self.region(**site) == self.region(from);
            let lone: Spots = sites.iter().filter(is_lone_here).map(|site| 1 << site.spot).sum();
            let mut others = None;
            for &to in sites[index..].iter().filter(|&&to| self.can_link(from, to)) {
                let ends: Spots = 1 << from.spot | 1 << to.spot;
                let spare = lone & !ends;
                if spare != 0 && (lone & ends) >> spare.trailing_zeros() != 0 {
                    continue;
                }
                if self.boundary(from).all(|site| site != to) {
                    moves.push(Move { from, to, left: 0 });
                    continue;
                }
                let drawn = others.get_or_insert_with(|| self.shared_out(from, to)).unwrap_or(0) & !spare;
                let subsets = std::iter::successors(Some(0), |&set: &Spots| {
                    (set != drawn).then_some(set.wrapping_sub(drawn) & drawn)
                });
                for mut left in subsets {
                    moves.push(Move { from, to, left });
                    for spot in members(spare) {
                        left |= 1 << spot;
                        moves.push(Move { from, to, left });
                    }
                }
            }
        }
    }

    fn play(&self, mv: Move) -> Self {
        let Move { from, to, left } = mv;
        let mut next = self.clone();
        next.side = !self.side;
        next.latest = Some(Arc::new(Made(mv, next.latest.take())));
        next.past_key = mix(self.past_key ^ mv.hash());
        next.newest += 1;
        next.alive |= 1 << next.newest;
        next.lives[usize::from(next.newest)] = 1;
        let [new_right, new_left] = [Flank::Right, Flank::Left].map(|flank| Some(Site { spot: next.newest, flank }));
        let [[from_right, from_left], [to_right, to_left]] = next.use_ends(mv);

        // Each side of the line goes on along the old wall, until that comes to one of the line's ends.
        let wall = |end: Site| self.boundary(end).skip(1).take_while(|&site| site != from && site != to);
        let mut ring: SmallVec<[Site; 64]> = [from_right, new_right, to_right].into_iter().flatten().collect();
        ring.extend(wall(to));
        let right_sites = ring.len();
        ring.extend([to_left, new_left, from_left].into_iter().flatten());
        ring.extend(wall(from).filter(|_| from != to));
        let region = self.region(from);
        if self.boundary(from).any(|site| site == to) {
            next.close(&ring[..right_sites], region);
            next.close(&ring[right_sites..], next.newest);
            let names = members(left).flat_map(|spot| self.sites_of(spot)).filter(|&site| self.region(site) == region);
            names.flat_map(|name| self.boundary(name)).for_each(|site| next.regions[site.index()] = next.newest);
        } else {
            next.close(&ring, region);
        }
        for end in [from, to] {
            self.sites_of(end.spot).filter(|&other| other != end).for_each(|other| next.unlink(other));
        }
        next
    }

    fn key(&self) -> u64 {
        self.past_key ^ self.side.index() as u64
    }

    fn fen(&self) -> String {
        notation::fen(self)
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        notation::parse_fen(self, fields)
    }

    fn move_name(&self, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<Move, Refusal> {
        notation::parse_move(self, text)
    }

    fn symmetry_key(&self) -> u64 {
        solver::key_of(&self.spelling()) ^ self.side.index() as u64
    }
}
