//! The `--option NAME=VALUE` flag.

use std::str::FromStr;

// To be flattened into a program's arguments. A doc comment here would replace the program's description.
#[derive(clap::Args, Clone, Default, Debug)]
pub struct EngineOptions {
    /// Set an engine option, such as Hash=64; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    pub options: Vec<OptionSetting>,
}

/// A name and a value that are safe to send to an engine on one line.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct OptionSetting {
    pub name: String,
    pub value: String,
}

impl FromStr for OptionSetting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').map(|(name, value)| (name.trim(), value.trim()));
        let (name, value) = parts.filter(|(name, _)| !name.is_empty()).ok_or("write NAME=VALUE, such as Hash=64")?;
        if name.contains(char::is_control) || value.contains(char::is_control) {
            return Err("an option may not hold a line break or another control character");
        }
        Ok(Self { name: name.into(), value: value.into() })
    }
}
