//! Pent-Up's picture. A move is a piece in hand, its form, the cell for its middle square, and the end of the turn.
//! Before that last click, the piece is only shown where it would lie.

use super::pentominoes::{LETTERS, PENTOMINOES};
use super::rules::{LEVELS, PentUp, Position, Top, cells_of};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::layout::{Content, Site, Squares, Tiling};
use crate::rules::{Game, Side};
use crate::view::{Cell, Click, Colour, Figure, Hand, Picture, Piece, Rule, oval};
use std::collections::BTreeSet;

/// Each level has a hue, which is light for White and dark for Black.
const PAINTS: [[Colour; 5]; 2] =
    [["#fffcf2", "#ffe27a", "#ffb09c", "#d9bcff", "#a8dcff"], ["#34383d", "#6b5410", "#8a2a1a", "#55298f", "#15508a"]];
const INKS: [Colour; 2] = ["#3b3226", "#f3efe6"];
const RIMS: [Colour; 2] = ["#3b3226", "#a9a59c"];
const UNLAID_RIM: Colour = "#1c9bff";
/// The choices from this number on are forms, and those below it are letters.
const FIRST_FORM: u8 = 12;
/// The most steps from the layout to the middle square of a new piece.
const REACH: i8 = 3;

/// The step from a form's anchor to the square that is nearest to all the others.
fn middle(form: usize) -> Site {
    let cells = PENTOMINOES.forms[form].cells;
    let remoteness =
        |cell: &Site| cells.iter().map(|other| (other.x - cell.x).abs() + (other.y - cell.y).abs()).sum::<i8>();
    cells.into_iter().min_by_key(remoteness).unwrap_or(Site::ZERO)
}

/// One square of a piece. It has a rim on each side where the step to the next cell `leaves` the piece.
fn square(top: Top, rim: Colour, width: f64, leaves: impl Fn(Site) -> bool) -> Piece {
    let sides =
        ["M47-47V47", "M-47-47H47", "M-47-47V47", "M-47 47H47"].into_iter().zip(Squares::STEPS.iter().step_by(2));
    let edge: String = sides.filter(|&(_, &step)| leaves(step)).map(|(path, _)| path).collect();
    let (side, level) = (top.owner.index(), top.level.to_string());
    let parts = [
        Figure::fill("M-50.5-50.5h101v101h-101Z", PAINTS[side][usize::from(top.level - 1) % 5]),
        Figure::line(&edge, rim, width),
        Figure::text(&level, INKS[side], 40.0),
    ];
    let word = format!("{} pentomino on level {level}", &LETTERS[top.letter.into()..][..1]);
    Piece {
        label: level.into(),
        height: top.level,
        ..Piece::plain(top.owner, &word, &top.text(), Figure::group(parts))
    }
}

/// A whole pentomino, small enough for a tray. One that is turned has a dot on its middle, and a number.
fn miniature(owner: Side, form: usize, is_turned: bool) -> Piece {
    let (cells, letter) = (PENTOMINOES.forms[form].cells, PENTOMINOES.forms[form].letter);
    let span = cells.into_iter().fold(Site::ZERO, Site::lowest) + cells.into_iter().fold(Site::ZERO, Site::highest);
    let centre = |cell: Site| (10.5 * f64::from(2 * cell.x - span.x), 10.5 * f64::from(span.y - 2 * cell.y));
    let path: String = cells.map(centre).map(|(x, y)| format!("M{} {}h21v21h-21Z", x - 10.5, y - 10.5)).concat();
    let (x, y) = centre(middle(form));
    let body = [Figure::line(&path, RIMS[owner.index()], 7.0), Figure::fill(&path, PAINTS[owner.index()][0])];
    let dot = is_turned.then(|| Figure::fill(&oval(x, y, 6.0, 6.0), UNLAID_RIM));
    let (name, figure) = (&LETTERS[letter..=letter], Figure::group(body.into_iter().chain(dot)));
    let number = 1 + form - PENTOMINOES.of_letter[letter].trailing_zeros() as usize;
    let label = if is_turned { format!("{name}{number}") } else { name.into() };
    Piece { label: label.into(), ..Piece::plain(owner, &format!("{name} pentomino"), name, figure) }
}

impl Look for PentUp {
    const ENDINGS: &[(&str, &str)] =
        &[("levels", "more pieces on the level that decides"), ("tie", "every level is even")];

