//! The checks of each protocol, in their order.

use super::finding::Checked;
use super::probe::Probe;
use super::{basics, rules, searches, uhp, whole_game};
use crate::talk::drivers::Protocol;
use crate::talk::ugi::Dialect;

pub struct Check {
    pub name: &'static str,
    pub run: fn(&mut Probe) -> Checked,
    /// What to do when it fails.
    pub mend: &'static str,
}

/// If one of the first checks fails, no later one can mean anything.
pub const VITAL_CHECKS: usize = 3;
const READ_IN_SEARCH: &str = "read input on one thread while another searches, and let the search poll a stop flag";

const END_OF_INPUT: &str = "exit at the end of stdin, or the engine may outlive a referee that was killed";
const COMPARE_BY_HAND: &str = "send the position shown to the engine by hand, and compare its answers with the rules";

/// The checks of what UCI and UAI do not have.
const QUERIES: [&str; 4] = ["p1turn", "gameover", "result", "legality"];

pub fn checks(protocol: Protocol) -> impl Iterator<Item = &'static Check> {
    let list = if protocol == Protocol::Uhp { UHP } else { UGI_FAMILY };
    list.iter().filter(move |check| protocol == Protocol::Ugi || !QUERIES.contains(&check.name))
}

impl Check {
    /// The advice, in the words of this protocol.
    pub fn mend_in(&self, protocol: Protocol) -> String {
        let Some(dialect) = protocol.dialect() else { return self.mend.into() };
        let words = |dialect: &Dialect| dialect.clocks.into_iter().chain(dialect.increments).chain([dialect.greeting]);
        words(&Dialect::UGI)
            .zip(words(dialect))
            .fold(self.mend.into(), |text: String, (ugi, own)| text.replace(ugi, own))
    }
}

#[rustfmt::skip]
const UGI_FAMILY: &[Check] = &[
    Check { name: "handshake", run: basics::handshake, mend: "answer 'ugi' with 'id name', 'id author', the options and 'ugiok', and flush stdout after each line" },
    Check { name: "isready", run: basics::isready, mend: "answer every 'isready' with 'readyok'; a slow start needs a longer --response-timeout" },
    Check { name: "new-game", run: basics::new_game, mend: "accept 'uginewgame' and 'position startpos' without a reply" },
    Check { name: "identity", run: basics::identity, mend: "send 'id name NAME' and 'id author NAME' before 'ugiok'" },
    Check { name: "options", run: basics::options, mend: "declare 'option name N type T default D', and accept 'setoption name N value D'" },
    Check { name: "p1turn", run: basics::p1turn, mend: "answer 'query p1turn' with 'response true' or 'response false'" },
    Check { name: "gameover", run: basics::gameover, mend: "answer 'query gameover' with 'response false' while a move can be made, and else 'response true'" },
    Check { name: "result", run: basics::result, mend: "answer 'query result' with 'response' and p1win, p2win, draw, or none while the game goes on" },
    Check { name: "legality", run: basics::legality, mend: "answer 'query moves' with 'response' and the legal moves" },
    Check { name: "depth", run: searches::depth, mend: "answer 'go depth N' with exactly one line 'bestmove MOVE'" },
    Check { name: "nodes", run: searches::nodes, mend: "answer 'go nodes N' with exactly one 'bestmove', after about N nodes" },
    Check { name: "movetime", run: searches::movetime, mend: "look at the time inside the search, not only between depths; times are in milliseconds" },
    Check { name: "clocks", run: searches::clocks, mend: "read p1time, p2time, p1inc and p2inc; spend a fraction of p1time when player 1 is to move, and of p2time when player 2 is" },
    Check { name: "info", run: searches::info, mend: "send 'info' with depth, score, nodes, time and nps before 'bestmove'" },
    Check { name: "position", run: whole_game::position, mend: "let 'position' replace the whole game, from 'startpos' or from 'fen FEN', and then make its 'moves'" },
    Check { name: "stop", run: searches::stop, mend: READ_IN_SEARCH },
    Check { name: "infinite", run: searches::infinite, mend: "let 'go infinite' search until 'stop', and then send 'bestmove'" },
    Check { name: "isready-in-search", run: searches::isready_in_search, mend: READ_IN_SEARCH },
    Check { name: "stop-when-idle", run: searches::stop_when_idle, mend: "ignore 'stop' when no search is running" },
    Check { name: "unknown-command", run: basics::unknown_command, mend: "ignore a line that you do not know, and read on" },
    Check { name: "whole-game", run: whole_game::whole_game, mend: COMPARE_BY_HAND },
    Check { name: "rules", run: rules::rules, mend: COMPARE_BY_HAND },
    Check { name: "quit", run: basics::quit, mend: "exit with status 0 on 'quit'" },
    Check { name: "quit-in-search", run: searches::quit_in_search, mend: READ_IN_SEARCH },
    Check { name: "end-of-input", run: basics::end_of_input, mend: END_OF_INPUT },
    Check { name: "end-of-input-in-search", run: searches::end_of_input_in_search, mend: "stop an endless search and exit when stdin ends" },
];

#[rustfmt::skip]
const UHP: &[Check] = &[
    Check { name: "handshake", run: basics::handshake, mend: "print 'id NAME', the expansions and 'ok' at the start, unasked, and flush stdout after each reply" },
    Check { name: "identity", run: uhp::info, mend: "answer 'info' with 'id NAME', a line such as 'Mosquito;Ladybug;Pillbug', and 'ok'" },
    Check { name: "new-game", run: uhp::new_game, mend: "answer 'newgame' with a GameString, such as 'Base;NotStarted;White[1]'" },
    Check { name: "options", run: uhp::options, mend: "answer 'options' with a line 'NAME;TYPE;VALUE;DEFAULT' for each, and then its bounds or choices" },
    Check { name: "position", run: uhp::game_string, mend: "let 'newgame GAMESTRING' replay its moves" },
    Check { name: "invalid-move", run: uhp::invalid_move, mend: "answer an illegal or unreadable move with 'invalidmove', and leave the game as it was" },
    Check { name: "undo", run: uhp::undo, mend: "let 'undo N' take back N moves, and answer with the GameString" },
    Check { name: "depth", run: uhp::depth, mend: "answer 'bestmove depth N' with a legal MoveString, and do not play it" },
    Check { name: "movetime", run: uhp::time, mend: "answer 'bestmove time HH:MM:SS' within that time, and do not play the move" },
    Check { name: "rules", run: uhp::rules, mend: COMPARE_BY_HAND },
    Check { name: "unknown-command", run: uhp::unknown_command, mend: "answer a line that you do not know with 'err' and 'ok'" },
    Check { name: "quit", run: uhp::exit, mend: "exit with status 0 on 'exit'" },
    Check { name: "end-of-input", run: uhp::end_of_input, mend: END_OF_INPUT },
];
