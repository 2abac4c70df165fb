//! A chat server on loopback, and a way to run the real binary against it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Clone)]
pub struct Request {
    /// From 0.
    pub number: usize,
    pub head: String,
    pub body: Value,
}

impl Request {
    pub fn hook(&self) -> &str {
        self.body["response_format"]["json_schema"]["name"].as_str().unwrap_or_default()
    }

    pub fn schema(&self) -> &Value {
        &self.body["response_format"]["json_schema"]["schema"]
    }

    pub fn prompt(&self) -> &str {
        self.body["messages"][0]["content"].as_str().unwrap_or_default()
    }

    /// An answer that changes as little as it can, with these fields laid over it.
    pub fn answered(&self, fields: Value) -> Reply {
        let mut answer = blank(self.schema());
        for (key, value) in fields.as_object().into_iter().flatten() {
            answer[key] = value.clone();
        }
        completion(json!({ "content": answer.to_string() }), "stop")
    }
}

fn blank(schema: &Value) -> Value {
    match schema["type"].as_str() {
        Some("object") => schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, inner)| (key.clone(), blank(inner)))
            .collect(),
        Some("array") => json!([]),
        Some("integer") => json!(0),
        _ => schema["enum"]
            .as_array()
            .and_then(|options| options.last())
            .cloned()
            .unwrap_or(json!("As before.")),
    }
}

pub enum Reply {
    /// A status, more header lines, and a body.
    Http(u16, String, Value),
    Hang,
    HangUp,
    Endless,
}

pub fn completion(message: Value, finish_reason: &str) -> Reply {
    Reply::Http(
        200,
        String::new(),
        json!({ "choices": [{ "finish_reason": finish_reason, "message": message }] }),
    )
}

pub fn error(status: u16, error: Value) -> Reply {
    Reply::Http(status, String::new(), json!({ "error": error }))
}

pub struct Mock {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    pub fn serve(reply: impl Fn(&Request) -> Reply + Send + 'static) -> Outcome<Self> {
        let (listener, requests) = (TcpListener::bind("127.0.0.1:0")?, Arc::<Mutex<Vec<Request>>>::default());
        let mock =
            Self { url: format!("http://{}/v1", listener.local_addr()?), requests: Arc::clone(&requests) };
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (Ok((head, body)), Ok(mut requests)) = (read(&stream), requests.lock()) else { continue };
                let request = Request { number: requests.len(), head, body };
                let reply = reply(requests.push_mut(request));
                std::thread::spawn(move || write(stream, reply));
            }
        });
        Ok(mock)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().map(|requests| requests.clone()).unwrap_or_default()
    }

    /// Runs a world with this as its director.
    pub fn direct(&self, world: &str, flags: &str) -> Outcome<Run> {
        Run::of(world, &format!("--director-url {} --director-model m {flags}", self.url))
    }
}

fn read(stream: &TcpStream) -> io::Result<(String, Value)> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while reader.read_line(&mut head)? > 2 {}
    let length =
        head.lines().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    Ok((head, serde_json::from_reader(reader.take(length.unwrap_or(0)))?))
}

fn write(mut stream: TcpStream, reply: Reply) -> io::Result<()> {
    match reply {
        Reply::Http(status, headers, body) => {
            let body = body.to_string();
            write!(stream, "HTTP/1.1 {status} X\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
        }
        Reply::Hang => stream.read(&mut [0]).map(drop),
        Reply::HangUp => write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{{"),
        Reply::Endless => {
            write!(stream, "HTTP/1.1 200 OK\r\n\r\n")?;
            io::copy(&mut io::repeat(b' '), &mut stream).map(drop)
        }
    }
}

pub const KEY: &str = "sk-0123456789abcdefghij";

/// A run of the binary, which has ended well and whose save has been replayed.
pub struct Run {
    pub state: Value,
    pub events: Vec<Value>,
    pub warnings: String,
    pub folder: tempfile::TempDir,
}

impl Run {
    pub fn of(world: &str, flags: &str) -> Outcome<Self> {
        let mut run = Self {
            state: Value::Null,
            events: Vec::new(),
            warnings: String::new(),
            folder: tempfile::tempdir()?,
        };
        std::fs::write(run.folder.path().join("world.toml"), world)?;
        let (out, warnings) =
            run.command(&format!("run world.toml --json --verify --events events --save game.save {flags}"))?;
        let events = std::fs::read_to_string(run.folder.path().join("events"))?;
        (run.state, run.warnings) = (serde_json::from_str(&out)?, warnings);
        run.events = events.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
        run.command("replay game.save").map(|_| run)
    }

    /// Gives what it printed, as results and as messages.
    pub fn command(&self, arguments: &str) -> Outcome<(String, String)> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hearthmind"));
        let output = command
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env("HEARTHMIND_DIRECTOR_KEY", KEY)
            .output()?;
        let (out, messages) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
        if output.status.success() { Ok((out, messages)) } else { Err(messages.into()) }
    }

    pub fn ada(&self) -> &Value {
        &self.state["npcs"][0]
    }

    /// What each of Ada's influences from the model does.
    pub fn effects(&self) -> Vec<&str> {
        let influences = self.ada()["influences"].as_array().into_iter().flatten();
        influences.filter(|it| it["author"] == "model").filter_map(|it| it["text"].as_str()).collect()
    }

    /// How many events have all of these fields.
    pub fn count(&self, fields: Value) -> usize {
        let has_fields = |event: &&Value| {
            fields.as_object().into_iter().flatten().all(|(key, wanted)| event[key] == *wanted)
        };
        self.events.iter().filter(has_fields).count()
    }

    pub fn starts(&self, goal: &str) -> usize {
        self.count(json!({ "event": "goal_started", "npc": "Ada", "goal": goal }))
    }
}
