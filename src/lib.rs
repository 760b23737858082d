//! Reads, checks, counts and writes records of the game of Go (baduk, weiqi).
//!
//! This is the library behind the `sgfkit` command. It reads SGF, GIB, NGF and UGF as real servers and editors write
//! them, replays every move under the game's rules, and counts final boards.
//!
//! ```
//! use sgfkit::{Color, Game};
//!
//! let game: Game = "(;FF[4]SZ[9]KM[6.5]RE[W+R];B[ba];W[aa];B[ab])".parse()?;
//! assert_eq!(game.header().outcome.and_then(|outcome| outcome.winner()), Some(Color::White));
//! for played in game.moves() {
//!     let point = played.point.map_or("pass".to_owned(), |point| game.header().size.name(point));
//!     println!("{} {} {point} captures {}", played.number, played.color, played.captured.len());
//! }
//! # Ok::<(), sgfkit::ReadError>(())
//! ```
//!
//! Start with [`Game`] for one record, and with [`Corpus`] for files, folders and archives. Each command is a function
//! from a corpus: [`validate()`], [`export_games`], [`score()`], [`stats()`], [`search()`], [`dedupe()`], [`select()`], [`fix`],
//! [`edit()`], [`diff()`], [`merge()`], [`propose`], [`mend()`] and [`review()`].
//! [`positions()`] makes batches to train a network on.
//! Their options are at the root, and the rest of what each takes and gives is in the module of its name.
//!
//! The default feature `cli` carries the command line. A program that only needs the library builds much faster with
//! `default-features = false`.

#![deny(unsafe_code)]
#![warn(missing_docs, unnameable_types)]
// The lower layers also have what only the command line asks for.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The layers, each of which imports only those above it.
mod go;

mod record;

mod game;

mod corpus;

mod commands;

mod api;

#[cfg(feature = "cli")]
mod browse;

#[cfg(feature = "cli")]
mod cli;

pub use api::{BoardSnapshot, Cursor, IllegalMove, Move, Node, Position, RestoreError, Toolkit};
#[cfg(all(feature = "cli", feature = "arrow"))]
#[doc(hidden)]
pub use cli::query;
#[cfg(feature = "cli")]
pub use cli::run;
pub use commands::dedupe::{aliases, dedupe};
pub use commands::diff::{DiffOptions, diff};
pub use commands::edit::edit;
pub use commands::export::{export_games, export_mistakes, export_moves, export_setup};
pub use commands::fix::fix;
pub use commands::mend::{MendOptions, mend, propose};
pub use commands::merge::{MergeOptions, merge};
pub use commands::positions::{PositionOptions, position_rejects, positions};
pub use commands::review::{ReviewOptions, review};
pub use commands::score::{ScoreOptions, score};
pub use commands::search::{follow, search, search_by};
pub use commands::select::{SelectOptions, select};
pub use commands::stats::{StatsOptions, stats};
pub use commands::validate::{ValidateOptions, validate};
pub use corpus::rewriting::RewriteOptions;
#[cfg(feature = "arrow")]
pub use corpus::table::ArrowRows;
pub use corpus::{Corpus, CorpusOptions, Reader, RunError, Stop, Watcher, rejects};
pub use game::edit::{GameTree, NodeId, RewriteError};
pub use game::score::{Confidence, Count, CountError, NotRescored, Rescored};
pub use game::{Finding, Game, Header, ReadError};
pub use go::{Color, Komi, Outcome, Point, RuleSet, Size};
pub use record::diagnostic::{Code, Severity, Verdict};

/// What a game is played under, and how it can end.
pub mod rules {
    pub use crate::go::{Ending, KoRule, Rules, Score, Suicide, Symmetry, Victory};
}

/// What a record says, and what follows from it.
pub mod facts {
    pub use crate::api::Checked;
    pub use crate::game::compare::{DyerSignature, Fingerprint};
    pub use crate::game::mistakes::Mistake;
    pub use crate::game::{Player, Split, SplitShares};
    pub use crate::record::{Day, Evaluation, Markup, Rank};
}

