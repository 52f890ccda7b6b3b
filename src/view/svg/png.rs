//! An SVG diagram as PNG.

use anyhow::{Context, ensure};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

/// A PNG has this many pixels across each of the SVG's, to stay sharp on dense screens.
const PNG_SCALE: f32 = 2.0;
/// 256 MB while it is drawn.
const MAX_PNG_PIXELS: f32 = 64e6;

pub fn png(svg: &str) -> anyhow::Result<Vec<u8>> {
    let mut options = Options::default();
    options.fontdb_mut().load_system_fonts();
    if options.fontdb.is_empty() {
        log::warn!("this computer has no fonts, so the PNG has no writing; install one, such as DejaVu Sans");
    }
    let tree = Tree::from_str(svg, &options)?;
    let width = tree.size().width() * PNG_SCALE;
    let height = tree.size().height() * PNG_SCALE;
    ensure!(width * height <= MAX_PNG_PIXELS, "the PNG would be {width} by {height} pixels");
    let mut pixmap = Pixmap::new(width as u32, height as u32).context("the picture is empty")?;
    resvg::render(&tree, Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixmap.as_mut());
    Ok(pixmap.encode_png()?)
}
