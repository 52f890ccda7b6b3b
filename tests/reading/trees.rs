//! Side lines, comments, marks and scores on their way through PGN.

use quintile::internal::base::rng::Rng;
use quintile::internal::record::{Eval, GameReader, MoveTree, Node, Score, SearchNote, StoredGame};
use quintile::{Play, Variant};

fn read(game: &str, text: &str) -> (StoredGame, MoveTree, Vec<String>) {
    let mut stored = GameReader::new(text.as_bytes()).next().unwrap().unwrap();
    let (_, play) = stored.replay(&Variant::parse(game).unwrap()).unwrap();
    let (tree, faults) = stored.tree(&play);
    (stored, tree, faults)
}

fn movetext(game: &str, text: &str) -> String {
    let (stored, tree, _) = read(game, text);
    stored.to_pgn_with(&tree).split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn annotated_games_are_written_as_they_were_read() {
    for (game, text) in [
        ("hexquint", "{Before} 1. e5 e6?? {bad} (1... d4! $14 2. f6 (2. a1 a2) (2. b1)) ({Or} 1... f6) 2. d4 *"),
        ("hexquint", "1. e5 {book} 1... e6 {-0.05/7 1.250s} {[%eval #-3] [%best d4] [%clk 0:04:58.5] prose} 1-0"),
        ("hexquint", "1. e5 {+1 for style} 1... e6 {5s is not enough [%cal Ga1] [%eval soon]} *"),
        ("hexquint", "1. e5 e6 (1... e6 2. d4 (2. a1)) 0-1"),
        ("trax", "1. @0+! (1. @0/ B1\\? $16) 1... B1\\ {[%eval -0.35]} *"),
        ("hive", "1. wS1 bS1,wS1-?! (1... bG1,wS1\\ 2. wQ,-wS1) 2. wQ,-wS1 *"),
    ] {
        assert_eq!(movetext(game, text), text);
    }
}

#[test]
fn other_spellings_become_the_standard_ones() {
    assert_eq!(movetext("hexquint", "1. E5 += $1 e6$4$4 (1... D4±) *"), "1. e5! $14 e6?? (1... d4 $16) *");
    assert_eq!(
        movetext("hexquint", "1. e5 {one\ntwo} {three} (1. e5 d4) e6"),
        "1. e5 {one two three} 1... e6 (1... d4) *"
    );
    assert_eq!(movetext("hexquint", "1. e5 {+0.35/7 0.012s, it wins}"), "1. e5 {+0.35/7 0.012s} {it wins} *");
    let (_, tree, _) = read("hive", "1. wS1 bS1 wS1- (1... bG1 wS1/+= {[%eval 0.2,14]}) *");
    let Node { name, text, marks, eval, .. } = &tree[3];
    assert_eq!((name.as_str(), text.as_deref()), ("bG1,wS1/", Some("bG1 wS1/")));
    assert_eq!((&marks[..], *eval), (&["$14".to_owned()][..], Some(Eval::Cp(20))));
}

#[test]
fn prose_stays_prose_whatever_it_looks_like() {
    let search = SearchNote { time_ms: 12, depth: Some(7), score: Some(Score::Cp(35)) };
    for prose in
        ["+1", "+0.5", "2/3", "5s", "book", "+0.35/7 0.012s", "0.003s", "-M4/9 wins", "[%eval 1.5] }", "[%clk 1:00]"]
    {
        for (book, search, eval) in [(false, None, None), (true, None, None), (false, Some(search), Some(Eval::Cp(9)))]
        {
            let (stored, mut tree, _) = read("hexquint", "1. e5 e6 (1... d4) *");
            tree[0].comment = prose.into();
            tree[1] = Node { comment: prose.into(), book, search, eval, ..tree[1].clone() };
            tree[3] = Node { comment: prose.into(), preface: prose.into(), ..tree[3].clone() };
            let (again, read_tree, _) = read("hexquint", &stored.to_pgn_with(&tree));
            assert_eq!(read_tree, tree);
            assert_eq!((again.opening_plies, again.notes.first().copied().flatten()), (book.into(), search));
        }
    }
    for prose in ["+1", "+0.5", "2/3", "5s"] {
        assert_eq!(read("hexquint", &format!("1. e5 {{{prose}}} *")).1[1].comment, prose);
    }
}

#[test]
fn every_form_of_a_players_figures_is_read() {
    for (text, time_ms, depth, score) in [
        ("+0.35/7 0.012s", 12, Some(7), Some(Score::Cp(35))),
        ("-M4/9 12s, White mates", 12_000, Some(9), Some(Score::Mate(-4))),
        ("0.00/3", 0, Some(3), Some(Score::Cp(0))),
        ("+1.00 0.000s", 0, None, Some(Score::Cp(100))),
        ("/7 1.250s", 1250, Some(7), None),
        ("0.003s", 3, None, None),
    ] {
        let (stored, tree, _) = read("hexquint", &format!("1. e5 {{{text}}} *"));
        assert_eq!([stored.notes[0], tree[1].search], [Some(SearchNote { time_ms, depth, score }); 2], "{text}");
    }
}

#[test]
fn a_side_line_that_breaks_the_rules_is_kept_as_a_comment() {
    let text = "1. e5 e6 (1... d4 2. z9 a1 (2... b1)) (a remark) 2. f6 *";
    assert_eq!(movetext("hexquint", text), "1. e5 e6 {(a remark)} (1... d4 {(z9 a1 ( 2... b1))}) 2. f6 *");
    assert!(read("hexquint", text).2.iter().any(|fault| fault.contains("illegal move 'z9' at ply 3")));
}

#[test]
fn side_lines_may_nest_deeper_than_any_stack() {
    let text = format!("1. e5 {}{} *", "(1. a1 ".repeat(50_000), ")".repeat(50_000));
    assert_eq!(movetext("hexquint", &text), "1. e5 (1. a1) *");
}

/// Each node's moves from the root and its annotations, with the children in order.
fn outline(tree: &MoveTree, node: usize) -> String {
    let children: Vec<String> = tree.children(node).iter().map(|&child| outline(tree, child)).collect();
    format!("{:?} {} {children:?}", Node { parent: 0, text: None, ..tree[node].clone() }, node == tree.end())
        .replace('\\', "")
}

fn random_tree(start: &Play, rng: &mut Rng) -> MoveTree {
    const COMMENTS: [&str; 6] = ["plain", "a } b { c", "; (1. e5) 1-0 [Event \"x\"]", "é ½ <b>", "% x", "\"q\" \\"];
    let mut tree = MoveTree::of_record(&StoredGame::default());
    let mut plays = vec![start.clone()];
    for _ in 0..25 {
        let parent = plays.len() - 1 - rng.below(plays.len().min(4) as _) as usize;
        let Some(name) = rng.choose(&plays[parent].legal_moves()).cloned() else { continue };
        let mut play = plays[parent].clone();
        let id = tree.add_line(parent, &mut play, std::slice::from_ref(&name)).unwrap();
        play.play(&name).unwrap();
        plays.extend((id == plays.len()).then_some(play));
        match rng.below(8) {
            0 => tree[id].comment = rng.choose(&COMMENTS).unwrap().to_string(),
            1 => tree[id].add_mark(rng.choose(&["!!", "?!", "+-", "$140"]).unwrap()),
            2 => tree[id].eval = rng.choose(&[Eval::Cp(-7), Eval::Cp(1234), Eval::Mate(-2)]).copied(),
            3 => tree[id].judge(Some(("?", name))),
            4 => tree[id].clock = Some(rng.below(9_000_000) as u64),
            5 if plays.len() < 12 => tree.extend_game(),
            _ => {}
        }
    }
    tree
}

#[test]
fn random_trees_of_every_game_survive_writing_and_reading() {
    let mut rng = Rng::new(15);
    for rules in Variant::rule_sets() {
        for _ in 0..5 {
            let tree = random_tree(&rules.start(), &mut rng);
            let pgn = StoredGame::default().to_pgn_with(&tree);
            let (_, again, faults) = read(rules.name(), &pgn);
            assert_eq!((outline(&again, 0), faults), (outline(&tree, 0), Vec::new()), "{pgn}");
        }
    }
}
