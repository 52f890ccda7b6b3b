//! The page's files, embedded in the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! embedded {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("static/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "board.css",
    "page.css",
    "main.js",
    "board/board.js",
    "board/camera.js",
    "board/cursor.js",
    "board/geometry.js",
    "board/marks.js",
    "board/pieces.js",
    "board/pointer.js",
    "model/actions.js",
    "model/api.js",
    "model/engine.js",
    "model/players.js",
    "model/saved.js",
    "model/score.js",
    "model/session.js",
    "panels/analysis.js",
    "panels/controls.js",
    "panels/files.js",
    "panels/graph.js",
    "panels/moves.js",
    "panels/review.js",
    "panels/setup.js",
    "panels/status.js",
    "dom.js",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let Some(&(name, text)) = FILES.iter().find(|(name, _)| *name == wanted) else {
        return (StatusCode::NOT_FOUND, "no such page\n").into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}
