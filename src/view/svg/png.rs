//! An SVG diagram as PNG.

use anyhow::{Context, ensure};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

/// A PNG has this many pixels across each of the SVG's, to stay sharp on dense screens.
const PNG_SCALE: f32 = 2.0;
/// 256 MB while it is drawn.
const MAX_PNG_PIXELS: f32 = 64e6;

pub fn png(svg: &str) -> anyhow::Result<Vec<u8>> {
    let (width, height) = png_size(svg)?;
    let mut options = Options::default();
    options.fontdb_mut().load_system_fonts();
    if options.fontdb.is_empty() {
        log::warn!("this computer has no fonts, so the PNG has no writing; install one, such as DejaVu Sans");
    }
    let tree = Tree::from_str(svg, &options)?;
    let mut pixmap = Pixmap::new(width, height).context("the picture is empty")?;
    resvg::render(&tree, Transform::from_scale(PNG_SCALE, PNG_SCALE), &mut pixmap.as_mut());
    Ok(pixmap.encode_png()?)
}

/// The width and height of the PNG, without drawing it. One that is too large is refused.
pub fn png_size(svg: &str) -> anyhow::Result<(u32, u32)> {
    // The outermost tag says it all.
    let tag = svg.split('>').next().unwrap_or_default();
    let size = Tree::from_str(&format!("{tag}/>"), &Options::default())?.size();
    let (width, height) = (size.width() * PNG_SCALE, size.height() * PNG_SCALE);
    ensure!(width * height <= MAX_PNG_PIXELS, "the PNG would be {width} by {height} pixels");
    Ok((width as u32, height as u32))
}
