//! A test for each rule of the games on the kit.

use quintile::{Play, Variant};

fn at(game: &str, line: &str) -> Play {
    Variant::parse(game).unwrap().position(line).unwrap_or_else(|error| panic!("{line}: {error}"))
}

/// The legal moves that begin with `start`, sorted.
fn moves(play: &Play, start: &str) -> String {
    let mut names = play.legal_moves();
    names.retain(|name| name.starts_with(start));
    names.sort();
    names.join(" ")
}

fn end(play: &Play) -> String {
    play.outcome().map_or("none".into(), |outcome| format!("{} {}", outcome.verdict.word(), outcome.ending))
}

/// Declares a test for each rule: the game, a position line, and what must hold after it.
macro_rules! rules {
    ($($name:ident: $game:literal, $line:literal, $($check:ident($($expected:literal),+)),+;)*) => {$(
        #[test]
        fn $name() {
            $(rules!(@$check $game, $line, $($expected),+);)+
        }
    )*};
    (@fen $game:literal, $line:literal, $fen:literal) => { assert_eq!(at($game, $line).fen(), $fen) };
    (@ends $game:literal, $line:literal, $end:literal) => { assert_eq!(end(&at($game, $line)), $end) };
    (@moves $game:literal, $line:literal, $start:literal, $all:literal) => { assert_eq!(moves(&at($game, $line), $start), $all) };
    (@reads $game:literal, $line:literal, $typed:literal, $name:literal) => {
        assert_eq!(at($game, $line).check_move($typed).unwrap(), $name)
    };
    (@refuses $game:literal, $line:literal, $typed:literal, $rule:literal) => {
        let error = at($game, $line).check_move($typed).unwrap_err().to_string();
        assert!(error.contains($rule), "{error}");
    };
    (@is_refused $game:literal, $line:literal, $cause:literal) => {
        let error = Variant::parse($game).unwrap().position($line).unwrap_err().to_string();
        assert!(error.contains($cause), "{error}");
    };
}

