//! The lines of the Universal Hive Protocol, as a client writes and reads them.

use crate::rules::{Side, Verdict};
use crate::talk::drivers::{SearchLimits, Time, TimeForm};
use crate::talk::ugi::{OptionKind, OptionSpec};
use std::str::FromStr;
use std::time::Duration;

/// The letter of each expansion in a GameTypeString, and its name in the reply to `info`.
pub const EXPANSIONS: [(char, &str); 3] = [('M', "Mosquito"), ('L', "Ladybug"), ('P', "Pillbug")];

/// A clock is shared out as if this many moves were always still to come.
const MOVES_AHEAD: u32 = 20;

/// Whether this line ends a reply.
pub fn is_end(line: &str) -> bool {
    line.eq_ignore_ascii_case("ok")
}

/// Whether this line says that the command failed.
pub fn is_error(line: &str) -> bool {
    let word = line.split([' ', '\t', ':']).next().unwrap_or_default();
    ["err", "error", "invalidmove"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The name in an `id` line.
pub fn id_name(line: &str) -> Option<&str> {
    let (word, name) = line.split_once(char::is_whitespace)?;
    word.eq_ignore_ascii_case("id").then(|| name.trim())
}

/// `Base+MLP` for `hive-mlp`; `None` for a game that UHP cannot name.
pub fn game_type(game: &str) -> Option<String> {
    if game == "hive" {
        return Some("Base".into());
    }
    let letters = game.strip_prefix("hive-")?.to_uppercase();
    letters
        .chars()
        .all(|letter| EXPANSIONS.iter().any(|(known, _)| *known == letter))
        .then(|| format!("Base+{letters}"))
}

/// A move's name has a comma where UHP has a space.
pub fn move_string(name: &str) -> String {
    name.replace(',', " ")
}

/// The move in a line of the reply to `bestmove`, and the depth if the line is `move;depth;score`.
pub fn best_move(line: &str) -> (String, Option<u32>) {
    let mut fields = line.split(';');
    let words: Vec<&str> = fields.next().unwrap_or_default().split_whitespace().collect();
    (words.join(" "), fields.next().and_then(|depth| depth.trim().parse().ok()))
}

/// What the fields of a GameString say.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct GameState {
    pub verdict: Option<Verdict>,
    pub mover: Side,
    pub plies: usize,
}

impl GameState {
    pub fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split(';').map(str::trim).skip(1);
        let verdict = match fields.next()?.to_ascii_lowercase().as_str() {
            "notstarted" | "inprogress" => None,
            "draw" => Some(Verdict::Draw),
            "whitewins" => Some(Verdict::Win(Side::White)),
            "blackwins" => Some(Verdict::Win(Side::Black)),
            _ => return None,
        };
        let mover = match fields.next()?.split_once('[')?.0.to_ascii_lowercase().as_str() {
            "white" => Side::White,
            "black" => Side::Black,
            _ => return None,
        };
        Some(Self { verdict, mover, plies: fields.filter(|field| !field.is_empty()).count() })
    }
}

/// Reads `Name;type;value;default`, which the bounds or the choices may follow.
pub fn option(line: &str) -> Option<OptionSpec> {
    let fields: Vec<&str> = line.split(';').map(str::trim).collect();
    let [name, kind, _, default, ref rest @ ..] = fields[..] else { return None };
    let kind = match kind.to_ascii_lowercase().as_str() {
        "bool" => OptionKind::Check,
        "int" => OptionKind::Spin { min: bound(rest.first(), i64::MIN)?, max: bound(rest.get(1), i64::MAX)? },
        "double" => OptionKind::Decimal { min: bound(rest.first(), f64::MIN)?, max: bound(rest.get(1), f64::MAX)? },
        "enum" if !rest.is_empty() => OptionKind::Combo { choices: rest.iter().map(|&choice| choice.into()).collect() },
        "enum" | "string" => OptionKind::String,
        _ => return None,
    };
    (!name.is_empty()).then(|| OptionSpec { name: name.into(), kind, default: default.into() })
}

fn bound<T: FromStr>(field: Option<&&str>, widest: T) -> Option<T> {
    field.filter(|field| !field.is_empty()).map_or(Some(widest), |field| field.parse().ok())
}

/// The command that sets an option. The error says what is valid.
pub fn set_option(declared: &[OptionSpec], name: &str, value: &str) -> Result<String, String> {
    let option = OptionSpec::find(declared, name)?;
    let value = option.check_value(value)?;
    let value = match option.kind {
        OptionKind::Check if value == "true" => "True",
        OptionKind::Check => "False",
        _ => &value,
    };
    Ok(format!("options set {} {value}", option.name))
}

/// The command for a search. UHP has no clocks, so the client decides how much of one a move gets.
pub fn search(limits: &SearchLimits) -> String {
    let time = match limits.time {
        Time::Unlimited => return format!("bestmove depth {}", limits.depth.unwrap_or(1)),
        Time::PerMove(time) => time,
        Time::Clocks { mover, clocks, moves_to_go } => {
            let clock = clocks[mover.index()];
            let share = clock.left / moves_to_go.map_or(MOVES_AHEAD, |moves| moves.saturating_add(1));
            // An engine takes all that it is given and a little more, so a reserve stays on the clock.
            (share + clock.increment * 3 / 4).min(clock.left / 2)
        }
    };
    let time = time.max(Duration::from_millis(1));
    let clock_face = |seconds: u64| format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match (limits.time_form, time.as_secs(), time.subsec_millis()) {
        (TimeForm::WholeSeconds, seconds, _) | (_, seconds, 0) => {
            format!("bestmove time {}", clock_face(seconds.max(1)))
        }
        (TimeForm::Fractions, seconds, millis) => format!("bestmove time {}.{millis:03}", clock_face(seconds)),
        (TimeForm::DecimalSeconds, seconds, millis) => format!("bestmove seconds {seconds}.{millis:03}"),
    }
}
