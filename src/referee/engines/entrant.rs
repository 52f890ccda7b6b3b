//! An engine as the command line describes it: the words of `--engine` over those of `--each`.

use super::{Limits, TimeControl};
use crate::base::program::{CommandLine, bundled_engine, split_words};
use crate::base::text::excerpt;
use crate::referee::keys;
use crate::referee::rules::Rules;
use crate::talk::client::Launch;
use crate::talk::drivers::{Protocol, TimeForm};
use crate::talk::ugi::same_name;
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::time::Duration;

const KEYS: &[&str] = &[
    "cmd",
    "args",
    "arg",
    "dir",
    "name",
    "option.NAME",
    "tc",
    "st",
    "depth",
    "plies",
    "nodes",
    "timemargin",
    "restart",
    "ponder",
    "proto",
];

/// The `cmd` of the bundled engine.
const BUILTIN: &str = "builtin";
const DEFAULT_MARGIN: Duration = Duration::from_millis(50);

/// What one or more groups of `KEY=VALUE` words say.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct EngineKeys {
    cmd: Option<String>,
    args: Option<Vec<String>>,
    dir: Option<String>,
    name: Option<String>,
    protocol: Option<Protocol>,
    options: Vec<(String, String)>,
    time: Option<TimeControl>,
    depth: Option<u32>,
    nodes: Option<u64>,
    margin: Option<Duration>,
    restart: Option<bool>,
    ponder: Option<bool>,
}

impl EngineKeys {
    pub fn parse(words: &[String]) -> Result<Self> {
        let has = |key: &str| words.iter().any(|word| word.starts_with(key));
        ensure!(!(has("tc=") && has("st=")), "give tc or st, not both");
        ensure!(
            words.iter().filter(|word| word.starts_with("cmd=")).count() <= 1,
            "cmd is given twice: each engine needs an --engine of its own"
        );
        let mut read = Self::default();
        for word in words {
            // cutechess-cli writes this key with no value.
            let (key, value) = if word == "ponder" { ("ponder", "on") } else { keys::split(word)? };
            read.set(key, value)?;
        }
        Ok(read)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "cmd" | "dir" | "name" if value.trim().is_empty() => bail!("{key} is empty"),
            "cmd" => self.cmd = Some(value.into()),
            "dir" => self.dir = Some(value.into()),
            "name" => self.name = Some(value.into()),
            "args" => {
                let words = split_words(value).map_err(anyhow::Error::msg).context("args")?;
                self.args.get_or_insert_default().extend(words);
            }
            "arg" => self.args.get_or_insert_default().push(value.into()),
            "tc" => self.time = Some(TimeControl::parse(value)?),
            "st" => self.time = Some(TimeControl::PerMove(keys::positive_seconds(value).context("st")?)),
            "depth" | "plies" => self.depth = Some(keys::whole(key, value, 1..=1_000_000)?),
            "nodes" => self.nodes = Some(keys::whole(key, value, 1..=i64::MAX as u64)?),
            "timemargin" => self.margin = Some(Duration::from_millis(keys::whole(key, value, 0..=u32::MAX.into())?)),
            // cutechess-cli's `auto` leaves it to the engine, and UGI gives an engine no way to ask.
            "restart" => self.restart = Some(value != "auto" && keys::switch(key, value)?),
            "ponder" => self.ponder = Some(keys::switch(key, value)?),
            "proto" => match Protocol::ALL.into_iter().find(|protocol| value.eq_ignore_ascii_case(protocol.key())) {
                Some(protocol) => self.protocol = Some(protocol),
                None => bail!("proto must be ugi, uci, uai or uhp, not '{}'", excerpt(value)),
            },
            _ => match key.strip_prefix("option.") {
                Some(name) => self.set_option(name, value),
                None => return Err(keys::unknown(key, KEYS)),
            },
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, value: &str) {
        self.options.retain(|(earlier, _)| !same_name(earlier, name));
        self.options.push((name.into(), value.into()));
    }

    /// These keys, with `base` wherever they are silent.
    pub fn over(self, base: &Self) -> Self {
        let mut base = base.clone();
        self.options.iter().for_each(|(name, value)| base.set_option(name, value));
        Self {
            cmd: self.cmd.or(base.cmd),
            args: self.args.or(base.args),
            dir: self.dir.or(base.dir),
            name: self.name.or(base.name),
            protocol: self.protocol.or(base.protocol),
            options: base.options,
            time: self.time.or(base.time),
            depth: self.depth.or(base.depth),
            nodes: self.nodes.or(base.nodes),
            margin: self.margin.or(base.margin),
            restart: self.restart.or(base.restart),
            ponder: self.ponder.or(base.ponder),
        }
    }

    /// Whether the two give different values to any key.
    pub fn contradicts(&self, other: &Self) -> bool {
        let [mut one, mut two] = [self.clone().over(other), other.clone().over(self)];
        one.options.sort();
        two.options.sort();
        one != two
    }

