//! A move is a click on each of its ends, on the side of an end where that is in doubt, and on whatever the line is to
//! go round. A button then ends it, unless there was nothing to go round.

use super::drawing::{Drawing, natural_left};
use super::rules::{Spots, members};
use super::view::Sheet;
use super::{Move, Site, Sprouts};
use crate::view::{Click, Entry};

/// How far the clicks of a turn have got.
enum Step {
    FirstEnd,
    SecondEnd(u8),
    /// The pairs of sites that are still possible, in the order of the clicks, and the end in which they differ.
    Flank(Vec<[Site; 2]>, usize),
    /// The line so far, and the boundaries that it may yet go round.
    Enclosing(Move, Spots),
    Whole(Move),
}

impl Sheet<'_> {
    pub fn entry(&self, clicks: &[Click]) -> Entry<Move> {
        let step = match clicks.iter().try_fold(Step::FirstEnd, |step, &click| self.after(&step, click)) {
            Ok(Step::Whole(mv)) => return Entry::Whole(mv),
            Ok(step) => step,
            Err(rule) => return Entry::Refused(rule),
        };
        let picture = match &step {
            Step::FirstEnd | Step::Whole(_) => self.picture(),
            Step::SecondEnd(_) => self.prompting("Click the other end, or the same spot again for a loop"),
            Step::Flank(pairs, end) => self.asking_flank(pairs[0][*end].spot),
            Step::Enclosing(mv, _) => self.previewing(*mv),
        };
        let next = picture.cells.iter().map(|cell| Click::Cell(cell.spot)).chain([Click::End]).filter_map(|click| {
            let after = self.after(&step, click).ok()?;
            Some((click, if let Step::Whole(mv) = after { Some(mv) } else { None }))
        });
        let next = next.collect();
        Entry::Begun(Box::new(picture), next)
    }

    pub fn clicks(&self, mv: Move) -> Vec<Click> {
        let ends = [mv.from, mv.to];
        let mut clicks: Vec<Click> = ends.iter().map(|end| Click::Cell(self.place_of_spot(end.spot))).collect();
        let mut pairs = self.position.pairs(mv.from.spot, mv.to.spot);
        for (index, end) in ends.into_iter().enumerate() {
            if pairs.iter().any(|pair| pair[index] != end) {
                pairs.retain(|pair| pair[index] == end);
                clicks.push(Click::Cell(self.place_of_site(end)));
            }
        }
        if let Step::Enclosing(natural, _) = self.position.with_pairs(pairs, &self.drawing) {
            clicks.extend(members(natural.left ^ mv.left).map(|name| Click::Cell(self.place_of_spot(name))));
            clicks.push(Click::End);
        }
        clicks
    }

    /// The error is the rule that the click breaks.
    fn after(&self, step: &Step, click: Click) -> Result<Step, String> {
        let position = self.position;
        let spot = position.sites().map(|site| site.spot).find(|&spot| click == Click::Cell(self.place_of_spot(spot)));
        match (step, spot) {
            (&Step::Enclosing(mv, _), _) if click == Click::End => Ok(Step::Whole(mv)),
            (Step::Flank(pairs, end), _) => {
                let is_clicked = |pair: &&[Site; 2]| click == Click::Cell(self.place_of_site(pair[*end]));
                let chosen: Vec<_> = pairs.iter().filter(is_clicked).copied().collect();
                match chosen.is_empty() {
                    true => Err(format!("first choose a side of spot {}", pairs[0][*end].spot)),
                    false => Ok(position.with_pairs(chosen, &self.drawing)),
                }
            }
            (Step::FirstEnd, Some(spot)) if position.has_line_from(spot) => Ok(Step::SecondEnd(spot)),
            (Step::FirstEnd, Some(spot)) => Err(format!("spot {spot} has one life, and can reach no other live spot")),
            (&Step::SecondEnd(first), Some(spot)) => match position.pairs(first, spot) {
                pairs if !pairs.is_empty() => Ok(position.with_pairs(pairs, &self.drawing)),
                _ if first == spot => Err(format!("a loop takes two lives, and spot {spot} has one")),
                _ => Err(format!("no line can join spots {first} and {spot} without crossing another")),
            },
            (&Step::Enclosing(mv, open), Some(spot)) => {
                let site = position.sites_of(spot).find(|&site| position.region(site) == position.region(mv.from));
                match site.map_or(0, |site| open & 1 << position.boundary_name(site)) {
                    0 => Err("the line can go round only the other figures of its region, each once".into()),
                    name => Ok(Step::Enclosing(Move { left: mv.left ^ name, ..mv }, open ^ name)),
                }
            }
            _ => Err("a line begins and ends at live spots".into()),
        }
    }
}

impl Sprouts {
    /// The sites by which a line can join two spots.
    fn pairs(&self, first: u8, second: u8) -> Vec<[Site; 2]> {
        let pairs = self.sites_of(first).flat_map(|from| self.sites_of(second).map(move |to| [from, to]));
        pairs.filter(|&[from, to]| self.can_link(from, to)).collect()
    }

    pub(super) fn has_line_from(&self, spot: u8) -> bool {
        self.sites_of(spot).any(|from| self.sites().any(|to| self.can_link(from, to)))
    }

    /// What is left to say about a line between one of some pairs of sites.
    fn with_pairs(&self, pairs: Vec<[Site; 2]>, drawing: &Drawing) -> Step {
        if let Some(end) = (0..2).find(|&end| pairs.iter().any(|pair| pair[end] != pairs[0][end])) {
            return Step::Flank(pairs, end);
        }
        let [one, other] = pairs[0];
        let (from, to) = (one.min(other), one.max(other));
        match self.shared_out(from, to) {
            None | Some(0) => Step::Whole(Move { from, to, left: 0 }),
            Some(others) => Step::Enclosing(Move { from, to, left: natural_left(drawing, self, from, to) }, others),
        }
    }
}
