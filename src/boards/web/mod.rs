//! The board in the browser: what its page asks, and the answers as JSON.

pub mod explorer;
pub mod files;
pub mod puzzle;
pub mod request;
pub mod review;
pub mod rules;
