//! The fields of a FEN: ranks of letters and runs, and counts. Errors are causes, for people.

use super::Cell;
use std::fmt::Write;

/// No game's board or layout is wider or taller.
const LONGEST_SIDE: usize = 64;

/// Reads a board into ranks, bottom first, of what stands on each cell.
pub fn read_ranks(board: &str, letters: &str) -> Result<Vec<Vec<Option<char>>>, String> {
    if board.split('/').count() > LONGEST_SIDE {
        return Err(format!("the board has more than {LONGEST_SIDE} ranks"));
    }
    board.rsplit('/').map(|rank| read_rank(rank, letters)).collect()
}

fn read_rank(mut text: &str, letters: &str) -> Result<Vec<Option<char>>, String> {
    let too_wide = || format!("a rank has more than {LONGEST_SIDE} cells");
    let mut cells = Vec::new();
    while let Some(letter) = text.chars().next() {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        if letter == '0' {
            return Err("a run of empty cells cannot begin with 0".into());
        } else if digits > 0 {
            let run = text[..digits].parse().ok().filter(|&run: &usize| run <= LONGEST_SIDE).ok_or_else(too_wide)?;
            cells.resize(cells.len() + run, None);
        } else if letters.contains(letter) {
            cells.push(Some(letter));
        } else {
            return Err(format!(
                "the board holds {letter:?}, but only digits, '/' and the letters {letters} may stand there"
            ));
        }
        if cells.len() > LONGEST_SIDE {
            return Err(too_wide());
        }
        text = &text[digits.max(1)..];
    }
    Ok(cells)
}

/// Appends one rank, with numbers for its runs of empty cells.
pub fn write_rank(fen: &mut String, cells: impl Iterator<Item = Option<char>>) {
    let mut cells = cells.peekable();
    while let Some(cell) = cells.next() {
        match cell {
            Some(letter) => fen.push(letter),
            None => {
                let run = 1 + std::iter::from_fn(|| cells.next_if_eq(&None)).count();
                let _ = write!(fen, "{run}");
            }
        }
    }
}

/// Reads the bounding box of a boardless game into its tiles. The box's lower left cell is `b2`.
pub fn read_layout(board: &str, letters: &str) -> Result<Vec<(Cell, char)>, String> {
    let ranks = read_ranks(board, letters)?;
    let (width, height) = (ranks[0].len(), ranks.len());
    if let Some(uneven) = ranks.iter().find(|rank| rank.len() != width) {
        return Err(format!("the ranks must be equally wide, but one has {} cells and another {width}", uneven.len()));
    }
    let tiles: Vec<(Cell, char)> = (ranks.iter().zip(2..))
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
pub fn write_layout(tiles: &[(Cell, char)]) -> String {
    let span = |coordinate: fn(&Cell) -> i32| {
        let values = tiles.iter().map(|(cell, _)| coordinate(cell));
        let least = values.clone().min().unwrap_or(0);
        (least, (values.max().unwrap_or(0) - least + 1) as usize)
    };
    let ((left, width), (bottom, height)) = (span(|cell| cell.file), span(|cell| cell.rank));
    let mut cells = vec![None; width * height];
    for &(cell, letter) in tiles {
        cells[(cell.rank - bottom) as usize * width + (cell.file - left) as usize] = Some(letter);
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
