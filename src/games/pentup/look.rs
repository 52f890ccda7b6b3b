//! Pent-Up's picture. A move is the piece in hand, the way that it is turned, and the cell for its marked square.

use super::pentominoes::{LETTERS, PENTOMINOES};
use super::rules::{LEVELS, PentUp, Position, Top};
use crate::games::kit::{Look, Move, Rules};
use crate::rules::grid::bits;
use crate::rules::layout::{Content, Site, Squares, Tiling};
use crate::rules::{Game, Side};
use crate::view::{Cell, Click, Figure, Hand, Picture, Piece, Rule, oval};

/// Each side's paint from the table upwards, and its ink.
const PAINTS: [[&str; 5]; 2] =
    [["#d9cdb0", "#e8dec4", "#f4ecd8", "#fbf6e8", "#ffffff"], ["#67707a", "#4d555e", "#373d44", "#24282d", "#121416"]];
const INKS: [&str; 2] = ["#4a4232", "#e6e9ec"];
const RIM: &str = "#15130f";
/// The choices from this number on are forms, and those below it are letters.
const FORM_CHOICES: u8 = 12;

fn paint(owner: Side, level: u8) -> &'static str {
    PAINTS[owner.index()][usize::from(level.min(5)) - 1]
}

/// One cell of a piece, with a rim on the sides where the piece ends.
fn square(top: Top, ends: impl Fn(Site) -> bool) -> Piece {
    let sides =
        ["M50-50V50", "M-50-50H50", "M-50-50V50", "M-50 50H50"].into_iter().zip(Squares::STEPS.iter().step_by(2));
    let rim: String = sides.filter(|&(_, &step)| ends(step)).map(|(path, _)| path).collect();
    let parts = [
        Figure::fill("M-50.5-50.5h101v101h-101Z", paint(top.owner, top.level)),
        Figure::line(&rim, RIM, 5.0),
        Figure::text(&top.level.to_string(), INKS[top.owner.index()], 40.0),
    ];
    let word = format!("{} on level {}", &LETTERS[top.letter.into()..][..1], top.level);
    Piece { label: top.level.to_string().into(), ..Piece::plain(top.owner, &word, &top.text(), Figure::group(parts)) }
}

/// A whole pentomino, small enough for a tray, with a dot on its anchor.
fn miniature(owner: Side, form: usize) -> Piece {
    let (cells, letter) = (PENTOMINOES.forms[form].cells, PENTOMINOES.forms[form].letter);
    let span = cells.into_iter().fold(Site::ZERO, Site::lowest) + cells.into_iter().fold(Site::ZERO, Site::highest);
    let centre = |cell: Site| {
        (18.0 * (f64::from(cell.x) - f64::from(span.x) / 2.0), 18.0 * (f64::from(span.y) / 2.0 - f64::from(cell.y)))
    };
    let path: String = cells.map(centre).map(|(x, y)| format!("M{} {}h18v18h-18Z", x - 9.0, y - 9.0)).concat();
    let (x, y) = centre(Site::ZERO);
    let figure = Figure::group([
        Figure::fill(&path, paint(owner, 4)).outlined("#7d7361", 1.5),
        Figure::fill(&oval(x, y, 4.0, 4.0), "#d8402f"),
    ]);
    let name = &LETTERS[letter..=letter];
    Piece { label: name.into(), ..Piece::plain(owner, &format!("{name} pentomino"), name, figure) }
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
        let cell = |site: Site| Cell {
            piece: layout.at(site).map(|top| square(top, |step| layout.at(site + step) != Some(top))),
            ..position.cell(site, None)
        };
        let mut cells = Vec::new();
        let (first, last) = if layout.pieces().is_empty() { (0, 4) } else { (-5, 5) };
        for y in first..=layout.high().y + last {
            cells.extend((first..=layout.high().x + last).map(|x| cell(Site::new(x, y))));
        }
        let held = Side::BOTH.into_iter().flat_map(|side| (0..12).map(move |letter| (side, letter)));
        let hands = held.filter(|&(side, letter)| state.levels[side.index()][letter] == 0).map(|(side, letter)| Hand {
            choice: Some(letter as u8),
            names: vec![LETTERS[letter..=letter].into()],
            ..Hand::new(side, "pentomino", miniature(side, PENTOMINOES.of_letter[letter].trailing_zeros() as usize), 1)
        });
        let [white, black] = Side::BOTH.map(|side| state.counts(side));
        let levels = (1..LEVELS).rev().filter(|&level| white[level] + black[level] > 0);
        let counts: Vec<String> =
            levels.map(|level| format!("level {level}: {}-{}", white[level], black[level])).collect();
        Picture {
            cells,
            hands: hands.collect(),
            note: (!counts.is_empty()).then(|| format!("Pieces on {}", counts.join(", "))),
            prompt: Some("Pick a piece".into()),
            ..position.plain_picture()
        }
    }

    fn clicks(position: &Position, mv: Move) -> Vec<Click> {
        let letter = PENTOMINOES.forms[usize::from(mv.detail)].letter as u8;
        vec![Click::Choice(letter), Click::Cell(position.spot(mv.to)), Click::Choice(FORM_CHOICES + mv.detail as u8)]
    }

    fn refused_click(position: &Position, sites: &[Site], clicks: &[Click]) -> Option<String> {
        let (&Click::Choice(letter), [anchor]) = (clicks.first()?, sites) else {
            return Some("pick a piece from your hand first".into());
        };
        let form = PENTOMINOES.of_letter.get(usize::from(letter))?.trailing_zeros() as u16;
        Some(Self::refusal(position, Move { detail: form, ..Move::place(*anchor) }))
    }

    fn partway(position: &Position, mv: Move, made: usize) -> Picture {
        if made == 1 {
            return Picture { prompt: Some("Pick the cell for its lowest square".into()), ..Self::picture(position) };
        }
        let forms = bits(PENTOMINOES.of_letter[PENTOMINOES.forms[usize::from(mv.detail)].letter]);
        let legal = position.legal_moves();
        let fitting = forms.filter(|&form| legal.contains(&Move { detail: form as u16, ..mv }));
        let choices = fitting.map(|form| (FORM_CHOICES + form as u8, miniature(position.side, form)));
        Picture { choices: choices.collect(), prompt: Some("Pick how it lies".into()), ..Self::picture(position) }
    }
}
