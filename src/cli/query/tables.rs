//! The tables that can be asked for by name.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use arrow_array::RecordBatch;

use super::super::export::PropertyArgs;
use super::super::flags::ranking::RankingArgs;
use super::super::flags::unique::SimilarArgs;
use super::super::mend::WitnessArgs;
use super::super::score::TermsArgs;
use super::super::search::read_pattern;
use super::super::validate::CheckArgs;
use super::{OptionError, Options, refusal, settings};
use crate::commands::dedupe::{AliasRow, DuplicateRow, aliases, dedupe};
use crate::commands::export::{
    MistakeRow, MoveRow, SetupRow, export_games, export_mistakes, export_moves, export_setup,
};
use crate::commands::mend::{Diagnosed, ProposalRow, propose};
use crate::commands::positions::{PositionOptions, position_rejects};
use crate::commands::score::{ScoreRow, score};
use crate::commands::search::{HitRow, NextRow, search};
use crate::commands::validate::{FaultyGameRow, FindingRow, WorstFirst, validate};
use crate::corpus::table::{ArrowRows, ArrowTable, Cell, Column, GameRow, Row, Verbatim};
use crate::corpus::{Corpus, Likeness, RejectRow, RunError, RunTotals, rejects};
use crate::game::search::{Pattern, Search, SearchScope};
use crate::go::Color;
use crate::record::diagnostic::suggest;

/// A reader such as DuckDB only notices Ctrl-C between two batches, so slow rows do not wait to fill one.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

type TakeBatch<'a> = &'a mut dyn FnMut(RecordBatch) -> Result<(), RunError>;
type Workflow = Box<dyn Fn(&Corpus, &ArrowTable, &mut Batches<'_>) -> Result<RunTotals, RunError> + Send + Sync>;
type Query = fn(&Options) -> Result<TableQuery, OptionError>;

const TABLES: [(&str, Query); 13] = [
    ("games", games),
    ("moves", moves),
    ("setup", setup),
    ("mistakes", mistakes),
    ("findings", findings),
    ("faulty_games", faulty_games),
    ("scores", scores),
    ("hits", hits),
    ("next", next),
    ("duplicates", duplicates),
    ("aliases", other_names),
    ("proposals", proposals),
    ("rejects", left_out),
];

/// A table, with the flags of its command.
pub struct TableQuery {
    table: ArrowTable,
    workflow: Workflow,
}

/// Gathers rows in order, and hands them on when they fill a batch.
struct Batches<'a> {
    table: &'a ArrowTable,
    rows: ArrowRows,
    take: TakeBatch<'a>,
    last_given: Instant,
}

impl Batches<'_> {
    fn append(&mut self, rows: ArrowRows) -> Result<(), RunError> {
        self.rows.append(self.table, rows);
        self.give_if(self.rows.is_full() || self.last_given.elapsed() >= LONGEST_WAIT)
    }

    fn push(&mut self, row: &impl Row) -> Result<(), RunError> {
        self.rows.push(self.table, row);
        self.give_if(self.rows.is_full())
    }

    fn give_if(&mut self, is_due: bool) -> Result<(), RunError> {
        if is_due && !self.rows.is_empty() {
            (self.take)(self.rows.finish(self.table))?;
            self.last_given = Instant::now();
        }
        Ok(())
    }
}

impl TableQuery {
    /// Reads no file.
    pub fn new(name: &str, options: &Options) -> Result<TableQuery, OptionError> {
        match TABLES.iter().find(|(known, _)| *known == name) {
            Some((_, query)) => query(options).map_err(|error| match error {
                OptionError::Unknown(text) => OptionError::Unknown(format!("{text} (filters go to the Corpus)")),
                invalid @ OptionError::Invalid(_) => invalid,
            }),
            None => Err(OptionError::Invalid(suggest::unknown("table", name, TABLES.map(|(known, _)| known)))),
        }
    }

    /// The games that give no position with these options.
    pub fn of_position_rejects(options: PositionOptions) -> TableQuery {
        TableQuery::of(&RejectRow::columns(), move |corpus, table, out| {
            position_rejects(
                corpus,
                &options,
                |row, rows: &mut ArrowRows| rows.push(table, row),
                |rows| out.append(rows),
            )
        })
    }

