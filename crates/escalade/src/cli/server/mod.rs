//! The web app's server. It answers this machine's browser alone, with the page and with the engine's replies.

mod folder;
mod http;
mod page;
mod workers;

use std::io;
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use escalade_api::{App, Reply, explained};
use escalade_base::Fault;
use percent_encoding::percent_decode_str;

pub use folder::Folder;
use http::{Request, Response};
pub use page::Page;
use workers::{Work, WorkerPool};

const MOST_BACKGROUND_WORKERS: usize = 4;
const MOST_ARGUMENT_BYTES: u64 = 4 << 20;
const MOST_UPLOAD_BYTES: u64 = 256 << 20;

struct Server<'a> {
    port: u16,
    page: &'a Page,
    /// One, so that orders are carried out in the order that they come.
    foreground: WorkerPool,
    background: WorkerPool,
}

/// Runs until the program is ended. All is saved before it is answered, so that may be at any moment.
pub fn serve(listener: &TcpListener, port: u16, folder: &Folder, page: &Page) -> io::Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from).min(MOST_BACKGROUND_WORKERS);
    let server =
        Server { port, page, foreground: WorkerPool::open(1, folder)?, background: WorkerPool::open(cores, folder)? };
    thread::scope(|scope| {
        let server = &server;
        // Each connection has a thread, so one that stays silent holds up no other.
        for stream in listener.incoming() {
            let meet = |stream| thread::Builder::new().spawn_scoped(scope, move || server.meet(&stream));
            if stream.and_then(meet).is_err() {
                // The system is out of files or threads until some connection ends.
                thread::sleep(Duration::from_millis(50));
            }
        }
    });
    Ok(())
}

impl Server<'_> {
    fn meet(&self, stream: &TcpStream) {
        let request = Request::read(stream);
        let is_head = matches!(&request, Ok(Some(request)) if request.method == "HEAD");
        let response = match request {
            Ok(Some(mut request)) => self.respond(&mut request).unwrap_or_else(|refusal| refusal.told_to(&request)),
            Ok(None) => return,
            Err(error) => Refusal::new(400, &format!("this is not HTTP: {error}"), "use a browser").response(),
        };
        response.send(stream, is_head);
    }

    fn respond(&self, request: &mut Request) -> Result<Response, Refusal> {
        self.admit(request)?;
        match (request.method.as_str(), request.path.strip_prefix("/api/")) {
            ("POST", Some(route)) => self.call(route.to_owned(), request),
            ("GET" | "HEAD", None) => {
                self.page.file(&request.path).ok_or_else(|| Refusal::new(404, "there is no such page", "go to /"))
            }
            _ => Err(Refusal::new(405, "that method is not used here", "POST to /api/ROUTE, and GET the page")),
        }
    }

    /// Another site's page may call on this port, or point a name of its own at it.
    fn admit(&self, request: &Request) -> Result<(), Refusal> {
        let host = request.header("host").unwrap_or_default().to_ascii_lowercase();
        let (name, port) = host.rsplit_once(':').unwrap_or((&host, "80"));
        let is_ours = matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string();
        if is_ours && request.header("origin").is_none_or(|origin| origin == format!("http://{host}")) {
            return Ok(());
        }
        Err(Refusal::new(
            403,
            "this server answers only its own page",
            &format!("open http://127.0.0.1:{}/", self.port),
        ))
    }

    fn call(&self, route: String, request: &mut Request) -> Result<Response, Refusal> {
        if !App::routes().any(|known| known == route) {
            return Err(Refusal(404, Box::new(Fault::unknown("route", &route, App::routes()))));
        }
        // With a file for its body, a call has its arguments in a header.
        let beside = request.header("escalade-arguments").map(|coded| percent_decode_str(coded).collect::<Vec<u8>>());
        let work = match beside {
            Some(arguments) => Work { route, arguments, upload: body(request, MOST_UPLOAD_BYTES)? },
            None => Work { route, arguments: body(request, MOST_ARGUMENT_BYTES)?, upload: Vec::new() },
        };
        let workers = if request.header("escalade-background").is_some() { &self.background } else { &self.foreground };
        match workers.hand(work) {
            Some(Ok(Reply::Json(bytes))) => Ok(Response::new(200, "application/json", bytes)),
            Some(Ok(Reply::File { name, bytes })) => Ok(Response::new(200, "application/octet-stream", bytes)
                .with("Content-Disposition", format!("attachment; filename=\"{name}\""))),
            Some(Err(fault)) => Err(Refusal(400, Box::new(fault))),
            None => Err(Refusal::new(500, "Escalade met a fault of its own", "please report what the terminal shows")),
        }
    }
}

fn body(request: &mut Request, most: u64) -> Result<Vec<u8>, Refusal> {
    let length =
        request.length().ok_or_else(|| Refusal::new(411, "the request has no length", "give Content-Length"))?;
    if length > most {
        let cause = format!("this is more than the {} MB that may be sent", most >> 20);
        return Err(Refusal::new(413, &cause, "send less, or copy the file into the server's folder"));
    }
    request.body(length).map_err(|_| Refusal::new(400, "the request was cut short", "send it again"))
}

/// A status, and its reason in words.
struct Refusal(u16, Box<Fault>);

impl Refusal {
    fn new(status: u16, cause: &str, remedy: &str) -> Refusal {
        Refusal(status, Box::new(Fault::new(cause, remedy)))
    }

    fn response(&self) -> Response {
        Response::new(self.0, "application/json", explained(&self.1)).with("Escalade-Fault", self.0.to_string())
    }

    /// Browsers log any status but success as an error of the page's, though the user only mistyped.
    fn told_to(&self, request: &Request) -> Response {
        let is_quiet = self.0 == 400 && request.header("escalade-quiet").is_some();
        Response { status: if is_quiet { 200 } else { self.0 }, ..self.response() }
    }
}
