//! The server's routes. They serve our own page only, and may change in any release.
//!
//! A request that is well formed but against the rules is answered with status 200 and `{"error": …}`: a mistyped
//! move is part of normal use, and a browser logs every other status as a fault.

use crate::indexes::Indexes;
use crate::roster::Roster;
use crate::{assets, guard, socket};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Extension, Json, Router, middleware};
use quintile::Variant;
use quintile::internal::boards::web::files::{self, MAX_FILE_BYTES};
use quintile::internal::boards::web::request::{self, MAX_REQUEST_BYTES};
use quintile::internal::boards::web::{puzzle, rules};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::sync::Arc;

/// `taken_port` is the usual port, if the program wanted it and had to take another.
pub async fn serve(
    listener: std::net::TcpListener,
    taken_port: Option<u16>,
    roster: Roster,
    game: Option<Variant>,
) -> std::io::Result<()> {
    let setup = Json(json!({
        "games": rules::games(),
        "chosen": game.as_ref().map(Variant::name),
        "usual": Variant::default().name(),
        "engines": roster.engines,
        "skill": roster.number("Skill"),
        "lines": roster.number("MultiPV"),
        "maxFileBytes": MAX_FILE_BYTES,
        "takenPort": taken_port,
    }));
    let router = Router::new()
        .route("/api/setup", get(|| async { setup }))
        .route("/api/view", post(view))
        .route("/api/refusal", post(|body: Bytes| answer(body, rules::refusal)))
        .route("/api/rule/{variant}/{index}", get(rule_picture))
        .route(
            "/api/export",
            post(|body: Bytes| answer(body, rules::export)).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)),
        )
        .route("/api/puzzle", post(|body: Bytes| answer(body, puzzle::judge)))
        .route("/api/svg", post(|body: Bytes| picture(body, "image/svg+xml", |svg| Ok(svg.into()))))
        .route("/api/png", post(|body: Bytes| picture(body, "image/png", quintile::internal::view::png)))
        .route("/api/file/{variant}/{first}", post(file).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)))
        .route("/api/index/{variant}/{name}", post(index).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)))
        .route("/api/explore", post(explore))
        .route("/api/engine/{name}", get(engine))
        .fallback(get(assets::serve))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .layer(Extension(Arc::new(Indexes::default())))
        .with_state(Arc::new(roster));
    listener.set_nonblocking(true)?;
    // Otherwise a small answer can wait 40 ms for an acknowledgement.
    let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, router).await
}

async fn view(State(roster): State<Arc<Roster>>, body: Bytes) -> Response {
    // The board must end a game where the engines do.
    let max_plies = roster.number("MaxPlies").filter(|&plies| plies > 0);
    answer(body, move |request| rules::view(&request, max_plies)).await
}

async fn file(Path((variant, first)): Path<(String, usize)>, body: Bytes) -> Response {
    in_background(move || as_json(files::read(&body, &variant, first))).await
}

async fn index(
    indexes: Extension<Arc<Indexes>>,
    Path((variant, name)): Path<(String, String)>,
    body: Bytes,
) -> Response {
    in_background(move || as_json(indexes.add(name, &body, &variant))).await
}

async fn explore(indexes: Extension<Arc<Indexes>>, body: Bytes) -> Response {
    answer(body, move |request| indexes.explore(request)).await
}

async fn rule_picture(Path((variant, index)): Path<(String, usize)>) -> Response {
    in_background(move || match rules::rule_picture(&variant, index) {
        Some(svg) => ([(header::CONTENT_TYPE, "image/svg+xml")], svg).into_response(),
        None => (StatusCode::NOT_FOUND, "no such picture\n").into_response(),
    })
    .await
}

async fn picture(body: Bytes, kind: &'static str, encode: fn(&str) -> anyhow::Result<Vec<u8>>) -> Response {
    in_background(move || {
        let svg = request::parse(&body).and_then(|game| rules::diagram(&game));
        match svg.and_then(|svg| encode(&svg).map_err(|error| error.to_string())) {
            Ok(bytes) => ([(header::CONTENT_TYPE, kind)], bytes).into_response(),
            Err(cause) => (StatusCode::BAD_REQUEST, cause).into_response(),
        }
    })
    .await
}

async fn engine(State(roster): State<Arc<Roster>>, Path(name): Path<String>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_REQUEST_BYTES).max_frame_size(MAX_REQUEST_BYTES);
    upgrade.on_upgrade(move |websocket| socket::attend(websocket, roster, name))
}

async fn answer<T: DeserializeOwned>(
    body: Bytes,
    reply: impl FnOnce(T) -> Result<Value, String> + Send + 'static,
) -> Response {
    in_background(move || match request::parse(&body) {
        Ok(request) => as_json(reply(request)),
        Err(cause) => (StatusCode::BAD_REQUEST, cause).into_response(),
    })
    .await
}

fn as_json(answer: Result<Value, String>) -> Response {
    Json(answer.unwrap_or_else(|cause| json!({ "error": cause }))).into_response()
}

/// A long game or a big file must not hold up the other tabs.
async fn in_background(work: impl FnOnce() -> Response + Send + 'static) -> Response {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
