//! Made-up matches, and running the referee on them.

use quintile::internal::base::rng::Rng;
use quintile::internal::record::{GameRecord, GameResult, Reason, Score, SearchNote};
use quintile::internal::referee::{MatchInfo, Shard};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn match_of(engines: &[&str], games: u64) -> MatchInfo {
    MatchInfo { games: Some(games), ..MatchInfo::new("hexquint", engines.iter().map(|&name| name.into()).collect()) }
}

/// Game `id` of a match, in which the first engine of its pairing takes `half_points`.
pub fn game(info: &MatchInfo, id: u64, half_points: usize) -> GameRecord {
    let pair = id.div_ceil(2);
    let mut names = info.pairings[(pair - 1) as usize % info.pairings.len()].map(|engine| info.engines[engine].clone());
    let mut results = [GameResult::P2Win, GameResult::Draw, GameResult::P1Win];
    if id.is_multiple_of(2) {
        names.reverse();
        results.reverse();
    }
    let [white, black] = names;
    let plies = 2 + id as usize % 5;
    let note = SearchNote { time_ms: 12, depth: Some(7), score: Some(Score::Cp(-35)) };
    GameRecord {
        format: 1,
        id,
        pair,
        game: info.game.clone(),
        white,
        black,
        fen: "5/6/7/8/9/8/7/6/5 w 15 15".into(),
        moves: (0..plies).map(|ply| format!("m{id}x{ply}")).collect(),
        opening_plies: 1,
        book_plies: None,
        result: results[half_points],
        reason: if half_points == 1 { Reason::Repetition } else { Reason::Rules },
        ending: Some(if half_points == 1 { "repetition" } else { "quint" }.into()),
        searches: vec![note; plies - 1],
        illegal_move: None,
        detail: None,
    }
}

/// Every game of a match in which the first engine of each pairing scores 70 %.
pub fn random_games(info: &MatchInfo, seed: u64) -> Vec<GameRecord> {
    let mut rng = Rng::new(seed);
    (1..=2 * info.total_pairs().unwrap()).map(|id| game(info, id, [0, 1, 2, 2, 2][rng.below(5)])).collect()
}

pub fn lines_of<'a>(games: impl IntoIterator<Item = &'a GameRecord>) -> Vec<u8> {
    games.into_iter().flat_map(GameRecord::to_line).collect()
}

/// Writes the folder that a referee would leave for one shard of these games.
pub fn write_folder(path: PathBuf, info: &MatchInfo, shard: Option<Shard>, games: &[GameRecord]) -> PathBuf {
    std::fs::create_dir_all(&path).unwrap();
    std::fs::write(path.join("match.json"), MatchInfo { shard, ..info.clone() }.to_json()).unwrap();
    let own = games.iter().filter(|game| shard.is_none_or(|shard| shard.has_pair(game.pair)));
    std::fs::write(path.join("games.jsonl"), lines_of(own)).unwrap();
    path
}

/// The same text as editors and shells save it.
pub fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{FEFF}{text}").into(),
        text.trim_end().into(),
        format!("# a comment\n\n{}\n\n", text.replace('\n', " \t\n")).into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

pub fn referee(args: &[&dyn AsRef<OsStr>]) -> Ran {
    let output = Command::new(env!("CARGO_BIN_EXE_quintile-referee")).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}
