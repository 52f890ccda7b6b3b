//! Who may talk to the server, and how much they may send.

use crate::harness::{Server, assert_error, game};
use serde_json::json;

const UPGRADE: [&str; 4] = [
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
];

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_the_loopback_address_only() {
    let server = Server::start(&[]);
    let port: u16 = server.host.strip_prefix("127.0.0.1:").unwrap().parse().unwrap();
    // A listener on every address would hold the port on this one too.
    assert!(std::net::TcpListener::bind(("127.0.0.2", port)).is_ok());
    assert!(std::net::TcpListener::bind(("127.0.0.1", port)).is_err());
}

#[test]
fn a_foreign_host_is_refused_on_every_route() {
    let server = Server::start(&[]);
    let status = |request: &str, host: &str| server.raw(request, &[&format!("Host: {host}")], b"").status;
    for host in [&server.host, "localhost", "LOCALHOST:8080", "[::1]:7455"] {
        assert_eq!(status("GET /", host), 200, "{host}");
    }
    for host in ["example.com", "localhost.example.com", "127.0.0.1.example.com:80", "localhost:80@example.com", ""] {
        for request in [
            "GET /",
            "GET /api/setup",
            "POST /api/view",
            "POST /api/file/quad/0",
            "POST /api/index/quad/a",
            "GET /api/engine/0",
        ] {
            assert_eq!(status(request, host), 403, "{request} for {host}");
        }
    }
    assert_eq!(server.raw("GET /", &[], b"").status, 403);
    assert_eq!(server.raw("GET /", &["Host: localhost", "Host: example.com"], b"").status, 403);
}

#[test]
fn a_foreign_origin_gets_no_answer_and_no_engine() {
    let server = Server::start(&[]);
    let statuses = |origin: &str| {
        let (host, origin) = (format!("Host: {}", server.host), format!("Origin: {origin}"));
        let post = server.raw("POST /api/file/quad/0", &[&host, &origin], b"startpos");
        let upgrade = server.raw("GET /api/engine/0", &[&[&*host, &origin], &UPGRADE[..]].concat(), b"");
        (post.status, upgrade.status)
    };
    let own = format!("http://{}", server.host);
    assert_eq!(statuses(&own), (200, 101));
    for origin in
        ["http://example.com", "null", "http://127.0.0.1:1", "http://127.0.0.1", &format!("{own}.example.com")]
    {
        assert_eq!(statuses(origin), (403, 403), "{origin}");
    }
}

#[test]
fn a_request_may_have_one_mebibyte_and_a_file_sixty_four() {
    let server = Server::start(&[]);
    let mut request = json!({ "game": game("quad", ""), "ply": 0 }).to_string().into_bytes();
    request.resize(1 << 20, b' ');
    assert_eq!(server.send("POST /api/view", &request).status, 200);
    request.push(b' ');
    assert_eq!(server.send("POST /api/view", &request).status, 413);
    assert_eq!(server.send("POST /api/svg", &request).status, 413);

    let mut file = format!("{}\nstartpos\n", (64 << 20) - 9).into_bytes();
    file.resize(64 << 20, b'#');
    assert_eq!(server.json("POST /api/file/quad/0", &file)["entries"][0]["game"], game("quad", ""));
    file.push(b'#');
    assert_eq!(server.send("POST /api/file/quad/0", &file).status, 413);
    assert_eq!(server.send("POST /api/index/quad/a", &file).status, 413);
    assert_eq!(server.send("POST /api/export", &file).status, 413);
}

#[test]
fn an_oversized_message_is_refused_by_its_header() {
    use std::io::Write;
    let server = Server::start(&[]);
    let mut socket = server.engine();
    let header = [&[0x81, 0xff][..], &((1u64 << 20) + 1).to_be_bytes(), &[0; 4]].concat();
    socket.0.get_mut().write_all(&header).unwrap();
    assert_error(&socket.verdict(), "too long");
}

#[test]
fn only_the_embedded_files_are_served_and_they_may_load_nothing_foreign() {
    let server = Server::start(&[]);
    let page = server.send("GET /", b"");
    assert!(page.body.contains("<title>Quintile</title>"));
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(page.head.contains("frame-ancestors 'none'"));
    for path in ["/Cargo.toml", "/../main.rs", "/%2e%2e/main.rs", "/board/", "/api/nothing"] {
        assert_eq!(server.send(&format!("GET {path}"), b"").status, 404, "{path}");
    }
}

#[test]
fn every_module_that_the_page_imports_is_embedded() {
    let server = Server::start(&[]);
    let (mut paths, mut next) = (vec!["main.js".to_owned()], 0);
    while let Some(path) = paths.get(next).cloned() {
        let module = server.send(&format!("GET /{path}"), b"");
        assert!(module.status == 200 && module.head.contains("text/javascript"), "{path}");
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        for line in module.body.lines().filter(|line| line.starts_with("import ")) {
            let import = line.split('"').nth(1).unwrap();
            let found = import.strip_prefix("../").map_or_else(|| format!("{folder}{}", &import[2..]), String::from);
            if !paths.contains(&found) {
                paths.push(found);
            }
        }
        next += 1;
    }
    assert!(paths.iter().any(|path| path == "board/geometry.js"));
}
