//! `quintile-web`, driven over HTTP and WebSockets. The tests that need a browser are in `browser/`.

#[cfg(unix)]
mod engines;
mod explorer;
mod gallery;
mod guards;
mod harness;
mod records;
mod requests;
mod reviews;
mod start_up;
