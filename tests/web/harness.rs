//! A running server, and just enough of a client to send it anything.

use serde_json::{Value, json};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tungstenite::WebSocket;

pub const WEB: &str = env!("CARGO_BIN_EXE_quintile-web");
pub const QUINTILE: &str = env!("CARGO_BIN_EXE_quintile");
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Server {
    pub child: Child,
    /// `127.0.0.1:PORT`.
    pub host: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(args: &[&str]) -> Self {
        let mut command = Command::new(WEB);
        let mut child = command
            .args(["--port", "0", "--no-open"])
            .args(args)
            .env("RUST_LOG", "error")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let host = url.strip_prefix("http://").and_then(|rest| rest.strip_suffix("/\n"));
        Self { child, host: host.expect("the first line is the URL").into() }
    }

    fn connect(&self) -> Stream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Stream(stream)
    }

    /// Sends a request with exactly these headers, and the length of the body.
    pub fn raw(&self, request: &str, headers: &[&str], body: &[u8]) -> Response {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let head = format!("{request} HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        let mut stream = self.connect();
        // The server may refuse a body before it has read it all.
        let _ = stream.write_all(&[head.as_bytes(), body].concat());
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(reader.read_line(&mut head).unwrap(), 0, "no answer to {request}");
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = String::new();
        reader.take(length.map_or(0, |length| length.parse().unwrap())).read_to_string(&mut body).unwrap();
        Response { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn send(&self, request: &str, body: &[u8]) -> Response {
        self.raw(request, &[&format!("Host: {}", self.host)], body)
    }

    pub fn json(&self, request: &str, body: &[u8]) -> Value {
        let response = self.send(request, body);
        assert_eq!(response.status, 200, "{}", response.body);
        serde_json::from_str(&response.body).unwrap()
    }

    pub fn post(&self, route: &str, body: Value) -> Value {
        self.json(&format!("POST /api/{route}"), body.to_string().as_bytes())
    }

    /// A batch of one file's games.
    pub fn open(&self, variant: &str, first: usize, file: &[u8]) -> Value {
        self.json(&format!("POST /api/file/{variant}/{first}"), &bundle(&[file]))
    }

    /// A socket of the first engine.
    pub fn engine(&self) -> Socket {
        self.engine_named(self.json("GET /api/setup", b"")["engines"][0]["name"].as_str().unwrap())
    }

    pub fn engine_named(&self, name: &str) -> Socket {
        let name: String = name.bytes().map(|byte| format!("%{byte:02X}")).collect();
        Socket(tungstenite::client(format!("ws://{}/api/engine/{name}", self.host), self.connect()).unwrap().0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

/// The exit of another test's child interrupts a read that has a time limit. This reads again.
pub struct Stream(TcpStream);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub struct Socket(pub WebSocket<Stream>);

impl Socket {
    pub fn send(&mut self, message: Value) {
        self.0.send(message.to_string().into()).unwrap();
    }

    pub fn search(&mut self, id: u32, game: &Value, movetime: u32) {
        self.send(json!({ "search": { "id": id, "game": game, "skill": 20, "lines": 2, "movetime": movetime } }));
    }

    /// The next report that ends a search: a move, a judgement or an error.
    pub fn verdict(&mut self) -> Value {
        loop {
            let report: Value = serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap();
            if ["turn", "judgement", "error"].iter().any(|key| report.get(key).is_some()) {
                return report;
            }
        }
    }
}

/// What a shell tool prints for this input.
pub fn shell(args: &[&str], input: &str) -> String {
    let output = assert_cmd::Command::new(QUINTILE).args(args).write_stdin(input).unwrap();
    String::from_utf8(output.stdout).unwrap()
}

pub fn bundle(files: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let sizes: Vec<String> = files.iter().map(|file| file.as_ref().len().to_string()).collect();
    (sizes.join(" ") + "\n").bytes().chain(files.iter().flat_map(|file| file.as_ref().to_vec())).collect()
}

pub fn game(variant: &str, moves: &str) -> Value {
    json!({ "variant": variant, "fen": null, "moves": moves.split_whitespace().collect::<Vec<_>>() })
}

#[track_caller]
pub fn assert_error(answer: &Value, cause: &str) {
    assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "no '{cause}' in {answer}");
}
