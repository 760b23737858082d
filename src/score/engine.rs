//! Asks a GTP engine which stones are dead.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use crate::check::Excerpt;
use crate::go::{Color, Komi, PointSet, Position};

/// GTP cannot name the points of a larger board.
const MOST_SIDE: u8 = 25;
/// No sane reply comes near this.
const MOST_REPLY_BYTES: usize = 1 << 20;

/// An engine command, and its idle processes. Each thread takes one for a game and puts it back.
pub struct Engine {
    command: Vec<String>,
    timeout: Duration,
    idle: Mutex<Vec<Process>>,
}

/// Killed when dropped. Its pipes have threads of their own, so that no engine can block a worker.
struct Process {
    child: Child,
    commands: Sender<String>,
    lines: Receiver<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Engine {
    /// Starts one process at once, so that a mistyped command fails the run and not every game.
    pub fn start(command: &str, timeout: Duration) -> Result<Engine> {
        let command = shlex::split(command).filter(|words| !words.is_empty()).context("--engine is not a command")?;
        let idle = Mutex::new(vec![Process::start(&command)?]);
        Ok(Engine { command, timeout, idle })
    }

    pub fn dead_stones(&self, position: &Position, komi: Komi) -> Result<PointSet> {
        let size = position.size();
        ensure!(size.is_square() && size.columns() <= MOST_SIDE, "GTP cannot describe a {size} board");
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let process = waiting.map_or_else(|| Process::start(&self.command), Ok)?;
        // After a failure the process is in an unknown state, so it is not put back.
        let dead = process.dead_stones(position, komi, Instant::now() + self.timeout)?;
        idle().push(process);
        Ok(dead)
    }
}

impl Process {
    fn start(command: &[String]) -> Result<Process> {
        let spawned = Command::new(&command[0])
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut child = spawned.with_context(|| format!("cannot start the engine `{}`", command[0]))?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("the engine has no pipes")?;
        let ((commands, to_send), (received, lines)) = (unbounded::<String>(), bounded(64));
        std::thread::spawn(move || to_send.iter().try_for_each(|command| input.write_all(command.as_bytes())));
        std::thread::spawn(move || {
            let (mut output, mut line) = (BufReader::new(output), Vec::new());
            while output
                .by_ref()
                .take(MOST_REPLY_BYTES as u64)
                .read_until(b'\n', &mut line)
                .is_ok_and(|count| count > 0)
                && received.send(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()).is_ok()
            {}
        });
        Ok(Process { child, commands, lines })
    }

    fn ask(&self, command: &str, deadline: Instant) -> Result<String> {
        _ = self.commands.send(format!("{command}\n"));
        let mut reply = String::new();
        loop {
            let line = match self.lines.recv_deadline(deadline) {
                Ok(line) if Instant::now() < deadline && reply.len() < MOST_REPLY_BYTES => line,
                Ok(_) | Err(RecvTimeoutError::Timeout) => bail!("the engine timed out on `{command}`"),
                Err(RecvTimeoutError::Disconnected) => bail!("the engine stopped on `{command}`"),
            };
            match line.trim() {
                "" if !reply.is_empty() => break,
                // Some engines greet on standard output.
                line if reply.is_empty() && !line.starts_with(['=', '?']) => {}
                line => reply.extend([line, " "]),
            }
        }
        let refusal = || anyhow!("the engine refused `{command}`: {}", Excerpt(reply[1..].trim()));
        Ok(reply.strip_prefix('=').ok_or_else(refusal)?.to_owned())
    }

    /// The stones are placed, not replayed, so setup and other rules than the engine's do no harm.
    fn dead_stones(&self, position: &Position, komi: Komi, deadline: Instant) -> Result<PointSet> {
        let size = position.size();
        let stones =
            size.points().filter_map(|point| Some(format!("play {} {}", position[point]?.letter(), size.name(point))));
        let passes = Color::BOTH.map(|color| format!("play {} pass", color.letter()));
        for command in [format!("boardsize {size}"), "clear_board".to_owned(), format!("komi {komi}")]
            .into_iter()
            .chain(stones)
            .chain(passes)
        {
            self.ask(&command, deadline)?;
        }
        let stone = |name: &str| {
            let point = size.point_named(name).filter(|&point| position[point].is_some());
            point.ok_or_else(|| anyhow!("the engine calls `{}` dead, which is no stone", Excerpt(name)))
        };
        self.ask("final_status_list dead", deadline)?.split_whitespace().map(stone).collect()
    }
}
