//! When two spellings name one player.

use super::lines::is_blank;
use std::collections::HashMap;
use unicode_normalization::UnicodeNormalization;

/// A name without the differences that no one can see: the spaces around it, and how its accents are encoded.
pub fn player_name(text: &str) -> String {
    let text = text.trim_matches(is_blank);
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// The pairs among different names that only letter case, width, spaces or a last full stop tell apart.
pub fn spelt_apart<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<[&'a str; 2]> {
    let mut spellings = HashMap::new();
    let folded = |name: &str| {
        name.trim_end_matches('.').nfkc().filter(|&sign| !is_blank(sign)).collect::<String>().to_lowercase()
    };
    let twin = |name: &'a str| Some([spellings.insert(folded(name), name)?, name]);
    names.into_iter().filter_map(twin).collect()
}
