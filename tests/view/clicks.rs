//! What every game's view must do, checked along random games.

use crate::position;
use quintile::internal::base::rng::Rng;
use quintile::internal::view::{Cell, Click, Ground, Picture, Scene, Spot, Stage, Surface, Turn};
use quintile::{Play, Variant};
use std::collections::{BTreeMap, BTreeSet};

const PLIES: usize = 70;
const OPENING_PLIES: usize = 8;

/// Plays each rule set by random clicks. `check` gets the game, its stage, and the turn made next with the scene
/// after it. A game's last rule set has the most options, and is played at length; of the others, only an opening.
fn along_random_games(games: u64, mut check: impl FnMut(&Play, &dyn Stage, &Turn, &Scene)) {
    let mut rule_sets = Variant::rule_sets().peekable();
    while let Some(rules) = rule_sets.next() {
        let is_last = rule_sets.peek().is_none_or(|next| next.listing().name != rules.listing().name);
        let (games, plies) = if is_last { (games, PLIES) } else { (1, OPENING_PLIES) };
        for seed in 0..games {
            let mut play = rules.start();
            let mut rng = Rng::new(seed);
            let mut made_by = Vec::new();
            while play.outcome().is_none() && play.plies() < plies {
                let before = play.clone();
                let stage = before.drawable().stage(&made_by);
                let mut clicks = Vec::new();
                while let Some(scene) = stage.scene(&clicks) {
                    clicks.push(rng.choose(&scene.targets).expect("an unfinished turn can go on").click);
                }
                let turn = stage.completed(&clicks).expect("the targets lead to a whole turn");
                play.play(&turn.name).unwrap();
                made_by.push(clicks);
                check(&before, stage.as_ref(), &turn, &play.drawable().stage(&made_by).start());
            }
        }
    }
}

#[test]
fn each_legal_move_has_clicks_of_its_own_that_start_no_other() {
    along_random_games(1, |play, stage, _, _| {
        let names = play.legal_moves();
        let mut turns: Vec<Turn> = names.iter().map(|name| stage.turn(name).unwrap()).collect();
        turns.sort_by(|one, other| one.clicks.cmp(&other.clicks));
        assert!(turns.windows(2).all(|pair| !pair[1].clicks.starts_with(&pair[0].clicks)), "{play:?}");
        assert_eq!(turns.iter().map(|turn| &turn.name).collect::<BTreeSet<_>>(), names.iter().collect());
        for turn in turns.iter().step_by(7) {
            assert_eq!(stage.completed(&turn.clicks).as_ref(), Some(turn));
        }
    });
}

#[test]
fn each_target_is_a_cell_or_a_choice_of_its_scene() {
    along_random_games(2, |play, stage, turn, _| {
        for made in 0..turn.clicks.len() {
            let scene = stage.scene(&turn.clicks[..made]).unwrap();
            assert_eq!(stage.completed(&turn.clicks[..made]), None);
            let picture = &scene.picture;
            let in_hand = picture.hands.iter().filter(|hand| hand.side == scene.to_move && hand.count > 0);
            let choices = in_hand.filter_map(|hand| hand.choice).chain(picture.choices.iter().map(|choice| choice.0));
            let cells = picture.cells.iter().map(|cell| Click::Cell(cell.spot));
            let shown: BTreeSet<Click> = cells.chain(choices.map(Click::Choice)).chain([Click::End]).collect();
            assert!(shown.iter().all(|&click| click < Click::Choice(picture.choice_limit)), "{play:?}");
            assert!(scene.targets.iter().all(|target| shown.contains(&target.click)), "{play:?} {turn:?}");
        }
    });
}

/// The symbols on each cell, from the lowest up. A figure may change, as when it shows a win.
fn pieces(scene: &Scene) -> BTreeMap<Spot, Vec<String>> {
    let symbols = |cell: &Cell| cell.covered.iter().chain(&cell.piece).map(|piece| piece.symbol.to_string()).collect();
    scene.picture.cells.iter().filter(|cell| cell.piece.is_some()).map(|cell| (cell.spot, symbols(cell))).collect()
}

fn tiles(scene: &Scene) -> BTreeMap<Spot, Ground> {
    let cells = scene.picture.cells.iter().filter(|cell| matches!(cell.ground, Ground::Tile(_)));
    cells.map(|cell| (cell.spot, cell.ground.clone())).collect()
}

