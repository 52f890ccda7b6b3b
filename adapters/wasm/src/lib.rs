//! The board's rules and engine, for a worker in the browser. `worker.js` is the other side.
//!
//! A request is a path and a body, as for `quintile-web`, and every answer is JSON. So little crosses that no
//! generator of bindings is needed, and Rust alone builds the site.

mod engine;
mod host;

use anyhow::{Context, Error, Result, ensure};
use engine::Engine;
use quintile::Variant;
use quintile::internal::boards::web::desk::{self, Desk};
use quintile::internal::boards::web::request::parse;
use quintile::internal::think::nnue::Design;
use serde_json::{Value, json};
use std::cell::RefCell;

thread_local! {
    static REQUEST: RefCell<Vec<u8>> = RefCell::default();
    static DESK: Desk = Desk::default();
    static ENGINE: RefCell<Engine> = RefCell::default();
}

/// Makes room for a request's path and then its body, and says where.
#[unsafe(no_mangle)]
extern "C" fn room(bytes: usize) -> *mut u8 {
    REQUEST.set(vec![0; bytes]);
    REQUEST.with_borrow_mut(|request| request.as_mut_ptr())
}

/// Answers the request that was written there.
#[unsafe(no_mangle)]
extern "C" fn run(path_bytes: usize) {
    std::panic::set_hook(Box::new(|panic| host::tell(&json!({ "error": panic.to_string() }), false)));
    let request = REQUEST.take();
    let (path, body) = request.split_at(path_bytes);
    let answer = answer(&String::from_utf8_lossy(path), body);
    host::tell(&answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") })), true);
}

fn answer(path: &str, body: &[u8]) -> Result<Value> {
    if let Some(variant) = path.strip_prefix("supply/") {
        design_of(variant)?.context("this game takes no network")?.supply(body)?;
        return Ok(json!({}));
    }
    ensure!(body.len() <= desk::most_bytes(path), "the request is too big");
    if let Some(variant) = path.strip_prefix("network/") {
        let checksum = design_of(variant)?.and_then(|design| design.shipped).map(|shipped| shipped.checksum);
        return Ok(json!({ "name": checksum.map(|bytes| format!("{:08x}", u32::from_be_bytes(bytes))) }));
    }
    match path {
        "setup" => Ok(desk::setup(json!([{ "name": "Quintile", "hasSkill": true }]))),
        "order" => ENGINE.with_borrow_mut(|engine| engine.obey(parse(body).map_err(Error::msg)?)),
        _ => Ok(DESK.with(|desk| desk.answer(path, body))?),
    }
}

fn design_of(variant: &str) -> Result<Option<&'static Design>> {
    Ok(Variant::parse(variant)?.start().searchable().design())
}