/// Which games a [`Corpus`] takes, and what its runs tell of themselves.
pub mod input {
    pub use crate::corpus::filter::{Bounds, Filter, WantedName, Winner};
    pub use crate::corpus::{ConfigFile, Games, InputSize, Likeness, Progress, RunTotals, Shard};
}

/// Where the commands that change games write them, and what they tell.
pub mod rewrite {
    pub use crate::corpus::RejectRow;
    pub use crate::corpus::output::Target;
    pub use crate::corpus::rewriting::{RewriteNote, RewriteSummary};
}

/// Rows with typed columns, and their cells.
pub mod table {
    #[cfg(feature = "arrow")]
    pub use crate::corpus::table::ArrowTable;
    pub use crate::corpus::table::{
        Column, ColumnType, FileName, Number, PointName, RankCell, RegionName, Row, Value, Verbatim, Word,
    };
}

/// The errors that are not at the root, most of them from reading a value.
pub mod errors {
    pub use crate::commands::positions::UnknownPlane;
    pub use crate::corpus::{ParseShardError, RunErrorKind, UnknownCharset};
    pub use crate::game::ParseSplitError;
    pub use crate::game::edit::TreeError;
    pub use crate::game::engine::EngineError;
    pub use crate::game::search::DiagramError;
    pub use crate::go::{ParseScoreError, ParseSizeError};
    pub use crate::record::NotARank;
    pub use crate::record::diagnostic::ParseCodeError;
}

/// What [`validate()`] takes and gives.
pub mod validate {
    pub use crate::commands::validate::{
        BaselineUse, CheckedGame, FaultyGameRow, FindingRow, ValidationSummary, WorstFirst,
    };
    pub use crate::record::diagnostic::Remedy;
}

/// The rows of [`export_games`], [`export_moves`], [`export_setup`] and [`export_mistakes`].
pub mod export {
    pub use crate::commands::export::{MistakeRow, MoveRow, SetupRow};
    pub use crate::corpus::table::GameRow;
}

/// What [`score()`] takes and gives.
pub mod score {
    pub use crate::commands::score::{ScoreRow, ScoreSummary, Scored};
    pub use crate::game::engine::Engine;
    pub use crate::game::score::{Basis, DeadFrom, Scorer};
}

/// What [`stats()`] takes and gives.
pub mod stats {
    pub use crate::commands::stats::{RescoredGames, Statistics};
    pub use crate::corpus::groups::{
        By, Figure, GroupRow, GroupTotals, KeyValue, MoveLosses, Phase, Ranking, ReviewTotals, Swept, WinRate,
    };
}

/// What [`search()`], [`search_by`] and [`follow`] take and give.
pub mod search {
    pub use crate::commands::search::{FollowRow, Followed, GameHit, HitRow, NextRow, SearchSummary};
    pub use crate::game::search::{Pattern, Search, SearchScope};
}

/// What [`dedupe()`] and [`aliases`] give.
pub mod dedupe {
    pub use crate::commands::dedupe::{AliasRow, DedupeSummary, DuplicateRow};
}

/// What [`diff()`] gives.
pub mod diff {
    pub use crate::commands::diff::{ChangedGame, DiffSummary, DifferenceRow};
    pub use crate::game::compare::ChangeKind;
}

/// What [`merge()`] gives.
pub mod merge {
    pub use crate::commands::merge::MergeSummary;
}

/// What [`select()`] takes and gives.
pub mod select {
    pub use crate::commands::select::{SelectSummary, parse_template};
    pub use crate::corpus::output::NameTemplate;
}

/// The changes of [`edit()`].
pub mod edit {
    pub use crate::game::edit::change::{Change, NodePart};
}

/// What [`propose`] gives.
pub mod mend {
    pub use crate::commands::mend::{Diagnosed, ProposalRow, ProposalSummary};
}

/// What [`review()`] gives.
pub mod review {
    pub use crate::commands::review::ReviewSummary;
}

/// What [`positions()`] takes and gives.
pub mod positions {
    pub use crate::commands::positions::{Plane, PositionBatch, PositionSummary};
}

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
