//! The board in the browser: what its page asks, and the answers as JSON.

pub mod desk;
mod explorer;
pub mod files;
mod gallery;
pub mod lines;
mod puzzle;
pub mod request;
pub mod review;
pub mod rules;
