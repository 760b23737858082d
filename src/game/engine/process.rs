//! A running engine. Its pipes have threads of their own, so that no engine can block a worker.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use super::EngineError;
use crate::record::diagnostic::Excerpt;

/// No sane reply comes near this.
const MOST_REPLY_BYTES: usize = 1 << 20;
/// How much of the end of standard error is kept, which is where an engine says what went wrong.
const LAST_LINES: usize = 3;
const MOST_LINE_CHARS: usize = 160;
/// How long the standard error of a stopped engine may take to arrive.
const WAIT_FOR_ERRORS: Duration = Duration::from_millis(500);

/// The processes that are running. Each leads a group, which holds whatever a wrapper script has started.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a run that is interrupted, and so drops nothing.
pub fn stop_engines() {
    locked(&RUNNING).drain(..).for_each(stop_group);
}

#[cfg(unix)]
fn stop_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = Pid::from_raw(leader.cast_signed()) {
        _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn stop_group(leader: u32) {
    _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}

/// Stopped when dropped.
#[derive(Debug)]
pub struct Process {
    child: Child,
    commands: Sender<String>,
    replies: Receiver<String>,
    error_lines: Arc<Mutex<VecDeque<String>>>,
    /// Disconnects when standard error has ended.
    errors_ended: Receiver<()>,
}

impl Drop for Process {
    fn drop(&mut self) {
        stop_group(self.child.id());
        locked(&RUNNING).retain(|&running| running != self.child.id());
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Calls `visit` with each line until it returns false.
fn read_lines(pipe: impl Read, mut visit: impl FnMut(String) -> bool) {
    let mut pipe = BufReader::new(pipe);
    loop {
        let mut line = Vec::new();
        let read = pipe.by_ref().take(MOST_REPLY_BYTES as u64).read_until(b'\n', &mut line);
        if !read.is_ok_and(|count| count > 0) || !visit(String::from_utf8_lossy(&line).into_owned()) {
            return;
        }
    }
}

impl Process {
    pub fn start(words: &[String]) -> Result<Process, EngineError> {
        let failure =
            |cause: &dyn std::fmt::Display| EngineError(format!("cannot start the engine `{}`: {cause}", words[0]));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = locked(&RUNNING);
        let mut child = command.spawn().map_err(|error| failure(&error))?;
        running.push(child.id());
        drop(running);
        let (Some(mut input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(failure(&"it has no pipes"));
        };

        let (commands, to_send) = unbounded::<String>();
        std::thread::spawn(move || to_send.iter().try_for_each(|command| input.write_all(command.as_bytes())));
        let (received, replies) = bounded(64);
        std::thread::spawn(move || read_lines(output, |line| received.send(line).is_ok()));
        let error_lines = Arc::new(Mutex::new(VecDeque::new()));
        let kept = Arc::clone(&error_lines);
        let (errors_open, errors_ended) = bounded(0);
        std::thread::spawn(move || {
            let _errors_open = errors_open;
            read_lines(errors, |line| {
                let mut kept = locked(&kept);
                kept.extend(
                    Some(line.trim().chars().take(MOST_LINE_CHARS).collect()).filter(|_| !line.trim().is_empty()),
                );
                if kept.len() > LAST_LINES {
                    kept.pop_front();
                }
                true
            });
        });
        Ok(Process { child, commands, replies, error_lines, errors_ended })
    }

    /// An engine that has stopped shows in its replies.
    pub fn send(&self, line: &str) {
        _ = self.commands.send(format!("{line}\n"));
    }

    /// `None` if none comes in that time.
    pub fn next_line(&self, wait: Duration) -> Result<Option<String>, EngineError> {
        match self.replies.recv_timeout(wait) {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(EngineError("the engine stopped".to_owned())),
        }
    }

    /// Sends a command of GTP, and waits for its reply.
    pub fn ask(&self, command: &str, deadline: Instant) -> Result<String, EngineError> {
        self.send(command);
        let failure = |what: &str| EngineError(format!("the engine {what} on `{command}`"));
        let mut reply = String::new();
        loop {
            let line = match self.replies.recv_deadline(deadline) {
                Ok(line) if Instant::now() < deadline && reply.len() < MOST_REPLY_BYTES => line,
                Ok(_) | Err(RecvTimeoutError::Timeout) => return Err(failure("timed out")),
                Err(RecvTimeoutError::Disconnected) => return Err(failure("stopped")),
            };
            match line.trim() {
                "" if !reply.is_empty() => break,
                // Some engines greet on standard output.
                line if reply.is_empty() && !line.starts_with(['=', '?']) => {}
                line => reply.extend([line, " "]),
            }
        }
        let refusal = || EngineError(format!("the engine refused `{command}`: {}", Excerpt(reply[1..].trim())));
        Ok(reply.strip_prefix('=').ok_or_else(refusal)?.to_owned())
    }

    /// Stops the engine, and adds the end of its standard error to the failure.
    pub fn explain(self, failure: EngineError) -> EngineError {
        let error_lines = Arc::clone(&self.error_lines);
        let errors_ended = self.errors_ended.clone();
        drop(self);
        _ = errors_ended.recv_timeout(WAIT_FOR_ERRORS);
        let last_lines = locked(&error_lines).make_contiguous().join(" / ");
        if last_lines.is_empty() { failure } else { EngineError(format!("{failure}; it last said: {last_lines}")) }
    }
}
