//! Elo and its interval: known values, a plain twin, and matches of known strength.

use crate::fixtures::{game, match_of, random_games, referee, write_folder};
use quintile::internal::base::rng::Rng;
use quintile::internal::record::{GameRecord, GameResult, Reason, StoredGame};
use quintile::internal::referee::MatchInfo;
use quintile::internal::referee::ratings::{Anchor, List, Results};
use quintile::internal::referee::report::{Document, Tally};
use quintile::internal::referee::stats::{Meeting, Pentanomial, Rating, Scores, expected_score, ratings};
use serde_json::{Value, json};

/// Each opening favours White by up to `bias` Elo, or if `is_two_sided`, either colour. `draws` widens the drawn zone.
#[derive(Clone, Copy, Debug)]
struct Conditions {
    bias: f64,
    is_two_sided: bool,
    draws: f64,
}

const CONDITIONS: [Conditions; 4] = [
    Conditions { bias: 0.0, is_two_sided: false, draws: 0.0 },
    Conditions { bias: 150.0, is_two_sided: true, draws: 200.0 },
    Conditions { bias: 600.0, is_two_sided: true, draws: 0.0 },
    Conditions { bias: 600.0, is_two_sided: false, draws: 100.0 },
];

impl Conditions {
    fn opening(self, lot: f64) -> f64 {
        self.bias * if self.is_two_sided { 2.0 * lot - 1.0 } else { 0.5 + lot / 2.0 }
    }

    /// The chances to win, and not to lose.
    fn chances(self, lead: f64) -> [f64; 2] {
        [expected_score(lead - self.draws), expected_score(lead + self.draws)]
    }

    fn pair(self, lead: f64, rng: &mut Rng) -> [usize; 2] {
        let opening = self.opening(rng.unit());
        [lead + opening, lead - opening].map(|lead| {
            let lot = rng.unit();
            self.chances(lead).into_iter().filter(|&chance| lot < chance).count()
        })
    }

    /// The Elo of the score that endless games would give.
    fn truth(self, lead: f64) -> f64 {
        let openings = (0..1000).map(|step| self.opening((f64::from(step) + 0.5) / 1000.0));
        let score =
            openings.flat_map(|it| [lead + it, lead - it]).flat_map(|it| self.chances(it)).sum::<f64>() / 4000.0;
        400.0 * (score / (1.0 - score)).log10()
    }
}

fn holds(low: Option<f64>, high: Option<f64>, truth: f64) -> bool {
    low.is_none_or(|low| low <= truth) && high.is_none_or(|high| truth <= high)
}

/// The ends that `report` and `ratings` give for the first engine's lead.
fn both_intervals(info: &MatchInfo, games: &[GameRecord]) -> [[Option<f64>; 2]; 2] {
    let (mut tally, mut results) = (Tally::new(info), Results::default());
    results.begin_file(None);
    for game in games {
        tally.add(game).unwrap();
        results.add(&StoredGame::from(game.clone())).unwrap();
    }
    results.end_file();
    let list = List::new(&results, Some(Anchor::parse("old=0").unwrap())).unwrap().to_json();
    let list: Value = serde_json::from_str(&list).unwrap();
    let rated = list["ratings"].as_array().unwrap().iter().find(|it| it["name"] == "new").unwrap();
    let pairing = &tally.summary().pairings[0];
    [[pairing.elo_low, pairing.elo_high], ["elo_low", "elo_high"].map(|end| rated[end].as_f64())]
}

/// The first matches of each kind also go through both commands' own sums, which must give the very same ends.
#[test]
fn intervals_hold_the_true_lead_nineteen_times_in_twenty() {
    const MATCHES: u32 = 3000;
    for (games, allowed) in [(400, 0.93..=0.97), (20, 0.90..=1.0)] {
        let info = match_of(&["new", "old"], games);
        for (conditions, lead) in CONDITIONS.into_iter().flat_map(|it| [(it, 0.0), (it, 60.0), (it, 300.0)]) {
            let (truth, mut rng, mut held) = (conditions.truth(lead), Rng::new(games), 0);
            for number in 0..MATCHES {
                let pairs: Vec<[usize; 2]> = (0..games / 2).map(|_| conditions.pair(lead, &mut rng)).collect();
                let mut counts = Pentanomial::default();
                pairs.iter().for_each(|[first, second]| counts.0[first + second] += 1);
                let Rating { low, high, .. } = Scores::from(counts).lead().unwrap().elo;
                held += u32::from(holds(low, high, truth));
                if number < 5 {
                    let records: Vec<_> =
                        (1..).zip(pairs.concat()).map(|(id, halves)| game(&info, id, halves)).collect();
                    let rounded = |ends: [Option<f64>; 2]| ends.map(|end| end.map(|end| (1e4 * end).round()));
                    assert_eq!(both_intervals(&info, &records).map(rounded), [rounded([low, high]); 2]);
                }
            }
            let share = f64::from(held) / f64::from(MATCHES);
            println!("{games} games, {conditions:?}, {truth:+.0} Elo: {:.1} %", 100.0 * share);
            assert!(allowed.contains(&share), "{share} at {games} games, {conditions:?}, lead {lead}");
        }
    }
}

