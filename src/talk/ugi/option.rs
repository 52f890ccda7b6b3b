//! `option` lines: the settings that an engine declares.

use super::parse_bool;
use super::words::{keyword, text_before, word};
use crate::base::text::{excerpt, suggestion};
use nom::Parser;
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::preceded;
use std::fmt;

/// How an empty string is written where a word is expected.
const EMPTY: &str = "<empty>";

#[derive(Clone, PartialEq, Debug)]
pub struct OptionSpec {
    pub name: String,
    pub kind: OptionKind,
    pub default: String,
}

#[derive(Clone, PartialEq, Debug)]
pub enum OptionKind {
    Check,
    /// A bound that was not declared is the widest possible.
    Spin {
        min: i64,
        max: i64,
    },
    /// A spin that was declared with fractions, or an option of type `float` or `double`.
    Decimal {
        min: f64,
        max: f64,
    },
    Combo {
        choices: Vec<String>,
    },
    Button,
    /// Also any type that we do not know.
    String,
}

/// Whether two names mean one option: they ignore case and spaces.
pub fn same_name(one: &str, other: &str) -> bool {
    let letters = |name| str::chars(name).filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase);
    letters(one).eq(letters(other))
}

/// Whether this is a number written with a point or an exponent.
fn is_decimal(text: &str) -> bool {
    text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok()
}

impl OptionSpec {
    /// Reads what follows `option`.
    pub(super) fn parse(input: &str) -> Option<Self> {
        let name = preceded(keyword("name"), text_before(&["type"]));
        let attribute = (word, text_before(&["default", "min", "max", "var"]));
        let mut declaration = (name, opt(preceded(keyword("type"), word)), many0(attribute));
        let (_, (name, kind, attributes)) = declaration.parse(input).ok().filter(|(_, (name, ..))| !name.is_empty())?;
        let values = |key: &'static str| {
            attributes.iter().filter(move |(found, _)| found.eq_ignore_ascii_case(key)).map(|&(_, value)| value)
        };
        let bound = |key| values(key).next().and_then(|value| value.parse().ok());
        let decimal =
            |key| values(key).next().and_then(|value| value.parse().ok()).filter(|bound: &f64| !bound.is_nan());
        let decimals =
            OptionKind::Decimal { min: decimal("min").unwrap_or(f64::MIN), max: decimal("max").unwrap_or(f64::MAX) };
        let has_fractions = ["default", "min", "max"].into_iter().flat_map(values).any(is_decimal);
        let kind = match kind.unwrap_or_default().to_ascii_lowercase().as_str() {
            "check" => OptionKind::Check,
            "float" | "double" => decimals,
            "spin" if has_fractions => decimals,
            "spin" => OptionKind::Spin { min: bound("min").unwrap_or(i64::MIN), max: bound("max").unwrap_or(i64::MAX) },
            "combo" => OptionKind::Combo { choices: values("var").map(String::from).collect() },
            "button" => OptionKind::Button,
            _ => OptionKind::String,
        };
        let default = values("default").next().filter(|&value| value != EMPTY).unwrap_or_default();
        Some(Self { name: name.into(), kind, default: default.into() })
    }

    /// The declared option of this name. The error lists the choices.
    pub fn find<'a>(declared: &'a [Self], name: &str) -> Result<&'a Self, String> {
        declared.iter().find(|option| same_name(&option.name, name)).ok_or_else(|| {
            let advice = suggestion(name, declared.iter().map(|option| option.name.as_str()));
            format!("unknown option '{}': {advice}", excerpt(name))
        })
    }

    /// The value in the form to send. The error says which values are valid.
    pub fn check_value(&self, value: &str) -> Result<String, String> {
        let refuse = |valid: &str| format!("{} takes {valid}, not '{}'", excerpt(&self.name), excerpt(value));
        match &self.kind {
            OptionKind::Check => parse_bool(value).map(|on| on.to_string()).ok_or_else(|| refuse("true or false")),
            &OptionKind::Spin { min, max } => (value.parse().ok().filter(|number| (min..=max).contains(number)))
                .map(|number: i64| number.to_string())
                .ok_or_else(|| refuse(&format!("a whole number from {min} to {max}"))),
            &OptionKind::Decimal { min, max } => match value.trim().parse() {
                Ok(number) if (min..=max).contains(&number) => Ok(value.trim().into()),
                _ => Err(refuse(&format!("a number from {min:?} to {max:?}"))),
            },
            OptionKind::Combo { choices } if !choices.is_empty() => {
                let chosen = choices.iter().find(|choice| same_name(choice, value));
                chosen.cloned().ok_or_else(|| refuse(&format!("one of {}", choices.join(", "))))
            }
            _ => Ok(value.into()),
        }
    }
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let default = if self.default.is_empty() { EMPTY } else { &self.default };
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            OptionKind::Check => write!(f, "check default {default}"),
            OptionKind::Spin { min, max } => write!(f, "spin default {default} min {min} max {max}"),
            OptionKind::Decimal { min, max } => write!(f, "spin default {default} min {min:?} max {max:?}"),
            OptionKind::Combo { choices } => {
                write!(f, "combo default {default}")?;
                choices.iter().try_for_each(|choice| write!(f, " var {choice}"))
            }
            OptionKind::Button => f.write_str("button"),
            OptionKind::String => write!(f, "string default {default}"),
        }
    }
}
