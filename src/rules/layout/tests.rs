//! The layout against a plain map of cells, along random changes.

use super::*;
use crate::base::rng::Rng;
use std::collections::{BTreeMap, BTreeSet};

type Plain = BTreeMap<Site, Side>;

const NAMED: &[(&str, &[(i8, i8)])] = &[("row", &line::<4>()), ("hook", &[(0, 0), (1, 0), (1, 1), (1, 2)])];
/// For squares and for hexagons.
static SHAPES: [Shapes; 2] = [Shapes::new(NAMED), Shapes::new(NAMED)];

fn linked<T: Tiling>(site: Site, directions: Directions) -> impl Iterator<Item = Site> {
    (0..T::STEPS.len()).filter(move |way| directions >> way & 1 != 0).map(move |way| site + T::STEPS[way])
}

fn flood<T: Tiling>(first: Site, directions: Directions, is_member: impl Fn(Site) -> bool) -> BTreeSet<Site> {
    let (mut reached, mut pending) = (BTreeSet::from([first]), vec![first]);
    while let Some(site) = pending.pop() {
        pending.extend(linked::<T>(site, directions).filter(|&next| is_member(next) && reached.insert(next)));
    }
    reached
}

fn is_cut<T: Tiling>(plain: &Plain, lifted: Site) -> bool {
    let is_left = |site| site != lifted && plain.contains_key(&site);
    let first = plain.keys().copied().find(|&site| is_left(site));
    first.is_some_and(|first| flood::<T>(first, T::LINKS, is_left).len() + 1 < plain.len())
}

fn sites<T: Tiling, W: Word>(area: &Area<T, W>) -> BTreeSet<Site> {
    let mut sites = BTreeSet::new();
    area.for_each(|site| _ = sites.insert(site));
    sites
}

/// Each open window's cells and gaps.
fn open_windows<T: Tiling>(plain: &Plain, side: Side) -> BTreeSet<(BTreeSet<Site>, usize)> {
    let forms = [line::<4>(), [(0, 0), (1, 0), (1, 1), (1, 2)]].into_iter().flat_map(|shape| {
        (0..T::SYMMETRIES).map(move |symmetry| shape.map(|(x, y)| T::image(Site::new(x, y), symmetry)))
    });
    let placed = forms.flat_map(|form| {
        plain.keys().flat_map(move |&site| form.map(|pivot| BTreeSet::from(form.map(|cell| site + cell - pivot))))
    });
    let count = |cells: &BTreeSet<Site>, side| cells.iter().filter(|site| plain.get(site) == Some(&side)).count();
    placed
        .filter(|cells| count(cells, side) >= 2 && count(cells, !side) == 0)
        .map(|cells| (cells.clone(), 4 - count(&cells, side)))
        .collect()
}

fn check<T: Tiling, W: Word>(seed: u64) {
    let (mut layout, mut windows, mut plain) = (Layout::<T, W, Side>::default(), Windows::default(), Plain::new());
    let mut rng = Rng::new(seed);
    for _ in 0..150 {
        let frontier: Vec<Site> = sites(&layout.frontier()).into_iter().collect();
        let loose: Vec<Site> = plain.keys().copied().filter(|&site| !is_cut::<T>(&plain, site)).collect();
        let sites_to_change = if plain.len() > 3 + rng.below(24) { loose } else { frontier };
        let site = *rng.choose(&sites_to_change).unwrap();
        let side = Side::BOTH[rng.below(2)];
        match layout.on(site).first().filter(|_| rng.below(4) > 0) {
            Some(piece) => assert_eq!(Some(layout.take(piece)), plain.remove(&site)),
            None => _ = (layout.put(site, side), plain.insert(site, side)),
        }
        windows.update(&SHAPES[usize::from(T::IS_HEX)], &layout, site);
        let shift = layout.rebase();
        windows.shift(shift);
        plain = plain.into_iter().map(|(site, side)| (site + shift, side)).collect();

        assert_eq!(layout.cells().collect::<Plain>(), plain);
        assert_eq!(plain.keys().copied().reduce(Site::lowest), Some(Site::ZERO));
        assert_eq!(plain.keys().copied().reduce(Site::highest), Some(layout.high()));
        let beside = plain.keys().flat_map(|&site| linked::<T>(site, T::LINKS));
        assert_eq!(sites(&layout.frontier()), beside.filter(|site| !plain.contains_key(site)).collect());
        let (low, high) = (Site::new(-2, -2), layout.high() + Site::new(2, 2));
        let is_free = |site: Site| site.highest(low).lowest(high) == site && !plain.contains_key(&site);
        assert_eq!(sites(&layout.area(layout.pieces()).outside()), flood::<T>(low, T::SIDES, is_free));
        for (piece, site) in layout.pieces().map(|piece| (piece, layout.site(piece))) {
            assert_eq!(layout.cut_pieces().has(piece), is_cut::<T>(&plain, site));
            assert_eq!(
                (layout.ring(piece), layout.links(piece)),
                (layout.ring_at(site), layout.around(site, T::LINKS))
            );
            assert_eq!(layout.area(layout.pieces()).neighbours(site), layout.ring(piece).filled());
            let group = layout.group(Pieces::only(piece), layout.of(plain[&site])).map(|piece| layout.site(piece));
            assert_eq!(flood::<T>(site, T::LINKS, |other| plain.get(&other) == plain.get(&site)), group.collect());
        }
        for side in Side::BOTH {
            let found: Vec<_> =
                windows.open_to(side).map(|window| (window.sites().collect(), window.lacks())).collect();
            let expected = open_windows::<T>(&plain, side);
            assert_eq!((found.len(), found.into_iter().collect()), (expected.len(), expected));
        }

        let (symmetry, mut image) = (rng.below(T::SYMMETRIES), Layout::<T, W, Side>::default());
        plain.iter().rev().for_each(|(&site, &side)| _ = image.put(T::image(site, symmetry), side));
        image.rebase();
        assert!(image.is_congruent(&layout) && image.symmetry_key() == layout.symmetry_key());
        let is_alike = image.cells().collect::<Plain>() == plain;
        assert_eq!((image.is_alike(&layout), image.key() == layout.key()), (is_alike, is_alike));
        let (site, side) = image.cells().next().unwrap();
        image.put(site, !side);
        assert!(!image.is_congruent(&layout) && image.symmetry_key() != layout.symmetry_key());
    }
}

#[test]
fn a_layout_agrees_with_a_plain_map() {
    check::<Hexagons, u64>(1);
    check::<Squares, u128>(2);
    check::<SquaresWithCorners, u32>(3);
}

#[test]
fn a_piece_slides_round_one_corner_or_along_a_wall() {
    assert_eq!(Squares::slides(0b1100_0000), 0b0010_0001);
    assert_eq!(Hexagons::slides(0b001_010), 0b010_001);
}
