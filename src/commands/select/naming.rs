//! `select --name`: the columns that a template may use, and their values for a game.

use std::collections::HashMap;

use crate::corpus::duplicates::Completion;
use crate::corpus::output::{ChosenName, NameTemplate};
use crate::corpus::table::{GameRow, Row, Value};
use crate::game::GameView;
use crate::record::diagnostic::suggest;

/// The first date's parts, as ranges of its text. The column `year` is taken from there too, so that it has four digits
/// and follows a date that was filled in.
const DATE_PARTS: [(&str, std::ops::Range<usize>); 3] = [("year", 0..4), ("month", 5..7), ("day", 8..10)];
/// Enough of the fingerprint to tell a few namesakes apart.
const SUFFIX_DIGITS: usize = 8;

/// Reads a template for the names of files, such as `{year}/{date}-{black}-{white}`.
///
/// # Errors
///
/// If it is malformed, or names something that is not a column of `export`, `month` or `day`.
pub fn parse_template(text: &str) -> Result<NameTemplate, String> {
    let template = NameTemplate::parse(text).map_err(|error| error.to_string())?;
    let columns = GameRow::columns();
    let known = || columns.iter().map(|column| &*column.name).chain(DATE_PARTS.map(|(name, _)| name));
    if let Some(unknown) = template.columns().find(|&name| !known().any(|column| column == name)) {
        return Err(suggest::unknown("column", unknown, known()));
    }
    Ok(template)
}

/// `filled` is what has been added to the game's header on its way out.
pub fn name(template: &NameTemplate, game: &GameView<'_>, filled: &[&Completion]) -> ChosenName {
    let columns = GameRow::columns();
    let mut names = columns.iter().map(|column| &*column.name);
    let mut values: HashMap<&str, String> = HashMap::new();
    GameRow::new(game).cells(|value| values.extend(names.next().map(|name| (name, text(value)))));
    values.extend(filled.iter().map(|new| (new.field.name(), new.value.clone())));
    let first_date = values["date"].split(',').next().unwrap_or_default().to_owned();
    values.extend(DATE_PARTS.map(|(name, range)| (name, first_date.get(range).unwrap_or_default().to_owned())));
    ChosenName {
        parts: template.fill(|column| values[column].clone()),
        suffix: values["fingerprint"].chars().take(SUFFIX_DIGITS).collect(),
    }
}

fn text(value: Value<'_>) -> String {
    match value {
        Value::Unknown => String::new(),
        Value::Text(text) | Value::Word(text) => text.to_owned(),
        Value::Integer(number) => number.to_string(),
        Value::Decimal(number) => number.to_string(),
        Value::Boolean(truth) => truth.to_string(),
    }
}
