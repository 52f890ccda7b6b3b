//! `quintile games`.

use super::Common;
use crate::games::{Listing, Variant};
use crate::program::Status;
use std::io::{self, Write};

/// List the games and their variants
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quintile games\n  quintile games --names | grep hexquint")]
pub struct Args {
    /// Print only the name of each published variant, one a line
    #[arg(long, conflicts_with = "json")]
    names: bool,
    /// Print a JSON object for each published variant, one a line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let is_wanted = |listing: &Listing| !common.game_given || listing.name == common.game().listing().name;
    let mut variants = Variant::published();
    variants.retain(|variant| is_wanted(variant.listing()));
    let mut out = io::stdout().lock();
    for family in variants.chunk_by(|one, next| one.listing().name == next.listing().name) {
        let Listing { name, title, credit, numbers, .. } = family[0].listing();
        if args.names {
            family.iter().try_for_each(|variant| writeln!(out, "{variant}"))?;
        } else if args.json {
            for variant in family {
                let (name, fen) = (variant.name(), variant.start().fen());
                writeln!(out, "{}", serde_json::json!({ "name": name, "title": title, "credit": credit, "fen": fen }))?;
            }
        } else {
            writeln!(out, "{name:20}{title}, by {credit}\n{:20}takes {numbers}", "")?;
            let others: Vec<&str> = family[1..].iter().map(Variant::name).collect();
            if !others.is_empty() {
                writeln!(out, "{:20}also published: {}", "", others.join(" "))?;
            }
        }
    }
    Ok(Status::Done)
}