#[test]
fn intervals_hold_in_a_list_whose_meetings_differ_in_their_draws() {
    let (truth, mut rng) = ([120.0, 30.0, -50.0, -100.0, 0.0], Rng::new(2));
    for (pairs, allowed) in [(200, 0.93..=0.97), (10, 0.90..=1.0)] {
        let mut held = [0; 5];
        for _ in 0..1500 {
            let meetings =
                [([0, 1], 0.0), ([0, 2], 0.2), ([3, 0], 0.0), ([2, 3], 0.6), ([3, 4], 0.6)].map(|(engines, draws)| {
                    let wins = expected_score(truth[engines[0]] - truth[engines[1]]) - draws / 2.0;
                    let mut halves =
                        || [rng.unit()].map(|lot| usize::from(lot < wins) + usize::from(lot < wins + draws))[0];
                    let mut scores = Scores::default();
                    (0..pairs).for_each(|_| scores.pairs.0[halves() + halves()] += 1);
                    Meeting { engines, scores }
                });
            for (engine, rating) in ratings(5, &meetings, None).unwrap().into_iter().enumerate() {
                held[engine] += u32::from(rating.is_some_and(|it| holds(it.low, it.high, truth[engine])));
            }
        }
        println!("{pairs} pairs a meeting: {held:?} of 1500");
        assert!(held.iter().all(|&held| allowed.contains(&(f64::from(held) / 1500.0))), "{held:?}");
    }
}

#[test]
fn report_and_ratings_agree_on_broken_pairs_and_on_another_arbiters_pgn() {
    let temporary = tempfile::tempdir().unwrap();
    let info = match_of(&["new", "old"], 40);
    let mut games = random_games(&info, 3);
    games.retain(|game| ![7, 22].contains(&game.id));
    let pgn = |game: &GameRecord| {
        let opening = format!("m{} {{book}}", game.pair);
        let result = game.result.pgn();
        format!("[White \"{}\"]\n[Black \"{}\"]\n\n1. {opening} {result}\n\n", game.white, game.black)
    };
    let file = temporary.path().join("other.pgn");
    std::fs::write(&file, games.iter().map(pgn).collect::<String>()).unwrap();
    (games[2].result, games[2].reason) = (GameResult::None, Reason::Disagreement);
    for path in [write_folder(temporary.path().join("own"), &info, None, &games), file] {
        let summary = referee(&[&"report", &path, &"--json"]).json();
        let figures =
            |it: &Value| ["elo", "elo_low", "elo_high", "wins"].map(|key| (it[key].as_f64().unwrap() * 100.0).round());
        let list = |anchor| referee(&[&"ratings", &path, &"--json", &anchor]).json()["ratings"][0].clone();
        assert_eq!(figures(&summary["pairings"][0]), figures(&list("--anchor=old=0")));
        assert_eq!(figures(&summary["ratings"][0]), figures(&list("-v")));
    }
}

#[test]
fn a_short_match_shows_both_ends_and_a_perfect_score_a_bound() {
    let summary = |halves: &[usize]| {
        let info = match_of(&["new", "old"], halves.len() as u64);
        let mut tally = Tally::new(&info);
        (1..).zip(halves).for_each(|(id, &halves)| assert!(tally.add(&game(&info, id, halves)).unwrap()));
        (tally.summary(), tally.running_score())
    };
    // Wilson's interval for 34 of 34 begins at 89.85 %.
    for (halves, words) in [
        (&[2; 34][..], "at least +378.8"),
        (&[0; 34], "at most -378.8"),
        (&[0, 0, 0, 0, 0, 2], "-279.6"),
        (&[0, 0, 0, 0, 0, 2], " to +"),
        // And that for half of 2 is 9.45 to 90.55 %.
        (&[1, 1], "-392.5 to +392.5"),
    ] {
        let (summary, live) = summary(halves);
        assert!(
            [summary.to_text(), summary.to_html(), live].iter().all(|it| it.contains(words)),
            "{}",
            summary.to_text()
        );
    }
    let (sweep, _) = summary(&[2; 34]);
    assert!(!sweep.to_text().contains("n/a"), "{}", sweep.to_text());
    assert_eq!(json!([sweep.pairings[0].elo, sweep.pairings[0].elo_high]), json!([null, null]));
}

#[test]
fn the_likelihood_of_superiority_and_nelo_agree_with_the_interval() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let mut count = |_| [0, 0, 0, 1, 2, 9, 60][rng.below(7)];
        let scores =
            Scores { pairs: Pentanomial(std::array::from_fn(&mut count)), singles: std::array::from_fn(count) };
        let Some(lead) = scores.lead() else { continue };
        for rating in lead.nelo.into_iter().chain([lead.elo]) {
            assert_eq!(rating.low.is_some_and(|low| low > 0.0), lead.superiority > 0.975, "{scores:?}");
            assert_eq!(rating.high.is_some_and(|high| high < 0.0), lead.superiority < 0.025, "{scores:?}");
        }
    }
}

fn singles(engines: [usize; 2], singles: [u64; 3]) -> Meeting {
    Meeting { engines, scores: Scores { singles, ..Scores::default() } }
}

#[test]
fn the_fit_settles_however_far_apart_the_engines_are() {
    let mut meetings: Vec<Meeting> = (1..400).map(|engine| singles([engine, engine - 1], [1, 0, 9])).collect();
    let top = ratings(400, &meetings, Some(0)).unwrap()[399].unwrap();
    assert!((top.elo - 399.0 * 400.0 * 9f64.log10()).abs() < 0.01, "{top:?}");
    // The weakest beats the strongest once, which takes one point from each link of the chain.
    meetings.push(singles([0, 399], [0, 0, 1]));
    let top = ratings(400, &meetings, Some(0)).unwrap()[399].unwrap();
    assert!((top.elo - 399.0 * 400.0 * 4f64.log10()).abs() < 0.01, "{top:?}");
}