    fn of(
        columns: &[Column],
        workflow: impl Fn(&Corpus, &ArrowTable, &mut Batches<'_>) -> Result<RunTotals, RunError> + Send + Sync + 'static,
    ) -> TableQuery {
        TableQuery { table: ArrowTable::new(columns), workflow: Box::new(workflow) }
    }

    /// Its columns.
    pub fn table(&self) -> &ArrowTable {
        &self.table
    }

    /// Gives its rows in order. No batch is empty.
    pub fn run(&self, corpus: &Corpus, take: TakeBatch<'_>) -> Result<RunTotals, RunError> {
        let mut batches = Batches { table: &self.table, rows: ArrowRows::default(), take, last_given: Instant::now() };
        let totals = (self.workflow)(corpus, &self.table, &mut batches)?;
        batches.give_if(true)?;
        Ok(totals)
    }
}

#[derive(clap::Args)]
struct NoArgs {}

fn games(options: &Options) -> Result<TableQuery, OptionError> {
    let args: PropertyArgs = options.parse(&[])?;
    Ok(TableQuery::of(&args.columns(), move |corpus, table, out| {
        let add = |row: &GameRow<'_>, texts: &[Verbatim<'_>], rows: &mut ArrowRows| {
            rows.push(table, row);
            texts.iter().for_each(|text| text.give(&mut |value| rows.push_cell(table, value)));
        };
        export_games(corpus, &args.names(), add, |rows| out.append(rows))
    }))
}

fn moves(options: &Options) -> Result<TableQuery, OptionError> {
    let NoArgs {} = options.parse(&[])?;
    Ok(TableQuery::of(&MoveRow::columns(), |corpus, table, out| {
        export_moves(corpus, |row, rows: &mut ArrowRows| rows.push(table, row), |rows| out.append(rows))
    }))
}

fn setup(options: &Options) -> Result<TableQuery, OptionError> {
    let NoArgs {} = options.parse(&[])?;
    Ok(TableQuery::of(&SetupRow::columns(), |corpus, table, out| {
        export_setup(corpus, |row, rows: &mut ArrowRows| rows.push(table, row), |rows| out.append(rows))
    }))
}

fn mistakes(options: &Options) -> Result<TableQuery, OptionError> {
    let NoArgs {} = options.parse(&[])?;
    Ok(TableQuery::of(&MistakeRow::columns(), |corpus, table, out| {
        export_mistakes(corpus, |row, rows: &mut ArrowRows| rows.push(table, row), |rows| out.append(rows))
    }))
}

fn left_out(options: &Options) -> Result<TableQuery, OptionError> {
    let NoArgs {} = options.parse(&[])?;
    Ok(TableQuery::of(&RejectRow::columns(), |corpus, table, out| {
        rejects(corpus, |row, rows: &mut ArrowRows| rows.push(table, row), |rows| out.append(rows))
    }))
}

/// What the table's own options say of duplicates is added to what those of the corpus say.
fn with_likeness(corpus: &Corpus, own: Likeness) -> Corpus {
    let mut corpus = corpus.clone();
    corpus.likeness.similar |= own.similar;
    corpus.likeness.prefer.splice(..0, own.prefer);
    corpus
}

fn findings(options: &Options) -> Result<TableQuery, OptionError> {
    let args: CheckArgs = options.parse(&[])?;
    Ok(TableQuery::of(&FindingRow::columns(), move |corpus, _, out| {
        let corpus = with_likeness(corpus, args.likeness());
        let summary = validate(&corpus, &args.options(&corpus).map_err(refusal)?, |games| {
            games.iter().flat_map(|game| game.rows()).try_for_each(|row| out.push(&row))
        })?;
        Ok(summary.totals)
    }))
}

fn faulty_games(options: &Options) -> Result<TableQuery, OptionError> {
    let args: CheckArgs = options.parse(&[])?;
    Ok(TableQuery::of(&FaultyGameRow::columns(), move |corpus, _, out| {
        let corpus = with_likeness(corpus, args.likeness());
        let mut faulty = WorstFirst::default();
        let summary = validate(&corpus, &args.options(&corpus).map_err(refusal)?, |games| {
            games.iter().try_for_each(|game| faulty.add(game))
        })?;
        faulty.rows(|row| out.push(row))?;
        Ok(summary.totals)
    }))
}

