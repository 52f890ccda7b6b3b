//! The settings and books that are shipped for cutegames, which checks none of this itself.

use crate::{QUINTILE, output};
use quintile::Variant;
use quintile::internal::games::listings;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs::read_to_string;
use std::path::Path;

#[test]
fn every_game_has_settings_that_the_engine_accepts_and_a_book_of_unfinished_positions() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("adapters/cutegames");
    for game in listings().map(|game| if game.name == "hive" { "hive-mlp" } else { game.name }) {
        let settings = read_to_string(folder.join(format!("{game}.json"))).unwrap();
        let settings: Value = serde_json::from_str(&settings).unwrap();
        let options = settings["options"].as_object().unwrap().iter();
        let script: String =
            options.map(|(name, value)| format!("setoption name {name} value {}\n", value.as_str().unwrap())).collect();
        for engine in settings["engines"].as_array().unwrap() {
            let args: Vec<&str> = engine["parameters"].as_str().unwrap().split(' ').collect();
            assert_eq!(output(QUINTILE, &args, format!("{script}query game")), format!("response {game}\n"));
        }

        let book = read_to_string(folder.join(settings["openings"]["path"].as_str().unwrap())).unwrap();
        let fens: Vec<&str> = book.lines().filter(|line| !line.starts_with('#')).collect();
        assert!(fens.len() >= 20 && fens.iter().collect::<BTreeSet<_>>().len() == fens.len(), "{game}");
        for fen in fens {
            let play = Variant::parse(game).unwrap().position(fen).unwrap();
            assert_eq!((play.fen().as_str(), play.outcome()), (fen, None));
        }
    }
}
