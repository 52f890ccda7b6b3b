//! Every method against plain minimax with real threefold repetition, on small random graphs full of cycles.

use super::answer::EVER;
use super::campaign::{Front, Share};
use super::closure::Closure;
use super::dfpn::{Guide, Proofs, Quest};
use super::meter::Meter;
use super::notes::{Notes, plies_left};
use super::past::Past;
use super::rounds::Tools;
use super::{Solvable, Solver};
use crate::base::rng::{Rng, mix};
use crate::rules::{Game, History, Outcome, Side, Verdict};
use crate::think::nnue::Learning;
use crate::think::proof::{Step, Verifiable};
use crate::think::search::{OwnSolver, Tactics};
use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

const SPOTS: u64 = 5;
static NO_STOP: AtomicBool = AtomicBool::new(false);

/// A token on a graph that is drawn from `seed`. A move names the next spot; those past `SPOTS` end the game.
#[derive(Clone)]
struct Maze {
    seed: u64,
    spot: u64,
    side: Side,
}

impl Game for Maze {
    type Move = u64;
    const REPEATS: bool = true;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        let endings = [Outcome::win(Side::White, "exit"), Outcome::win(Side::Black, "exit"), Outcome::draw("exit")];
        self.spot.checked_sub(SPOTS).map(|ending| endings[ending as usize])
    }

    fn generate(&self, moves: &mut Vec<u64>) {
        let mut rng = Rng::new(self.key());
        let mut spots: Vec<u64> = (0..2 * SPOTS + 3).map(|spot| spot.checked_sub(SPOTS).unwrap_or(spot)).collect();
        rng.shuffle(&mut spots);
        spots.truncate(1 + rng.below(3));
        spots.sort_unstable();
        spots.dedup();
        moves.extend(spots);
    }

    fn play(&self, spot: u64) -> Self {
        Self { spot, side: !self.side, ..*self }
    }

    fn key(&self) -> u64 {
        mix(self.seed << 8 | self.spot << 1 | self.side.index() as u64)
    }

    fn fen(&self) -> String {
        format!("{} {}", self.spot, self.side.letter())
    }

    fn parse_fen(&self, fields: &[&str]) -> Result<Self, String> {
        Ok(Self { spot: fields[0].parse().unwrap(), side: Side::from_field(fields[1])?, ..*self })
    }

    fn move_name(&self, spot: u64) -> String {
        spot.to_string()
    }
}

impl Learning for Maze {}

impl OwnSolver for Maze {}

impl Tactics for Maze {
    fn evaluate(&self) -> i32 {
        (self.key() % 200) as i32 - 100
    }

    fn move_tag(&self, spot: u64) -> u32 {
        1 + spot as u32
    }
}

/// The memo's key holds how often each position has stood, which is all that the future depends on.
fn minimax(game: &mut History<Maze>, memo: &mut HashMap<(u64, Vec<u64>), Verdict>) -> Verdict {
    if let Some(outcome) = game.outcome() {
        return outcome.verdict;
    }
    let mut key = (game.current().key(), game.keys().to_vec());
    key.1.sort_unstable();
    if let Some(&verdict) = memo.get(&key) {
        return verdict;
    }
    let (mover, plies) = (game.current().side_to_move(), game.moves().len());
    let mut best = Verdict::Win(!mover);
    for mv in game.legal_moves() {
        game.push(mv);
        let verdict = minimax(game, memo);
        game.truncate(plies);
        if best != Verdict::Win(mover) && verdict != Verdict::Win(!mover) {
            best = verdict;
        }
    }
    memo.insert(key, best);
    best
}

fn value(game: &History<Maze>) -> Verdict {
    minimax(&mut game.clone(), &mut HashMap::new())
}

fn value_after(game: &History<Maze>, mv: u64) -> Verdict {
    let mut game = game.clone();
    game.push(mv);
    value(&game)
}

