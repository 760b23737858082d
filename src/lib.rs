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

// The layers, each of which imports only those above it.
mod go;

mod diagnostic;

mod sgf;

mod import;

mod input;

mod record;

mod replay;

mod engine;

mod score;

mod check;

mod game;

mod edit;

mod compare;

mod output;

mod search;

mod filter;

mod corpus;

mod table;

mod export;

mod rescore;

mod dedupe;

mod validate;

mod select;

mod rewrite;

mod mend;

mod review;

mod stats;

mod hits;

mod positions;

mod report;

mod library;

#[cfg(feature = "cli")]
mod browse;

#[cfg(feature = "cli")]
mod cli;

#[cfg(all(feature = "cli", feature = "arrow"))]
#[doc(hidden)]
pub use cli::query;
#[cfg(feature = "cli")]
pub use cli::run;
pub use compare::{DyerSignature, Fingerprint};
pub use corpus::{
    ConfigFile, Corpus, CorpusOptions, Games, InputSize, Likeness, ParseShardError, Progress, Reader, RunError,
    RunErrorKind, RunTotals, Shard, Stop, UnknownCharset, Watcher,
};
pub use dedupe::{AliasRow, DedupeSummary, DuplicateRow, aliases, dedupe};
pub use diagnostic::{Code, ParseCodeError, Severity, Verdict};
pub use edit::RewriteError;
pub use edit::change::{Change, NodePart};
pub use engine::{Engine, EngineError};
pub use export::{
    GameRow, MoveRow, PointName, RankCell, RegionName, SetupRow, export_games, export_moves, export_setup,
};
pub use filter::{Bounds, Filter, WantedName, Winner};
pub use game::{Finding, Game, Header, ParseSplitError, Player, ReadError, Split, SplitShares};
pub use go::{
    Color, Ending, KoRule, Komi, Outcome, ParseScoreError, ParseSizeError, Point, RuleSet, Rules, Score, Size, Suicide,
    Symmetry, Victory,
};
pub use hits::{FollowRow, Followed, GameHit, HitRow, NextRow, SearchSummary, follow, search, search_by};
pub use library::{
    Board, Checked, Count, CountError, Cursor, IllegalMove, Move, Node, Position, Rescored, RestoreError, Toolkit,
};
pub use mend::{Diagnosed, MendOptions, ProposalRow, ProposalSummary, mend, propose};
pub use output::{NameTemplate, Target};
pub use positions::{
    Plane, PositionBatch, PositionOptions, PositionSummary, UnknownPlane, position_rejects, positions,
};
pub use record::{Day, Evaluation, Markup, NotARank, Rank};
pub use rescore::{ScoreOptions, ScoreRow, ScoreSummary, Scored, score};
pub use review::{ReviewOptions, ReviewSummary, review};
pub use rewrite::{RewriteNote, RewriteSummary, Rewriting, edit, fix};
pub use score::{Basis, Confidence, DeadFrom, NotRescored, Scorer};
pub use search::{DiagramError, Pattern, Search, SearchScope};
pub use select::{RejectRow, SelectOptions, SelectSummary, parse_template, rejects, select};
pub use stats::{
    By, Figure, GroupRow, GroupTotals, KeyValue, MoveLosses, Phase, Ranking, RescoredGames, ReviewTotals, Statistics,
    StatsOptions, Swept, WinRate, stats,
};
#[cfg(feature = "arrow")]
pub use table::{ArrowRows, ArrowTable};
pub use table::{Column, ColumnType, FileName, Number, Row, Value, Verbatim, Word};
pub use validate::{BaselineUse, CheckedGame, FindingRow, ValidateOptions, ValidationSummary, validate};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
