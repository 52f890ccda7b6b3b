//! Our own drawings of the eight bugs. Each is in one `ink`, with its markings cut out in the colour of the `tile`.

use crate::view::{Colour, Figure, oval};

pub fn queen(ink: Colour, tile: Colour) -> Figure {
    let forewing = "M6-13C16-25 36-27 39-18C40-9 20-5 6-9Z";
    let hindwing = "M7-7C18-7 33-3 31 5C28 12 13 4 7-4Z";
    let wing = |path: &str| Figure::group([Figure::fill(path, ink).faded(0.35), Figure::line(path, ink, 2.0)]);
    Figure::group([
        Figure::group([wing(hindwing), wing(forewing)]).paired(),
        Figure::line("M9 6 19 15 20 26", ink, 2.6).paired(),
        Figure::fill("M0-3C9-3 14 5 14 14C14 24 6 31 0 38C-6 31-14 24-14 14C-14 5-9-3 0-3Z", ink),
        Figure::band("M-14 5Q0 11 14 5M-15 14Q0 20 15 14M-11 23Q0 28 11 23", tile, 3.4),
        Figure::fill(&oval(0.0, -9.5, 9.5, 8.5), ink).outlined(tile, 1.5),
        Figure::fill(&oval(0.0, -22.0, 7.5, 6.0), ink).outlined(tile, 1.5),
        Figure::fill("M-6.5-29-9.5-39-3.5-34.5 0-41 3.5-34.5 9.5-39 6.5-29Z", ink),
    ])
}

pub fn spider(ink: Colour, tile: Colour) -> Figure {
    Figure::group([
        Figure::line("M5-12 15-24 12-38M7-9 25-18 32-30M7-5 27-4 36 9M6-2 22 10 25 31", ink, 3.2).paired(),
        Figure::line("M2.5-16Q6-21 2.5-24", ink, 2.6).paired(),
        Figure::fill(&oval(0.0, 15.0, 14.0, 17.0), ink),
        Figure::fill(&oval(0.0, -8.0, 9.0, 10.0), ink).outlined(tile, 1.2),
        Figure::fill("M-5 7H5L1.2 15 5 23H-5L-1.2 15Z", tile),
        Figure::fill(&oval(2.8, -12.0, 1.5, 1.5), tile).paired(),
    ])
}

pub fn beetle(ink: Colour, tile: Colour) -> Figure {
    Figure::group([
        Figure::line("M11-10 22-14 26-24M14 4 27 3 33 11M14 16 24 22 24 33", ink, 3.4).paired(),
        Figure::fill("M3-22C9-26 10-29 9-31L4.5-30 8-34Q6-38 1.5-41C14-39 18-28 8-19Z", ink).paired(),
        Figure::fill("M-9-23H9L10-17H-10Z", ink).outlined(ink, 2.0),
        Figure::fill("M-10-16H10Q17-12 14-3H-14Q-17-12-10-16Z", ink).outlined(tile, 1.4),
        Figure::fill("M1-1.5H14C20 10 18 33 1 36Z", ink).paired(),
        Figure::line("M9 4Q12.5 15 8 26", tile, 1.6).faded(0.7).paired(),
    ])
}

pub fn grasshopper(ink: Colour, tile: Colour) -> Figure {
    Figure::group([
        Figure::line("M-28-9Q-30-27-14-36M-30-8Q-38-20-32-30", ink, 1.8),
        Figure::line("M-19 8-25 16-23 25-29 25M-9 10-12 18-7 25-13 25", ink, 2.8),
        Figure::fill("M-8 1H20Q33 5 36 9Q18 18-8 12Z", ink),
        Figure::band("M12 8 10 16M18 8 16.5 16M24 8 23 15", tile, 1.3),
        Figure::fill("M-10-7Q14-7 40 3Q16 9-10 4Z", ink).outlined(tile, 1.4),
        Figure::fill("M-23-8-7-9Q-4 2-8 12L-21 10Z", ink).outlined(tile, 1.4),
        Figure::fill("M-27-12C-19-12-19-2-23 6Q-27 13-32 11C-37 4-37-12-27-12Z", ink).outlined(tile, 1.4),
        Figure::fill(&oval(-28.5, -4.5, 2.2, 3.0), tile),
        Figure::line("M20-25 28 25", tile, 5.6),
        Figure::fill("M-4 8C-6-4 8-17 18-27Q22-28 22-24C18-12 12 6 2 12Q-3 13-4 8Z", ink).outlined(tile, 1.6),
        Figure::line("M20-25 28 25H35", ink, 3.0),
    ])
}

