//! What the rules tell the page: the list of games, how a position looks, and a game as PGN.

use crate::request::{Export, Game, View};
use quintile::Variant;
use quintile::record::StoredGame;
use serde_json::{Value, json};

/// Every rule set, with its published variants.
pub fn games() -> Value {
    let games = Variant::rule_sets().map(|rules| {
        json!({
            "name": rules.name(),
            "title": rules.title(),
            "defaults": rules.listing().defaults,
            "numbers": rules.listing().numbers,
            "variants": rules.with_published_numbers().map(|variant| variant.to_string()).collect::<Vec<_>>(),
        })
    });
    games.collect()
}

pub fn view(request: &View, max_plies: Option<usize>) -> Result<Value, String> {
    let (variant, mut play) = request.game.replay()?;
    let game = Game::of(&variant, &play);
    // A longer game from a file is still shown whole.
    play.set_max_plies(max_plies.map(|most| most.max(play.plies())));
    let next = play.side_to_move().to_string().to_lowercase();
    let ending = (play.outcome())
        .map(|outcome| json!({ "result": outcome.verdict.word(), "text": play.drawable().scene().result }));
    let scene = request.scene(&mut play)?;
    Ok(json!({
        "game": game,
        "about": {
            "name": variant.rules_name(),
            "title": variant.title(),
            "credit": variant.listing().credit,
            "rules": play.drawable().rules(),
        },
        "next": next,
        "ending": ending,
        "fen": play.fen(),
        "axes": scene.picture.axes(),
        "scene": scene,
    }))
}

pub fn export(request: Export) -> Result<Value, String> {
    let (variant, play) = request.game.replay()?;
    let Game { variant, fen, moves, .. } = Game::of(&variant, &play);
    let stored = StoredGame {
        game: Some(variant),
        fen,
        moves,
        white: Some(request.white),
        black: Some(request.black),
        result: play.outcome().map_or(request.result, |outcome| outcome.verdict.into()),
        last_comment: request.remark,
        tags: request.date.map(|date| ("Date".into(), date)).into_iter().collect(),
        ..StoredGame::default()
    };
    Ok(json!({ "pgn": stored.to_pgn() }))
}
