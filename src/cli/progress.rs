//! What a run tells the user while it goes on. The progress bar is only drawn on a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::corpus::{InputSize, Progress, Watcher};
use crate::record::diagnostic::text::{Counted, grouped};

pub struct StandardError {
    pub is_quiet: bool,
}

/// Clears itself when dropped.
struct Bar {
    bar: ProgressBar,
    shares_terminal: bool,
    /// Games come so fast that their rate says something.
    shows_rate: bool,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}

impl StandardError {
    fn draws_bars(&self) -> bool {
        !self.is_quiet && io::stderr().is_terminal() && anstyle_query::term_supports_color()
    }
}

impl Watcher for StandardError {
    /// The run does not wait for the inputs to be measured; the bar gains its ETA when they are.
    fn begin_pass(&self, size: InputSize) -> Option<Box<dyn Progress>> {
        if !self.draws_bars() {
            return None;
        }
        let bar = ProgressBar::no_length().with_style(style("{spinner} {msg}"));
        bar.enable_steady_tick(Duration::from_millis(200));
        let measured = bar.clone();
        std::thread::spawn(move || {
            if let Some(bytes) = size.measure(|| !measured.is_finished()) {
                measured.set_length(bytes);
                measured.set_style(style("{wide_bar} {percent:>3}%  {msg}  ETA {eta}"));
            }
        });
        Some(Box::new(Bar { bar, shares_terminal: io::stdout().is_terminal(), shows_rate: true }))
    }

    fn begin_review(&self, positions: u64) -> Option<Box<dyn Progress>> {
        if !self.draws_bars() {
            return None;
        }
        let template = "{wide_bar} {human_pos}/{human_len} positions  {msg}  ETA {eta}";
        let bar = ProgressBar::new(positions).with_style(style(template));
        bar.enable_steady_tick(Duration::from_millis(500));
        Some(Box::new(Bar { bar, shares_terminal: true, shows_rate: false }))
    }

    /// A closed standard error is no reason to fail.
    fn notice(&self, text: &str, is_warning: bool) {
        if is_warning {
            _ = writeln!(io::stderr(), "warning: {text}");
        } else if !self.is_quiet {
            _ = writeln!(io::stderr(), "{text}");
        }
    }
}

impl Progress for Bar {
    fn read(&self, bytes: u64) {
        self.bar.inc(bytes);
    }

    /// Shows the new total, and keeps the bar out of the way of whatever is printed.
    fn advance(&self, games: u64, deliver: &mut dyn FnMut()) {
        let rate = games as f64 / self.bar.elapsed().as_secs_f64().max(0.001);
        let rate = if self.shows_rate { format!(", {}/s", grouped(rate as u64)) } else { String::new() };
        self.bar.set_message(format!("{}{rate}", Counted(games, "game")));
        if self.shares_terminal { self.bar.suspend(deliver) } else { deliver() }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
