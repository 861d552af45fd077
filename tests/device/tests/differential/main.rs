//! Runs seeded GLSL through the wgpu adapter and straight on the driver, and compares the results.
//!
//! `scripts/differential ROUNDS` runs more rounds than a plain `cargo test` does.

mod catalogue;
mod flow;
mod refused;
mod rig;
mod shader;
mod template;
mod textures;

use catalogue::{COMPUTE, FRAGMENT, IMAGES, OTHER_OPCODES, WIDE};
use fastrand::Rng;
use rig::{Rig, Route};
use shader::{Build, Shader};
use spirv_inlay::Stage;
use template::Case;

/// Cases in one shader. Compiling takes most of the time.
const BATCH: usize = 12;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

struct Judge {
    rig: Rig,
    routes: &'static [Route],
    cases: usize,
    /// The cases that were compared only as they are, since the optimizer crashed.
    unoptimized: usize,
    faults: usize,
}

impl Judge {
    fn compare(&mut self, cases: &[Case], build: Build) {
        let Some(shader) = Shader::new(cases, build) else {
            self.unoptimized += cases.len();
            return;
        };
        let expected = self.rig.run(&shader, Route::Driver).unwrap();
        for &route in self.routes {
            let fault = match self.rig.run(&shader, route) {
                Ok(_) if route == Route::BrowserCompiler => continue,
                Ok(got) => match shader::difference(&expected, &got) {
                    Some(difference) => format!("WRONG: {difference}"),
                    None => continue,
                },
                Err(error) => format!("REFUSED: {error}"),
            };
            let before = self.faults;
            if cases.len() > 1 {
                cases.chunks(1).for_each(|one| self.compare(one, build));
            }
            if self.faults == before {
                let code = String::from_iter(cases.iter().map(|case| &*case.code));
                println!("{route:?}, {build:?}: {fault}\n    {code}");
                self.faults += 1;
            }
            return;
        }
    }

    /// Compares the cases of each round, as they are and optimized.
    fn run(
        name: &str,
        routes: &'static [Route],
        mut round: impl FnMut(&mut Rng) -> Vec<(Vec<Case>, Build)>,
    ) {
        let mut judge = Self {
            rig: Rig::open(),
            routes,
            cases: 0,
            unoptimized: 0,
            faults: 0,
        };
        let first = setting("DIFFERENTIAL_SEED", 1);
        for seed in first..first + setting("DIFFERENTIAL_ROUNDS", 1) {
            let mut random = Rng::with_seed(seed);
            for (cases, build) in round(&mut random) {
                judge.cases += cases.len();
                for is_optimized in [false, true] {
                    let build = Build {
                        is_optimized,
                        is_recent: random.bool(),
                        ..build
                    };
                    judge.compare(&cases, build);
                }
            }
            assert_eq!(judge.faults, 0, "with DIFFERENTIAL_SEED={seed}");
        }
        assert_eq!(
            judge
                .rig
                .browser
                .take()
                .map(|it| it.console())
                .unwrap_or_default(),
            [""; 0]
        );
        let Self {
            cases, unoptimized, ..
        } = judge;
        assert!(unoptimized < cases);
        println!(
            "{name}: {cases} cases agree on {routes:?}; the optimizer crashed on {unoptimized}"
        );
    }
}

fn batches(cases: Vec<Case>, size: usize, stage: Stage) -> Vec<(Vec<Case>, Build)> {
    let batches = cases.chunks(size);
    Vec::from_iter(batches.map(|cases| (cases.to_vec(), Build::of(stage))))
}

fn instances(templates: &[&str], random: &mut Rng) -> Vec<Case> {
    Vec::from_iter(templates.iter().map(|text| Case::new(text, random)))
}

const EVERY_ROUTE: &[Route] = &[Route::Vulkan, Route::Wgsl, Route::Gl];
const ON_VULKAN: &[Route] = &[Route::Vulkan, Route::Wgsl];

#[test]
fn operators_and_functions() {
    Judge::run("operators and functions", EVERY_ROUTE, |random| {
        batches(instances(COMPUTE, random), BATCH, Stage::Compute)
    });
}

