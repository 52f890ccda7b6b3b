//! Random games of every kind, written in every format and then disturbed as people disturb them.
//!
//! What is only untidy must be read back the same. What is damaged may be refused, but never read as another game.

use crate::replayed;
use quintile::Variant;
use quintile::internal::base::rng::Rng;
use quintile::internal::games::listings;
use quintile::internal::record::{GameResult, StoredGame};

const FILES_OF_EACH: u64 = 100;

struct Sample {
    stored: StoredGame,
    /// The moves as people write them.
    texts: Vec<String>,
    black_starts: bool,
}

fn sample(variant: &Variant, rng: &mut Rng) -> Sample {
    let mut play = variant.start();
    let skipped = rng.below(2) * rng.below(6);
    for ply in 0..skipped + 2 + rng.below(24) {
        if ply == skipped {
            play = variant.position(&play.fen()).unwrap();
        }
        rng.choose(&play.legal_moves()).map(|name| play.play(name).unwrap());
    }
    let fen = Some(play.first_fen()).filter(|_| skipped > 0);
    let black_starts = fen.as_ref().is_some_and(|fen| fen.split(' ').nth(1) == Some("b"));
    let stored = StoredGame { game: Some(variant.to_string()), fen, moves: play.moves(), ..StoredGame::default() };
    Sample { stored, texts: play.move_texts(), black_starts }
}

fn one_of<'a>(choices: &[&'a str], rng: &mut Rng) -> &'a str {
    rng.choose(choices).unwrap()
}

/// PGN as a person types it, with each numbered move on a line of its own.
fn typed_pgn(sample: &Sample, rng: &mut Rng) -> String {
    let mut text = one_of(&["", "", "A title\n", "{\nA comment\n}\n", "% exported\n"], rng).to_owned();
    text += one_of(&["[Event \"x\"]\n", "[Event: \"a \"b\"\"]\n", "[Event “x”]\n"], rng);
    text.extend(sample.stored.fen.iter().map(|fen| format!("[FEN \"{fen}\"]\n")));
    let counts_plies = rng.below(3) == 0;
    let moves = if rng.below(2) == 0 { &sample.texts } else { &sample.stored.moves };
    for (name, ply) in moves.iter().zip(usize::from(sample.black_starts)..) {
        text += &match (counts_plies, ply % 2) {
            (true, _) => format!("\n{}. ", ply + 1),
            (false, 0) => format!("\n{}{}", ply / 2 + 1, one_of(&[". ", ".", " . "], rng)),
            (false, _) => {
                one_of(&[" ", "\t", "\nN... ", "\nN. ... ", "\nN…"], rng).replace('N', &(ply / 2 + 1).to_string())
            }
        };
        text += name;
        text += one_of(&["", "", "", "!", "?!", "$1", " $14", " +=", "±", " =", " +-", " {a (b}", " (x {)} (y))"], rng);
    }
    text + one_of(&["\n", " *\n", "\n1-0\n", "\n\nBlackWins\n", " ½-½\n"], rng)
}

fn position_line(sample: &Sample, rng: &mut Rng) -> String {
    let moves = if rng.below(2) == 0 { &sample.texts } else { &sample.stored.moves };
    let line = StoredGame { moves: moves.clone(), ..sample.stored.clone() }.position_line();
    let line = line.replace(' ', one_of(&[" ", "  ", "\t"], rng));
    one_of(&["LINE\n", "position LINE\n", "\"LINE\"\n", "LINE # a note\n", "\n  LINE\n"], rng).replace("LINE", &line)
}

fn json_line(sample: &Sample, rng: &mut Rng) -> String {
    let StoredGame { game, fen, moves, .. } = &sample.stored;
    let moves = [serde_json::json!(moves), serde_json::json!(sample.texts), serde_json::json!(moves.join(" "))];
    format!(
        "{}\n",
        serde_json::json!({ "game": game, "fen": fen, "moves": rng.choose(&moves), "result": GameResult::None })
    )
}

fn table(samples: &[Sample], rng: &mut Rng) -> String {
    let style = *rng.choose(&[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]).unwrap();
    let title = one_of(&["", "My games\n\n"], rng).as_bytes().to_vec();
    let mut out =
        csv::WriterBuilder::new().delimiter(*rng.choose(b",;\t").unwrap()).quote_style(style).from_writer(title);
    out.write_record(["note", one_of(&["fen", "FEN", " Fen"], rng), "moves"]).unwrap();
    for Sample { stored, texts, .. } in samples {
        let moves = if rng.below(2) == 0 { texts } else { &stored.moves };
        let note = one_of(&["", "a, \"b\"; c", "two\nlines"], rng);
        out.write_record([note, stored.fen.as_deref().unwrap_or(one_of(&["", "startpos"], rng)), &moves.join(" ")])
            .unwrap();
        if rng.below(4) == 0 {
            out.write_record(["", "", ""]).unwrap();
        }
    }
    String::from_utf8(out.into_inner().unwrap()).unwrap()
}

