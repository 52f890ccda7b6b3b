// The host's SVG diagrams, as images.

import { html } from "../dom.js";

/** A PNG has this many pixels across each of the SVG's, as those of `quintile render` have. */
const PNG_SCALE = 2;

/**
 * As an image, an SVG can run no script.
 *
 * @param {string} svg
 */
export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** @param {string} svg */
export async function pngOf(svg) {
  const image = html("img", { src: svgAddress(svg) });
  await image.decode();
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((size) => PNG_SCALE * size);
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error(`the browser cannot make a PNG of ${width} by ${height} pixels. Save it as SVG.`);
  return png;
}
