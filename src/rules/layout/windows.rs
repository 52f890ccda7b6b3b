//! Lines and other shapes that a side is near to filling.
//!
//! A *window* is one place for a shape. It is *open* to a side if it holds none of the other side's pieces, at least two
//! of its own, and lacks at most three. The open windows are few, so a position keeps a list of them.

use super::{Chart, Content, Layout, Site, Tiling, Word};
use crate::rules::Side;
use crate::rules::grid::bits;
use smallvec::SmallVec;
use std::sync::OnceLock;

/// No two cells of a shape are more files or ranks apart.
const REACH: i8 = 7;
const MOST_LACKING: usize = 3;

/// The cells of a straight line.
pub const fn line<const LENGTH: usize>() -> [(i8, i8); LENGTH] {
    let (mut cells, mut x) = ([(0, 0); LENGTH], 0);
    while x < LENGTH {
        cells[x].0 = x as i8;
        x += 1;
    }
    cells
}

/// A shape's name and its cells.
type Named = (&'static str, &'static [(i8, i8)]);

/// The shapes that count in a game, in all turns and reflections. All have equally many cells, from two to seven.
pub struct Shapes {
    named: &'static [Named],
    tables: OnceLock<Tables>,
}

struct Tables {
    /// Each way that a shape can lie: the shape's name, and its cells from the first.
    forms: Vec<(&'static str, Vec<Site>)>,
    /// Each window through a cell: its form, and the step to its first cell.
    through: Vec<(u8, Site)>,
    /// By the [`index`] of a step from that cell: which of those windows hold the cell there.
    windows_with: [u64; 256],
    /// By the [`index`] of a step from a window's first cell: which forms hold the cell there.
    forms_with: [u64; 256],
}

/// Steps beyond every shape share the last place.
#[inline(always)]
fn index(step: Site) -> usize {
    let places = usize::from((step + Site::new(REACH, REACH)).to_bits());
    std::hint::select_unpredictable(places & 0xf0f0 == 0, (places | places >> 4) % 256, 255)
}

impl Shapes {
    pub const fn new(named: &'static [Named]) -> Self {
        Self { named, tables: OnceLock::new() }
    }

    #[inline(always)]
    fn tables<T: Tiling>(&self) -> &Tables {
        self.tables.get_or_init(|| self.find_tables::<T>())
    }

    #[cold]
    fn find_tables<T: Tiling>(&self) -> Tables {
        let mut tables = Tables { forms: vec![], through: vec![], windows_with: [0; 256], forms_with: [0; 256] };
        for (&(name, cells), symmetry) in
            self.named.iter().flat_map(|shape| (0..T::SYMMETRIES).map(move |at| (shape, at)))
        {
            let mut cells: Vec<Site> = cells.iter().map(|&(x, y)| T::image(Site::new(x, y), symmetry)).collect();
            cells.sort();
            let cells: Vec<Site> = cells.iter().map(|&cell| cell - cells[0]).collect();
            if tables.forms.iter().any(|(_, known)| *known == cells) {
                continue;
            }
            for &cell in &cells {
                assert!(tables.through.len() < 64, "a cell may lie in at most 64 windows");
                tables.forms_with[index(cell)] |= 1 << tables.forms.len();
                cells.iter().for_each(|&other| tables.windows_with[index(other - cell)] |= 1 << tables.through.len());
                tables.through.push((tables.forms.len() as u8, Site::ZERO - cell));
            }
            tables.forms.push((name, cells));
        }
        tables
    }
}

#[derive(Clone, Copy)]
#[repr(align(4))]
struct Entry {
    first: Site,
    form: u8,
    /// A bit for each of the form's cells that the side has yet to fill.
    gaps: u8,
}

/// The windows that are open to each side.
#[derive(Default)]
pub struct Windows {
    tables: Option<&'static Tables>,
    open: [SmallVec<[Entry; 40]>; 2],
}

impl Clone for Windows {
    /// A derived one would copy entry by entry.
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { tables: self.tables, open: [SmallVec::from_slice(&self.open[0]), SmallVec::from_slice(&self.open[1])] }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        self.tables = source.tables;
        for (open, source) in self.open.iter_mut().zip(&source.open) {
            open.clear();
            open.extend_from_slice(source);
        }
    }
}

/// An open window.
#[derive(Clone, Copy)]
pub struct Window {
    entry: Entry,
    form: &'static (&'static str, Vec<Site>),
}

impl Window {
    #[inline(always)]
    pub fn lacks(self) -> usize {
        self.entry.gaps.count_ones() as usize
    }

    /// The name of its shape.
    pub fn name(self) -> &'static str {
        self.form.0
    }

    /// Its cells, by file and then by rank.
    #[inline(always)]
    pub fn sites(self) -> impl Iterator<Item = Site> {
        self.form.1.iter().map(move |&cell| self.entry.first + cell)
    }

    /// The cells that the side has yet to fill.
    #[inline(always)]
    pub fn gaps(self) -> impl Iterator<Item = Site> {
        bits(self.entry.gaps).map(move |cell| self.entry.first + self.form.1[cell])
    }
}

impl Windows {
    #[inline(always)]
    pub fn open_to(&self, side: Side) -> impl Iterator<Item = Window> {
        let forms = self.tables.map_or(&[][..], |tables| &tables.forms);
        self.open[side.index()].iter().map(move |&entry| Window { entry, form: &forms[usize::from(entry.form)] })
    }

