//! What the rules tell the page: the list of games, how a position looks, and a game as a file or a diagram.

use super::request::{Export, PageGame, View};
use crate::games::Variant;
use crate::record::{Form, GameResult, MoveTree, StoredGame};
use crate::view::{Cell, Click, Diagram, Piece, Rule, Scene, Spot, Stage, illustration, svg};
use serde_json::{Value, json};

/// Every rule set, with its published variants.
pub fn games() -> Value {
    let games = Variant::rule_sets().map(|rules| {
        json!({
            "name": rules.name(),
            "title": rules.title(),
            "game": rules.listing().title,
            "isOurs": rules.is_ours(),
            "defaults": rules.listing().defaults,
            "numbers": rules.listing().numbers,
            "variants": rules.with_published_numbers().map(|variant| variant.to_string()).collect::<Vec<_>>(),
            "labels": rules.with_published_numbers().map(|variant| variant.describe_numbers()).collect::<Vec<_>>(),
        })
    });
    games.collect()
}

pub fn view(request: &View, max_plies: Option<usize>) -> Result<Value, String> {
    let (variant, mut play) = request.game.replay()?;
    let game = PageGame::of(&variant, &play);
    // A longer game from a file is still shown whole.
    play.set_max_plies(max_plies.map(|most| most.max(play.plies())));
    let next = play.side_to_move().to_string().to_lowercase();
    let ending = (play.outcome())
        .map(|outcome| json!({ "result": outcome.verdict.word(), "text": play.drawable().explained_result() }));
    let texts = play.move_texts();
    if request.ply > play.plies() {
        return Err(format!("the game has no ply {}", request.ply));
    }
    play.truncate(request.ply);
    let stage = play.drawable().stage(&request.game.clicks);
    let scene = stage.scene(&request.entered).ok_or("those clicks do not begin a legal turn")?;
    let scene = Scene { result: play.drawable().explained_result(), ..scene };
    let clicks = |scene: &Scene| scene.targets.iter().map(|target| target.click).collect::<Vec<Click>>();
    let starts = if scene.entered.is_empty() { clicks(&scene) } else { clicks(&stage.start()) };
    let mut previewed = Vec::new();
    let previews: Vec<_> =
        clicks(&scene).into_iter().map(|click| preview(&*stage, &scene, click, &mut previewed)).collect();
    let rules = play.drawable().rules().into_iter().map(|rule| rule.text);
    let forms = Form::ALL.into_iter().filter(|form| form.check(&variant, game.fen.is_some()).is_ok());
    Ok(json!({
        "game": game,
        "texts": texts,
        "about": {
            "name": variant.rules_name(),
            "title": variant.title(),
            "numbers": variant.describe_numbers(),
            "credit": variant.listing().credit,
            "rules": rules.collect::<Vec<_>>(),
        },
        "forms": forms.collect::<Vec<_>>(),
        "presentNames": play.drawable().present_names(),
        "next": next,
        "ending": ending,
        "fen": play.fen(),
        "axes": scene.picture.axes(),
        "starts": starts,
        "piles": scene.picture.cells.iter().map(Cell::pile).collect::<Vec<_>>(),
        "previews": previews,
        "previewed": previewed,
        "scene": scene,
    }))
}

/// The rule that the last of the clicks breaks.
pub fn refusal(request: View) -> Result<Value, String> {
    let (_, mut play) = request.game.replay()?;
    play.truncate(request.ply);
    Ok(json!({ "rule": play.drawable().stage(&request.game.clicks).refusal(&request.entered) }))
}

/// For each of a variant's rules, its picture as SVG or `null`.
pub fn pictures(variant: &str) -> Result<Value, String> {
    let variant = Variant::parse(variant).map_err(|error| error.to_string())?;
    Ok(variant.start().drawable().rules().iter().map(|rule| illustrated(&variant, rule).map(illustration)).collect())
}

pub(super) fn illustrated(variant: &Variant, rule: &Rule) -> Option<Scene> {
    let play = variant.position(rule.example?).ok()?;
    rule.pick.map_or_else(|| Some(play.drawable().scene()), |name| play.drawable().picked(name).ok())
}

/// What a click would put on the table. Most clicks show the same few pieces, so each is an index into `pieces`.
fn preview(stage: &dyn Stage, scene: &Scene, click: Click, pieces: &mut Vec<Piece>) -> Vec<(Spot, usize)> {
    let numbered = |(spot, piece): (Spot, Piece)| {
        let index = pieces.iter().position(|known| *known == piece).unwrap_or(pieces.len());
        pieces.extend((index == pieces.len()).then_some(piece));
        (spot, index)
    };
    stage.preview(&scene.picture, &[&scene.entered[..], &[click]].concat()).into_iter().map(numbered).collect()
}

/// The position after a game's last move, as SVG.
pub fn diagram(game: &PageGame) -> Result<Value, String> {
    let (_, play) = game.replay()?;
    let scene = Scene { result: play.drawable().explained_result(), ..play.drawable().stage(&game.clicks).start() };
    Ok(svg(&[Diagram { title: scene.last_move().unwrap_or_default(), scene }], 1).into())
}

/// The `text` of a file, the `ending` of its name, and any `warnings` about it.
pub fn export(request: Export) -> Result<Value, String> {
    let (variant, play) = request.game.replay()?;
    let PageGame { variant: name, fen, moves, .. } = PageGame::of(&variant, &play);
    let [white, black] = [request.white, request.black].map(|name| Some(name).filter(|name| name != "?"));
    let result = match (request.result, play.outcome()) {
        (GameResult::None, Some(outcome)) => outcome.verdict.into(),
        (stated, _) => stated,
    };
    let mut stored =
        StoredGame { game: Some(name), fen, moves, white, black, result, tags: request.tags, ..StoredGame::default() };
    let tree = request.tree.unwrap_or_else(|| MoveTree::of_record(&stored));
    stored.take_notes_from(&tree);
    let (text, warnings) = match request.form {
        // PGN keeps even a result that the moves contradict, so that no game is too bad to be saved.
        Form::Pgn => (stored.to_pgn_with(&tree), Vec::new()),
        form => stored.written_with(form, &variant, &play, |_| (tree, Vec::new()))?,
    };
    Ok(json!({ "text": text, "ending": request.form.ending(), "warnings": warnings }))
}
