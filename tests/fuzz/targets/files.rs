//! The files that users store.

use super::{all_bytes, refused};
use quintile::Variant;
use quintile::internal::record::{Form, GameReader, LogReader, StoredGame};
use quintile::internal::referee::MatchInfo;
use quintile::internal::referee::report::Tally;
use quintile::internal::think::nnue::{BLOCK, Design, Evaluator, Inputs, Kernel, Network, Policy, Tables};
use quintile::internal::think::proof::Claim;
use quintile::internal::tools::train::TrainingGame;
use std::sync::Arc;

const RECORDS: &str = include_str!("../../data/resumable-1/games.jsonl");
/// Parts `match.json` from `games.jsonl`, so that one input holds both.
const NEXT_FILE: u8 = 0x0C;

/// A book or any other file of games, in any of their forms.
pub fn games(bytes: &[u8]) -> bool {
    let check = |mut game: StoredGame| {
        let again: Vec<_> = GameReader::new(game.to_pgn().as_bytes()).collect();
        assert_eq!(again.len(), 1, "a game written as PGN is read as {again:?}");
        let Ok((variant, play)) = game.replay(&Variant::default()).map_err(refused) else { return false };
        for form in [Form::Pgn, Form::Jsonl, Form::Mzinga, Form::Gamestring, Form::Trx] {
            let Ok((text, _)) = game.written_as(form, &variant, &play).map_err(refused) else { continue };
            let moves = |mut read: StoredGame| read.replay(&variant).map(|_| read.moves);
            let again: Vec<_> = GameReader::new(text.as_bytes()).map(|read| read.and_then(moves)).collect();
            assert!(matches!(&again[..], [Ok(moves)] if *moves == game.moves), "{text} is read as {again:?}");
        }
        true
    };
    GameReader::new(bytes).map(|game| game.map_or_else(refused, check)).filter(|&accepted| accepted).count() > 0
}

/// No strategy may win for both sides.
pub fn proof(bytes: &[u8]) -> bool {
    let mut lines = bytes.split(|&byte| byte == b'\n');
    let Some(Ok(Claim { fen, .. })) = lines.next().map(serde_json::from_slice) else { return false };
    let Ok(play) = Variant::parse("babylon").unwrap().position(&fen) else { return false };
    let holds = |winner| {
        let mut strategy = (1..).zip(lines.clone().filter_map(|line| serde_json::from_slice(line).ok()));
        play.verifiable().verify(winner, &mut strategy, &|_, cause| _ = refused(cause)).is_ok()
    };
    let [white, black] = quintile::Side::BOTH.map(holds);
    assert!(!(white && black), "both sides win");
    white || black
}

pub fn pgn_games() -> Vec<Vec<u8>> {
    let stored: String =
        include_str!("../../data/reports/format-1/games.pgn").split_inclusive("\n\n").take(2).collect();
    let typed = "% a note\n[White \"A \\\"B\\\"\"]\n1. e5 $1 {+M5/7 0.01s} (1. e4 {or} d4) 1... f6!? ; why\n1-0";
    let hive = "[GameType \"Base+M\"]\n[Result \"Draw\"]\n\n1. wM\n2. bA1 wM\\\n3. wQ -wM\n\nDraw";
    all_bytes([stored, typed.into(), hive.into()])
}

pub fn books() -> Vec<Vec<u8>> {
    let book = "# two openings\r\nstartpos moves 1. E5 f6\r\n\"5/6/7/8/4w4/8/7/6/5 b 14 15\"\r\n";
    let utf16 = std::iter::once(0xFEFF).chain(book.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    [all_bytes([book, RECORDS, r#"{"game": "hexnut", "moves": ["d4"]}"#]), vec![utf16]].concat()
}

pub fn tables() -> Vec<Vec<u8>> {
    all_bytes([
        "A title\nid;FEN;moves;result\n1;5/6/7/8/4w4/8/7/6/5 b 14 15;\"d4\nf6\";1-0\n;;;\n",
        "game\tmoves\ntrax\t'@0/ B1+\nhive\twA1 bA1,wA1-\n",
    ])
}

pub fn position_lines() -> Vec<Vec<u8>> {
    all_bytes(["5/6/7/8/4w4/8/7/6/5 b 14 15 bm d4; id \"a; b\";", "Base+M;InProgress;White[2];wG1;bM wG1/"])
}

pub fn match_folder(bytes: &[u8]) -> bool {
    let mut files = bytes.splitn(2, |&byte| byte == NEXT_FILE);
    let (settings, log) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    let Ok(info) = MatchInfo::from_json(&String::from_utf8_lossy(settings)) else {
        return TrainingGame::from_line(settings).is_ok();
    };
    let mut tally = Tally::new(&info);
    for record in LogReader::new(log).map_while(|record| record.map_err(refused).ok()) {
        let _ = tally.add(&record).map_err(refused);
    }
    let summary = tally.summary();
    assert!(serde_json::from_str::<serde_json::Value>(&summary.to_json()).is_ok());
    assert!(!summary.to_text().contains('\x1B') && !summary.to_html().contains("<script"));
    tally.recorded() > 0
}

pub fn match_folders() -> Vec<Vec<u8>> {
    let folder = |settings: &str, log: &str| {
        let compact = serde_json::from_str::<serde_json::Value>(settings).unwrap();
        format!("{compact}{}{}", char::from(NEXT_FILE), log.split_inclusive('\n').take(2).collect::<String>())
    };
    all_bytes([
        folder(include_str!("../../data/resumable-1/match.json"), RECORDS),
        folder(
            include_str!("../../data/reports/format-1/match.json"),
            include_str!("../../data/reports/format-1/games.jsonl"),
        ),
        r#"{"format":1,"id":1,"game":"quad","moves":"a1 b2","scores":[null,5],"result":"draw"}"#.into(),
    ])
}

/// So small that a change to a file is likely to touch its header.
static TINY: Design = Design {
    name: "tiny",
    slots: 2,
    patterns: Tables::NONE.with(Tables::NONE.next([2])),
    move_features: 2,
    ..Design::PLAIN
};

/// The input is tried as it is, and with a right checksum added, which a fuzzer would never find.
pub fn network(bytes: &[u8]) -> bool {
    let _ = Network::from_bytes(bytes, &TINY).map_err(refused);
    let sealed = [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    let check = |network: Network| {
        let (network, mut inputs) = (Arc::new(network), Inputs::NONE);
        inputs.slots[..2].copy_from_slice(&[1, 2]);
        let score = |kernel| Evaluator::new(network.clone(), kernel).evaluate(&TINY, 0, &inputs);
        assert!(Kernel::available().into_iter().all(|kernel| score(kernel) == score(Kernel::PORTABLE)));
        if let Some(policy) = network.policy().filter(|policy| policy.sees_position()) {
            let context = policy.context(&network.blank_hidden());
            let prior = |features: &[u16]| context.prior(policy.add(context.biases, features));
            assert_eq!(prior(&[0, 1, 1]), prior(&[1, 1, 0]));
        }
        true
    };
    Network::from_bytes(&sealed, &TINY).map_or_else(refused, check)
}

pub fn networks() -> Vec<Vec<u8>> {
    let plain = Network::new(&TINY, &[7; 3 * BLOCK], &[100; BLOCK], &[-9; BLOCK], 1);
    let policy = Policy::new(&[5; Policy::size(2, BLOCK)], 2);
    let files = [plain.to_bytes(), plain.with_policy(Some(policy)).to_bytes()];
    files.iter().map(|file| file[..file.len() - 4].to_vec()).collect()
}
