//! The floor: a project whose invocations are replaced by what `dump: true` shows.
//!
//! That is exactly what the macro hands to rustc, but for the words, which are filled in here, and
//! the lines that track files, which a pasted copy has no use for. `-Zunpretty=expanded` would also
//! expand `derive` and `offset_of!`, and so leave out work that any pasted code has.

use std::fs;

use crate::project::{self, Project, Subject};
use crate::{Result, measure};

const INVOCATION: &str = "spirv_inlay::shader! {";
const DUMP_START: &str = "use $crate";
const NO_WORDS: &str = "b\"…\"";

/// `modules` are the shaders' SPIR-V, in the order of their invocations.
pub fn of(project: &Project, modules: &[Vec<u8>]) -> Result<Project> {
    let path = project.dir.join("src/shaders.rs");
    let source = fs::read_to_string(&path)?;
    project::write(
        &path,
        source.replace(INVOCATION, &format!("{INVOCATION} dump: true,")),
    )?;
    let (_, output) = measure::run(project.cargo(&["check", "--quiet"]))?;
    project::write(&path, &source)?;
    project.check()?;

    let (mut between, mut dumps) = (source.split(INVOCATION), output.split(DUMP_START).skip(1));
    let mut pasted = between.next().unwrap_or_default().to_owned();
    for rest in between {
        let dump = dumps.next().ok_or("an invocation showed no dump")?;
        pasted += &format!("use spirv_inlay{dump}{}", behind_invocation(rest));
    }
    let name = project
        .dir
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let variant = name.replacen("inlay", "floor", 1);
    let floor = Project::new(
        Subject::Inlay,
        &variant,
        &[],
        &with_words(&pasted, modules)?,
    )?;
    floor.check()?;
    Ok(floor)
}

/// `text` starts inside an invocation's braces.
fn behind_invocation(text: &str) -> &str {
    let mut depth = 1;
    let is_end = |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    };
    text.split_once(is_end).map_or("", |(_, rest)| rest)
}

fn with_words(pasted: &str, modules: &[Vec<u8>]) -> Result<String> {
    let (mut text, mut modules) = (String::new(), modules.iter());
    for line in pasted.lines() {
        match line.split_once(NO_WORDS) {
            None => text += line,
            Some((before, after)) => {
                let bytes = modules.next().ok_or("there are more dumps than modules")?;
                let (start, rest) = before.split_once("; ").ok_or("the words have no length")?;
                let rest = rest.trim_start_matches(char::is_numeric);
                text += &format!(
                    "{start}; {}{rest}b\"{}\"{after}",
                    bytes.len() / 4,
                    bytes.escape_ascii()
                );
            }
        }
        text.push('\n');
    }
    match modules.next() {
        Some(_) => Err("there are more modules than dumps".into()),
        None => Ok(text),
    }
}
