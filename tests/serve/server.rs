//! Starts a server on a free port, and talks to it.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_fivestone");
/// Only so that a fault fails a test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(120);

/// Dropping it is `kill -9`.
pub struct Server {
    pub process: Child,
    pub host: String,
}

pub struct Client(pub WebSocket<TcpStream>);

pub fn token(number: u32) -> String {
    format!("{number:032x}")
}

impl Server {
    pub fn start(data: &Path, arguments: &[&str]) -> Self {
        Self::through(Command::new(PROGRAM), data, arguments)
    }

    pub fn through(mut command: Command, data: &Path, arguments: &[&str]) -> Self {
        command
            .args(["serve", "--listen", "127.0.0.1:0"])
            .args(arguments)
            .env("FIVESTONE_HOME", data);
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let host = line
            .split('/')
            .nth(2)
            .expect("it prints its address")
            .to_owned();
        Self { process, host }
    }

    pub fn get(&self, path: &str) -> minreq::Response {
        minreq::get(format!("http://{}{path}", self.host))
            .send()
            .unwrap()
    }

    pub fn post(&self, body: impl Into<Vec<u8>>) -> minreq::Request {
        minreq::post(format!("http://{}/engine", self.host)).with_body(body)
    }

    /// The last reply.
    pub fn ask(&self, request: &Value) -> Value {
        let response = self.post(request.to_string()).send().unwrap();
        serde_json::from_str(response.as_str().unwrap().lines().last().unwrap()).unwrap()
    }

    pub fn stream(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The error is the status of a refused handshake.
    pub fn connect(&self, room: &str, origin: Option<&str>) -> Result<Client, u16> {
        self.connect_with(room, origin.map(|origin| ("origin", origin)).as_slice())
    }

    pub fn connect_with(
        &self,
        room: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Client, u16> {
        let mut request = format!("ws://{}/rooms/{room}", self.host)
            .into_client_request()
            .unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        match tungstenite::client(request, self.stream()) {
            Ok((socket, _)) => Ok(Client(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    /// Makes the room if need be, and gives the first reply too.
    pub fn join(&self, room: u32, secret: u32) -> (Client, Value) {
        self.join_from("127.0.0.1", room, secret)
    }

    /// As through a proxy that says who the visitor is.
    pub fn join_from(&self, visitor: &str, room: u32, secret: u32) -> (Client, Value) {
        let headers = [("x-forwarded-for", visitor)];
        let mut client = self.connect_with(&token(room), &headers).unwrap();
        let terms = json!({ "size": "15", "rule": "caro", "first": "host" });
        client.send(&json!({ "join": { "secret": token(secret), "terms": terms } }));
        let reply = client.until(|_| true);
        (client, reply)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Client {
    pub fn send(&mut self, message: &Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// The first reply that is `wanted`, or a refusal.
    pub fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                let reply: Value = serde_json::from_str(&text).unwrap();
                if reply.get("refusal").is_some() || reply.get("result").is_some_and(&wanted) {
                    return reply;
                }
            }
        }
    }

    pub fn refusal(&mut self) -> String {
        code(&self.until(|_| false)).to_owned()
    }

    /// The acknowledgement, or a refusal.
    pub fn play(&mut self, point: &str, ply: usize) -> Value {
        self.send(&json!({ "play": { "point": point, "ply": ply } }));
        self.until(|view| view["board"]["ply"] == ply + 1)
    }
}

/// That of a refusal, or else "".
pub fn code(reply: &Value) -> &str {
    reply["refusal"]["code"].as_str().unwrap_or_default()
}
