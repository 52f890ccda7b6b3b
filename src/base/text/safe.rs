//! Keeps users' text from steering a terminal or breaking a table.

use std::borrow::Cow;

/// The text on one line, with control characters and changes of writing direction spelt out as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_unsafe(letter) {
            true => shown.extend(letter.escape_default()),
            false => shown.push(letter),
        }
    }
    Cow::Owned(shown)
}

/// Like [`printable`], but keeps the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// The [`printable`] start of a text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}...", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// Free text as one TSV field. An apostrophe goes before what a spreadsheet would take for a formula or a quote.
pub fn tsv_field(text: &str) -> Cow<'_, str> {
    match text.starts_with(['=', '+', '-', '@', '"']) {
        true => Cow::Owned(format!("'{}", printable(text))),
        false => printable(text),
    }
}

fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}
