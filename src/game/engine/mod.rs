//! Asks a GTP engine which stones are dead, and KataGo what it makes of whole games.

mod process;

pub use process::{Process, stop_engines};

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::go::{Color, Counting, PointSet, Score, Size, StoneGrid};
use crate::record::diagnostic::Excerpt;

/// GTP cannot name the points of a larger board.
const MOST_SIDE: u8 = 25;
/// Before 1.17, KataGo refuses a larger komi.
const MOST_KOMI: Score = Score::whole(150);

/// Why an engine gave no answer, with the end of its standard error.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(pub(crate) String);

/// A final board whose dead stones are asked for.
pub struct LifeQuestion<'a> {
    pub position: &'a StoneGrid,
    pub to_move: Color,
    pub counting: Counting,
    /// All that White has beyond the board.
    pub komi: Score,
}

/// A GTP engine: its command, and its idle processes. Each thread takes one for a game and puts it back.
#[derive(Debug)]
pub struct Engine {
    command: Vec<String>,
    timeout: Duration,
    idle: Mutex<Vec<Process>>,
}

impl Engine {
    /// Starts one process at once, so that a mistyped command fails the run and not every game.
    pub fn start(command: &str, timeout: Duration) -> Result<Engine, EngineError> {
        let command = words_of(command)?;
        let idle = Mutex::new(vec![Process::start(&command)?]);
        Ok(Engine { command, timeout, idle })
    }

    pub(crate) fn dead_stones(&self, board: &LifeQuestion<'_>) -> Result<PointSet, EngineError> {
        let size = board.position.size();
        if size.columns().max(size.rows()) > MOST_SIDE {
            return Err(EngineError(format!("GTP cannot describe a {size} board")));
        }
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let process = waiting.map_or_else(|| Process::start(&self.command), Ok)?;
        let session = Session { process: &process, deadline: Instant::now() + self.timeout };
        match session.dead_stones(board) {
            Ok(dead) => {
                idle().push(process);
                Ok(dead)
            }
            // The process is now in an unknown state, so it is not put back.
            Err(failure) => Err(process.explain(failure)),
        }
    }
}

pub fn words_of(command: &str) -> Result<Vec<String>, EngineError> {
    let words = split(command).filter(|words| !words.is_empty());
    words.ok_or_else(|| EngineError(format!("the engine `{command}` is not a command")))
}

#[cfg(not(windows))]
fn split(command: &str) -> Option<Vec<String>> {
    // The shell leaves a tilde alone within the quotes around the command.
    let expanded = |word: String| match word.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest).display().to_string(),
        None => word,
    };
    Some(shlex::split(command)?.into_iter().map(expanded).collect())
}

/// On Windows a backslash is part of a path, and only double quotes join words.
#[cfg(windows)]
fn split(command: &str) -> Option<Vec<String>> {
    Some(winsplit::split(command))
}

/// The questions about one game.
struct Session<'a> {
    process: &'a Process,
    deadline: Instant,
}

impl Session<'_> {
    fn ask(&self, command: &str) -> Result<String, EngineError> {
        self.process.ask(command, self.deadline)
    }

    fn dead_stones(&self, board: &LifeQuestion<'_>) -> Result<PointSet, EngineError> {
        let position = board.position;
        let size = position.size();
        self.prepare(size, board)?;
        // The stones are placed, not replayed, so setup and other rules than the engine's do no harm.
        for point in size.points() {
            if let Some(color) = position[point] {
                self.ask(&format!("play {} {}", color.letter(), size.name(point)))?;
            }
        }
        for color in [board.to_move, board.to_move.opponent()] {
            self.ask(&format!("play {} pass", color.letter()))?;
        }
        let stone = |name: &str| {
            let point = size.point_named(name).filter(|&point| position[point].is_some());
            point.ok_or_else(|| EngineError(format!("the engine calls `{}` dead, which is no stone", Excerpt(name))))
        };
        self.ask("final_status_list dead")?.split_whitespace().map(stone).collect()
    }

    fn prepare(&self, size: Size, board: &LifeQuestion<'_>) -> Result<(), EngineError> {
        let commands = self.ask("list_commands")?;
        let knows = |wanted: &str| commands.split_whitespace().any(|command| command == wanted);
        if size.is_square() {
            self.ask(&format!("boardsize {size}"))?;
        } else if knows("rectangular_boardsize") {
            self.ask(&format!("rectangular_boardsize {} {}", size.columns(), size.rows()))?;
        } else {
            return Err(EngineError(format!("the engine has no command for a {size} board")));
        }
        self.ask("clear_board")?;
        let is_by_territory = board.counting == Counting::Territory;
        // Under its stock rules KataGo would call every stone alive after two passes. Under these it judges them.
        if knows("kata-set-rules") {
            self.ask(if is_by_territory { "kata-set-rules japanese" } else { "kata-set-rules chinese" })?;
        }
        self.ask(&format!("komi {}", board.komi.clamp(-MOST_KOMI, MOST_KOMI))).map(drop)
    }
}
