//! Why a run could not be made or finished. A fault in one game is a finding instead.

use std::error::Error;
use std::{fmt, io};

use super::config::ConfigError;
use super::history::GitError;
use super::input::InputError;
use super::output::OutputError;
use super::players::PlayersError;

/// Why a run over a corpus could not be made or finished. Its message and its sources name the file and the cause.
#[derive(Debug)]
pub struct RunError {
    kind: RunErrorKind,
    cause: Box<dyn Error + Send + Sync>,
    setting: Option<Setting>,
}

/// What a user would change to get past an error. Each interface has its own name for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Baseline,
    EngineTimeout,
    /// Whether a review sends every game.
    Force,
    /// Which game a proposal is accepted for.
    Game,
    Proposal,
    Shard,
    Sweep,
}

/// What a program may want to tell apart among [`RunError`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RunErrorKind {
    /// A path does not exist.
    NotFound,
    /// The paths hold no game file.
    NoGames,
    /// A configuration, a players file, a baseline or a pattern cannot be used.
    Settings,
    /// What was asked for cannot be done, or would destroy a file.
    Refused,
    /// The file that was to be replaced stays, for games would have been lost with it.
    WouldLose,
    /// An archive could not be read whole.
    Damaged,
    /// A file changed while the run was reading it.
    Changed,
    /// The reader of an output has gone.
    ClosedPipe,
    /// The system could not read or write.
    System,
    /// A [`Stop`](super::Stop) has ended the run.
    Stopped,
    /// The engine of a review could not be started, or stopped, or gave no answer in time.
    Engine,
    /// Git cannot be run, or does not have the history that is needed.
    History,
}

impl RunError {
    pub(crate) fn new(kind: RunErrorKind, cause: impl Into<Box<dyn Error + Send + Sync>>) -> RunError {
        RunError { kind, cause: cause.into(), setting: None }
    }

    pub(crate) fn about(self, setting: Setting) -> RunError {
        RunError { setting: Some(setting), ..self }
    }

    pub(crate) fn setting(&self) -> Option<Setting> {
        self.setting
    }

    pub(crate) fn refused(cause: impl Into<Box<dyn Error + Send + Sync>>) -> RunError {
        RunError::new(RunErrorKind::Refused, cause)
    }

    pub(crate) fn input_changed() -> RunError {
        RunError::new(RunErrorKind::Changed, "the input changed while it was being read; run the command again")
    }

    /// Which kind of error it is.
    pub fn kind(&self) -> RunErrorKind {
        self.kind
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl Error for RunError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.cause.source()
    }
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> RunError {
        let is_closed = error.kind() == io::ErrorKind::BrokenPipe;
        RunError::new(if is_closed { RunErrorKind::ClosedPipe } else { RunErrorKind::System }, error)
    }
}

impl From<InputError> for RunError {
    fn from(error: InputError) -> RunError {
        let kind = match error {
            InputError::NotFound(_) => RunErrorKind::NotFound,
            InputError::IsOutput(_) => RunErrorKind::Refused,
            InputError::Pattern(..) => RunErrorKind::Settings,
            InputError::List(..) | InputError::Copy(..) | InputError::System(_) => RunErrorKind::System,
        };
        RunError::new(kind, error)
    }
}

impl From<OutputError> for RunError {
    fn from(error: OutputError) -> RunError {
        match error {
            OutputError::Input(error) => error.into(),
            OutputError::System(error) => error.into(),
            OutputError::Folder(..) => RunError::new(RunErrorKind::System, error),
            OutputError::WouldLose(..) => RunError::new(RunErrorKind::WouldLose, error),
            _ => RunError::refused(error),
        }
    }
}

impl From<ConfigError> for RunError {
    fn from(error: ConfigError) -> RunError {
        RunError::new(RunErrorKind::Settings, error)
    }
}

impl From<GitError> for RunError {
    fn from(error: GitError) -> RunError {
        RunError::new(RunErrorKind::History, error)
    }
}

impl From<PlayersError> for RunError {
    fn from(error: PlayersError) -> RunError {
        RunError::new(RunErrorKind::Settings, error)
    }
}
