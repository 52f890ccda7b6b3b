//! The server's routes. They serve our own page only, and may change in any release.
//!
//! A request that is well formed but against the rules is answered with status 200 and `{"error": …}`: a mistyped
//! move is part of normal use, and a browser logs every other status as a fault.

use crate::roster::Roster;
use crate::{assets, guard, socket};
use axum::body::{self, Body};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware};
use quintile::Variant;
use quintile::internal::boards::web::desk::{self, BadRequest, Desk};
use quintile::internal::boards::web::request::MAX_REQUEST_BYTES;
use std::sync::Arc;

/// `taken_port` is the usual port, if the program wanted it and had to take another.
pub async fn serve(
    listener: std::net::TcpListener,
    taken_port: Option<u16>,
    roster: Roster,
    game: Option<Variant>,
) -> std::io::Result<()> {
    let mut setup = desk::setup(&roster.engines);
    setup["chosen"] = game.as_ref().map(Variant::name).into();
    setup["skill"] = roster.number("Skill").into();
    setup["lines"] = roster.number("MultiPV").into();
    setup["takenPort"] = taken_port.into();
    let desk = Desk::new(roster.number("MaxPlies").filter(|&plies| plies > 0));
    let router = Router::new()
        .route("/api/setup", get(|| async { Json(setup) }))
        .route("/api/engine/{name}", get(engine).with_state(Arc::new(roster)))
        .route("/api/{*path}", any(answer).with_state(Arc::new(desk)))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn(guard::guard));
    listener.set_nonblocking(true)?;
    // Otherwise a small answer can wait 40 ms for an acknowledgement.
    let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, router).await
}

async fn answer(State(desk): State<Arc<Desk>>, Path(path): Path<String>, body: Body) -> Response {
    let Ok(body) = body::to_bytes(body, desk::most_bytes(&path)).await else {
        return (StatusCode::PAYLOAD_TOO_LARGE, "the request is too big").into_response();
    };
    let work = move || match desk.answer(&path, &body) {
        Ok(answer) => Json(answer).into_response(),
        Err(error @ BadRequest::Unknown) => (StatusCode::NOT_FOUND, error.to_string()).into_response(),
        Err(BadRequest::Malformed(cause)) => (StatusCode::BAD_REQUEST, cause).into_response(),
    };
    // A long game or a big file must not hold up the other tabs.
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

async fn engine(State(roster): State<Arc<Roster>>, Path(name): Path<String>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(MAX_REQUEST_BYTES).max_frame_size(MAX_REQUEST_BYTES);
    upgrade.on_upgrade(move |websocket| socket::attend(websocket, roster, name))
}