    fn rules(position: &Position) -> Vec<Rule> {
        let goal = match position.state.is_misere {
            false => {
                "When all 24 are laid, whoever has more on the highest level wins. If it is even, the next one down decides."
            }
            true => {
                "When all 24 are laid, whoever has more on the table itself wins. If it is even, the next level up decides."
            }
        };
        vec![
            Rule::new("On your turn, lay one of your twelve pentominoes, turned or flipped as you like. On the table, it must share a side with another.")
                .shown_by("startpos moves W@f6f7g7g8h8 V@g6h6i6i7i8"),
            Rule::new("A piece may lie on others, if all five cells under it are equally high and belong to at least two pieces.")
                .shown_by("startpos moves W@f6f7g7g8h8 V@g6h6i6i7i8 I@e5f5g5h5i5 P@g7g8h6h7h8"),
            Rule::new("You may choose any piece, but it must go on the highest level on which it fits."),
            Rule::new(goal),
        ]
    }

    fn picture(position: &Position) -> Picture {
        let (layout, state) = (&position.layout, &position.state);
        let steps = (-REACH..=REACH).flat_map(|x| (x.abs() - REACH..=REACH - x.abs()).map(move |y| Site::new(x, y)));
        let centres = layout.cells().map(|(site, _)| site).chain(layout.pieces().is_empty().then_some(Site::new(1, 1)));
        let sites: BTreeSet<Site> = centres.flat_map(|site| steps.clone().map(move |step| site + step)).collect();
        let laid =
            |site, top: Top| square(top, RIMS[top.owner.index()], 6.0, |step| layout.at(site + step) != Some(top));
        let cell = |site| Cell { piece: layout.at(site).map(|top| laid(site, top)), ..position.cell(site, None) };
        let hand = |side: Side, letter: usize| {
            let piece = miniature(side, PENTOMINOES.of_letter[letter].trailing_zeros() as usize, false);
            let names = Vec::from_iter((state.levels[side.index()][letter] == 0).then(|| piece.symbol.to_string()));
            let hand = Hand::new(side, "pentomino", piece, names.len() as u32);
            Hand { choice: Some(letter as u8), names, ..hand }
        };
        let [white, black] = Side::BOTH.map(|side| state.counts(side));
        let levels = (1..LEVELS).rev().filter(|&level| white[level] + black[level] > 0);
        let counts: Vec<_> =
            levels.map(|level| format!("Level {level}: White {}, Black {}", white[level], black[level])).collect();
        Picture {
            cells: sites.into_iter().map(cell).collect(),
            hands: Side::BOTH
                .into_iter()
                .flat_map(|side| (0..LETTERS.len()).map(move |letter| hand(side, letter)))
                .collect(),
            choice_limit: FIRST_FORM + PENTOMINOES.forms.len() as u8,
            note: (!counts.is_empty()).then(|| counts.join(". ")),
            prompt: Some("Pick a piece from your hand".into()),
            ..position.plain_picture()
        }
    }

    fn clicks(position: &Position, mv: Move) -> Vec<Click> {
        let form = usize::from(mv.detail);
        let [letter, turned] = [PENTOMINOES.forms[form].letter as u8, FIRST_FORM + form as u8].map(Click::Choice);
        vec![letter, turned, Click::Cell(position.spot(mv.to + middle(form))), Click::End]
    }

    fn refused_click(position: &Position, sites: &[Site], clicks: &[Click]) -> Option<String> {
        Some(match (clicks, sites.last()) {
            (&[_, Click::Choice(form), ..], Some(&site)) => {
                let form = form.checked_sub(FIRST_FORM)?;
                Self::refusal(position, Move { detail: form.into(), ..Move::place(site - middle(form.into())) })
            }
            ([Click::Choice(_)], _) => format!("{} has laid that piece already", position.side),
            ([Click::Choice(_), ..], _) => "first choose which way the piece is turned".into(),
            _ => "first pick a piece from your hand".into(),
        })
    }

    fn partway(position: &Position, mv: Move, made: usize) -> Picture {
        let letter = PENTOMINOES.forms[usize::from(mv.detail)].letter;
        let mut picture = position.asking(match made {
            1 => "Choose which way it is turned",
            2 => "Pick a cell for the square with the dot",
            _ => "End the turn to lay it here",
        });
        let forms: BTreeSet<usize> = position.legal_moves().iter().map(|mv| mv.detail.into()).collect();
        let forms = forms.into_iter().filter(|&form| PENTOMINOES.forms[form].letter == letter);
        picture.choices = forms.map(|form| (FIRST_FORM + form as u8, miniature(position.side, form, true))).collect();
        let top = Top { owner: position.side, letter: letter as u8, level: position.height(mv.to) + 1 };
        for site in cells_of(mv).into_iter().filter(|_| made > 2) {
            let piece = square(top, UNLAID_RIM, 12.0, |step| !cells_of(mv).contains(&(site + step)));
            picture.put(Cell { piece: Some(piece), ..position.cell(site, None) });
        }
        picture
    }
}
