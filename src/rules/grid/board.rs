//! The fields of a FEN: ranks of letters and runs, and counts. Errors are causes, for people.

use super::Cell;
use crate::base::text::excerpt;
use std::fmt::{Display, Write};

/// No board whose cells are single letters is wider or taller.
const LONGEST_SIDE: usize = 64;

/// Reads one of `letters`.
fn letter_of(letters: &str) -> impl Fn(&str) -> Result<char, String> {
    move |text| {
        (text.parse().ok().filter(|&letter| letters.contains(letter))).ok_or_else(|| {
            format!(
                "the board holds '{}', but only digits, '/' and the letters {letters} may stand there",
                excerpt(text)
            )
        })
    }
}

/// Reads a board into ranks, bottom first, of the letter on each cell.
pub fn read_ranks(board: &str, letters: &str) -> Result<Vec<Vec<Option<char>>>, String> {
    read_ranks_of(board, LONGEST_SIDE, letter_of(letters))
}

/// `read` is given what stands on a cell: one letter, or a text in brackets.
fn read_ranks_of<T: Clone>(
    board: &str,
    longest: usize,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<Vec<Option<T>>>, String> {
    if board.split('/').count() > longest {
        return Err(format!("the board has more than {longest} ranks"));
    }
    board.rsplit('/').map(|rank| read_rank(rank, longest, &read)).collect()
}

fn read_rank<T: Clone>(
    mut text: &str,
    longest: usize,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<Option<T>>, String> {
    let too_wide = || format!("a rank has more than {longest} cells");
    let mut cells = Vec::new();
    while let Some(letter) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (token, rest) = (text.strip_prefix('(').and_then(|inside| inside.split_once(')')))
            .unwrap_or_else(|| text.split_at(digits.max(letter.len_utf8())));
        if letter == '0' {
            return Err("a run of empty cells cannot begin with 0".into());
        } else if digits > 0 {
            let run = token.parse().ok().filter(|&run: &usize| run <= longest).ok_or_else(too_wide)?;
            cells.resize(cells.len() + run, None);
        } else {
            cells.push(Some(read(token)?));
        }
        if cells.len() > longest {
            return Err(too_wide());
        }
        text = rest;
    }
    Ok(cells)
}

/// Appends one rank, with numbers for its runs of empty cells.
pub fn write_rank(fen: &mut String, cells: impl Iterator<Item = Option<impl Display>>) {
    let mut cells = cells.peekable();
    while let Some(cell) = cells.next() {
        match cell {
            Some(text) => _ = write!(fen, "{text}"),
            None => {
                let run = 1 + std::iter::from_fn(|| cells.next_if(Option::is_none)).count();
                let _ = write!(fen, "{run}");
            }
        }
    }
}

/// Reads the bounding box of a boardless game into its tiles. The box's lower left cell is `b2`.
pub fn read_layout(board: &str, letters: &str) -> Result<Vec<(Cell, char)>, String> {
    read_layout_of(board, LONGEST_SIDE, letter_of(letters))
}

/// Like [`read_layout`], for a box of at most `longest` cells a side whose contents `read` reads.
pub fn read_layout_of<T: Copy>(
    board: &str,
    longest: usize,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<(Cell, T)>, String> {
    let ranks = read_ranks_of(board, longest, read)?;
    let (width, height) = (ranks[0].len(), ranks.len());
    if let Some(uneven) = ranks.iter().find(|rank| rank.len() != width) {
        return Err(format!("the ranks must be equally wide, but one has {} cells and another {width}", uneven.len()));
    }
    let tiles: Vec<(Cell, T)> = (ranks.iter().zip(2..))
        .flat_map(|(cells, rank)| {
            cells.iter().zip(2..).filter_map(move |(&cell, file)| Some((Cell::new(file, rank), cell?)))
        })
        .collect();
    let fills_box = [2, width as i32 + 1].iter().all(|&edge| tiles.iter().any(|(cell, _)| cell.file == edge))
        && [2, height as i32 + 1].iter().all(|&edge| tiles.iter().any(|(cell, _)| cell.rank == edge));
    if !fills_box {
        return Err("the board must be the bounding box of the tiles: leave out empty outer files and ranks".into());
    }
    Ok(tiles)
}

/// Writes the bounding box of some tiles, wherever they lie.
pub fn write_layout(tiles: &[(Cell, impl Display)]) -> String {
    let span = |coordinate: fn(&Cell) -> i32| {
        let values = tiles.iter().map(|(cell, _)| coordinate(cell));
        let least = values.clone().min().unwrap_or(0);
        (least, (values.max().unwrap_or(0) - least + 1) as usize)
    };
    let ((left, width), (bottom, height)) = (span(|cell| cell.file), span(|cell| cell.rank));
    let mut cells = vec![None; width * height];
    for (cell, text) in tiles {
        cells[(cell.rank - bottom) as usize * width + (cell.file - left) as usize] = Some(text);
    }
    let mut board = String::new();
    for rank in cells.chunks(width).rev() {
        write_rank(&mut board, rank.iter().copied());
        board.push('/');
    }
    board.pop();
    board
}

/// Reads a decimal count of at most `most`.
pub fn read_count(field: &str, what: &str, most: u8) -> Result<u8, String> {
    (field.parse().ok()).filter(|&count| count <= most && !field.starts_with('+')).ok_or_else(|| {
        format!("{what} must be a number from 0 to {most}, not {:?}", field.chars().take(20).collect::<String>())
    })
}

/// The cause for a FEN that does not have the fields of `form`.
pub fn wrong_field_count(found: usize, form: &str) -> String {
    format!("a FEN of this game has the {} fields '{form}', not {found}", form.split(' ').count())
}