/// So nothing jumps when names shift, and the marks of a move tell all that it did.
#[test]
fn a_move_changes_the_scene_by_its_effect_and_nothing_else() {
    along_random_games(4, |play, stage, turn, after| {
        let before = stage.start();
        let effect = &turn.effect;
        // A sketch makes room for each move, and has tests of its own.
        if before.picture.sketch.is_some() {
            return;
        }
        let mut expected = pieces(&before);
        let ends = effect.path.first().copied().zip(effect.path.last().copied());
        // The moving piece is on top of those that it carries from its own cell, which are listed from the lowest up.
        let journeys = ends.into_iter().chain(effect.carried.iter().copied().rev());
        let moved: Vec<_> = journeys.map(|(from, to)| (to, expected.get_mut(&from).unwrap().pop().unwrap())).collect();
        effect.captured.iter().for_each(|spot| assert!(expected.remove(spot).is_some(), "{play:?} {turn:?}"));
        moved.into_iter().rev().for_each(|(to, piece)| expected.entry(to).or_default().push(piece));
        expected.retain(|_, pile| !pile.is_empty());
        let mut found = pieces(after);
        for spot in effect.placed.iter().chain(&effect.forced) {
            let is_new_tile = tiles(after).contains_key(spot) && !tiles(&before).contains_key(spot);
            let is_new_piece = found.remove(spot) != expected.remove(spot);
            assert!(is_new_tile || is_new_piece, "{play:?} {turn:?}");
        }
        match before.picture.layout {
            Surface::Loose => assert!(found.keys().eq(expected.keys()), "{play:?} {turn:?}"),
            _ => assert_eq!(found, expected, "{play:?} {turn:?}"),
        }
        assert!(tiles(&before).iter().all(|(spot, tile)| tiles(after).get(spot) == Some(tile)), "{play:?} {turn:?}");
        assert_eq!(after.last.as_ref().map(|last| (&last.name, &last.effect)), Some((&turn.name, effect)));
    });
}

#[test]
fn the_preview_of_a_last_click_shows_what_then_lies_there() {
    along_random_games(1, |play, stage, turn, after| {
        let before = stage.scene(&turn.clicks[..turn.clicks.len() - 1]).unwrap().picture;
        let uppermost = |picture: &Picture, spot: Spot| picture.cell(spot).and_then(Cell::uppermost).cloned();
        let changed =
            turn.effect.arrivals().filter(|&spot| uppermost(&before, spot) != uppermost(&after.picture, spot));
        let expected: Vec<_> = changed.map(|spot| (spot, uppermost(&after.picture, spot).unwrap())).collect();
        assert!(stage.preview(&before, &turn.clicks) == expected, "{play:?} {turn:?}");
    });
}

#[test]
fn a_scene_reached_by_moves_names_its_cells_as_one_read_from_the_fen_does() {
    along_random_games(1, |play, stage, _, _| {
        let named = |scene: Scene| {
            let cells = scene.picture.cells.into_iter().filter(|cell| !cell.name.is_empty());
            let mut cells: Vec<String> =
                cells.map(|cell| format!("{} {:?}", cell.name, cell.uppermost().map(|piece| &piece.title))).collect();
            cells.sort();
            cells
        };
        let fen = play.fen();
        let fresh = play.restart_from(&fen.split(' ').collect::<Vec<_>>()).unwrap();
        assert_eq!(named(stage.start()), named(fresh.drawable().scene()));
    });
}

#[test]
fn each_refused_click_gets_its_rule_and_no_other_click_does() {
    along_random_games(1, |play, stage, turn, _| {
        for made in (0..turn.clicks.len()).filter(|_| play.plies() % 3 == 0) {
            let Scene { picture, targets, entered, to_move, .. } = stage.scene(&turn.clicks[..made]).unwrap();
            let cells = picture.cells.iter().filter(|cell| !cell.name.is_empty()).map(|cell| Click::Cell(cell.spot));
            let hands = picture.hands.iter().filter(|hand| hand.side == to_move && made == 0);
            // A second click on a cell takes the first back, and so does any other cell while choices are open.
            let is_tried = |click: &Click| entered.last() != Some(click) && picture.choices.is_empty();
            for click in cells.chain(hands.filter_map(|hand| hand.choice.map(Click::Choice))).filter(is_tried) {
                let rule = stage.refusal(&[&entered[..], &[click]].concat());
                let is_legal = targets.iter().any(|target| target.click == click);
                assert_eq!(rule.is_none(), is_legal, "{play:?} {entered:?} {click:?} {rule:?}");
            }
        }
    });
}

fn cell(x: i32, y: i32) -> Click {
    Click::Cell(Spot::new(x, y))
}

