//! The twelve pentominoes, the 63 forms in which they can lie, and which of those fit an area.

use crate::rules::grid::Cell;
use crate::rules::layout::{self, Site, Squares, Tiling};
use std::sync::LazyLock;

pub const LETTERS: &str = "FILNPTUVWXYZ";
/// How many files or ranks each can span.
pub const LENGTHS: [i8; 12] = [3, 5, 4, 4, 3, 3, 3, 3, 3, 3, 4, 3];
/// Each as it lies when it is the game's first piece.
const FIRST_PLACES: [&str; 12] = [
    "a1 a2 b2 b3 c2",
    "a1 a2 a3 a4 a5",
    "a1 a2 a3 a4 b1",
    "a1 a2 a3 b3 b4",
    "a1 a2 a3 b1 b2",
    "a1 a2 a3 b2 c2",
    "a1 a2 a3 b1 b3",
    "a1 a2 a3 b1 c1",
    "a1 a2 b2 b3 c3",
    "a2 b1 b2 b3 c2",
    "a1 a2 a3 a4 b2",
    "a1 a2 b2 c2 c3",
];

/// A piece reaches five cells beyond the layout, and its cells lie up to four to either side of its anchor.
pub type Area = layout::Area<Squares, u128, 9>;

/// A set of forms, by their numbers.
pub type Forms = u64;

pub struct Form {
    pub letter: usize,
    /// As steps from its anchor, which is the leftmost cell of its lowest rank.
    pub cells: [Site; 5],
    /// The cells that share a side with it.
    pub border: Vec<Site>,
}

pub struct Pentominoes {
    pub forms: Vec<Form>,
    /// By letter. The first of each is how it lies as the first piece.
    pub of_letter: [Forms; 12],
    /// By rank from the anchor's, and by which of the nine cells round its file are free: the forms that need no other.
    fitting: [[Forms; 512]; 5],
}

pub static PENTOMINOES: LazyLock<Pentominoes> = LazyLock::new(|| {
    let mut all = Pentominoes { forms: Vec::new(), of_letter: [0; 12], fitting: [[0; 512]; 5] };
    for (letter, place) in FIRST_PLACES.into_iter().enumerate() {
        let sites: Vec<Site> =
            place.split(' ').filter_map(Cell::parse).map(|cell| Site::new(cell.file as i8, cell.rank as i8)).collect();
        for symmetry in 0..Squares::SYMMETRIES {
            let (_, cells) = anchored(std::array::from_fn(|index| Squares::image(sites[index], symmetry)));
            if all.forms.iter().any(|form| form.cells == cells) {
                continue;
            }
            let form = 1 << all.forms.len();
            all.of_letter[letter] |= form;
            for (rank, fitting) in all.fitting.iter_mut().enumerate() {
                let needed: usize =
                    cells.iter().filter(|cell| cell.y as usize == rank).map(|cell| 1 << (cell.x + 4)).sum();
                (0..512).filter(|free| free & needed == needed).for_each(|free| fitting[free] |= form);
            }
            let beside = cells.iter().flat_map(|&cell| Squares::STEPS.iter().step_by(2).map(move |&step| cell + step));
            all.forms.push(Form { letter, cells, border: beside.filter(|site| !cells.contains(site)).collect() });
        }
    }
    all
});

/// The anchor of five cells, and the steps from it to each.
pub fn anchored(mut cells: [Site; 5]) -> (Site, [Site; 5]) {
    cells.sort_by_key(|cell| (cell.y, cell.x));
    (cells[0], cells.map(|cell| cell - cells[0]))
}

impl Pentominoes {
    /// The forms that lie wholly in an area when they are anchored on a site.
    #[inline(always)]
    pub fn fitting(&self, area: &Area, anchor: Site) -> Forms {
        let mut forms = Forms::MAX;
        for (rank, fitting) in self.fitting.iter().enumerate() {
            forms &= fitting[usize::from(area.run_from(anchor + Site::new(-4, rank as i8))) % 512];
        }
        forms
    }

    /// All forms of each letter that has one among `forms`.
    #[inline(always)]
    pub fn whole_letters(&self, forms: Forms) -> Forms {
        self.of_letter.iter().fold(0, |whole, &letter| whole | if letter & forms != 0 { letter } else { 0 })
    }
}
