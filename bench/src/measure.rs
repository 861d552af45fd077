//! Runs a command, and asks the kernel what it cost.

use std::io::{self, Read};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

#[derive(Clone, Copy)]
pub struct Cost {
    /// Seconds.
    pub wall: f64,
    /// Seconds, user and system, of the command and all that it started.
    pub cpu: f64,
    /// The peak of its largest process, in MiB.
    pub memory: f64,
}

impl Cost {
    /// Each figure's median.
    pub fn median(costs: &[Self]) -> Self {
        let median = |figure: fn(&Self) -> f64| {
            let mut figures: Vec<f64> = costs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Self {
            wall: median(|cost| cost.wall),
            cpu: median(|cost| cost.cpu),
            memory: median(|cost| cost.memory),
        }
    }
}

/// The cost of `command`, and all that it printed. A failure is an error.
pub fn run(mut command: Command) -> Result<(Cost, String)> {
    let shown = format!("{command:?}");
    let (mut reader, writer) = io::pipe()?;
    command.stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);

    let start = Instant::now();
    let child = (command.spawn()).map_err(|error| format!("cannot start {shown}: {error}"))?;
    // It holds the pipe open.
    drop(command);
    let mut output = String::new();
    reader.read_to_string(&mut output)?;
    let (status, usage) = wait(child.id())?;
    let wall = start.elapsed().as_secs_f64();
    if status != 0 {
        return Err(format!("{shown} failed:\n{output}").into());
    }

    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let units_per_mib = if cfg!(target_os = "macos") {
        1 << 20
    } else {
        1 << 10
    };
    let cost = Cost {
        wall,
        cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime),
        memory: usage.ru_maxrss as f64 / f64::from(units_per_mib),
    };
    Ok((cost, output))
}

fn wait(process: u32) -> io::Result<(i32, libc::rusage)> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is a value.
    let mut usage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live, writable values of the types that `wait4` fills.
    if unsafe { libc::wait4(process.cast_signed(), &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok((status, usage))
}
