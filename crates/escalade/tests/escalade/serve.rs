//! The server's guards, and that it and the command line make the same things.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::program::Desk;

struct Server {
    child: Child,
    host: String,
}

impl Server {
    /// Its page is a stand-in, so that these tests need no Node.
    fn start(desk: &Desk) -> Server {
        fs::create_dir_all(desk.path("page")).unwrap();
        fs::write(desk.path("page/index.html"), "the page").unwrap();
        let mut command = desk.command("serve --no-open --port 0 --dir saves");
        let mut child =
            command.env("ESCALADE_PAGE", "page").stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { child, host: line.split('/').nth(2).unwrap().to_owned() }
    }

    /// The reply's status and body. `HOST` stands for the server's own.
    fn send(&self, request: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut reply) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        stream.write_all(request.replace("HOST", &self.host).as_bytes()).unwrap();
        stream.read_to_end(&mut reply).unwrap();
        let body = reply.split_off(reply.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8_lossy(&reply[9..12]).parse().unwrap(), body)
    }

    fn call(&self, route: &str, arguments: Value) -> (u16, Vec<u8>) {
        let body = arguments.to_string();
        self.send(&format!("POST /api/{route} HTTP/1.1\r\nHost: HOST\r\nContent-Length: {}\r\n\r\n{body}", body.len()))
    }

    fn ask(&self, route: &str, arguments: Value) -> Value {
        serde_json::from_slice(&self.call(route, arguments).1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

#[test]
fn it_answers_only_its_own_page_and_within_limits() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    let list = "POST /api/files/list HTTP/1.1\r\nHost: HOST";
    let cases = [
        ("GET / HTTP/1.1\r\nHost: HOST".to_owned(), 200),
        (format!("{list}\r\nOrigin: http://HOST"), 200),
        ("GET / HTTP/1.1".into(), 403),
        ("GET / HTTP/1.1\r\nHost: elsewhere.example".into(), 403),
        ("GET / HTTP/1.1\r\nHost: localhost:1".into(), 403),
        (format!("{list}\r\nOrigin: http://elsewhere.example"), 403),
        (format!("{list}\r\nOrigin: null"), 403),
        ("GET /../page/index.html HTTP/1.1\r\nHost: HOST".into(), 404),
        ("POST /api/nothing HTTP/1.1\r\nHost: HOST".into(), 404),
        ("GET /api/files/list HTTP/1.1\r\nHost: HOST".into(), 405),
        (format!("{list}\r\nTransfer-Encoding: chunked"), 411),
        (format!("{list}\r\nContent-Length: 5000000"), 413),
        (format!("{list}\r\nEscalade-Arguments: %7B%7D\r\nContent-Length: 999999999999999999"), 413),
        (format!("{list}\r\nCookie: {}", "a".repeat(40_000)), 400),
        ("not a request".into(), 400),
    ];
    for (head, status) in cases {
        assert_eq!(server.send(&format!("{head}\r\n\r\n")).0, status, "{head:.80}");
    }
    assert!(server.host.starts_with("127.0.0.1:"));
    assert!(desk.call(&format!("serve --no-open --port {}", &server.host[10..])).status == Some(1));
}

#[test]
fn it_answers_a_head_and_asks_for_a_body_that_is_held_back() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    assert_eq!(server.send("HEAD / HTTP/1.1\r\nHost: HOST\r\n\r\n"), (200, Vec::new()));

    let (mut stream, mut leave, mut reply) = (TcpStream::connect(&server.host).unwrap(), [0; 25], String::new());
    let head = "POST /api/files/list HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2";
    write!(stream, "{head}\r\nHost: {}\r\n\r\n", server.host).unwrap();
    stream.read_exact(&mut leave).unwrap();
    assert_eq!(&leave, b"HTTP/1.1 100 Continue\r\n\r\n");
    stream.write_all(b"{}").unwrap();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
}

