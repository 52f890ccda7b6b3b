//! Keeps other web sites out. Any page in the browser can send requests to the loopback address.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const OWN_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// The page runs only its own scripts, talks only to this server, and cannot be framed.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      require-trusted-types-for 'script'";

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(cause) => (StatusCode::FORBIDDEN, cause).into_response(),
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        // Another release may serve other files at the same address.
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A foreign `Host` is a site that pointed its own name at this computer, and a foreign `Origin` is a site's script.
fn check(headers: &HeaderMap) -> Result<(), &'static str> {
    let hosts: Vec<_> = headers.get_all(header::HOST).iter().map(HeaderValue::to_str).collect();
    let host = match hosts[..] {
        [Ok(host)] if is_own(host) => host,
        _ => return Err("refused: the Host must be 127.0.0.1 or localhost\n"),
    };
    let own_origin = format!("http://{host}");
    let is_own_origin = |origin: &HeaderValue| origin.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes());
    match headers.get_all(header::ORIGIN).iter().all(is_own_origin) {
        true => Ok(()),
        false => Err("refused: the Origin is another site\n"),
    }
}

/// Any port will do, since an SSH tunnel may change it.
fn is_own(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}
