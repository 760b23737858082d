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
//! from a corpus: [`validate`], [`export_games`], [`score`], [`stats`], [`search`], [`dedupe`], [`select`], [`fix`],
//! [`edit`], [`propose`], [`mend`] and [`review`]. [`positions`] makes batches to train a network on.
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

pub use api::{BoardSnapshot, Checked, Cursor, IllegalMove, Move, Node, Position, RestoreError, Toolkit};
#[cfg(all(feature = "cli", feature = "arrow"))]
#[doc(hidden)]
pub use cli::query;
#[cfg(feature = "cli")]
pub use cli::run;
pub use commands::dedupe::{AliasRow, DedupeSummary, DuplicateRow, aliases, dedupe};
pub use commands::edit::edit;
pub use commands::export::{MoveRow, SetupRow, export_games, export_moves, export_setup};
pub use commands::fix::fix;
pub use commands::mend::{Diagnosed, MendOptions, ProposalRow, ProposalSummary, mend, propose};
pub use commands::positions::{
    Plane, PositionBatch, PositionOptions, PositionSummary, UnknownPlane, position_rejects, positions,
};
pub use commands::review::{ReviewOptions, ReviewSummary, review};
pub use commands::score::{ScoreOptions, ScoreRow, ScoreSummary, Scored, score};
pub use commands::search::{FollowRow, Followed, GameHit, HitRow, NextRow, SearchSummary, follow, search, search_by};
pub use commands::select::{SelectOptions, SelectSummary, parse_template, select};
pub use commands::stats::{RescoredGames, Statistics, StatsOptions, stats};
pub use commands::validate::{BaselineUse, CheckedGame, FindingRow, ValidateOptions, ValidationSummary, validate};
pub use corpus::filter::{Bounds, Filter, WantedName, Winner};
pub use corpus::groups::{
    By, Figure, GroupRow, GroupTotals, KeyValue, MoveLosses, Phase, Ranking, ReviewTotals, Swept, WinRate,
};
pub use corpus::output::{NameTemplate, Target};
pub use corpus::rewriting::{RewriteNote, RewriteOptions, RewriteSummary};
#[cfg(feature = "arrow")]
pub use corpus::table::{ArrowRows, ArrowTable};
pub use corpus::table::{
    Column, ColumnType, FileName, GameRow, Number, PointName, RankCell, RegionName, Row, Value, Verbatim, Word,
};
pub use corpus::{
    ConfigFile, Corpus, CorpusOptions, Games, InputSize, Likeness, ParseShardError, Progress, Reader, RejectRow,
    RunError, RunErrorKind, RunTotals, Shard, Stop, UnknownCharset, Watcher, rejects,
};
pub use game::compare::{DyerSignature, Fingerprint};
pub use game::edit::RewriteError;
pub use game::edit::change::{Change, NodePart};
pub use game::engine::{Engine, EngineError};
pub use game::score::{Basis, Confidence, Count, CountError, DeadFrom, NotRescored, Rescored, Scorer};
pub use game::search::{DiagramError, Pattern, Search, SearchScope};
pub use game::{Finding, Game, Header, ParseSplitError, Player, ReadError, Split, SplitShares};
pub use go::{
    Color, Ending, KoRule, Komi, Outcome, ParseScoreError, ParseSizeError, Point, RuleSet, Rules, Score, Size, Suicide,
    Symmetry, Victory,
};
pub use record::diagnostic::{Code, ParseCodeError, Severity, Verdict};
pub use record::{Day, Evaluation, Markup, NotARank, Rank};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