#[test]
fn it_keeps_within_its_folder() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    desk.run("muster vikings:20 --seed 1 -o outside.toml");
    #[cfg(unix)]
    std::os::unix::fs::symlink(desk.path("outside.toml"), desk.path("saves/link.toml")).unwrap();
    for file in [json!("../outside.toml"), json!(desk.path("outside.toml")), json!("link.toml")] {
        for route in ["army/open", "files/download", "files/remove"] {
            assert_eq!(server.call(route, json!({ "file": file })).0, 400, "{route} {file}");
        }
    }
    assert_eq!(server.ask("files/list", json!({})), json!({ "files": [] }));

    fs::remove_dir_all(desk.path("saves")).unwrap();
    let refused = server.ask("castle/save", json!({ "castle": { "wealth": "poorest" } }));
    assert!(refused["error"]["cause"].as_str().unwrap().contains("could not be saved"));
}

#[test]
fn of_two_servers_on_one_folder_only_one_takes_an_order() {
    let desk = Desk::new();
    let servers = [Server::start(&desk), Server::start(&desk)];
    let (army, people) = (json!({ "people": "saxons", "men": 20 }), json!({ "attacker": true, "defender": true }));
    let matchup = json!({ "kind": "field", "castle": { "ground": "flat" }, "attacker": army, "defender": army });
    let file = servers[0].ask("fight/new", json!({ "matchup": matchup, "people": people }))["file"].take();
    for _ in 0..8 {
        let [first, second] = servers.each_ref().map(|server| server.ask("fight/view", json!({ "file": file })));
        assert_eq!(first["revision"], second["revision"]);
        let order = &json!({ "file": file, "revision": first["revision"], "action": "end" });
        let mut statuses = std::thread::scope(|scope| {
            let calls =
                servers.each_ref().map(|server| scope.spawn(move || server.call("fight/order", order.clone()).0));
            calls.map(|call| call.join().unwrap())
        });
        statuses.sort();
        assert_eq!(statuses, [200, 400]);
    }
}

#[test]
fn silent_connections_hold_up_no_other() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    let silent: Vec<_> = (0..100).map(|_| TcpStream::connect(&server.host).unwrap()).collect();
    assert_eq!(server.send("GET / HTTP/1.1\r\nHost: HOST\r\n\r\n").0, 200);
    // Had the answer waited for one of them to time out, that one would be closed.
    for mut stream in &silent {
        stream.set_nonblocking(true).unwrap();
        assert_eq!(stream.read(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    }
}

#[test]
fn it_clears_away_the_drafts_of_a_server_that_was_killed() {
    let desk = Desk::new();
    // The folder is that of a command that is writing here.
    fs::create_dir_all(desk.path("saves/.escalade-staged")).unwrap();
    desk.write("saves/.escalade-a1B2c3", "half a cast");
    let _server = Server::start(&desk);
    assert!(!desk.path("saves/.escalade-a1B2c3").exists() && desk.path("saves/.escalade-staged").exists());
}

#[test]
fn it_makes_what_the_command_line_makes() {
    let desk = Desk::new();
    let server = Server::start(&desk);
    desk.run("castle --seed 9 --wealth middling --ground hills --keep round --style no-roofs --town -o castle.json");
    let castle = json!({
        "seed": "9", "wealth": "middling", "ground": "hills", "keep": "round", "style": ["no-roofs"], "town": true,
    });
    let saved = server.ask("castle/save", json!({ "castle": castle }));
    let saved = desk.path("saves").join(saved["file"].as_str().unwrap());
    assert!(fs::read(saved).unwrap() == fs::read(desk.path("castle.json")).unwrap());

    let printed: Value =
        serde_json::from_str(&desk.run("forecast --seed 4 --wealth poorest --trials 2 --json")).unwrap();
    let fight = json!({ "castle": { "seed": "4", "wealth": "poorest" } });
    let trials = server.ask("forecast/trials", json!({ "fight": fight, "count": 2 }));
    assert_eq!(server.ask("forecast/summary", json!({ "verdicts": trials["verdicts"] })), printed);
}
