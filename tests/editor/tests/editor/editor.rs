//! The user's `lib.rs`, open in one server that all tests share.

use std::fs::File;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};

use crate::server::Server;
use crate::user::{self, STEP};

pub const SOURCE: &str = include_str!("../../user/src/lib.rs");

pub struct Editor {
    server: Server,
    uri: String,
    text: String,
    cursor: usize,
    version: u64,
}

/// Waits for the other tests, and undoes their edits.
pub fn open() -> MutexGuard<'static, Editor> {
    static EDITOR: LazyLock<Mutex<Editor>> = LazyLock::new(|| Mutex::new(Editor::start()));
    let mut editor = EDITOR.lock().unwrap_or_else(PoisonError::into_inner);
    user::save("shaders/step.comp", STEP);
    editor.show(SOURCE);
    editor
}

impl Editor {
    fn start() -> Self {
        let program = std::env::var_os("INLAY_RUST_ANALYZER").expect("run scripts/test-editor");
        user::create();
        let mut command = user::command(program);
        command.stderr(File::create(user::dir().join("server.log")).unwrap());
        let root = format!("file://{}", user::dir().display());
        let (mut server, uri) = (Server::start(&mut command, &root), root + "/src/lib.rs");
        let document = json!({ "uri": uri, "languageId": "rust", "version": 0, "text": SOURCE });
        server.notify("textDocument/didOpen", json!({ "textDocument": document }));
        Self {
            server,
            uri,
            text: SOURCE.to_owned(),
            cursor: 0,
            version: 0,
        }
    }

    /// Replaces the text. A `|` in it is the cursor.
    pub fn show(&mut self, text: &str) -> &mut Self {
        self.cursor = text.find('|').unwrap_or(0);
        self.text = text.replacen('|', "", 1);
        self.version += 1;
        let change = json!({
            "textDocument": { "uri": self.uri, "version": self.version },
            "contentChanges": [{ "text": self.text }],
        });
        self.server.notify("textDocument/didChange", change);
        self
    }

    /// Shows [`SOURCE`] with one change.
    pub fn edit(&mut self, old: &str, new: &str) -> &mut Self {
        assert_eq!(SOURCE.matches(old).count(), 1, "{old}");
        self.show(&SOURCE.replace(old, new))
    }

    /// Shows [`SOURCE`] with the cursor at the `|` in this part of it.
    pub fn at(&mut self, part: &str) -> &mut Self {
        self.edit(&part.replace('|', ""), part)
    }

    /// Sorted.
    pub fn completions(&mut self) -> Vec<String> {
        let reply = self.ask("completion", json!({}));
        let names = list(&reply["items"]).map(|it| string(&it["textEdit"]["newText"]));
        let mut names = Vec::from_iter(names);
        names.sort();
        names
    }

    pub fn hover(&mut self) -> String {
        string(&self.ask("hover", json!({}))["contents"]["value"])
    }

    /// The line of each definition in the open file, or else its file's name.
    pub fn definitions(&mut self) -> Vec<String> {
        let reply = self.ask("definition", json!({}));
        let place = |it: &Value| match string(&it["uri"]) {
            uri if uri == self.uri => self.line(&it["range"]["start"]).trim().to_owned(),
            uri => uri.rsplit('/').next().unwrap().to_owned(),
        };
        list(&reply).map(place).collect()
    }

    /// The text after renaming the name at the cursor.
    pub fn renamed(&mut self, name: &str) -> String {
        let reply = self.ask("rename", json!({ "newName": name }));
        let mut edits = Vec::new();
        for change in list(&reply["documentChanges"]) {
            assert_eq!(change["textDocument"]["uri"], self.uri);
            edits.extend(list(&change["edits"]).map(|it| (self.range(it), string(&it["newText"]))));
        }
        edits.sort_by_key(|(range, _)| range.start);
        let mut text = self.text.clone();
        for (range, new) in edits.into_iter().rev() {
            text.replace_range(range, &new);
        }
        text
    }

    /// The server's own errors, without those of `cargo check`.
    pub fn errors(&mut self) -> Vec<String> {
        let reply = self.ask("diagnostic", json!({}));
        let errors = list(&reply["items"]).filter(|it| it["severity"] == 1);
        errors.map(|it| string(&it["message"])).collect()
    }

    fn ask(&mut self, question: &str, mut parameters: Value) -> Value {
        let lines = Vec::from_iter(self.text[..self.cursor].split('\n'));
        let column = lines.last().unwrap().len();
        parameters["textDocument"] = json!({ "uri": self.uri });
        parameters["position"] = json!({ "line": lines.len() - 1, "character": column });
        (self.server).request(&format!("textDocument/{question}"), parameters)
    }

    fn line(&self, position: &Value) -> &str {
        self.text.lines().nth(number(&position["line"])).unwrap()
    }

    fn range(&self, edit: &Value) -> Range<usize> {
        let offset = |position: &Value| {
            let before = (self.text.split_inclusive('\n')).take(number(&position["line"]));
            before.map(str::len).sum::<usize>() + number(&position["character"])
        };
        offset(&edit["range"]["start"])..offset(&edit["range"]["end"])
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn string(value: &Value) -> String {
    value.as_str().expect("a string").to_owned()
}

fn number(value: &Value) -> usize {
    value.as_u64().expect("a number") as usize
}