#[test]
fn of_like_stacks_the_clicked_ones_move() {
    let mut play = position("babylon", "startpos");
    let clicks = vec![cell(2, 3), cell(1, 0)];
    assert_eq!(play.drawable().stage(&[]).completed(&clicks).unwrap().name, "a1d1");
    assert_eq!(play.drawable().stage(&[]).completed(&[cell(2, 3), cell(2, 3)]), None);
    play.play("a1d1").unwrap();
    let names = |made_by: &[Vec<Click>]| {
        let picture = play.drawable().stage(made_by).start().picture;
        [(0, 3), (2, 3), (0, 0), (1, 0)].map(|(x, y)| picture.cell(Spot::new(x, y)).unwrap().name.clone())
    };
    assert_eq!(names(&[clicks]), ["a1", "", "d1", "a2"]);
    for unfit in [vec![], vec![cell(2, 2), cell(1, 0)], vec![Click::End, cell(i32::MAX, 0)]] {
        assert_eq!(names(&[unfit]), ["", "a1", "a2", "d1"]);
    }
}

/// The click on the cell of this name.
pub fn on(scene: &Scene, name: &str) -> Click {
    Click::Cell(scene.picture.cells.iter().find(|cell| cell.name == name).unwrap().spot)
}

#[test]
fn a_tile_that_may_be_followed_by_a_piece_needs_an_end() {
    let play = position("diydraughts", "startpos");
    let stage = play.drawable().stage(&[]);
    let b2 = on(&stage.start(), "b2");
    assert_eq!(stage.turn("T@b2").unwrap().clicks, [b2, Click::End]);
    assert_eq!(stage.turn("T@b2+P@b2").unwrap().clicks, [b2, b2]);
    let partway = stage.scene(&[b2]).unwrap();
    assert_eq!((tiles(&partway).len(), pieces(&partway).len()), (1, 0));
    assert_eq!(partway.hands().unwrap(), "In hand: White 19 tiles, 10 pieces; Black 20 tiles, 10 pieces");
}

#[test]
fn a_chain_of_jumps_is_shown_jump_by_jump() {
    let play = position("diydraughts", "WBwBwbB w 1 1 1 1 0");
    let stage = play.drawable().stage(&[]);
    let [b2, d2, f2] = ["b2", "d2", "f2"].map(|name| on(&stage.start(), name));
    assert_eq!(stage.turn("b2:d2:f2").unwrap().clicks, [b2, d2, f2]);
    let rank = |clicks: &[Click]| stage.scene(clicks).unwrap().text().lines().nth(1).unwrap().replace(' ', "");
    assert_eq!(rank(&[b2]), "2.WBwBwbB.");
    assert_eq!(rank(&[b2, d2]), "2.wbWBwbB.");
}

#[test]
fn a_pass_is_the_end_button_alone() {
    let play = position("diydraughts", "WwbB w 0 0 1 1 0");
    let targets = play.drawable().scene().targets;
    assert_eq!(targets.iter().map(|target| target.click).collect::<Vec<_>>(), [Click::End]);
    assert_eq!(targets[0].turn.as_ref().unwrap().name, "pass");
}

#[test]
fn any_prisoner_frees_its_group() {
    let play = position("exxit", "2b1/ww(BW)(W)/bww1 w 6 7 33 0 0,0");
    let stage = play.drawable().stage(&[]);
    let freed = ["2,-1", "3,-1"].map(|name| stage.completed(&[on(&stage.start(), name)]).unwrap().name);
    assert_eq!(freed, ["+2,-1+3,-1"; 2]);
}

#[test]
fn a_pentomino_is_previewed_whole_before_the_click_that_lays_it() {
    let play = position("pentup", "startpos moves W@f6f7g7g8h8");
    let stage = play.drawable().stage(&[]);
    let Turn { clicks, effect, .. } = stage.turn("V@g6h6i6i7i8").unwrap();
    assert_eq!(clicks[2..], [on(&stage.start(), "i6"), Click::End]);
    let previewed = stage.preview(&stage.scene(&clicks[..2]).unwrap().picture, &clicks[..3]);
    assert_eq!(previewed.iter().map(|&(spot, _)| spot).collect::<BTreeSet<_>>(), effect.placed.into_iter().collect());
    assert_eq!(previewed.len(), 5);
}

#[test]
fn clicks_in_json() {
    let clicks: Vec<Click> = serde_json::from_str(r#"[[2, -1], "end", 3]"#).unwrap();
    assert_eq!(clicks, [cell(2, -1), Click::End, Click::Choice(3)]);
    assert_eq!(serde_json::to_string(&clicks).unwrap(), r#"[[2,-1],"end",3]"#);
}
