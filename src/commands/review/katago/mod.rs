//! KataGo's analysis engine. It takes many games at once, and answers for their positions in any order.

mod command;
mod protocol;

use command::AnalysisCommand;
pub use protocol::{EngineQuery, PositionAnswer};
use protocol::{MODELS_QUERY, Reply, VERSION_QUERY, abandon_query};

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::game::engine::{EngineError, Process};

/// How long [`Analyst::listen`] waits, so that its caller can look up in between.
const LISTENING: Duration = Duration::from_millis(100);

/// Names a game that has been sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket(u64);

/// What the engine has said of one game.
#[derive(Debug)]
pub struct GameAnswer {
    /// By the number of moves before each position. Those that were not asked for have none.
    pub positions: Vec<Option<PositionAnswer>>,
    /// The engine's first warning about the game.
    pub warning: Option<String>,
}

struct SentGame {
    query: EngineQuery,
    answer: GameAnswer,
    missing: usize,
    failure: Option<String>,
}

impl SentGame {
    fn is_done(&self) -> bool {
        self.missing == 0 || self.failure.is_some()
    }
}

/// A running analysis engine, with the games that it has been sent. It is stopped when dropped.
pub struct Analyst {
    /// `None` once it has been stopped.
    process: Option<Process>,
    /// Its configuration may be a file that must outlive the process.
    command: AnalysisCommand,
    timeout: Duration,
    deadline: Instant,
    games: HashMap<Ticket, SentGame>,
    games_sent: u64,
    version: Option<String>,
    network: Option<String>,
}

impl Analyst {
    /// `timeout` is how long it may give no answer. `threads` only counts if the command names no configuration.
    pub fn start(command: &str, threads: usize, timeout: Duration) -> Result<Analyst, EngineError> {
        let command = AnalysisCommand::new(command, threads)?;
        let process = Process::start(&command.words).map_err(command::with_advice)?;
        // Nothing waits for these, as an older KataGo does not know them.
        process.send(VERSION_QUERY);
        process.send(MODELS_QUERY);
        Ok(Analyst {
            process: Some(process),
            command,
            timeout,
            deadline: Instant::now() + timeout,
            games: HashMap::new(),
            games_sent: 0,
            version: None,
            network: None,
        })
    }

    /// As the engine gives it, or else as its command does.
    pub fn name(&self) -> String {
        self.version.as_ref().map_or_else(|| self.command.program_name(), |version| format!("KataGo {version}"))
    }

    /// As the engine gives it, or else as its command does.
    pub fn network(&self) -> String {
        self.network.clone().or_else(|| self.command.network_name()).unwrap_or_else(|| "unknown".to_owned())
    }

    pub fn send(&mut self, query: EngineQuery, visits: u32) -> Ticket {
        self.games_sent += 1;
        let ticket = Ticket(self.games_sent);
        if self.games.values().all(SentGame::is_done) {
            self.deadline = Instant::now() + self.timeout;
        }
        if let Some(process) = &self.process {
            process.send(&query.write(ticket.0, visits));
        }
        let answer = GameAnswer { positions: vec![None; query.moves.len() + 1], warning: None };
        self.games.insert(ticket, SentGame { missing: query.turns.len(), query, answer, failure: None });
        ticket
    }

    /// `None` until the game is done. The error is why it can have no review.
    pub fn take(&mut self, ticket: Ticket) -> Option<Result<GameAnswer, String>> {
        self.games.get(&ticket).filter(|game| game.is_done())?;
        let game = self.games.remove(&ticket)?;
        Some(game.failure.map_or(Ok(game.answer), Err))
    }

    /// Whether a game with answers waits to be taken.
    pub fn has_answered_game(&self) -> bool {
        self.games.values().any(|game| game.missing == 0)
    }

    /// Waits a moment for a reply, and returns how many positions that has settled. After an error it is stopped.
    pub fn listen(&mut self) -> Result<usize, EngineError> {
        let Some(process) = self.process.take() else { return Ok(0) };
        match self.hear(&process) {
            Ok(settled) => {
                self.process = Some(process);
                Ok(settled)
            }
            Err(failure) => Err(process.explain(failure)),
        }
    }

    /// The games that are done can still be taken.
    pub fn stop(&mut self) {
        self.process = None;
    }

    /// Whether the engine has been silent for too long.
    pub fn is_overdue(&self) -> bool {
        Instant::now() > self.deadline
    }

    fn hear(&mut self, process: &Process) -> Result<usize, EngineError> {
        let line = process.next_line(LISTENING)?;
        let settled = line.map_or(Ok(0), |line| self.note(&line, process))?;
        if settled > 0 {
            self.deadline = Instant::now() + self.timeout;
        } else if Instant::now() > self.deadline {
            let seconds = self.timeout.as_secs_f64();
            return Err(EngineError(format!("the engine gave no answer in {seconds} s")));
        }
        Ok(settled)
    }

    fn note(&mut self, line: &str, process: &Process) -> Result<usize, EngineError> {
        let Some(reply) = Reply::read(line)? else { return Ok(0) };
        self.version = self.version.take().or_else(|| reply.version());
        self.network = self.network.take().or_else(|| reply.network());
        let Some(id) = reply.game() else { return Ok(0) };
        let Some(game) = self.games.get_mut(&Ticket(id)).filter(|game| !game.is_done()) else { return Ok(0) };
        game.answer.warning = game.answer.warning.take().or_else(|| reply.warning());
        let (turn, position) = match reply.position(&game.query) {
            Ok(Some(found)) => found,
            Ok(None) => return Ok(0),
            Err(failure) => {
                game.failure = Some(failure);
                // Its other positions would hold up the later games, and pass for silence.
                process.send(&abandon_query(id));
                return Ok(game.missing);
            }
        };
        let is_new = game.answer.positions[turn].replace(position).is_none();
        game.missing -= usize::from(is_new);
        Ok(usize::from(is_new))
    }
}