/// Unfinished games of a few random moves.
fn games(count: u64) -> impl Iterator<Item = History<Maze>> {
    (1..=count).map(|seed| {
        let mut rng = Rng::new(seed);
        let mut game = History::new(Maze { seed, spot: 0, side: Side::White });
        for _ in 0..rng.below(14) {
            let plies = game.moves().len();
            game.push(*rng.choose(&game.legal_moves()).unwrap());
            if game.outcome().is_some() {
                game.truncate(plies);
            }
        }
        game
    })
}

#[test]
fn the_solver_agrees_with_minimax_whatever_the_past_and_the_cap() {
    let (mut changed_by_past, mut changed_by_cap) = (0, 0);
    for (mut game, index) in games(900).zip(0..) {
        let uncapped = value(&game);
        changed_by_past += usize::from(uncapped != value(&History::new(game.current().clone())));
        game.set_max_plies((index % 2 == 0).then_some(game.moves().len() + 1 + index % 3));
        let truth = value(&game);
        changed_by_cap += usize::from(truth != uncapped);

        let found = game.solve(&mut Solver::new(1, &NO_STOP, &|_| {}).unwrap()).unwrap();
        assert_eq!(found.verdict, truth, "game {index}");
        assert_eq!(value_after(&game, game.parse_move(&found.best_move.unwrap()).unwrap()), truth, "game {index}");
        if let Some(plies) = found.within_plies {
            game.set_max_plies(Some(game.moves().len() + plies as usize));
            assert_eq!(value(&game), truth, "game {index}");
        }
    }
    assert!(changed_by_past >= 5 && changed_by_cap >= 5, "{changed_by_past} {changed_by_cap}");
}

#[test]
fn the_shortest_win_its_line_and_the_winning_moves_agree_with_minimax() {
    let mut long_wins = 0;
    for game in games(900) {
        let mut solver = Solver::new(1, &NO_STOP, &|_| {}).unwrap();
        let mut case = game.open_case(&mut solver).unwrap();
        case.shorten().unwrap();
        let (truth, win) = (value(&game), Verdict::Win(game.current().side_to_move()));
        let expected = game.legal_moves().into_iter().map(|mv| (mv.to_string(), Some(value_after(&game, mv) == win)));
        assert_eq!(case.winning_moves(), (expected.collect(), None));

        let mut played = game.clone();
        case.line().iter().for_each(|name| played.push(played.parse_move(name).unwrap()));
        assert_eq!(played.outcome().map(|outcome| outcome.verdict), Some(truth));
        if let Some(plies) = case.solution().within_plies.map(|plies| plies as usize) {
            let mut capped = game.clone();
            let wins_within = |&plies: &usize| {
                capped.set_max_plies(Some(game.moves().len() + plies));
                value(&capped) == truth
            };
            assert_eq!((1..).find(wins_within), Some(plies));
            assert_eq!(played.moves().len(), game.moves().len() + plies);
            long_wins += usize::from(plies > 3);
        }
    }
    assert!(long_wins > 10, "{long_wins}");
}

#[test]
fn the_verifier_accepts_the_solvers_strategies_and_no_false_claim() {
    let mut refused_cycles = 0;
    for game in games(600).map(|game| History::new(game.current().clone())) {
        let truth = value(&game);
        let verify =
            |winner, strategy: Vec<Step>| game.verify(winner, &mut (1..).zip(strategy), &|_, cause| panic!("{cause}"));
        let mut strategy = Vec::new();
        let mut solver = Solver::new(1, &NO_STOP, &|_| {}).unwrap();
        let written = game.open_case(&mut solver).unwrap().write_strategy(&mut |step| {
            strategy.push(step.clone());
            Ok(())
        });
        match truth {
            Verdict::Win(winner) => assert!(written.is_ok() && verify(winner, strategy).is_ok()),
            Verdict::Draw => assert!(written.is_err()),
        }

        let mut rng = Rng::new(game.current().seed);
        for side in Side::BOTH.repeat(4).into_iter().filter(|&side| truth != Verdict::Win(side)) {
            let guess = |spot| {
                let position = Maze { spot, side, ..*game.current() };
                let name = rng.choose(&position.legal_moves()).map(u64::to_string);
                Step { fen: Some(position.fen()), name, ..Step::default() }
            };
            let escape = verify(side, (0..SPOTS).map(guess).collect()).err().unwrap();
            let mut played = game.clone();
            escape.moves.iter().for_each(|name| played.push(played.parse_move(name).unwrap()));
            match played.outcome() {
                Some(outcome) => assert_ne!(outcome.verdict, Verdict::Win(side)),
                None => assert!(played.twice_seen().contains(&played.current().key())),
            }
            refused_cycles += usize::from(played.outcome().is_none());
        }
    }
    assert!(refused_cycles > 10, "{refused_cycles}");
}

