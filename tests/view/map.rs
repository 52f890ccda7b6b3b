//! `quintile map`.

use crate::{outcome, position, quintile};
use quintile::Variant;
use quintile::internal::base::rng::Rng;
use quintile::internal::view::{MoveValue, move_map};
use std::collections::HashSet;

#[test]
fn every_legal_move_has_a_place_of_its_own() {
    let mut rng = Rng::new(1);
    for game in Variant::rule_sets() {
        let mut play = game.start();
        for _ in 0..14 {
            let moves = play.legal_moves();
            let Some(next) = rng.choose(&moves).cloned() else { break };
            let values: Vec<_> =
                moves.into_iter().zip(1..).map(|(name, number)| (name, MoveValue::Win(number))).collect();
            let mut shown = Vec::new();
            for diagram in move_map(&*play.drawable().stage(&[]), &values) {
                let scene = diagram.scene;
                let spots: HashSet<_> = scene.values.iter().map(|&(spot, _)| spot).collect();
                assert_eq!(spots.len(), scene.values.len(), "{play:?}");
                assert!(spots.iter().all(|&spot| scene.picture.cell(spot).is_some()), "{play:?}");
                shown.extend(scene.values.iter().map(|(_, value)| value.to_string()));
                shown.extend(
                    scene
                        .remarks
                        .iter()
                        .filter_map(|remark| Some(remark.split_once(": W")?.1))
                        .map(|n| format!("W{n}")),
                );
            }
            shown.sort_by_key(|text| text[1..].parse::<u32>().unwrap());
            assert_eq!(shown, values.iter().map(|(_, value)| value.to_string()).collect::<Vec<_>>(), "{play:?}");
            play.play(&next).unwrap();
        }
    }
}

#[test]
fn the_one_defence_stands_out_among_the_losses() {
    let line = "startpos moves a1 i9 b2 h9 c3 a5 d4";
    let (status, svg, _) = outcome(&mut quintile(&["map", line, "--depth", "2", "--jobs", "2"]));
    let moves = position("hexquint", line).legal_moves().len();
    assert_eq!((status, svg.matches("class=\"value\"").count(), svg.matches(">L2<").count()), (0, moves, moves - 1));
    assert!(svg.contains(">Best here: e5 ("));

    let (status, _, err) = outcome(&mut quintile(&["map", &format!("{line} a4 e5"), "--depth", "2"]));
    assert!(status == 2 && err.contains("the game is over"), "{err}");
}
