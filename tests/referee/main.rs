//! `quintile-referee match`, driven as users drive it, against engines that misbehave on request.

mod beliefs;
mod books;
mod checking;
mod chess;
mod client;
mod cores;
mod faults;
mod foreign;
mod harness;
mod paths;
mod pondering;
mod processes;
mod protocols;
mod refusals;
mod resuming;
mod schedules;
mod tuning;
mod unattended;
