//! The arguments that give a folder's settings, for one that does not keep its command. Only the book's path is lacking.
//!
//! The folder compares them with its settings as it would any command, so a mistake here cannot mix two matches.

use crate::referee::MatchInfo;
use crate::referee::tune::TuneInfo;
use crate::talk::ugi::same_name;
use serde_json::{Value, json};

pub fn of_match(info: &MatchInfo) -> Vec<String> {
    let mut words = shared(&info.game, &info.settings);
    for (name, keys) in info.engines.iter().zip(items(&info.settings["engines"])) {
        words.extend(engine(keys).into_iter().chain([format!("name={name}")]));
    }
    let is_gauntlet = info.pairings.len() > 1 && info.pairings.iter().all(|&[first, _]| first == 0);
    words.extend(is_gauntlet.then(|| "--tournament=gauntlet".into()));
    words.extend(info.games.map(|games| format!("--games={games}")));
    words.extend(info.shard.map(|shard| format!("--shard={shard}")));
    words.extend(group("--sprt", &json!(info.sprt)));
    words
}

pub fn of_tuning(info: &TuneInfo) -> Vec<String> {
    let mut words = shared(&info.game, &info.settings);
    words.extend(engine(&info.settings["engines"][0]));
    for parameter in items(&info.settings["parameters"]) {
        let number = |key: &str| match parameter[key].as_f64() {
            Some(number) if parameter["is_whole"] == true => number.to_string(),
            _ => parameter[key].to_string(),
        };
        let name = parameter["name"].as_str().unwrap_or_default();
        words.push(format!("--parameter={name}={}", ["start", "min", "max", "step"].map(number).join(":")));
    }
    words.extend(word("--rate", &info.settings["rate"]).into_iter().chain([format!("--games={}", info.games)]));
    words
}

fn shared(game: &str, settings: &Value) -> Vec<String> {
    let openings = &settings["openings"];
    let timeout = json!(settings["response_timeout_ms"].as_f64().map(|milliseconds| milliseconds / 1000.0));
    let flags = [
        ("--game", &json!(game)),
        ("--judge", &settings["judge"]),
        ("--openings-order", &openings["order"]),
        ("--openings-start", &openings["start"]),
        ("--openings-plies", &openings["plies"]),
        ("--random-plies", &openings["random_plies"]),
        ("--seed", &settings["seed"]),
        ("--max-plies", &settings["max_plies"]),
        ("--response-timeout", &timeout),
    ];
    let words = flags.into_iter().filter_map(|(flag, value)| word(flag, value));
    words.chain(group("--resign", &settings["resign"])).chain(group("--draw", &settings["draw"])).collect()
}

fn engine(keys: &Value) -> Vec<String> {
    let mut words = vec!["--engine".into(), word("proto", &keys["proto"]).unwrap_or("proto=ugi".into())];
    let plain = ["cmd", "dir", "depth", "nodes", "timemargin", "restart", "ponder"];
    words.extend(plain.into_iter().filter_map(|key| word(key, &keys[key])));
    words.extend(items(&keys["args"]).filter_map(|value| word("arg", value)));
    words.extend(
        keys["tc"].as_str().map(|tc| tc.strip_suffix("/move").map_or(format!("tc={tc}"), |st| format!("st={st}"))),
    );
    let mut options: Vec<_> = keys["options"].as_object().into_iter().flatten().collect();
    // Their order is lost, but others may depend on this one.
    options.sort_by_key(|(name, _)| !same_name(name, "Game"));
    words.extend(options.into_iter().filter_map(|(name, value)| word(&format!("option.{name}"), value)));
    words
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// `KEY=VALUE`, unless there is no value.
fn word(key: &str, value: &Value) -> Option<String> {
    (!value.is_null()).then(|| format!("{key}={}", value.as_str().map_or(value.to_string(), String::from)))
}

/// A flag, and a word for each key of an object.
fn group(flag: &str, keys: &Value) -> Vec<String> {
    let Some(keys) = keys.as_object() else { return Vec::new() };
    std::iter::once(flag.into()).chain(keys.iter().filter_map(|(key, value)| word(key, value))).collect()
}
