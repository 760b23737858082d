//! The players file: a table that gives each of a player's aliases one name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use csv::StringRecord;

use crate::record::name::{Aliases, folded, visible};

/// What spreadsheets and people put between cells.
const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlayersError {
    #[error("cannot read the players file {}", .0.display())]
    Unreadable(PathBuf, #[source] std::io::Error),
    #[error("{}:{}: {}", .0.display(), .1.line, .1.cause)]
    Invalid(PathBuf, PlayersFault),
}

#[derive(Debug)]
pub struct PlayersFault {
    line: u64,
    cause: String,
}

fn fault<T>(line: u64, cause: impl Into<String>) -> Result<T, PlayersFault> {
    Err(PlayersFault { line, cause: cause.into() })
}

/// Which columns hold what.
struct ColumnRoles {
    name: usize,
    aliases: Vec<usize>,
    columns: usize,
}

/// One alias, and the line that gives it a name.
struct Naming {
    alias: String,
    name: String,
    line: u64,
}

pub fn load(path: &Path) -> Result<Aliases, PlayersError> {
    let bytes = std::fs::read(path).map_err(|error| PlayersError::Unreadable(path.to_owned(), error))?;
    read(&bytes).map_err(|fault| PlayersError::Invalid(path.to_owned(), fault))
}

pub fn read(bytes: &[u8]) -> Result<Aliases, PlayersFault> {
    // A byte order mark may say that it is UTF-16.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // The CSV reader counts lines by their line feeds.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if is_malformed || text.contains('\0') {
        let line = text.lines().take_while(|line| !line.contains(['\u{FFFD}', '\0'])).count() + 1;
        return fault(line as u64, "the text is not UTF-8, or holds a NUL; save the file as CSV UTF-8");
    }
    for separator in SEPARATORS {
        let mut rows = rows(&text, separator);
        // Anything above the heading is a title.
        if let Some(heading) = rows.by_ref().find_map(|(_, row)| ColumnRoles::of(&row)) {
            let rows: Vec<_> = rows.collect();
            let players = rows.iter().filter(|(_, row)| ColumnRoles::of(row).is_none());
            let listed = players.filter_map(|(_, row)| Some(folded(&cell(row.get(heading.name)?)))).collect();
            return Ok(Aliases { listed, ..resolve(&namings(&heading, rows.into_iter())?)? });
        }
    }
    fault(1, "there is no heading with the columns `name` and `alias`")
}

/// Each row with its line.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    // Text in memory, read flexibly, has no errors to give.
    reader.into_records().flatten().map(|row| {
        let start = row.position().cloned().unwrap_or_else(csv::Position::new);
        let blank_lines = text[start.byte() as usize..].bytes().take_while(|&byte| byte == b'\n').count();
        (start.line() + blank_lines as u64, row)
    })
}

impl ColumnRoles {
    fn of(row: &StringRecord) -> Option<ColumnRoles> {
        let titles: Vec<_> = row.iter().map(|title| folded(&cell(title))).collect();
        let name = titles.iter().position(|title| title == "name")?;
        let aliases: Vec<_> = (0..titles.len()).filter(|&column| titles[column].starts_with("alias")).collect();
        (!aliases.is_empty()).then_some(ColumnRoles { name, aliases, columns: titles.len() })
    }
}

/// Without padding, quotes that followed a space, or the apostrophe that guards a formula.
fn cell(text: &str) -> String {
    let text = visible(text.into());
    let text = text.trim();
    let text = text.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(text);
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', ':'])).unwrap_or(text).to_owned()
}

/// By the folded alias.
fn namings(
    heading: &ColumnRoles,
    rows: impl Iterator<Item = (u64, StringRecord)>,
) -> Result<BTreeMap<String, Naming>, PlayersFault> {
    let mut namings = BTreeMap::<String, Naming>::new();
    // Files that were joined have the heading more than once.
    for (line, row) in rows.filter(|(_, row)| ColumnRoles::of(row).is_none()) {
        let text = |column| row.get(column).map(cell).unwrap_or_default();
        let name = text(heading.name);
        if row.iter().skip(heading.columns).any(|extra| !extra.trim().is_empty()) {
            return fault(
                line,
                "the row has more cells than the heading; put a name that holds the separator in quotes",
            );
        } else if heading
            .aliases
            .iter()
            .chain([&heading.name])
            .any(|&column| row.get(column).is_some_and(|text| text.trim().contains('\n')))
        {
            return fault(line, "a name runs over several lines; a closing quote may be missing");
        } else if row.len() == 1 && row[0].bytes().any(|byte| SEPARATORS.contains(&byte)) && !name.starts_with('#') {
            return fault(line, "the row has another separator than the heading");
        }
        for alias in heading.aliases.iter().map(|&column| text(column)).filter(|alias| !alias.is_empty()) {
            if name.is_empty() {
                return fault(line, format!("the alias `{alias}` has no name"));
            }
            let first = namings.entry(folded(&alias)).or_insert(Naming { alias, name: name.clone(), line });
            if first.name != name {
                let Naming { alias, name: other, line: earlier } = first;
                return fault(
                    line,
                    format!("the alias `{alias}` is given to `{name}` here, and to `{other}` on line {earlier}"),
                );
            }
        }
    }
    Ok(namings)
}

/// A name may itself be an alias of another.
fn resolve(namings: &BTreeMap<String, Naming>) -> Result<Aliases, PlayersFault> {
    /// Real chains have two or three links; a longer one is a circle.
    const MOST_LINKS: usize = 100;
    let mut aliases = Aliases::default();
    for (alias, first) in namings {
        let next = |naming: &&Naming| namings.get(&folded(&naming.name)).filter(|next| next.name != naming.name);
        let chain: Vec<_> = std::iter::successors(Some(first), next).take(MOST_LINKS).collect();
        if chain.len() == MOST_LINKS {
            let cause = format!(
                "`{}` and `{}` on line {} are aliases of each other",
                first.alias, chain[1].alias, chain[1].line
            );
            return fault(first.line, cause);
        }
        aliases.names.insert(alias.clone(), chain[chain.len() - 1].name.clone());
    }
    Ok(aliases)
}
