//! Where a picture goes, and in which format.

use crate::base::program::{Output, OutputKind, usage};
use crate::view::{png, png_size};
use anyhow::Result;

const PICTURE: OutputKind = OutputKind {
    name: "a picture by Quintile",
    endings: &["svg", "png"],
    recognises: |start| start.starts_with(br#"<svg font-family="Arial, Liberation Sans, "#) || is_on_our_paper(start),
    may_print: true,
};

/// The top row of a PNG of ours has the paper's colour, between two rounded corners.
fn is_on_our_paper(start: &[u8]) -> bool {
    let Ok(mut picture) = ::png::Decoder::new(start).read_info() else { return false };
    let Ok(Some(row)) = picture.next_row() else { return false };
    let (pixels, _) = row.data().as_chunks::<4>();
    pixels.first() == Some(&[0; 4]) && pixels[pixels.len() / 2] == [0xF8, 0xF3, 0xE8, 0xFF]
}

// To be flattened into a subcommand's arguments.
#[derive(clap::Args)]
pub struct Destination {
    /// Write to this file, as PNG if its name ends in .png [default: SVG on standard output]
    #[arg(long, short, value_name = "FILE", value_parser = PICTURE, default_value = "-", hide_default_value = true)]
    out: Output,
}

impl Destination {
    /// Refuses a picture that is too large for its format.
    pub fn check_size(&self, svg: impl FnOnce() -> String) -> Result<()> {
        if self.out.has_ending("png") { png_size(&svg()).map(drop).map_err(too_large) } else { Ok(()) }
    }

    pub fn write(&self, svg: &str) -> Result<()> {
        match self.out.has_ending("png") {
            true => self.out.write(&png(svg).map_err(too_large)?),
            false => self.out.write(svg.as_bytes()),
        }
    }
}

fn too_large(error: anyhow::Error) -> anyhow::Error {
    usage(format!("{error}; write SVG, or draw fewer diagrams"))
}