fn scores(options: &Options) -> Result<TableQuery, OptionError> {
    let args: TermsArgs = options.parse(&[])?;
    Ok(TableQuery::of(&ScoreRow::columns(), move |corpus, table, out| {
        let options = args.options().map_err(refusal)?;
        let summary = score(
            corpus,
            &options,
            |game, rows: &mut ArrowRows| rows.push(table, &game.row()),
            |rows| out.append(rows),
        )?;
        Ok(summary.totals)
    }))
}

/// What is searched for. A program can give the diagram itself, which the command cannot take.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").args(["pattern", "diagram"]).required(true))]
struct DiagramArgs {
    #[arg(long)]
    pattern: Option<PathBuf>,
    #[arg(long)]
    diagram: Option<String>,
    #[arg(long, ignore_case = true)]
    to_play: Option<Color>,
    #[arg(long)]
    same_colors: bool,
    #[arg(long)]
    variations: bool,
}

impl DiagramArgs {
    fn search(&self) -> Result<Search, RunError> {
        let pattern = match &self.pattern {
            Some(file) if file.to_string_lossy().contains('\n') => {
                Err(anyhow::anyhow!("pattern names a file; give the text of one as diagram"))
            }
            Some(file) => read_pattern(file),
            None => {
                Pattern::from_diagram(self.diagram.as_deref().unwrap_or_default().as_bytes()).context("the diagram")
            }
        };
        let mut scope = SearchScope::default();
        scope.swaps_colors &= !self.same_colors;
        scope.has_variations |= self.variations;
        Ok(Search::new(pattern.map_err(settings)?, scope).with_to_play(self.to_play))
    }
}

fn hits(options: &Options) -> Result<TableQuery, OptionError> {
    let args: DiagramArgs = options.parse(&[])?;
    Ok(TableQuery::of(&HitRow::columns(), move |corpus, table, out| {
        let sought = args.search()?;
        let found =
            search(corpus, &sought, |hit, rows: &mut ArrowRows| rows.push(table, &hit.row()), |rows| out.append(rows))?;
        Ok(found.totals)
    }))
}

fn next(options: &Options) -> Result<TableQuery, OptionError> {
    #[derive(clap::Args)]
    struct NextArgs {
        #[command(flatten)]
        diagram: DiagramArgs,
        #[command(flatten)]
        ranking: RankingArgs,
    }
    let args: NextArgs = options.parse(&[])?;
    Ok(TableQuery::of(&NextRow::columns(), move |corpus, _, out| {
        args.ranking.with_per(&[]).and_then(|_| args.ranking.check_share(false)).map_err(refusal)?;
        let sought = args.diagram.search()?;
        let found = search(corpus, &sought, |_, _: &mut ()| {}, Ok)?;
        found.next_rows(&args.ranking.build()).iter().try_for_each(|row| out.push(row))?;
        Ok(found.totals)
    }))
}

fn duplicates(options: &Options) -> Result<TableQuery, OptionError> {
    let args: SimilarArgs = options.parse(&[])?;
    Ok(TableQuery::of(&DuplicateRow::columns(), move |corpus, _, out| {
        Ok(dedupe(&with_likeness(corpus, args.likeness()), |row| out.push(row))?.totals)
    }))
}

fn other_names(options: &Options) -> Result<TableQuery, OptionError> {
    let args: SimilarArgs = options.parse(&[])?;
    Ok(TableQuery::of(&AliasRow::columns(), move |corpus, _, out| {
        Ok(aliases(&with_likeness(corpus, args.likeness()), |row| out.push(row))?.totals)
    }))
}

fn proposals(options: &Options) -> Result<TableQuery, OptionError> {
    let args: WitnessArgs = options.parse(&[])?;
    Ok(TableQuery::of(&ProposalRow::columns(), move |corpus, table, out| {
        let add = |game: &Diagnosed<'_>, rows: &mut ArrowRows| game.rows().for_each(|row| rows.push(table, &row));
        Ok(propose(corpus, &args.options(), add, |rows| out.append(rows))?.totals)
    }))
}
