//! Whether Rust that was generated from one set of facts is right for another.

use std::collections::HashMap;

use super::Relied;
use super::facts::{Fact, Topic};

const NOTHING: &str = "nothing";

/// The error names the first fact that is in the way, with both of its sides.
pub(super) fn compare(
    built: &[Fact],
    saved: &[Fact],
    relied: Relied,
    label: &str,
) -> Result<(), String> {
    let matters = |fact: &&Fact| {
        relied == Relied::Everything
            || matches!(fact.topic, Topic::Struct | Topic::Pointee | Topic::Constant)
    };
    let refuse = |subject: &str, change: &str, was: &str, now: &str| {
        Err(format!(
            "{subject} in {label} {change}\n  built: {was}\n  saved: {now}\n\
             help: the running program was compiled for the old one, so rebuild it, or undo the change"
        ))
    };
    let (old, new) = (lines_by_subject(built), lines_by_subject(saved));
    for fact in built.iter().filter(matters) {
        let Some(now) = new.get(&*fact.subject) else {
            continue;
        };
        let was = &old[&*fact.subject];
        if let Some(at) = (0..was.len().max(now.len())).find(|&at| was.get(at) != now.get(at)) {
            return refuse(
                &fact.subject,
                "has changed",
                was.get(at).unwrap_or(&NOTHING),
                now.get(at).unwrap_or(&NOTHING),
            );
        }
    }

    let added: Vec<&Fact> = saved
        .iter()
        .filter(matters)
        .filter(|fact| !old.contains_key(&*fact.subject))
        .collect();
    for gone in built
        .iter()
        .filter(matters)
        .filter(|fact| !new.contains_key(&*fact.subject))
    {
        let successor = added.iter().find(|fact| match gone.topic {
            Topic::Binding | Topic::Fixed | Topic::Droppable => {
                fact.topic == gone.topic && fact.lines[0] == gone.lines[0]
            }
            // Nothing else tells a renamed struct from a new one.
            Topic::Struct | Topic::Pointee => {
                fact.topic == gone.topic
                    && (gone.topic == Topic::Pointee || fact.lines == gone.lines)
            }
            _ => false,
        });
        match (successor, gone.topic) {
            (Some(successor), _) => {
                return refuse(
                    &gone.subject,
                    "was replaced",
                    &gone.subject,
                    &successor.subject,
                );
            }
            (None, Topic::Constant | Topic::Entry | Topic::Fixed) => {
                return refuse(&gone.subject, "is gone", &gone.lines[0], NOTHING);
            }
            _ => {}
        }
    }
    match added.iter().find(|fact| {
        matches!(
            fact.topic,
            Topic::Fixed | Topic::Droppable | Topic::Requirement
        )
    }) {
        Some(fact) => refuse(&fact.subject, "is new", NOTHING, &fact.lines[0]),
        None => Ok(()),
    }
}

/// Things without names share a subject.
fn lines_by_subject(facts: &[Fact]) -> HashMap<&str, Vec<&str>> {
    let mut lines: HashMap<&str, Vec<&str>> = HashMap::new();
    for fact in facts {
        lines
            .entry(&fact.subject)
            .or_default()
            .extend(fact.lines.iter().map(String::as_str));
    }
    lines
}
