//! Leaves nothing behind when a run is interrupted.

use std::io::{self, Write};
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::corpus::Stop;
use crate::record::diagnostic::text::harmless;

/// What the next signal asks to stop, instead of ending the process.
static DEFERRING: Mutex<Option<Stop>> = Mutex::new(None);
/// The signal that did so.
static DEFERRED: AtomicI32 = AtomicI32::new(0);

fn deferring() -> MutexGuard<'static, Option<Stop>> {
    DEFERRING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets a run write what it has done before a signal ends it. A second signal ends it at once.
pub struct Interruption(Stop);

impl Interruption {
    pub fn defer() -> Interruption {
        Interruption(deferring().insert(Stop::default()).clone())
    }

    pub fn stop(&self) -> Stop {
        self.0.clone()
    }

    /// If a signal has come, says how the run failed and ends the process.
    pub fn end(self, failure: Option<&anyhow::Error>) {
        deferring().take();
        if self.0.is_requested() {
            if let Some(failure) = failure {
                _ = writeln!(io::stderr(), "sgfkit: {}", harmless(&failure.to_string()));
            }
            tidy_up_and_end(DEFERRED.load(Ordering::SeqCst));
        }
    }
}

#[cfg(any(unix, windows))]
fn on_signal(signal: i32) {
    let mut deferring = deferring();
    match deferring.take() {
        Some(stop) => {
            DEFERRED.store(signal, Ordering::SeqCst);
            stop.request();
        }
        // A terminal that closes may send this twice, and nobody is there to insist.
        #[cfg(unix)]
        None if signal == signal_hook::consts::SIGHUP && DEFERRED.load(Ordering::SeqCst) != 0 => {}
        None => tidy_up_and_end(signal),
    }
}

/// Stops the engines, removes the temporary files, and then ends as the signal would have.
fn tidy_up_and_end(#[cfg_attr(not(unix), expect(unused_variables))] signal: i32) {
    crate::game::engine::stop_engines();
    let _none_are_made = crate::corpus::input::remove_temporary_files();
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    #[cfg(windows)]
    {
        const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    }
}

/// Whether a closed terminal would end the process. Under `nohup` it must go on.
#[cfg(unix)]
fn heeds_hangup() -> bool {
    use std::io::IsTerminal;
    let ignored = std::fs::read_to_string("/proc/self/status").ok().and_then(|status| {
        u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
    });
    // Where the system does not say, `nohup` shows in that it takes the terminal away.
    ignored.map_or_else(|| io::stderr().is_terminal(), |mask| mask >> (signal_hook::consts::SIGHUP - 1) & 1 == 0)
}

/// For Ctrl-C, a request to stop, and a terminal that is closed.
#[cfg(unix)]
pub fn tidy_up_on_interrupt() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let handled = [SIGINT, SIGTERM].into_iter().chain(heeds_hangup().then_some(SIGHUP));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(handled) else { return };
        std::thread::spawn(move || signals.forever().for_each(on_signal));
    });
}

#[cfg(windows)]
pub fn tidy_up_on_interrupt() {
    // It fails only if an earlier run in this process has set it.
    _ = ctrlc::set_handler(|| on_signal(0));
}

#[cfg(not(any(unix, windows)))]
pub fn tidy_up_on_interrupt() {}
