//! Pipes for systems that cannot poll them (Windows): a thread blocks on each.

use super::{Arrival, CHUNK_BYTES};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender};
use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::thread;
use std::time::Duration;

/// A child's input and output. No call waits longer than it is told to.
pub struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub fn new(mut input: ChildStdin, mut output: ChildStdout) -> io::Result<Self> {
        let (to_writer, to_write) = crossbeam_channel::unbounded::<Vec<u8>>();
        thread::Builder::new().spawn(move || to_write.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        let (from_reader, were_read) = crossbeam_channel::bounded(16);
        thread::Builder::new().spawn(move || {
            let mut chunk = vec![0; CHUNK_BYTES];
            while let Ok(count @ 1..) = output.read(&mut chunk)
                && from_reader.send(chunk[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { input: Some(to_writer), output: were_read })
    }

    /// Hands `outbox` to the writing thread.
    pub fn send(&mut self, outbox: &mut Vec<u8>) -> io::Result<()> {
        let bytes = std::mem::take(outbox);
        if !bytes.is_empty() && self.input.as_ref().is_some_and(|input| input.send(bytes).is_err()) {
            self.close_input();
        }
        Ok(())
    }

    /// Appends what the child writes within `patience` to `inbox`.
    pub fn receive(&mut self, outbox: &mut Vec<u8>, inbox: &mut Vec<u8>, patience: Duration) -> io::Result<Arrival> {
        self.send(outbox)?;
        Ok(match self.output.recv_timeout(patience) {
            Ok(bytes) => {
                // All that has come, so that one call reaches the newest line.
                inbox.extend(bytes);
                self.output.try_iter().take(self.output.len()).for_each(|bytes| inbox.extend(bytes));
                Arrival::Bytes
            }
            Err(RecvTimeoutError::Timeout) => Arrival::Nothing,
            Err(RecvTimeoutError::Disconnected) => Arrival::Closed,
        })
    }

    pub fn is_input_closed(&self) -> bool {
        self.input.is_none()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }
}
