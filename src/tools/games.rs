//! `quintile games`.

use super::Common;
use crate::base::program::Status;
use crate::games::{Listing, Variant};
use std::io::{self, Write};

const NAME_WIDTH: usize = 23;

/// List the games and their variants
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quintile games\n  quintile games --names | grep hexquint")]
pub struct Args {
    /// Print only the name of each variant, one a line
    #[arg(long, conflicts_with = "json")]
    names: bool,
    /// Print a JSON object for each variant, one a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let is_wanted = |rules: &Variant| !common.game_given || rules.name() == common.game().rules_name();
    let mut out = io::stdout().lock();
    for rules in Variant::rule_sets().filter(is_wanted) {
        let Listing { credit, numbers, defaults, .. } = rules.listing();
        let title = rules.title();
        let variants: Vec<Variant> = rules.with_published_numbers().collect();
        if args.names {
            variants.iter().try_for_each(|variant| writeln!(out, "{variant}"))?;
        } else if args.json {
            for variant in &variants {
                let row = serde_json::json!({
                    "name": variant.name(),
                    "title": title,
                    "credit": credit,
                    "fen": variant.start().fen(),
                    "published": !variant.is_ours(),
                });
                writeln!(out, "{row}")?;
            }
        } else {
            let whose = if rules.is_ours() { "our own variant of the game by" } else { "by" };
            writeln!(out, "{rules:NAME_WIDTH$}{title}, {whose} {credit}")?;
            if !defaults.is_empty() {
                writeln!(out, "{:NAME_WIDTH$}takes {numbers}", "")?;
            }
            let others: Vec<&str> = variants[1..].iter().map(Variant::name).collect();
            if !others.is_empty() {
                writeln!(out, "{:NAME_WIDTH$}other usual sizes: {}", "", others.join(" "))?;
            }
        }
    }
    Ok(Status::Done)
}