fn written(samples: &[Sample], rng: &mut Rng) -> String {
    let write: fn(&Sample, &mut Rng) -> String = match rng.below(6) {
        0 => |sample, _| sample.stored.to_pgn(),
        1 | 2 => typed_pgn,
        3 => position_line,
        4 => json_line,
        _ => return table(samples, rng),
    };
    let mut text = String::new();
    for sample in samples {
        let part = write(sample, rng);
        // Below a game with no result, a title could only be more of its moves.
        text += if text.is_empty() { &part } else { part.trim_start_matches("A title\n") };
    }
    text
}

fn saved(text: &str, rng: &mut Rng) -> Vec<u8> {
    let text = if rng.below(4) == 0 { text.trim_end() } else { text };
    let text = text.replace('\n', one_of(&["\n", "\n", "\r\n", "\r", " \n"], rng));
    match rng.below(6) {
        0 => format!("\u{FEFF}{text}").into(),
        1 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    }
}

/// Calls `check` with the game's name, the games that a text holds, and that text.
fn for_each_file(mut check: impl FnMut(&str, &[String], String, &mut Rng)) {
    for game in listings().map(|game| game.name).chain(["hive-mlp", "trax-8x8"]) {
        let variant = Variant::parse(game).unwrap();
        for seed in 0..FILES_OF_EACH {
            let mut rng = Rng::new(seed);
            let samples: Vec<Sample> = (0..1 + rng.below(3)).map(|_| sample(&variant, &mut rng)).collect();
            let lines: Vec<String> = samples.iter().map(|sample| sample.stored.position_line()).collect();
            check(game, &lines, written(&samples, &mut rng), &mut rng);
        }
    }
}

fn read(game: &str, bytes: Vec<u8>) -> Vec<Result<String, String>> {
    let games = replayed(game, None, bytes).into_iter();
    games.map(|game| game.map(|game| game.position_line()).map_err(|error| error.to_string())).collect()
}

#[test]
fn an_untidy_file_is_read_back_the_same() {
    for_each_file(|game, lines, text, rng| {
        assert_eq!(read(game, saved(&text, rng)), lines.iter().cloned().map(Ok).collect::<Vec<_>>(), "{text}");
    });
}

/// One mishap. None of them only takes moves off a game's end, as no reader could notice that.
fn damaged(text: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    let is_numbered = |line: &String| {
        line.starts_with(|first: char| first.is_ascii_digit()) && line.contains(['.', '…']) && !line.contains("moves")
    };
    // From a FEN the numbers may begin anywhere, so a lost first move cannot be seen; nor can one between two numbers alone.
    let inner = |&at: &usize| lines[at - 2..at + 3].iter().all(is_numbered);
    let inner_line = rng.choose(&(2..lines.len().saturating_sub(2)).filter(inner).collect::<Vec<_>>()).copied();
    let at = rng.below(lines.len());
    match (rng.below(8), inner_line) {
        (0 | 1, Some(at)) => drop(lines.remove(at)),
        (2, Some(at)) => lines.insert(at, lines[at].clone()),
        (3, _) => lines.insert(at, one_of(&["Page 2", "-----", "> > >", "Sent from my phone"], rng).into()),
        (4, _) => lines[at] = lines[at].replace('"', ""),
        (5, _) => lines[at] = lines[at].replacen(one_of(&["}", ")", "]", "{", "("], rng), "", 1),
        (6, _) => lines[at] = lines[at].replace(' ', ", "),
        _ => lines[at] = lines[at].replace('\\', "\\\\").replace('-', "–"),
    }
    lines.join("\n")
}

#[test]
fn a_damaged_file_is_read_back_the_same_or_refused() {
    let mut refusals = 0;
    for_each_file(|game, lines, text, rng| {
        let text = damaged(&text, rng);
        let read = read(game, saved(&text, rng));
        let games: Vec<&String> = read.iter().flatten().collect();
        if games.len() == read.len() {
            assert_eq!(games, lines.iter().collect::<Vec<_>>(), "{text}");
        } else {
            refusals += 1;
            // The part of a game above the damage may still be given.
            let is_start = |game: &str| game == "startpos" || lines.iter().any(|line| line.starts_with(game));
            assert!(games.iter().all(|game| is_start(game)), "{text}\n{read:#?}");
        }
    });
    assert!(refusals > 100, "{refusals}");
}
