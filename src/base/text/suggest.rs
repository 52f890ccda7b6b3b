//! The way out of a misspelt name.

use super::excerpt;

/// The choice that is spelt most like `name`, ignoring case; the first of equals.
pub fn nearest<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance takes quadratic time, so only the start of a long name is compared.
    let name = excerpt(name).to_lowercase();
    choices.into_iter().min_by_key(|choice| strsim::damerau_levenshtein(&excerpt(choice).to_lowercase(), &name))
}

/// `the nearest is Hash; the choices are Game, Hash, Threads`, to end an error message with.
pub fn suggestion<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let listed: Vec<String> = choices.iter().map(|choice| excerpt(choice)).collect();
    match nearest(name, choices) {
        Some(best) => format!("the nearest is {}; the choices are {}", excerpt(best), listed.join(", ")),
        None => "there are none to choose from".into(),
    }
}