#[test]
fn control_flow() {
    Judge::run("control flow", EVERY_ROUTE, flows);
}

fn flows(random: &mut Rng) -> Vec<(Vec<Case>, Build)> {
    let cases = Vec::from_iter((0..32).map(|_| Case::new(&flow::invent(random), random)));
    batches(cases, 4, Stage::Compute)
}

#[test]
fn images() {
    Judge::run("images", ON_VULKAN, |random| {
        batches(instances(IMAGES, random), BATCH, Stage::Compute)
    });
}

#[test]
fn wide_numbers() {
    Judge::run("wide numbers", &[Route::Vulkan], |random| {
        batches(instances(WIDE, random), BATCH, Stage::Compute)
    });
}

#[test]
fn fragments() {
    Judge::run("fragments", ON_VULKAN, |random| {
        // A case that discards would hide the cases after it.
        let (alone, together): (Vec<&str>, _) =
            (FRAGMENT.iter()).partition(|text| text.contains("demote") || text.contains("discard"));
        let mut all = batches(instances(&together, random), BATCH, Stage::Fragment);
        all.extend(batches(instances(&alone, random), 1, Stage::Fragment));
        all
    });
}

#[test]
fn instructions_of_other_compilers() {
    Judge::run("other instructions", ON_VULKAN, |random| {
        let each = OTHER_OPCODES.iter().map(|&(text, from, to)| {
            let build = Build {
                swap: Some((from, to)),
                ..Build::of(Stage::Compute)
            };
            (vec![Case::new(text, random)], build)
        });
        each.collect()
    });
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn the_browser_computes_and_branches_alike() {
    Judge::run("operators and functions", &[Route::Browser], |random| {
        // SwiftShader, which runs the browser's shaders here, takes the angle of (x, -0) for pi.
        let all = COMPUTE
            .iter()
            .map(|it| Case::new(&it.replace("atan(@f, @p)", "atan(@n, @p)"), random));
        batches(all.collect(), BATCH, Stage::Compute)
    });
    Judge::run("control flow", &[Route::Browser], flows);
}

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn the_browser_compiles_images_and_fragments() {
    // The adapter refuses these before the browser can: its device has no such feature.
    let is_possible = |text: &&str| !text.contains("subgroup") && !text.contains("16_t");
    Judge::run(
        "images and fragments",
        &[Route::BrowserCompiler],
        |random| {
            let [images, fragments] = [IMAGES, FRAGMENT].map(|all| {
                instances(
                    &Vec::from_iter(all.iter().copied().filter(is_possible)),
                    random,
                )
            });
            [
                batches(images, BATCH, Stage::Compute),
                batches(fragments, 1, Stage::Fragment),
            ]
            .concat()
        },
    );
}

/// A file for `bytes:` may hold anything.
#[test]
fn a_damaged_module_is_rewritten_or_refused() {
    let mut random = Rng::with_seed(setting("DIFFERENTIAL_SEED", 1));
    let flows = Vec::from_iter((0..4).map(|_| flow::invent(&mut random)));
    let flows = Vec::from_iter(flows.iter().map(String::as_str));
    for (templates, stage) in [
        (COMPUTE, Stage::Compute),
        (IMAGES, Stage::Compute),
        (FRAGMENT, Stage::Fragment),
        (&flows, Stage::Compute),
    ] {
        for (cases, build) in batches(instances(templates, &mut random), 4, stage) {
            let whole = Shader::new(&cases, build).unwrap().entry.words();
            for _ in 0..10 * setting("DIFFERENTIAL_ROUNDS", 1) {
                let mut words = whole.to_vec();
                for _ in 0..4 {
                    // Another id or literal, most often in the cases' own code.
                    let at = random
                        .usize(5..words.len())
                        .max(random.usize(5..words.len()));
                    if words[at] >> 16 == 0 {
                        words[at] = random.u32(..words[3]);
                    }
                }
                let rewritten = spirv_inlay_reflect::portable::rewrite(&words, &Default::default());
                assert!(rewritten.is_ok_and(|it| it[0] == whole[0]) || words != whole);
            }
        }
    }
}
