//! The single-dash flags of fastchess and cutechess-cli, rewritten as our own before the command line is read.

use crate::base::text::excerpt;
use crate::referee::keys;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;

/// Flags that need only another name.
const RENAMED: &[(&str, &str)] = &[
    ("-engine", "--engine"),
    ("-each", "--each-overriding"),
    ("-concurrency", "--concurrency"),
    ("-use-affinity", "--affinity"),
    ("-sprt", "--sprt"),
    ("-tournament", "--tournament"),
    ("-resign", "--resign"),
    ("-draw", "--draw"),
    ("-variant", "--game"),
    ("-srand", "--seed"),
    ("-help", "--help"),
    ("-version", "--version"),
];

/// Flags that ask for what is always done.
const IMPLIED: &[&str] = &["-recover", "-force-concurrency"];

/// What to do in place of a flag that we lack, or on which the two programs differ.
const ADVICE: &[(&str, &str)] = &[
    ("-pgnout", "--out DIR writes DIR/games.pgn"),
    ("-epdout", "--out DIR keeps every game"),
    ("-config", "@FILE reads arguments from a file, and 'resume DIR' goes on with a match that had --out DIR"),
    ("-autosaveinterval", "--out DIR saves each game as it ends"),
    ("-maxmoves", "fastchess and cutechess-cli count its moves from different points; use --max-plies N"),
    ("-log", "use --log FILE"),
    ("-debug", "use --log FILE"),
    ("-ratinginterval", "stderr shows the running score, and 'report DIR' works during a match"),
    ("-noswap", "every opening is played with both colours"),
    ("-seeds", "a gauntlet is the first engine against the others"),
];

/// Rewrites the arguments after the program's name. `match` may be left out before a single-dash flag.
pub fn translate(mut arguments: Vec<OsString>) -> Result<Vec<OsString>> {
    let first = arguments.iter().position(|word| !is_verbosity(word)).unwrap_or_default();
    match arguments.get(first).and_then(|word| word.to_str()) {
        Some("match") => {}
        Some("-help" | "-version") => {}
        Some(flag) if is_classic(flag) => arguments.insert(first, "match".into()),
        _ => return Ok(arguments),
    }
    let (mut ours, mut rounds) = (Vec::new(), Rounds::default());
    let mut words = arguments.into_iter().peekable();
    while let Some(word) = words.next() {
        let Some(flag) = word.to_str().filter(|word| is_classic(word)) else {
            ours.push(word);
            continue;
        };
        if let Some((_, name)) = RENAMED.iter().find(|(theirs, _)| *theirs == flag) {
            ours.push(name.into());
            continue;
        }
        let values = std::iter::from_fn(|| words.next_if(|word| !word.as_encoded_bytes().starts_with(b"-")));
        let values: Result<Vec<String>, _> = values.map(OsString::into_string).collect();
        match (flag, &values.ok().with_context(|| format!("{flag} has a value that is not UTF-8"))?[..]) {
            ("-openings", values) => ours.extend(openings(values).context("-openings")?),
            ("-rounds" | "-games" | "-repeat", values) => rounds.read(flag, values)?,
            (_, []) if IMPLIED.contains(&flag) => {}
            _ => bail!("{} is not supported: {}", excerpt(flag), advice(flag)),
        }
    }
    ours.extend(rounds.games()?.map(|games| format!("--games={games}").into()));
    Ok(ours)
}

fn is_verbosity(word: &OsString) -> bool {
    word.to_str().and_then(|word| word.strip_prefix('-')).is_some_and(|rest| rest.bytes().all(|byte| byte == b'v'))
}

/// One dash and a word, as against `--flag`, `-h`, `-vv` and a negative number.
fn is_classic(word: &str) -> bool {
    let name = word.strip_prefix('-').unwrap_or_default();
    name.len() > 1
        && name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && !name.trim_matches('v').is_empty()
}

fn advice(flag: &str) -> &'static str {
    let known = ADVICE.iter().find(|(theirs, _)| *theirs == flag);
    known.map_or("'quintile-referee match --help' lists the flags; ours have two dashes", |(_, advice)| advice)
}

fn openings(words: &[String]) -> Result<Vec<OsString>> {
    let mut ours = Vec::new();
    let mut order = "sequential";
    ensure!(words.iter().any(|word| word.starts_with("file=")), "it needs file=FILE");
    for word in words {
        match keys::split(word)? {
            ("file", path) => ours.push(format!("--openings={path}")),
            ("order", value) => order = value,
            (key @ ("plies" | "start"), value) => ours.push(format!("--openings-{key}={value}")),
            // The file itself tells which it is.
            ("format", "epd" | "pgn") | ("policy", "round") => {}
            ("format", other) => bail!("format must be epd or pgn, not '{}'", excerpt(other)),
            ("policy", other) => bail!("policy={} is not supported: each round has one opening", excerpt(other)),
            (key, _) => return Err(keys::unknown(key, &["file", "format", "order", "plies", "start"])),
        }
    }
    ours.push(format!("--openings-order={order}"));
    Ok(ours.into_iter().map(OsString::from).collect())
}

/// `-rounds`, `-games` and `-repeat`, which together give the length of a match. A round is one pair.
#[derive(Default)]
struct Rounds {
    count: Option<u64>,
    games_given: bool,
}

impl Rounds {
    fn read(&mut self, flag: &str, values: &[String]) -> Result<()> {
        match (flag, &values.join(" ")[..]) {
            ("-rounds", count) => self.count = Some(keys::whole(flag, count, 1..=keys::MAX_GAMES / 2)?),
            ("-repeat", "" | "2") => {}
            ("-repeat", _) => bail!("-repeat can only be 2: each opening is played once with each colour"),
            (_, "2") => self.games_given = true,
            _ => bail!(
                "-games can only be 2, the games of a round, as fastchess and cutechess-cli differ on other \
                 numbers; use -rounds N for N pairs, or --games N"
            ),
        }
        Ok(())
    }

    fn games(&self) -> Result<Option<u64>> {
        ensure!(
            self.count.is_some() || !self.games_given,
            "-games needs -rounds N, whose default differs between fastchess and cutechess-cli; or use --games N"
        );
        Ok(self.count.map(|count| 2 * count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(line: &str) -> Result<String> {
        let words = translate(line.split(' ').map(OsString::from).collect())?;
        Ok(words.iter().map(|word| word.to_str().unwrap()).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_fastchess_command_becomes_ours() {
        assert_eq!(
            translated("-engine cmd=a -rounds 5 -games 2 -repeat -recover -openings file=b format=epd start=3 --json")
                .unwrap(),
            "match --engine cmd=a --openings=b --openings-start=3 --openings-order=sequential --json --games=10"
        );
    }

    #[test]
    fn other_commands_are_left_alone() {
        for line in ["check -- engine -depth 3", "-vv match -h --seed -1", "report -x"] {
            assert_eq!(translated(line).unwrap(), line);
        }
    }

    #[test]
    fn what_we_lack_is_refused_by_name() {
        for line in ["-tb x", "-games 10", "-games 2", "-repeat 4", "-maxmoves 9", "-pgnout a.pgn", "-noswap"] {
            let refusal = translated(&format!("match {line}")).unwrap_err().to_string();
            assert!(refusal.starts_with(line.split(' ').next().unwrap()), "{refusal}");
        }
    }
}
