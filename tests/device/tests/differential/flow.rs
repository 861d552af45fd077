//! Invents control flow. Every statement leaves its mark in `h`, so the result tells the path.

use fastrand::Rng;

#[derive(Clone, Copy, Default)]
struct Place {
    depth: u32,
    can_break: bool,
    can_continue: bool,
}

/// A template that puts its result before each `return` and at its end.
pub fn invent(random: &mut Rng) -> String {
    let body = statements(random, Place::default());
    format!("uint h = @u1, g = @u1; {body} put(h); put(g);")
}

fn statements(random: &mut Rng, place: Place) -> String {
    let count = random.usize(1..=if place.depth == 0 { 3 } else { 2 });
    let mut text = String::from_iter((0..count).map(|_| statement(random, place)));
    if place.depth > 0 && random.u8(..5) == 0 {
        text += exit(random, place);
    }
    text
}

fn exit(random: &mut Rng, place: Place) -> &'static str {
    match random.u8(..5) {
        0 | 1 if place.can_continue => "continue; ",
        0..4 if place.can_break => "break; ",
        _ => "{ put(h); return; } ",
    }
}

fn condition(random: &mut Rng) -> String {
    let bit = format!("(h >> {} & 1u) == 0u", random.u8(..16));
    match random.u8(..6) {
        0 => format!("{bit} && (g += h) % 3u != 0u"),
        1 => format!("{bit} || g++ % 2u == 0u"),
        2 => format!("({bit} ? g++ : h++) % 2u == 0u"),
        _ => bit,
    }
}

fn statement(random: &mut Rng, place: Place) -> String {
    let inner = Place {
        depth: place.depth + 1,
        ..place
    };
    let in_loop = Place {
        can_break: true,
        can_continue: true,
        ..inner
    };
    let (test, i) = (condition(random), format!("i{}", place.depth));
    let kinds = match place.depth {
        0 => 3..11,
        1 | 2 => 0..11,
        _ => 0..3,
    };
    match random.u8(kinds) {
        0 => format!("h = h * 31u + {}u; ", random.u16(..)),
        1 => "{ uint t = h; h = g + 7u; g = t; } ".to_owned(),
        2 => format!("if ({test}) {}", exit(random, place)),
        3 => format!("if ({test}) {{ {} }} ", statements(random, inner)),
        4 => {
            let [yes, no] = [(); 2].map(|()| statements(random, inner));
            format!("if ({test}) {{ {yes} }} else {{ {no} }} ")
        }
        5 => {
            let body = statements(random, in_loop);
            format!("for (uint {i} = 0u; {i} < 3u && ({test}); {i}++, h += {i}) {{ {body} }} ")
        }
        6 => {
            let body = statements(random, in_loop);
            format!("{{ uint {i} = 0u; while (true) {{ if (++{i} > 3u) break; {body} }} }} ")
        }
        7 => {
            let body = statements(random, in_loop);
            format!("{{ uint {i} = 0u; do {{ {body} }} while (++{i} < 3u && ({test})); }} ")
        }
        _ => switch(random, inner),
    }
}

fn switch(random: &mut Rng, place: Place) -> String {
    let place = Place {
        can_break: true,
        ..place
    };
    let (selector, values) = match random.bool() {
        true => ("h % 6u", ["0u", "1u", "2u", "3u", "4u"]),
        false => ("int(h % 6u) - 2", ["-2", "-1", "0", "1", "3"]),
    };
    let mut labels = Vec::from_iter(values.map(|value| format!("case {value}: ")));
    labels.push("default: ".to_owned());
    random.shuffle(&mut labels);
    labels.truncate(random.usize(1..=labels.len()));
    let mut text = format!("switch ({selector}) {{ ");
    for (index, label) in labels.iter().enumerate() {
        text += label;
        let least = u8::from(index + 1 == labels.len());
        match random.u8(least..6) {
            0 => {}
            1 => text += "break; ",
            2 | 3 => text += &statements(random, place),
            _ => text += &(statements(random, place) + "break; "),
        }
    }
    text + "} "
}
