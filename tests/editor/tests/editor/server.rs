//! A rust-analyzer process, and the JSON-RPC that it speaks.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

/// Only ends a run that hangs.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// The server asks for a request to be sent again: its content changed, or it cancelled it.
const RETRY_CODES: [i64; 2] = [-32801, -32802];

/// It exits when this process does, which closes its input.
pub struct Server {
    process: Child,
    messages: Receiver<Value>,
    last_id: u64,
}

impl Server {
    /// Returns once the workspace at `root` is loaded, with its macros.
    pub fn start(command: &mut Command, root: &str) -> Self {
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = piped.spawn().expect("rust-analyzer should start");
        let mut output = BufReader::new(process.stdout.take().unwrap());
        let (sender, messages) = channel();
        thread::spawn(move || {
            while read_message(&mut output).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        let mut server = Self {
            process,
            messages,
            last_id: 0,
        };
        let parameters = json!({
            "rootUri": root,
            "capabilities": {
                "experimental": { "serverStatusNotification": true },
                "general": { "positionEncodings": ["utf-8"] },
                "textDocument": { "diagnostic": {}, "hover": { "contentFormat": ["markdown"] } },
            },
            "initializationOptions": {
                "checkOnSave": false,
                "cachePriming": { "enable": false },
                "diagnostics": { "experimental": { "enable": true } },
            },
        });
        server.request("initialize", parameters);
        server.notify("initialized", json!({}));
        server.wait_until_loaded();
        server
    }

    pub fn notify(&mut self, method: &str, parameters: Value) {
        self.send(json!({ "method": method, "params": parameters }));
    }

    /// The result. An error, such as a panic in the server, fails the test.
    pub fn request(&mut self, method: &str, parameters: Value) -> Value {
        loop {
            self.last_id += 1;
            let id = self.last_id;
            self.send(json!({ "id": id, "method": method, "params": parameters }));
            let mut reply = self.receive(|it| it["id"] == id && it["method"].is_null());
            match reply["error"]["code"].as_i64() {
                None => return reply["result"].take(),
                Some(code) => assert!(RETRY_CODES.contains(&code), "{method}: {reply}"),
            }
        }
    }

    fn wait_until_loaded(&mut self) {
        let status = self.receive(|it| it["params"]["quiescent"] == true);
        assert_eq!(status["params"]["health"], "ok", "{status}");
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        let (text, input) = (message.to_string(), self.process.stdin.as_mut().unwrap());
        write!(input, "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    /// Drops the messages before the wanted one.
    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.messages.recv_timeout(PATIENCE);
            let message = message.expect("rust-analyzer should answer");
            if is_wanted(&message) {
                return message;
            }
        }
    }
}

fn read_message(output: &mut impl BufRead) -> Option<Value> {
    let mut length = None;
    for line in output.lines() {
        let line = line.ok()?;
        match line.strip_prefix("Content-Length: ") {
            Some(number) => length = number.parse().ok(),
            None if line.is_empty() => break,
            None => {}
        }
    }
    serde_json::from_reader(output.take(length?)).ok()
}
