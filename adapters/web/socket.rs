//! One engine's WebSocket: it passes orders to a worker thread, and the worker's reports back.

use crate::roster::Roster;
use crate::worker::Worker;
use axum::extract::ws::{Message, WebSocket};
use quintile::internal::boards::web::request::{self, Order};
use serde_json::{Value, json};
use std::sync::Arc;
use tokio::sync::mpsc;

/// Serves the socket until it closes, which ends its engine.
pub async fn attend(mut socket: WebSocket, roster: Arc<Roster>, name: String) {
    if let Err(cause) = relay(&mut socket, roster, &name).await {
        send(&mut socket, json!({ "error": cause })).await;
    }
    // Closing politely spares the browser an error in its console. It may have gone already.
    let _ = socket.send(Message::Close(None)).await;
    let _ = tokio::time::timeout(std::time::Duration::from_secs(1), async {
        while let Some(Ok(_)) = socket.recv().await {}
    })
    .await;
}

async fn relay(socket: &mut WebSocket, roster: Arc<Roster>, name: &str) -> Result<(), String> {
    let index = roster.find(name)?;
    let place = roster.take_place().await?;
    let (orders, inbox) = crossbeam_channel::bounded::<Order>(1);
    let (outbox, mut reports) = mpsc::channel(4);
    let worker = Worker::new(roster, index, inbox.clone(), outbox);
    let thread = std::thread::Builder::new().spawn(move || {
        worker.run();
        drop(place);
    });
    thread.map_err(|error| format!("cannot start a thread for the engine: {error}"))?;
    loop {
        tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => {
                    let order = request::parse(text.as_bytes())?;
                    // Only the newest order matters, so one that still waits is dropped.
                    let _ = (inbox.try_recv(), orders.try_send(order));
                }
                Some(Ok(Message::Binary(_))) => return Err("malformed request: a message must be text".into()),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Err(error)) => return Err(format!("malformed request: {error}")),
                Some(Ok(Message::Close(_))) | None => return Ok(()),
            },
            report = reports.recv() => send(socket, report.ok_or("the engine's thread ended")?).await,
        }
    }
}

/// A failure shows at the next read.
async fn send(socket: &mut WebSocket, report: Value) {
    let _ = socket.send(Message::Text(report.to_string().into())).await;
}