pub fn ant(ink: Colour, tile: Colour) -> Figure {
    Figure::group([
        Figure::line("M3-9 16-12 25-23M4-4 20-1 32 7M3 1 17 11 23 31", ink, 3.0).paired(),
        Figure::line("M4-28 11-33 8-41", ink, 2.2).paired(),
        Figure::fill("M0-32C6-32 10-25 9.5-21C9-16 4-15 0-15C-4-15-9-16-9.5-21C-10-25-6-32 0-32Z", ink),
        Figure::fill(&oval(0.0, -5.5, 5.8, 10.5), ink),
        Figure::fill(&oval(0.0, 6.0, 3.0, 3.5), ink),
        Figure::fill("M0 8C8 8 12 14 12 20C12 28 5 35 0 38C-5 35-12 28-12 20C-12 14-8 8 0 8Z", ink),
        Figure::line("M-8 19Q0 23 8 19M-6 27Q0 30 6 27", tile, 1.4).faded(0.7),
        Figure::fill(&oval(5.0, -24.0, 1.6, 2.2), tile).paired(),
    ])
}

pub fn mosquito(ink: Colour, tile: Colour) -> Figure {
    let wing = "M4-8C16-9 38 0 37 9C33 15 14 4 4-5Z";
    Figure::group([
        Figure::line("M3-12 15-22 19-36M4-10 23-16 35-25M3-3 15 16 21 35", ink, 2.0).paired(),
        Figure::group([Figure::fill(wing, ink).faded(0.4), Figure::line(wing, ink, 1.8)]).paired(),
        Figure::fill("M-1.8-22 0-45 1.8-22Z", ink).outlined(ink, 0.8),
        Figure::line("M2-23Q6-26 7-32", ink, 1.5).paired(),
        Figure::fill("M0-2C7 2 7 24 0 38C-7 24-7 2 0-2Z", ink),
        Figure::band("M-6 8H6M-6 14H6M-6 20H6M-5 26H5", tile, 1.6),
        Figure::fill(&oval(0.0, -8.0, 6.5, 8.5), ink),
        Figure::fill(&oval(0.0, -20.0, 5.0, 4.5), ink),
    ])
}

pub fn ladybug(ink: Colour, tile: Colour) -> Figure {
    let spots = [(10.0, -2.0, 4.6), (17.0, 11.0, 4.0), (8.0, 20.0, 4.4)];
    Figure::group([
        Figure::line("M18-8 27-14 29-20M23 6 31 5 35 9M19 20 26 25 27 31", ink, 2.8).paired(),
        Figure::line("M4-27Q6-34 12-35", ink, 2.2).paired(),
        Figure::fill("M-14-15C-14-34 14-34 14-15Z", ink),
        Figure::fill(&oval(6.0, -23.0, 2.2, 2.2), tile).paired(),
        Figure::fill(&oval(0.0, 7.5, 26.0, 26.0), ink).outlined(tile, 1.8),
        Figure::band("M0-19V34", tile, 2.0),
        Figure::group(spots.map(|(x, y, radius)| Figure::fill(&oval(x, y, radius, radius), tile))).paired(),
    ])
}

pub fn pillbug(ink: Colour, tile: Colour) -> Figure {
    let legs = "M16-15 24-20M19-7 27-10M20 1H29M20 9 28 11M18 17 26 22M14 24 20 31";
    let plates = "M-16-18Q0-26 16-18M-20-9Q0-17 20-9M-21 0Q0-8 21 0M-21 9Q0 1 21 9M-19 18Q0 10 19 18M-14 26Q0 19 14 26";
    Figure::group([
        Figure::line(legs, ink, 2.6).paired(),
        Figure::line("M5-28 10-37 19-35", ink, 2.4).paired(),
        Figure::line("M3 31 5 37", ink, 2.6).paired(),
        Figure::fill("M0-31C14-31 20.5-16 20.5 1S14 33 0 33-20.5 18-20.5 1-14-31 0-31Z", ink),
        Figure::band(plates, tile, 2.0),
        Figure::fill(&oval(5.5, -26.0, 1.5, 1.5), tile).paired(),
    ])
}
