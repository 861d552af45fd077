//! What watching costs the program.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::fs;
use std::sync::atomic::{AtomicIsize, Ordering};

use spirv_inlay::Live;

use crate::{SHARED, copy, takes, value};

struct Counting;

static HELD: AtomicIsize = AtomicIsize::new(0);
thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

// SAFETY: it only forwards to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(layout.size() as isize, Ordering::Relaxed);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promise is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size() as isize, Ordering::Relaxed);
        // SAFETY: the caller's promise is passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn saves_take_no_memory_and_the_thread_ends() {
    let _alone = SHARED.write();
    mod cs {
        spirv_inlay::shader! { root_path_env: "OUT_DIR", path: "memory/x.comp" }
    }
    let mut live = Live::new(cs::entry::MAIN);
    let allocations = ALLOCATIONS.get();
    assert!((0..1000).all(|_| live.poll() == Ok(false) && value(live.get()) == 7001));
    assert_eq!(ALLOCATIONS.get(), allocations);

    // The least of several, since the other thread may be in the middle of something.
    let mut least_held = |numbers: std::ops::Range<u32>| {
        let held = numbers.map(|number| {
            fs::write(
                copy("memory/value.glsl"),
                format!("#define VALUE {number}\n"),
            )
            .unwrap();
            takes(&mut live);
            assert_eq!(value(live.get()), number);
            HELD.load(Ordering::Relaxed)
        });
        held.min().unwrap()
    };
    let (early, _, late) = (
        least_held(7100..7110),
        least_held(7200..7250),
        least_held(7300..7310),
    );
    assert!(late - early < 1000, "{early} bytes grew to {late}");

    #[cfg(target_os = "linux")]
    {
        let watchers = || {
            let tasks = fs::read_dir("/proc/self/task")
                .unwrap()
                .map(|task| task.unwrap().path().join("comm"));
            tasks
                .filter(|name| fs::read_to_string(name).is_ok_and(|name| name == "inlay-reload\n"))
                .count()
        };
        let second = Live::new(cs::entry::MAIN);
        drop(live);
        assert!(watchers() > 0);
        drop(second);
        assert_eq!(crate::wait(|| Ok::<_, String>(watchers() == 0)), Ok(()));
    }
}
