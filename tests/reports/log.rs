//! `games.jsonl` and `match.json`.

use crate::fixtures::{game, lines_of, match_of, random_games, saved_forms};
use quintile::internal::record::durable::Settings;
use quintile::internal::record::{GameReader, GameRecord, LogError, LogReader};
use quintile::internal::referee::{MatchInfo, Shard};
use quintile::internal::rules::MAX_GAME_PLIES;

fn read(bytes: &[u8]) -> Result<Vec<GameRecord>, LogError> {
    LogReader::new(bytes).collect()
}

#[test]
fn a_log_cut_at_any_byte_keeps_its_whole_lines() {
    let games = random_games(&match_of(&["naïve", "b # \" #c"], 2), 1);
    let whole = lines_of(&games);
    for length in 0..=whole.len() {
        let ended = |length| whole.iter().take(length).filter(|&&byte| byte == b'\n').count();
        assert_eq!(read(&whole[..length]).unwrap(), games[..ended(length + 1)], "at {length}");
        assert_eq!(read(&[&whole[..length], b"\0\0"].concat()).unwrap(), games[..ended(length)], "at {length}");
    }
}

#[test]
fn only_the_last_line_may_be_torn() {
    let good = String::from_utf8(game(&match_of(&["a", "b"], 2), 1, 2).to_line()).unwrap();
    for tail in ["{\"format\":1,\"id\n\n", "\0\0\0\0"] {
        assert_eq!(read(format!("{good}{tail}").as_bytes()).unwrap().len(), 1);
    }
    for (tail, cause) in [
        (format!("{}\n{good}", &good[..40]), "not a game record"),
        ("rubbish\n".into(), "not a game record"),
        (good.trim_end().replace("\"format\":1", "\"format\":2"), "format 2 is newer"),
        (good.replace("\"pair\":1", "\"pair\":2"), "cannot belong to pair 2"),
        (good.replace("p1win", "win"), "unknown variant"),
    ] {
        let error = read(format!("{good}{tail}").as_bytes()).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_log_is_read_however_it_was_saved() {
    let games = random_games(&match_of(&["a", "b"], 4), 1);
    let forms = saved_forms(&String::from_utf8(lines_of(&games)).unwrap());
    forms.iter().for_each(|form| assert_eq!(read(form).unwrap(), games));
}

#[test]
fn the_longest_game_can_be_read_back() {
    let short = game(&match_of(&["a", "b"], 2), 1, 1);
    let (moves, searches) = (vec!["c3c4:b3".into(); MAX_GAME_PLIES], vec![short.searches[0]; MAX_GAME_PLIES - 1]);
    let longest = GameRecord { moves, searches, ..short };
    let line = longest.to_line();
    assert!(line.len() > 1 << 20);
    assert_eq!(GameReader::new(&line[..]).next().unwrap().unwrap().moves, longest.moves);
    assert_eq!(read(&line).unwrap(), [longest]);
}

#[test]
fn matches_differ_by_their_settings_and_not_by_their_size() {
    let info = MatchInfo { settings: serde_json::json!({"engines": [{"nodes": 1}]}), ..match_of(&["a", "b"], 2) };
    assert_eq!(MatchInfo::from_json(&info.to_json()).as_ref(), Ok(&info));
    assert_eq!(info.difference(&MatchInfo { games: Some(8), shard: Some(Shard::WHOLE), ..info.clone() }), None);
    let other = MatchInfo { settings: serde_json::json!({"engines": [{"nodes": 2}]}), ..info.clone() };
    assert_eq!(info.difference(&other).unwrap(), "settings.engines[0].nodes: 1 against 2");
    for broken in [
        MatchInfo { pairings: vec![[0, 2]], ..info.clone() },
        MatchInfo { shard: Some(Shard { index: 1, count: 0 }), ..info.clone() },
        MatchInfo { format: 2, ..info },
    ] {
        assert!(MatchInfo::from_json(&broken.to_json()).is_err(), "{broken:?}");
    }
}

#[test]
fn shards_part_the_pairs() {
    for (text, total) in [("1/1", 7), ("1/3", 7), ("3/3", 7), ("5/8", 4)] {
        let shard: Shard = text.parse().unwrap();
        assert_eq!(shard.share_of(total), (1..=total).filter(|&pair| shard.has_pair(pair)).count() as u64);
    }
    assert!(["0/2", "3/2", "1/0", "2", "a/b", "1/1000001"].iter().all(|text| text.parse::<Shard>().is_err()));
}