    /// A shape that a side has filled. Of several, it is one of the kind that was named first.
    #[inline(always)]
    pub fn filled_by(&self, side: Side) -> Option<Window> {
        let is_any = self.open[side.index()].iter().fold(false, |is_any, entry| is_any | (entry.gaps == 0));
        let filled = self.open_to(side).filter(|window| window.lacks() == 0);
        if is_any { filled.min_by_key(|window| (window.entry.form, window.entry.first)) } else { None }
    }

    /// Each window that lacks just one of a side's pieces, with the cell for it.
    #[inline(always)]
    pub fn threats(&self, side: Side) -> impl Iterator<Item = (Window, Site)> {
        let nearly_full = self.open_to(side).filter(|window| window.lacks() == 1);
        nearly_full.filter_map(|window| Some((window, window.gaps().next()?)))
    }

    /// Calls `visit` with each cell on which a piece would make two threats or more, in the order of their sites.
    #[inline(always)]
    pub fn for_forks(&self, side: Side, mut visit: impl FnMut(Site)) {
        let mut gaps = SmallVec::<[Site; 32]>::new();
        self.open_to(side).filter(|window| window.lacks() == 2).for_each(|window| gaps.extend(window.gaps()));
        gaps.sort_unstable();
        gaps.chunk_by(Site::eq).filter(|alike| alike.len() > 1).for_each(|alike| visit(alike[0]));
    }

    /// Brings the list up to date after a change on one site.
    #[inline(always)]
    pub fn update<T: Tiling, W: Word, C: Content>(
        &mut self,
        shapes: &'static Shapes,
        layout: &Layout<T, W, C>,
        site: Site,
    ) {
        let tables = *self.tables.insert(shapes.tables::<T>());
        // Each side's pieces in each window through the site, as three binary digits with a bit for each window.
        let mut counts = [[0; 3]; 2];
        for ([ones, twos, fours], side) in counts.iter_mut().zip(Side::BOTH) {
            for piece in layout.of(side) {
                let windows = tables.windows_with[index(layout.site(piece) - site)];
                *fours |= *twos & *ones & windows;
                *twos ^= *ones & windows;
                *ones ^= windows;
            }
        }
        let least = tables.forms[0].1.len().saturating_sub(MOST_LACKING);
        for (side, open) in Side::BOTH.into_iter().zip(&mut self.open) {
            let (entries, mut kept) = (&mut open[..], 0);
            for at in 0..entries.len() {
                let entry = entries[at];
                entries[kept] = entry;
                kept += usize::from(tables.forms_with[index(site - entry.first)] >> entry.form & 1 == 0);
            }
            open.truncate(kept);
            let ([ones, twos, fours], others) = (counts[side.index()], counts[(!side).index()]);
            let enough = fours | [twos, twos, twos, twos & ones, 0][least];
            for window in bits(enough & !(others[0] | others[1] | others[2])) {
                let (form, step) = tables.through[window];
                let mut entry = Entry { first: site + step, form, gaps: 0 };
                for (bit, &cell) in tables.forms[usize::from(form)].1.iter().enumerate() {
                    entry.gaps |= u8::from(!layout.on(entry.first + cell).meets(layout.of(side))) << bit;
                }
                open.push(entry);
            }
        }
    }

    /// Follows [`Layout::rebase`].
    #[inline(always)]
    pub fn shift(&mut self, shift: Site) {
        if shift != Site::ZERO {
            self.open.iter_mut().flatten().for_each(|entry| entry.first = entry.first + shift);
        }
    }
}

/// How many of one side's open windows a cell lies in, by what they lack.
#[derive(Clone, Copy, Default)]
pub struct Prospect(u8);

impl Prospect {
    /// How many values [`Prospect::level`] has.
    pub const LEVELS: usize = 25;
    const THREES: u8 = 6;
    const WINNING: u8 = 24;

    /// 0 for none. It rises by one for each of up to five windows that lack three pieces, by six for each of up to
    /// three that lack two, and is highest if one lacks only one.
    #[inline(always)]
    pub fn level(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn with_window(self, lacks: usize) -> Self {
        const NEXT: [[u8; 32]; 4] = {
            let (mut next, mut level) = ([[Prospect::WINNING; 32]; 4], 0);
            while level < Prospect::WINNING {
                let has_room = level + Prospect::THREES < Prospect::WINNING;
                next[2][level as usize] = level + Prospect::THREES * has_room as u8;
                next[3][level as usize] = level + ((level + 1) % Prospect::THREES != 0) as u8;
                level += 1;
            }
            next
        };
        Self(NEXT[lacks % 4][self.level() % 32])
    }
}

/// Both sides' prospects by cell, that of the side to move first. Cells 32 apart are mixed up, so no rule may rest on it.
#[derive(Default)]
pub struct Prospects {
    by_site: Chart<[Prospect; 2], 32>,
    /// The cells that have any.
    pub sites: SmallVec<[Site; 128]>,
}

impl Prospects {
    /// Counts each open window on the cells that `cells` gives of it.
    #[inline(always)]
    pub fn count<I: Iterator<Item = Site>>(&mut self, windows: &Windows, mover: Side, cells: impl Fn(Window) -> I) {
        for (seat, side) in [mover, !mover].into_iter().enumerate() {
            for window in windows.open_to(side) {
                for site in cells(window) {
                    let both = &mut self.by_site[site];
                    if both[0].0 | both[1].0 == 0 {
                        self.sites.push(site);
                    }
                    both[seat] = both[seat].with_window(window.lacks());
                }
            }
        }
    }

    #[inline(always)]
    pub fn at(&self, site: Site) -> [Prospect; 2] {
        self.by_site[site]
    }
}
