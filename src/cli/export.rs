//! `sgfkit export`.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::flags::filters::FilterArgs;
use super::flags::formats::{Format, Formats};
use super::flags::unique::{UniqueArgs, describe_duplicates};
use super::flags::{InputArgs, OutputArgs};
use super::table::{Printed, Printer, Table};
use super::{Status, conclude};
use crate::commands::export::{
    MistakeRow, MoveRow, SetupRow, export_games, export_mistakes, export_moves, export_setup,
};
use crate::corpus::table::{Cell, Column, ColumnType, GameRow, Row, Verbatim};
use crate::game::edit::is_property_name;
use crate::record::diagnostic::text::grouped;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Subject {
    /// One row a game
    Games,
    /// One row for each move of the main line
    Moves,
    /// One row for each stone that is on the board before the first move
    Setup,
    /// One row for each marked or large mistake of a reviewed game
    Mistakes,
}

#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:
  sgfkit export games/ -o games.csv
  sgfkit export games.tar.gz --only-size 19 --only-date 2020.. --format json
  sgfkit export games/ --table moves -o moves.parquet
  sgfkit export games/ --table mistakes --only-player Ann")]
pub struct Args {
    /// How rows are written [default: csv]
    #[arg(long, value_parser = Formats::ROWS.parser())]
    format: Option<Format>,
    /// What a row stands for
    #[arg(long, default_value = "games")]
    table: Subject,
    #[command(flatten)]
    properties: PropertyArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    filter: FilterArgs,
    #[command(flatten)]
    unique: UniqueArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(clap::Args, Debug)]
pub struct PropertyArgs {
    /// Add a column with this header property, such as GN
    #[arg(long, value_name = "ID", value_delimiter = ',', value_parser = property_name)]
    property: Vec<String>,
}

impl PropertyArgs {
    /// Each of them once.
    pub fn names(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        self.property.iter().filter(|name| seen.insert(*name)).cloned().collect()
    }

    /// Those of the table of games.
    pub fn columns(&self) -> Vec<Column> {
        GameRow::columns().into_iter().chain(self.names().iter().map(|name| property_column(name))).collect()
    }
}

fn property_name(text: &str) -> Result<String, String> {
    let name = text.trim().to_ascii_uppercase();
    let is_word = name.len() > 2 && name != text.trim();
    if is_property_name(&name) && !is_word {
        Ok(name)
    } else {
        Err(format!("`{text}` is not a property name such as GN"))
    }
}

/// The column of any header property, which is named after it.
fn property_column(name: &str) -> Column {
    Column { name: name.to_owned().into(), kind: ColumnType::Text, meaning: "A header property, as written." }
}

pub fn run(args: &Args) -> Result<Status> {
    let corpus = args.unique.corpus(&args.input, &args.filter, args.output.path())?;
    let style = args.output.style(Formats::ROWS.pick(args.format, args.output.path())?).expect("all three hold rows");
    let properties = args.properties.names();
    ensure!(
        properties.is_empty() || args.table == Subject::Games,
        "--property adds a column to the table of games only"
    );
    let columns = match args.table {
        Subject::Games => args.properties.columns(),
        Subject::Moves => MoveRow::columns(),
        Subject::Setup => SetupRow::columns(),
        Subject::Mistakes => MistakeRow::columns(),
    };
    let table = &Table { style, columns };
    let mut printer = Printer::new(args.output.open(&corpus)?, Some(table))?;
    let add_game = |row: &GameRow<'_>, texts: &[Verbatim<'_>], made: &mut Printed| {
        made.rows.push(table, row);
        texts.iter().for_each(|text| text.give(&mut |value| made.rows.push_cell(table, value)));
    };
    let take = |made| printer.write(made);
    let totals = match args.table {
        Subject::Games => export_games(&corpus, &properties, add_game, take),
        Subject::Moves => export_moves(&corpus, |row, made: &mut Printed| made.rows.push(table, row), take),
        Subject::Setup => export_setup(&corpus, |row, made: &mut Printed| made.rows.push(table, row), take),
        Subject::Mistakes => export_mistakes(&corpus, |row, made: &mut Printed| made.rows.push(table, row), take),
    }?;
    printer.finish()?;
    args.input
        .summarise_totals(totals, &format!("{}, {} exported", describe_duplicates(totals), grouped(totals.taken())));
    conclude(&corpus, Ok(Status::Done))
}
