//! `quintile-web`, driven over HTTP and WebSockets. The tests that need a browser are in `browser/`.

#[cfg(unix)]
mod engines;
mod guards;
mod harness;
mod records;
mod requests;
mod start_up;
