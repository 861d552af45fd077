//! The text file that records the source and options of a committed module.
//!
//! Published crates hold these files, so every later release must read version 1 as it is.

use std::fmt::Write;

const HEADING: &str = "spirv-inlay store ";
const VERSION: u32 = 1;

#[derive(Clone, Default)]
pub(crate) struct Record {
    /// The main file's path from the crate's folder, or a fingerprint of an inline shader.
    pub source: String,
    /// Each is a name, a space and a value.
    pub options: Vec<String>,
    /// Every file, with the fingerprint of its text.
    pub inputs: Vec<(String, u128)>,
    /// The fingerprints of the module and, if there is one, of the reference build.
    pub modules: Vec<u128>,
    pub log: String,
}

impl Record {
    pub fn to_text(&self) -> String {
        let mut text = format!("{HEADING}{VERSION}\n");
        let mut line = |key: &str, value: &str| _ = writeln!(text, "{key} {}", escape(value));
        line("source", &self.source);
        for option in &self.options {
            line("option", option);
        }
        for (path, hash) in &self.inputs {
            line("input", &format!("{hash:032x} {path}"));
        }
        for hash in &self.modules {
            line("module", &format!("{hash:032x}"));
        }
        for message in self.log.lines().map(str::trim).filter(|it| !it.is_empty()) {
            line("log", message);
        }
        text
    }

    /// The error is a predicate, such as "is damaged", to follow the file's name.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut lines = text.lines().filter(|line| !line.is_empty());
        let version = lines
            .next()
            .and_then(|line| line.strip_prefix(HEADING)?.parse::<u32>().ok());
        match version {
            Some(VERSION) => {}
            Some(other) => {
                return Err(format!(
                    "has format version {other}, and this spirv-inlay reads only version {VERSION}"
                ));
            }
            None => return Err("is damaged: it does not start as a record does".to_owned()),
        }
        let mut record = Self::default();
        for line in lines {
            record
                .read(line)
                .ok_or_else(|| format!("is damaged at `{line}`"))?;
        }
        Ok(record)
    }

    fn read(&mut self, line: &str) -> Option<()> {
        let hash = |digits| u128::from_str_radix(digits, 16).ok();
        let (key, value) = line.split_once(' ')?;
        match key {
            "source" => self.source = unescape(value),
            "option" => self.options.push(unescape(value)),
            "input" => {
                let (digits, path) = value.split_once(' ')?;
                self.inputs.push((unescape(path), hash(digits)?));
            }
            "module" => self.modules.push(hash(value)?),
            "log" => _ = writeln!(self.log, "{}", unescape(value)),
            _ => return None,
        }
        Some(())
    }

    /// How `now` differs from this record, as notes for the user.
    pub fn differences(&self, now: &Self) -> Vec<String> {
        let mut differences = Vec::new();
        for option in self.options.iter().filter(|it| !now.options.contains(it)) {
            differences.push(format!("it was stored with the option `{option}`"));
        }
        for option in now.options.iter().filter(|it| !self.options.contains(it)) {
            differences.push(format!("it is now asked for with the option `{option}`"));
        }
        let find =
            |record: &Self, path: &str| record.inputs.iter().find(|it| it.0 == path).map(|it| it.1);
        for (path, hash) in &self.inputs {
            match find(now, path) {
                Some(current) if current == *hash => {}
                Some(_) => differences.push(format!("{path} has changed")),
                None if path.starts_with("../") => differences.push(format!(
                    "{path} is missing or no longer included; `cargo package` leaves out a file \
                     that is outside the crate, unless a symlink inside leads to it"
                )),
                None => differences.push(format!("{path} is missing or no longer included")),
            }
        }
        for (path, _) in now.inputs.iter().filter(|it| find(self, &it.0).is_none()) {
            differences.push(format!("{path} is newly included"));
        }
        if differences.is_empty() {
            differences.push("its options or includes are in another order".to_owned());
        }
        differences
    }
}

fn escape(value: &str) -> String {
    value
        .replace('%', "%25")
        .replace('\n', "%0A")
        .replace('\r', "%0D")
}

fn unescape(value: &str) -> String {
    value
        .replace("%0D", "\r")
        .replace("%0A", "\n")
        .replace("%25", "%")
}
