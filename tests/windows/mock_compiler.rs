//! Stands in for glslc, and says as its error how many processes share its console.

fn main() {
    #[cfg(windows)]
    {
        unsafe extern "system" {
            fn GetConsoleProcessList(list: *mut u32, count: u32) -> u32;
            fn GetConsoleWindow() -> usize;
        }
        // SAFETY: the list has room for the eight.
        let (count, window) = unsafe {
            (
                GetConsoleProcessList([0; 8].as_mut_ptr(), 8),
                GetConsoleWindow(),
            )
        };
        eprintln!("processes {count}, window {window}");
    }
    std::process::exit(1);
}
