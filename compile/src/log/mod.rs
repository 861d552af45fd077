//! Parses compilers' logs.
//!
//! ```text
//! glslang     ERROR: x.comp:4: 'y' : undeclared identifier
//! shaderc     x.comp:4: error: 'y' : undeclared identifier
//! assembler   4:2: Invalid Opcode name 'OpFoo'
//! slangc      x.slang(4): error 30015: undefined identifier 'y'.
//! slangc      error[E30015]: undefined identifier
//!              --> x.slang:4:38
//!               |      ^ undefined identifier 'y'.
//! ```

pub(crate) mod wording;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Message {
    pub severity: Severity,
    pub position: Option<Position>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Position {
    /// Empty for the main file.
    pub file: String,
    pub line: u32,
    pub column: Option<u32>,
}

pub(crate) fn parse(log: &str) -> Vec<Message> {
    let mut messages: Vec<Message> = Vec::new();
    for line in log.lines().map(str::trim) {
        let last = messages.last_mut();
        if let Some(location) = line.strip_prefix("--> ") {
            if let Some(last) = last.filter(|last| last.position.is_none()) {
                last.position = position(location);
            }
        } else if let Some(annotation) = line.strip_prefix('|') {
            let label = annotation
                .trim_start()
                .strip_prefix('^')
                .map(|it| it.trim_start_matches('^').trim());
            if let (Some(last), Some(label)) = (last, label.filter(|label| !label.is_empty())) {
                add_label(&mut last.text, label);
            }
        } else if let Some(message) = message(line) {
            messages.push(message);
        } else if let Some(last) = last.filter(|last| last.text.ends_with(':')) {
            // The linker names the missing symbol on the next line.
            let detail = line.rsplit(": ").next().unwrap_or(line).trim();
            last.text = format!("{} {}", last.text, detail.trim_end_matches('('));
        }
    }
    messages
}

/// slangc's label is often its title with the details filled in.
fn add_label(text: &mut String, label: &str) {
    let label = label.trim_end_matches('.');
    if label.starts_with(text.as_str()) {
        label.clone_into(text);
    } else {
        *text = format!("{text}: {label}");
    }
}

fn message(line: &str) -> Option<Message> {
    let make = |severity, position, text: &str| {
        Some(Message {
            severity,
            position,
            text: text.trim().to_owned(),
        })
    };
    let (first, rest) = line.split_once(": ")?;
    // A line of source that slangc quotes.
    if first
        .split_once(" |")
        .is_some_and(|(number, _)| number.parse::<u32>().is_ok())
    {
        return None;
    }
    let second = rest.split_once(": ");
    if let Some(severity) = severity(first) {
        return match second.and_then(|(location, text)| Some((position(location)?, text))) {
            Some((position, text)) => make(severity, Some(position), text),
            None => make(severity, None, rest),
        };
    }
    if let Some((severity, text)) = second.and_then(|(word, text)| Some((severity(word)?, text))) {
        return make(severity, position(first), text);
    }
    let (line, column) = first.split_once(':')?;
    let position = Position {
        file: String::new(),
        line: line.parse().ok()?,
        column: Some(column.parse().ok()?),
    };
    make(Severity::Error, Some(position), rest)
}

fn severity(label: &str) -> Option<Severity> {
    let label = label.to_ascii_lowercase();
    let label = label
        .trim_start_matches("fatal ")
        .trim_start_matches("internal ");
    match label.split([' ', '[']).next()? {
        "error" => Some(Severity::Error),
        "warning" => Some(Severity::Warning),
        "note" => Some(Severity::Note),
        _ => None,
    }
}

/// `file:line`, `file:line:column` or `file(line)`.
fn position(location: &str) -> Option<Position> {
    let location = location.trim_start_matches("./").trim_start_matches(".\\");
    let (file, numbers) = match location.strip_suffix(')') {
        Some(location) => location.rsplit_once('(')?,
        None => location.split_once(':')?,
    };
    let mut numbers = numbers.split(':').map(|number| number.parse().ok());
    let line = numbers.next()??;
    // glslang calls the main file 0 until it has read its name.
    let file = if file == "0" { "" } else { file }.to_owned();
    Some(Position {
        file,
        line,
        column: numbers.next().flatten(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_format_of_older_slangc() {
        let log =
            "x.slang(4): error 30015: undefined identifier 'y'.\n    return y;\n           ^\n";
        let position = Some(Position {
            file: "x.slang".into(),
            line: 4,
            column: None,
        });
        let text = "undefined identifier 'y'.".into();
        assert_eq!(
            parse(log),
            [Message {
                severity: Severity::Error,
                position,
                text
            }]
        );
    }
}
