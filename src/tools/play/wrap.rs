//! Fitting text to the width of a terminal.

use crate::view::move_list;

const PAGE_WIDTH: usize = 78;

/// Keeps each move on one line, even if it has a space.
pub fn wrapped_list(texts: &[String]) -> String {
    let list = move_list(texts);
    if list.contains(", ") { filled(list.split_inclusive(", ").map(str::trim_end)) } else { wrapped(&list) }
}

pub fn wrapped(text: &str) -> String {
    filled(text.split_whitespace())
}

fn filled<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + 1 + word.len() <= PAGE_WIDTH) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + "\n"
}
