//! When two spellings name one player.

use super::lines::is_blank;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// A name without the differences that no one can see: the spaces around it, and how its accents are encoded.
pub fn player_name(text: &str) -> String {
    let text = text.trim_matches(is_blank);
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// The pairs among different names that only letter case or spaces tell apart. Each may well be one player.
pub fn spelt_apart<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<[&'a str; 2]> {
    let mut spellings = HashMap::new();
    let twin = |name: &'a str| Some([spellings.insert(name.replace(is_blank, "").to_lowercase(), name)?, name]);
    names.into_iter().filter_map(twin).collect()
}