    pub fn builtin() -> Self {
        Self { cmd: Some(BUILTIN.into()), ..Self::default() }
    }
}

/// An engine of the match.
#[derive(Clone, Debug)]
pub struct Entrant {
    /// The `cmd` as it was typed.
    pub cmd: String,
    pub args: Vec<String>,
    pub dir: Option<String>,
    pub launch: Launch,
    pub protocol: Protocol,
    pub name: Option<String>,
    pub options: Vec<(String, String)>,
    pub limits: Limits,
    /// Whether each game gets a fresh process.
    pub restart: bool,
    /// What `match.json` keeps of it.
    pub settings: Value,
}

impl Entrant {
    pub fn new(keys: EngineKeys, rules: &Rules) -> Result<Self> {
        let EngineKeys { cmd, args, dir, name, protocol, options, time, depth, nodes, margin, restart, ponder } = keys;
        let cmd = cmd.context("it has no cmd: give cmd=PATH, or cmd=builtin for the bundled engine")?;
        let protocol = protocol.unwrap_or(rules.usual_protocol());
        rules.check_protocol(protocol)?;
        let is_bounded = depth.is_some() || nodes.is_some();
        let time = time.unwrap_or(if is_bounded { TimeControl::Unlimited } else { TimeControl::DEFAULT });
        let margin = margin.unwrap_or(DEFAULT_MARGIN);
        let ponders = ponder == Some(true);
        let limits = Limits { time, time_form: TimeForm::default(), depth, nodes, margin, ponders };
        limits.check(protocol)?;
        let args = args.unwrap_or_default();
        let restart = restart == Some(true);

        let program = if cmd == BUILTIN { bundled_program(protocol, rules)? } else { PathBuf::from(&cmd) };
        let mut launch = Launch::new(program).args(&args);
        if let Some(dir) = &dir {
            launch = launch.dir(dir);
        }
        let launch = match launch.located() {
            Err(error) if cmd.contains(" -") => bail!("{error}; cmd is one path, and its arguments go in args"),
            located => located?,
        };
        let mut settings = json!({
            "cmd": cmd, "args": args, "dir": dir, "options": Value::from_iter(options.clone()), "tc": time.to_string(),
            "depth": depth, "nodes": nodes, "timemargin": margin.as_millis() as u64, "restart": restart,
        });
        // Older folders have neither of these keys, and must still resume.
        if ponders {
            settings["ponder"] = true.into();
        }
        if protocol != Protocol::Ugi {
            settings["proto"] = protocol.key().into();
        }
        Ok(Self { cmd, args, dir, launch, protocol, name, options, limits, restart, settings })
    }

    /// Whether the user gave the `Game` option, which the referee then leaves alone.
    pub fn sets_game(&self) -> bool {
        self.options.iter().any(|(name, _)| same_name(name, "Game"))
    }

    /// How many threads it was told to search with.
    pub fn threads(&self) -> usize {
        let counts =
            self.options.iter().filter(|(name, _)| same_name(name, "Threads") || same_name(name, "NumThreads"));
        counts.filter_map(|(_, count)| count.trim().parse::<u16>().ok()).fold(1, u16::max).into()
    }

    /// The engine of `--judge`, which never searches.
    pub fn judge(command: &str, rules: &Rules) -> Result<Self> {
        let CommandLine { program, args } = command.parse().map_err(anyhow::Error::msg)?;
        let cmd = Some(program.to_string_lossy().into_owned());
        let mut judge = Self::new(EngineKeys { cmd, args: Some(args), ..EngineKeys::default() }, rules)?;
        judge.settings = json!(command);
        Ok(judge)
    }
}

/// The bundled engine, or its adapter for UHP.
fn bundled_program(protocol: Protocol, rules: &Rules) -> Result<PathBuf> {
    let game = rules.name();
    ensure!(!rules.is_from_a_crate(), "the bundled engine does not play {game}; give two engines, each with cmd=PATH");
    match protocol {
        Protocol::Ugi => bundled_engine(),
        Protocol::Uhp => Ok(bundled_engine()?.with_file_name(format!("quintile-uhp{EXE_SUFFIX}"))),
        Protocol::Uci | Protocol::Uai => bail!("the bundled engine speaks UGI and UHP, not {protocol}"),
    }
}

/// Gives equal names a suffix: `a`, `a-2`, `a-3`.
pub fn distinct_names(wanted: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in wanted {
        let mut suffixed = (2..).map(|number| format!("{name}-{number}"));
        let is_free = |other: &String| !names.contains(other) && !wanted.contains(other);
        names.extend(if names.contains(name) { suffixed.find(is_free) } else { Some(name.clone()) });
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suffix_never_takes_another_engines_name() {
        assert_eq!(distinct_names(&["a", "a", "a-2", "a"].map(String::from)), ["a", "a-3", "a-2", "a-4"]);
    }
}
