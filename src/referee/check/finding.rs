//! What a check found, and how that is printed.

use crate::base::program::stdout_has_colour;
use crate::base::text::printable;
use crate::talk::drivers::Protocol;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Ok,
    /// Allowed, but it costs the engine something with some arbiter.
    Warn,
    Fail,
    Skip,
}

/// Why a check did not get to its end.
pub enum Fault {
    /// The engine failed it, in this way.
    Engine(String),
    /// The user's request, or our own machine, is at fault.
    Setup(String),
    Interrupted,
}

impl Fault {
    /// Adds the game in which the engine failed.
    pub fn within(self, game: &str) -> Self {
        match self {
            Self::Engine(seen) => Self::Engine(format!("{seen}, in '{game}'")),
            other => other,
        }
    }
}

/// A verdict with what was seen, or a fault.
pub type Checked = Result<(Verdict, String), Fault>;

pub fn ok(seen: impl Into<String>) -> Checked {
    Ok((Verdict::Ok, seen.into()))
}

pub fn warn(seen: impl Into<String>) -> Checked {
    Ok((Verdict::Warn, seen.into()))
}

pub fn skip(why: impl Into<String>) -> Checked {
    Ok((Verdict::Skip, why.into()))
}

pub fn fail<T>(seen: impl Into<String>) -> Result<T, Fault> {
    Err(Fault::Engine(seen.into()))
}

#[derive(Serialize)]
pub struct Finding {
    pub check: &'static str,
    pub verdict: Verdict,
    detail: String,
    mend: Option<String>,
}

impl Finding {
    pub fn new(check: &'static str, verdict: Verdict, detail: String, mend: String) -> Self {
        Self { check, verdict, detail, mend: matches!(verdict, Verdict::Warn | Verdict::Fail).then_some(mend) }
    }

    pub fn to_line(&self) -> String {
        let (word, colour) = match self.verdict {
            Verdict::Ok => ("ok  ", "32"),
            Verdict::Warn => ("warn", "33"),
            Verdict::Fail => ("FAIL", "1;31"),
            Verdict::Skip => ("skip", "2"),
        };
        let word = if stdout_has_colour() { format!("\x1B[{colour}m{word}\x1B[0m") } else { word.into() };
        let mend = self.mend.as_ref().map(|mend| format!(". To mend: {mend}.")).unwrap_or_default();
        format!("{word}  {:<22}  {}{mend}", self.check, printable(&self.detail))
    }
}

pub fn count(findings: &[Finding], verdict: Verdict) -> usize {
    findings.iter().filter(|finding| finding.verdict == verdict).count()
}

pub fn conclusion(name: &str, protocol: Protocol, findings: &[Finding]) -> String {
    let kinds =
        [(Verdict::Ok, "passed"), (Verdict::Fail, "failed"), (Verdict::Warn, "warned"), (Verdict::Skip, "skipped")];
    let counts = kinds.map(|(verdict, word)| (count(findings, verdict), word));
    let counts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
    let judgement = if count(findings, Verdict::Fail) == 0 { "conforms" } else { "does not conform" };
    format!("\n{name} {judgement} to {protocol}: {}.", counts.join(", "))
}

pub fn to_json(name: Option<&str>, findings: &[Finding]) -> String {
    let passed = count(findings, Verdict::Fail) == 0;
    format!("{:#}", serde_json::json!({ "format": 1, "engine": name, "passed": passed, "checks": findings }))
}
