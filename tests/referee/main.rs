//! `quintile-referee match`, driven as users drive it, against engines that misbehave on request.
#![cfg(unix)]

mod books;
mod client;
mod faults;
mod foreign;
mod harness;
mod processes;
mod refusals;
mod resuming;
mod schedules;
