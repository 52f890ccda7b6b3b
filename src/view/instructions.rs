//! How to make a move, for someone who does not know the game's notation.

use super::{Click, Naming, Picture, Piece, Spot, Stage, Turn};

/// Such as `put a white tile on b2, then put a white counter on c3`.
pub fn instructions(stage: &dyn Stage, turn: &Turn) -> String {
    let Turn { clicks, effect, .. } = turn;
    let mut steps = Vec::new();
    let mut made = 0;
    while let Some(before) = clicks.get(made).and_then(|_| stage.scene(&clicks[..made])).map(|scene| scene.picture) {
        let spot = clicks[made].spot();
        let lifted = spot.filter(|spot| effect.path.first() == Some(spot)).and_then(|spot| before.cell(spot));
        if let Some((from, piece)) = lifted.and_then(|cell| Some((cell, cell.piece.as_ref()?))) {
            let start = if before.naming == Naming::Hidden { String::new() } else { format!(" from {}", from.name) };
            let stops: Vec<String> = effect.path[1..].iter().map(|&stop| place(&before, stop)).collect();
            steps.push(format!("move the {}{start} to {}", piece.title, stops.join(" and on to ")));
            made += effect.path.len();
            continue;
        }
        let put = stage.preview(&before, &clicks[..=made]).into_iter().find(|(spot, _)| effect.placed.contains(spot));
        steps.extend(match (put, clicks[made]) {
            (_, Click::End) if made == 0 => Some(turn.text.clone()),
            (_, Click::End) => Some("end the turn".into()),
            (Some((spot, piece)), _) => {
                let article = if piece.title.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
                Some(format!("put {article} {} on {}", piece.title, place(&before, spot)))
            }
            (None, Click::Cell(spot)) if !effect.placed.contains(&spot) => {
                Some(format!("pick {}", place(&before, spot)))
            }
            (None, _) => None,
        });
        made += 1;
    }
    if steps.is_empty() { format!("play {}", turn.text) } else { steps.join(", then ") }
}

/// What each click of a turn puts on the table, in order, with whatever that forces.
pub fn placements(stage: &dyn Stage, Turn { clicks, effect, .. }: &Turn) -> Vec<(Spot, Piece)> {
    let put_by = |made: usize| Some(stage.preview(&stage.scene(&clicks[..made])?.picture, &clicks[..=made]));
    let placing = if effect.placed.is_empty() { 0 } else { clicks.len().saturating_sub(effect.path.len()) };
    (0..placing).filter(|&made| clicks[made] != Click::End).filter_map(put_by).flatten().collect()
}

fn place(picture: &Picture, spot: Spot) -> String {
    match picture.cell(spot).map(|cell| (cell, &cell.piece)) {
        Some((cell, _)) if picture.naming != Naming::Hidden => cell.name.clone(),
        Some((cell, _)) if picture.sketch.is_some() => cell.name.clone(),
        Some((_, Some(piece))) => format!("the top of the {}", piece.title),
        _ => "the marked cell".into(),
    }
}
