//! The rows of the benchmark, each with its target.

mod base;
mod clean;
mod edits;
mod guide;
mod packing;
mod pipelines;
mod release;
mod reload;
mod sizes;
mod variants;

use crate::Result;
use crate::measure::Cost;

/// Runs of what takes about a second or less, and of what takes longer.
const MANY: usize = 9;
const FEW: usize = 3;

const SHADERS: usize = 100;

pub struct Row {
    pub name: &'static str,
    pub title: &'static str,
    pub run: fn(&mut Bench) -> Result<()>,
}

/// What the rows of one run share.
pub struct Bench {
    with_peers: bool,
    peers: Option<edits::Peers>,
    /// The fastest peer after a Rust edit.
    peer_cost: Option<Cost>,
}

impl Bench {
    pub fn new(with_peers: bool) -> Self {
        Self {
            with_peers,
            peers: None,
            peer_cost: None,
        }
    }
}

pub const ROWS: [Row; 20] = [
    Row {
        name: "wgsl",
        title: "`cargo check`, 100 WGSL shaders on wgpu, each with two sets and a pipeline",
        run: guide::wgsl,
    },
    Row {
        name: "glsl",
        title: "`cargo check`, 100 GLSL shaders on ash, each with two sets and a pipeline",
        run: guide::glsl,
    },
    Row {
        name: "variants",
        title: "a material with 256 variants of 8 interfaces, its set and its pipeline",
        run: variants::variants,
    },
    Row {
        name: "rust-edit",
        title: "`cargo check` after a Rust edit, 100 shaders",
        run: edits::rust_edit,
    },
    Row {
        name: "shader-edit",
        title: "`cargo check` after editing one of 100 shaders",
        run: edits::shader_edit,
    },
    Row {
        name: "empty-cache",
        title: "`cargo check` with an empty cache, 100 shaders",
        run: edits::empty_cache,
    },
    Row {
        name: "own-crate",
        title: "`cargo check` after a Rust edit, 100 shaders in another crate",
        run: edits::own_crate,
    },
    Row {
        name: "thousand",
        title: "`cargo check` after a Rust edit, 1,000 shaders",
        run: sizes::thousand,
    },
    Row {
        name: "huge",
        title: "`cargo check` after a Rust edit, one 4 MiB module",
        run: sizes::huge,
    },
    Row {
        name: "large-wgsl",
        title: "`cargo check` after editing one large WGSL file",
        run: sizes::large_wgsl,
    },
    Row {
        name: "pipelines",
        title: "`cargo check` without the incremental cache, 50 pipelines of three sets",
        run: pipelines::pipelines,
    },
    Row {
        name: "link",
        title: "`cargo check` without the incremental cache, ray-tracing stages of 16 bindings",
        run: pipelines::link,
    },
    Row {
        name: "base",
        title: "`cargo check` beside the commit `BENCH_BASE`, 100 shaders",
        run: base::base,
    },
    Row {
        name: "packing",
        title: "`cargo check` without the incremental cache, 100 uses of `pack!` with 12 members",
        run: packing::packing,
    },
    Row {
        name: "reload",
        title: "from a save to the new module in a running program, dev profile",
        run: reload::reload,
    },
    Row {
        name: "clean",
        title: "`cargo build` from nothing, `default-features = false`, one shader",
        run: clean::clean,
    },
    Row {
        name: "wgsl-clean",
        title: "`cargo build` from nothing, 100 WGSL shaders and wgpu",
        run: guide::wgsl_clean,
    },
    Row {
        name: "reflect",
        title: "reflecting 100 modules, release build",
        run: release::reflect,
    },
    Row {
        name: "pack",
        title: "`pack!` and `as_bytes`, release build",
        run: release::pack,
    },
    Row {
        name: "equal",
        title: "`==` on two `mat4`s and a `vec4`, release build",
        run: release::equal,
    },
];