rules! {
    six_first_piece_avoids_whites_own: "six", "startpos", moves("", "c1 d2 d3"), refuses("a2", "starting piece");
    six_piece_touches_another: "six", "startpos moves d3", refuses("a4", "beside another"), refuses("z9", "too far");
    six_hole_may_be_filled: "six", "1wb/w1w/bw1 b 9 9", moves("c3", "c3");
    six_moves_only_with_an_empty_hand: "six", "startpos", refuses("b2d2", "until its side's hand is empty");
    six_row_wins: "six", "bbbbb/wwwww w 9 9 moves g2", ends("p1win line");
    six_filled_triangle_wins: "six", "bb1/bww/www w 9 9 moves d4", ends("p1win triangle");
    six_circle_wins_round_any_cell: "six", "2w/wbw/ww1 w 9 9 moves c4", ends("p1win circle");
    six_smaller_part_is_captured: "six", "bww4/wbbwwbb/wbwb3/bbw4 w 0 0 moves f4e5", fen("bwww/wbbw/wbwb/bbw1 b 0 0");
    six_lifted_piece_goes_elsewhere: "six", "bww4/wbbwwbb/wbwb3/bbw4 w 0 0", refuses("f4f4", "another cell"), refuses("f4i4", "largest part");
    six_equal_parts_are_chosen: "six", "wbwbwbwbwbwbw w 0 0", refuses("h2b3", "h2b3:b2"), moves("h2j3", "h2j3:i2");
    six_too_few_loses_even_for_the_mover: "six", "bwbwbwbwbbww w 0 0 moves l2a2", ends("p2win too-few");
    six_with_both_too_few_more_pieces_win: "six", "wbwbwbwbwbwbw w 0 0 moves h2b3:b2", ends("p1win too-few");
    six_without_splits_a_pinned_side_passes: "six-nosplit", "bwbwbwbwbwbwb w 0 0", moves("", "pass"), refuses("c2c3", "would split");
    six_fen_is_connected: "six", "w1b w 9 9", is_refused("connected");

    ringo_ring_goes_beside_another: "ringo", "startpos", refuses("b2a1", "shares a side with another ring"), refuses("b2", "must then move");
    ringo_disc_goes_into_a_ring: "ringo", "startpos", refuses("c3a2", "into a ring");
    ringo_disc_comes_from_the_hand_first: "ringo", "startpos moves b2c3 b3a4", refuses("c2:d3f3", "from the hand");
    ringo_winning_disc_keeps_its_ring: "ringo", "WBWB/BWB1/wwwW w 7 7", moves("e2", "e2"), refuses("e2e3", "wins at once");
    ringo_four_discs_win: "ringo", "WBWB/BWB1/wwwW w 7 7 moves e2", ends("p1win discs"), fen("WBWB/BWB1/www(wW) b 6 7");
    ringo_rings_win_whoever_lines_them_up: "ringo", "startpos moves c2a2 e3e5", ends("p2win rings");
    ringo_taken_disc_leaves_one_group: "ringo", "WBW2/BWBww/1BW2 w 0 0", refuses("e3:b4b2", "one group"), refuses("b4b2", "name first the disc");
    ringo_ring_may_fill_the_cell_of_the_taken_disc: "ringo", "WBW1/BWBw/1BW1 w 0 0", moves("e3:b4e3", "e3:b4e3");
    ringo_taken_disc_is_not_in_the_row: "ringo", "WBWB/BWB1/wwwW w 0 0", moves("b2:e2e3", "b2:e2e3");
    ringo_side_with_no_disc_passes: "ringo", "WBW/B1B/WBW w 0 0", moves("", "pass");
    ringo_fen_has_eight_rings: "ringo", "WBW/B1B/WB1 w 9 9", is_refused("four rings");

    cubeo_new_die_avoids_enemies: "cubeo", "startpos", moves("+", "+-1,0 +0,-1 +0,1"), refuses("+1,1", "no side with an enemy");
    cubeo_new_die_slides_in: "cubeo", "(b1)(w1)(b1)/(w1)1(w1)/(b1)(w1)(b1) w 2 2 0,0", refuses("+1,1", "from outside");
    cubeo_die_steps_exactly_its_value: "cubeo", "(w2)2/(w1)(b1)(b2) w 4 4 0,0", moves("2,0,1", "2,0,1->0,-1 2,0,1->2,1");
    cubeo_pinned_die_stays: "cubeo", "(w1)(w1)(b1) w 4 5 0,0", refuses("1,1,0->1,1", "pinned");
    cubeo_move_names_the_value: "cubeo", "startpos", refuses("2,0,0->1,1", "shows 1");
    cubeo_merge_needs_three_dice: "cubeo", "(w1)(w1)(b1) w 4 5 0,0", refuses("1,0,0+>1,0", "three dice");
    cubeo_merged_die_returns_to_hand: "cubeo", "(w2)(w3)(w1)(b1) w 3 5 0,0 moves 2,0,0+>1,0", fen("(w5)(w1)(b1) b 4 5 1,0");
    cubeo_merge_above_six_wins: "cubeo", "(w4)(w3)(w1)(b1) w 3 5 0,0 moves 4,0,0+>1,0", ends("p1win merge");
    cubeo_larger_dice_need_more: "cubeo-d8", "(w4)(w3)(w1)(b1) w 3 5 0,0 moves 4,0,0+>1,0", ends("none");
    cubeo_blocked_side_loses: "cubeo", "(w1)(b1)(w1) b 4 0 0,0", ends("p1win blocked");
    cubeo_repetition_ignores_shifts: "cubeo", "startpos moves 1,0,0->1,-1 1,1,0->2,-1 1,1,-1->2,-2 1,2,-1->3,-2", ends("draw repetition");
    cubeo_strict_move_changes_the_formation: "cubeo-strict", "startpos", moves("1,", ""), refuses("1,0,0->1,1", "turn or mirror");

    exxit_dance_is_compulsory: "exxit", "startpos moves 0,-1 0,0", moves("", "0,-1-0,0"), refuses("1,-1", "who can dance must");
    exxit_stack_is_sown_from_the_bottom: "exxit", "2b1/(wBBW)(bB)ww/bw2 w 7 5 31 0 0,0 moves 0,-1-3,-1", fen("2b1/w(bBB)(wB)(wW)/bw2 b 7 5 31 0 0,0");
    exxit_stones_over_the_edge_are_a_prisoner: "exxit", "(wBBW)(bB) w 7 5 30 0 0,0 moves 0,0-2,0", fen("w(bBB)(BW) b 7 5 30 0 0,0");
    exxit_first_stack_is_no_taller: "exxit", "(wW)(bBB) w 7 6 30 0 0,0", refuses("0,0-1,0", "may not be taller");
    exxit_first_stack_is_the_opponents: "exxit", "(wWW)(wW)(bBB) w 5 6 30 0 0,0", refuses("0,0-2,0", "must be the opponent's");
    exxit_no_stone_lands_on_a_prisoner: "exxit", "(wWW)(bB)B w 6 6 30 0 0,0", refuses("0,0-2,0", "on a prisoner");
    exxit_dance_makes_a_prisoner_if_it_can: "exxit", "w(bB)(wWW)(bB) w 6 6 30 0 0,0", moves("", "2,0-4,0"), refuses("2,0-0,0", "make a prisoner");
    exxit_prisoner_must_touch_two_tiles: "exxit", "wbW w 7 8 30 0 0,0", refuses("+2,0", "touches two tiles");
    exxit_connected_prisoners_go_together: "exxit", "1WB/wb1 w 7 7 30 0 0,0", moves("+", "+1,-1+2,-1"), refuses("+1,-1", "whole connected group"), reads("+2,-1;+1,-1", "+1,-1+2,-1");
    exxit_freed_stones_return: "exxit", "1WB/wb1 w 7 7 30 0 0,0 moves +1,-1+2,-1", fen("1ww/wb1 b 8 8 28 0 0,0");
    exxit_last_tiles_free_a_part: "exxit", "1WB/wb1 w 7 7 1 0 0,0", moves("+", "+1,-1");
    exxit_largest_group_counts_twice: "exxit", "wbbwbw w 0 0 9 0 0,0 moves pass pass", ends("p2win passes");
    exxit_last_tile_ends_the_game: "exxit", "1WB/wb1 w 7 7 1 0 0,0 moves +1,-1", ends("p1win last-tile");
    exxit_ex_nihilo_opens_with_six_tiles: "exxit-exnihilo", "startpos moves +0,0 +1,0 +2,0 +3,0 +4,0 +5,0", fen("wbwbwb w 8 8 33 0 0,0"), moves("+", "");

    mambo_first_tile_is_one_of_two: "mambo", "startpos", moves("", "b2brr b2rbb");
    mambo_points_keep_their_colours: "mambo", "startpos moves b2brr", moves("c2", "c2bbr c2brr c2rbr"), refuses("c2rrb", "keep the colour");
    mambo_tile_has_both_colours: "mambo", "startpos moves b2brr", refuses("c2rrr", "not all alike");
    mambo_lone_point_can_be_killed: "mambo", "startpos moves b2brr c3rrb b3rbr", ends("p1win kill");
    mambo_mamba_has_no_kills: "mambo-mamba", "startpos moves b2brr c3rrb b3rbr", ends("none");
    mambo_largest_group_wins_at_the_end: "mambo-2", "startpos moves b2brr c2brr", ends("p1win size");
    mambo_mamba_largest_group_loses: "mambo-mamba-2", "startpos moves b2brr c2brr", ends("p2win size");
    mambo_equal_groups_draw: "mambo-2", "startpos moves b2brr c2bbr", ends("draw tie");
    mambo_fen_has_matching_tiles: "mambo", "(brr)(rrb) w 9", is_refused("does not match");

    pentup_first_piece_has_one_place: "pentup", "startpos", moves("X", "X@f7g6g7g8h7"), refuses("I@f6g6h6i6j6", "one fixed place");
    pentup_cells_are_read_in_any_order: "pentup", "startpos", reads("x@h7g8g7g6f7", "X@f7g6g7g8h7"), refuses("I@f7g6g7g8h7", "shape of the X");
    pentup_piece_shares_a_side: "pentup", "startpos moves I@f6f7f8f9f10", refuses("I@g1g2g3g4g5", "share a side");
    pentup_piece_lies_level: "pentup", "startpos moves I@f6f7f8f9f10", refuses("I@f7f8f9f10f11", "same height");
    pentup_piece_rests_on_two: "pentup", "startpos moves I@f6f7f8f9f10", refuses("I@f6f7f8f9f10", "at least two");
    pentup_piece_goes_as_high_as_it_can: "pentup", "startpos moves I@f6f7f8f9f10 I@g6g7g8g9g10", refuses("P@h6h7h8i6i7", "fits on level 2"), reads("X@h7i6i7i8j7", "X@h7i6i7i8j7");
    pentup_piece_is_laid_once: "pentup", "startpos moves I@f6f7f8f9f10 I@g6g7g8g9g10", refuses("I@h6h7h8h9h10", "laid the I already");
    pentup_fen_counts_its_levels: "pentup", "(I1)(I1) b 010000000000 000000000000", is_refused("five for each piece");
}
