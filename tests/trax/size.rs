//! Layouts too large for the compact form of a position, up to the size limit.

use crate::plain::Table;
use crate::{after, reread};
use quintile::Verdict;
use quintile::internal::base::rng::Rng;
use quintile::internal::games::trax::{Position, Rules, SIZE_LIMIT};
use quintile::internal::rules::Game;
use quintile::internal::think::search::{Candidates, Stage, Tactics};

#[test]
fn a_layout_that_reaches_the_size_limit_is_drawn_whichever_way_it_grows() {
    let last = SIZE_LIMIT as usize;
    let column = |number| Position::cell_name(quintile::internal::rules::grid::Cell::new(number as i32, 1));
    let ways: [&dyn Fn(usize) -> String; 4] =
        [&|tile| format!("{}+", column(tile)), &|tile| format!("A{tile}+"), &|_| "@1+".into(), &|_| "A0+".into()];
    for way in ways {
        let moves: Vec<String> = (2..last).map(way).collect();
        let mut play = after("trax-loop", &format!("@0+ {}", moves.join(" "))).unwrap();
        assert_eq!((play.outcome(), play.legal_moves().len()), (None, 6 * last));
        play.play(&way(last)).unwrap();
        let outcome = play.outcome().unwrap();
        assert_eq!((outcome.verdict, outcome.ending), (Verdict::Draw, "size-limit"));
        assert_eq!(crate::position("trax-loop", &play.fen()).unwrap().outcome(), Some(outcome));
    }
}

#[test]
fn a_line_of_any_length_wins_even_at_the_size_limit() {
    for length in [8, 23, 31, 40, 47, 63] {
        // White's track turns down in the last column, and a curve there leads it out again.
        let row = format!("{}b", "p".repeat(length - 1));
        let start = Position::start(Rules::Unlimited).parse_fen(&[&row, "w"]).unwrap();
        let endings: Vec<_> = start.legal_moves().into_iter().filter_map(|mv| start.play(mv).outcome()).collect();
        assert!(endings.iter().any(|outcome| outcome.ending == "line") && start.wins_at_once(), "{row}");
        let column = vec!["P"; length + 1].join("/");
        assert_eq!(crate::position("trax", &format!("{column} w")).unwrap().outcome().unwrap().ending, "line");
    }
}

#[test]
fn a_game_of_over_a_thousand_tiles_keeps_in_step_with_the_plain_twin() {
    let mut rng = Rng::new(3);
    let mut position = Position::start(Rules::Unlimited);
    let mut table = Table::start(Rules::Unlimited);
    while position.tiles().count() <= 1000 {
        let moves = position.legal_moves();
        let mv = *rng.choose(&moves).unwrap();
        let next = position.play(mv);
        if next.outcome().is_none() {
            let cell = position.move_cell(mv);
            table = table.after_move((cell.file, cell.rank), mv.shape().symbol());
            position = next;
        }
    }
    let (width, height) = position.size();
    assert!(width.max(height) > 32, "{width} by {height}");
    assert_eq!((position.fen(), position.key()), (table.fen(), reread(&position).key()));
    let mut names: Vec<String> = position.legal_moves().into_iter().map(|mv| position.move_name(mv)).collect();
    names.sort();
    assert_eq!(names, Vec::from_iter(table.moves().into_keys()));
    assert_eq!(crate::evaluation::view(&position), crate::evaluation::view(&reread(&position)));
    let mut candidates = Candidates::default();
    position.candidates(Stage::Promising, &mut candidates);
    assert_eq!(candidates.moves().count(), names.len());
}