#[test]
fn a_closure_alone_agrees_with_minimax() {
    for game in games(400) {
        let truth = value(&game);
        for attacker in Side::BOTH {
            let mut closure = Closure::new(game.current(), attacker, Past::of(&game), 1 << 16).unwrap();
            let run = Meter::new(&NO_STOP, &|_| {}).turn(u64::MAX, |meter| closure.run(meter));
            let (answer, mv) = run.unwrap().unwrap().unwrap();
            assert_eq!(answer.is_win(), truth == Verdict::Win(attacker));
            assert_eq!(answer.is_win(), value_after(&game, mv) == Verdict::Win(attacker));
        }
    }
}

#[test]
fn a_full_closure_gives_no_answer() {
    let game =
        games(400).find(|game| game.moves().is_empty() && game.legal_moves().iter().all(|&spot| spot < SPOTS)).unwrap();
    let mut closure = Closure::new(game.current(), Side::White, Past::of(&game), 1).unwrap();
    assert_eq!(Meter::new(&NO_STOP, &|_| {}).turn(u64::MAX, |meter| closure.run(meter)), Ok(Some(None)));
}

#[test]
fn proof_numbers_alone_find_only_true_wins_and_nearly_all_of_them() {
    let (mut wins, mut proofs, mut long_proofs) = (0, 0, 0);
    for (mut game, index) in games(900).zip(0..) {
        game.set_max_plies((index % 3 == 0).then_some(game.moves().len() + 1 + index % 4));
        for attacker in Side::BOTH {
            let (notes, guide) = (&Notes::new(Past::of(&game), 0, 1), &Guide::new::<Maze>(None));
            let quest = Quest { notes, proofs: &Proofs::new(1 << 20), guide, attacker, oracle: None, watch: None };
            let prove = |meter: &mut Meter| quest.prove(game.current(), &[], plies_left(&game), None, meter);
            wins += usize::from(value(&game) == Verdict::Win(attacker));
            if let Ok(Some(Some(win))) = Meter::new(&NO_STOP, &|_| {}).turn(8000, prove) {
                let mut capped = game.clone();
                capped.set_max_plies(Some(game.moves().len() + usize::from(win.plies)));
                assert!(win.plies <= plies_left(&game) && win.plies < EVER);
                assert_eq!([value(&capped), value_after(&capped, win.plan.mv)], [Verdict::Win(attacker); 2]);
                (proofs, long_proofs) = (proofs + 1, long_proofs + usize::from(win.plies > 4));
            }
        }
    }
    assert!(100 * proofs >= 99 * wins && long_proofs > 5, "{proofs} of {wins}, {long_proofs} long");
}

#[test]
fn the_replies_to_an_attack_add_up_to_a_win_only_where_minimax_has_one() {
    let mut wins = [0; 2];
    for game in games(200) {
        let (tools, meter) = (Tools::new(&game, 2, 1).unwrap(), &mut Meter::new(&NO_STOP, &|_| {}));
        let mut front = Front::choose(&game, Share { index: 0, count: 1 }, meter).unwrap();
        front.advance(game.moves().len(), 8000, &tools, None, meter).unwrap();
        if let Some(win) = front.conclude(game.moves().len(), 8000, &tools, meter).unwrap() {
            let mut capped = game.clone();
            capped.set_max_plies(Some(game.moves().len() + usize::from(win.plies)));
            assert_eq!([value(&capped), value_after(&capped, win.plan.mv)], [Verdict::Win(front.attacker); 2]);
            wins[usize::from(front.attacker == game.current().side_to_move())] += 1;
        }
    }
    assert!(wins.iter().all(|&count| count > 3), "{wins:?}");
}
