//! GTP, and the requests of the board in the browser.

use super::all_bytes;
use anyhow::Result;
use quintile::Variant;
use quintile::internal::boards::gtp::goban::Goban;
use quintile::internal::boards::gtp::protocol::{Command, Vertex, parse_colour, parse_number, reply};
use quintile::internal::boards::gtp::{clock, paint};
use quintile::internal::boards::web::request::{Order, parse};
use quintile::internal::boards::web::{files, rules};
use std::time::Duration;

/// The first line names the game, and the rest are commands.
pub fn gtp(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let variant = lines.next().and_then(|name| Variant::parse(name).ok()).unwrap_or_default();
    let (mut goban, mut clocks) = (Goban::new(variant.start(), None).unwrap(), clock::Clocks::default());
    for command in lines.filter_map(Command::parse) {
        let before = goban.game().fen();
        let answer = obey(&command, &mut goban, &mut clocks).map(|()| String::new());
        assert!(answer.is_ok() || goban.game().fen() == before);
        let text = reply(&command.id, &answer);
        assert_eq!(text.find("\n\n"), Some(text.len() - 2), "{text:?}");
    }
    assert!([paint::board, paint::diagram, paint::graphics].iter().all(|paint| !paint(&goban).contains('\0')));
    goban.game().plies() > 0
}

fn obey(command: &Command, goban: &mut Goban, clocks: &mut clock::Clocks) -> Result<()> {
    match &*command.name {
        "play" => {
            let [colour, vertex] = command.arguments(["COLOUR", "VERTEX"])?;
            goban.play((parse_colour(colour)?, Vertex::parse(vertex, goban.window().size)?))?;
        }
        "undo" => goban.undo()?,
        "clear_board" => goban.clear(),
        _ => {
            let [main, period, stones] = command.arguments(["MAIN", "PERIOD", "STONES"])?.map(parse_number::<u32>);
            clocks.set(Duration::from_secs(main?.into()), Duration::from_secs(period?.into()), stones?);
        }
    }
    clocks.spend(goban.to_move(), Duration::from_secs(3));
    assert!(clocks.limits(goban.to_move()).is_none_or(|go| go.movetime.or(go.p1time) > Some(0)));
    Ok(())
}

/// Random clicks in each game.
pub fn gtp_sessions() -> Vec<Vec<u8>> {
    let session = |rules: Variant| {
        let mut goban = Goban::new(rules.start(), None).ok()?;
        let (mut rng, mut text) =
            (quintile::internal::base::rng::Rng::new(1), format!("{}\n1 time_settings 5 2 3\n", rules.name()));
        for click in 0.. {
            // The last click is taken back, and a turn must be left.
            if click >= 16 && goban.game().plies() > 1 {
                break;
            }
            let (side, vertex) = (goban.to_move(), rng.choose(&goban.controls()).map(|&(vertex, _)| vertex));
            goban.play((side, vertex)).unwrap();
            let vertex = vertex.map_or("pass".into(), |vertex| vertex.to_string());
            text += &format!("play {} {vertex}\n", ["b", "w"][side.index()]);
        }
        Some(text + "undo # one click\nplay white pass\n")
    };
    all_bytes(Variant::rule_sets().filter_map(session))
}

pub fn request(bytes: &[u8]) -> bool {
    let searches = |order| match order {
        Order::Search(search) => search.check().is_ok(),
        Order::Review(review) => review.check().is_ok(),
        Order::Stop => false,
    };
    files::read(bytes, "quad", 0).is_ok()
        || parse(bytes).is_ok_and(|view| rules::view(&view, Some(30)).is_ok())
        || parse(bytes).is_ok_and(|export| rules::export(export).is_ok())
        || parse(bytes).is_ok_and(searches)
}

pub fn requests() -> Vec<Vec<u8>> {
    let for_game = |rules: Variant| {
        let (mut play, mut clicks) = (rules.start(), Vec::new());
        for _ in 0..6 {
            let goes_on = |name: &String| {
                let mut next = play.clone();
                next.play(name).is_ok() && next.outcome().is_none()
            };
            let name = play.legal_moves().into_iter().rfind(goes_on).unwrap();
            let turn = play.drawable().stage(&clicks).turn(&name).unwrap();
            play.play(&turn.name).unwrap();
            clicks.push(turn.clicks);
        }
        let game = serde_json::json!({
            "variant": rules.name(), "fen": play.first_fen(), "moves": play.moves(), "clicks": clicks
        });
        let entered = &clicks[5][..clicks[5].len().saturating_sub(1)];
        [
            serde_json::json!({ "game": game, "ply": 5, "entered": entered }),
            serde_json::json!({ "game": game, "white": "A", "black": "B", "result": "draw", "form": "jsonl" }),
            serde_json::json!({ "review": { "id": 1, "game": game, "ply": 5 } }),
            serde_json::json!({ "search": { "id": 1, "game": game, "skill": 20, "lines": 1, "movetime": 9 } }),
        ]
    };
    all_bytes(
        Variant::rule_sets().flat_map(for_game).map(|request| request.to_string()).chain(["8 4\nstartposa1 *".into()]),
    )
}
