//! As much of HTTP as one browser on the same machine needs: one request to a connection, with limits on its size.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MOST_HEAD_BYTES: u64 = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(20);
const POLICY: &str = "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' blob:; \
                      style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'";

pub struct Request<'a> {
    pub method: String,
    /// Without any query.
    pub path: String,
    headers: Vec<(String, String)>,
    rest: BufReader<&'a TcpStream>,
}

impl<'a> Request<'a> {
    /// Reads as far as the body. None if nothing came, as on a connection that a browser opened in case.
    pub fn read(stream: &'a TcpStream) -> Result<Option<Request<'a>>, httparse::Error> {
        let (mut rest, mut head) = (BufReader::new(stream), Vec::new());
        if stream.set_read_timeout(Some(PATIENCE)).is_ok() {
            let mut limited = rest.by_ref().take(MOST_HEAD_BYTES);
            while limited.read_until(b'\n', &mut head).is_ok_and(|line| line > 2) {}
        }
        if head.is_empty() {
            return Ok(None);
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut parsed = httparse::Request::new(&mut headers);
        if parsed.parse(&head)?.is_partial() {
            return Err(httparse::Error::TooManyHeaders);
        }
        let header = |it: &httparse::Header| (it.name.to_ascii_lowercase(), String::from_utf8_lossy(it.value).into());
        Ok(Some(Request {
            method: parsed.method.unwrap_or_default().into(),
            path: parsed.path.unwrap_or_default().split('?').next().unwrap_or_default().into(),
            headers: parsed.headers.iter().map(header).collect(),
            rest,
        }))
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// Of the body, if it is told beforehand.
    pub fn length(&self) -> Option<u64> {
        self.header("content-length").unwrap_or("0").parse().ok().filter(|_| self.header("transfer-encoding").is_none())
    }

    pub fn body(&mut self, length: u64) -> io::Result<Vec<u8>> {
        // As curl does before a large file, which it would otherwise hold back for a second.
        if self.header("expect").is_some_and(|it| it.eq_ignore_ascii_case("100-continue")) {
            self.rest.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = Vec::new();
        self.rest.by_ref().take(length).read_to_end(&mut body)?;
        if body.len() as u64 == length { Ok(body) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Cow<'static, [u8]>,
}

impl Response {
    pub fn new(status: u16, kind: &str, body: impl Into<Cow<'static, [u8]>>) -> Response {
        Response { status, headers: vec![("Content-Type", kind.into())], body: body.into() }
    }

    pub fn with(mut self, name: &'static str, value: String) -> Response {
        self.headers.push((name, value));
        self
    }

    /// The answer to a `HEAD` has no body, but tells its length.
    pub fn send(self, mut stream: &TcpStream, is_head: bool) {
        let own: String = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let head = format!(
            "HTTP/1.1 {} \r\nContent-Length: {}\r\nConnection: close\r\nCache-Control: no-store\r\n\
             X-Content-Type-Options: nosniff\r\nContent-Security-Policy: {POLICY}\r\n{own}\r\n",
            self.status,
            self.body.len()
        );
        let mut send = || {
            stream.set_nodelay(true)?;
            stream.set_write_timeout(Some(PATIENCE))?;
            stream.write_all(head.as_bytes())?;
            stream.write_all(if is_head { &[] } else { &self.body })?;
            stream.shutdown(Shutdown::Write)?;
            // To close on a body that was refused unread would reset the connection, and lose the refusal.
            io::copy(&mut stream.take(1 << 30), &mut io::sink())
        };
        // The browser has gone, as it does when work is cancelled.
        let _ = send();
    }
}
