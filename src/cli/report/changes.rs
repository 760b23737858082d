//! What `diff` has found, as lines of text and as the summary of a pull request.

use std::fmt::Write;

use crate::commands::diff::{ChangedGame, DiffSummary};
use crate::game::compare::{ChangeKind, TreeChange};
use crate::record::diagnostic::text::{Counted, game_name, grouped, harmless};

/// A longer value is cut, for the tables have it whole.
const MOST_VALUE_CHARS: usize = 100;
const MOST_NAME_CHARS: usize = 200;
/// A comment on GitHub may have 65,536 characters, and a job's summary more. This leaves room for the headings.
const MOST_ROW_BYTES: usize = 60_000;

/// On one line.
fn shortened(text: &str, most: usize) -> String {
    let words = text.split_whitespace().flat_map(|word| [' '].into_iter().chain(word.chars()));
    let mut chars = words.skip(1);
    let kept: String = chars.by_ref().take(most).collect();
    harmless(&if chars.next().is_some() { kept + "..." } else { kept }).into_owned()
}

/// Both values, without a long beginning that they share, so that the difference is seen.
fn excerpts(change: &TreeChange) -> [String; 2] {
    let shared = change.old.chars().zip(change.new.chars()).take_while(|(old, new)| old == new).count();
    let skipped = if shared > MOST_VALUE_CHARS / 2 { shared - MOST_VALUE_CHARS / 4 } else { 0 };
    [&change.old, &change.new].map(|text| {
        let rest: String = text.chars().skip(skipped).collect();
        shortened(&if skipped > 0 { format!("...{rest}") } else { rest }, MOST_VALUE_CHARS)
    })
}

fn subject(change: &TreeChange) -> String {
    match (change.kind, change.move_number) {
        (ChangeKind::Added | ChangeKind::Removed | ChangeKind::Renamed, _) => format!("game {}", change.kind.name()),
        (ChangeKind::Analysis, _) => "stored analysis".to_owned(),
        (ChangeKind::Moves, Some(0)) => "starting stones".to_owned(),
        (ChangeKind::Moves, Some(number)) => format!("main line at move {number}"),
        _ => shortened(change.subject().trim_start_matches("a "), MOST_VALUE_CHARS),
    }
}

/// As in `lost: RE: "B+R" -> "W+R"`.
pub fn describe_change(change: &TreeChange) -> String {
    let values =
        excerpts(change).map(|text| if text.is_empty() { "nothing".to_owned() } else { format!("\"{text}\"") });
    let values = match (change.kind, values) {
        (ChangeKind::Analysis | ChangeKind::Renamed, _) => String::new(),
        (ChangeKind::Added, [_, game]) | (ChangeKind::Removed, [game, _]) => format!(": {game}"),
        (_, [old, new]) => format!(": {old} -> {new}"),
    };
    format!("{}{}{values}", if change.is_lost { "lost: " } else { "" }, subject(change))
}

/// Where a game is, and where it was.
fn names(game: &ChangedGame) -> [String; 2] {
    let [old, new] = [&game.old, &game.new].map(|place| place.as_ref().map(|place| game_name(&place.file, place.game)));
    [new.or(old.clone()).unwrap_or_default(), old.unwrap_or_default()]
}

/// A line for each.
pub fn describe_changes(game: &ChangedGame) -> String {
    let [name, old_name] = names(game);
    let line = |change: &TreeChange| match change.kind {
        ChangeKind::Renamed => format!("{name}: {} from {old_name}\n", describe_change(change)),
        _ => format!("{name}: {}\n", describe_change(change)),
    };
    game.changes.iter().map(line).collect()
}

fn losses(count: u64) -> String {
    match count {
        0 => "nothing lost".to_owned(),
        1 => "1 loss".to_owned(),
        _ => format!("{} losses", grouped(count)),
    }
}

/// As in `1 loss; 2 games differ: 1 added, 1 header`.
pub fn describe_summary(summary: &DiffSummary, has_only_losses: bool) -> String {
    let kinds: Vec<_> =
        summary.changes.iter().map(|(kind, &count)| format!("{} {}", grouped(count), kind.name())).collect();
    match summary.games {
        0 if has_only_losses => losses(0),
        0 => "no game differs".to_owned(),
        games => format!("{} in {}: {}", losses(summary.losses), Counted(games, "changed game"), kinds.join(", ")),
    }
}

/// Text that stays text in a table on GitHub, which makes no link and no mention of what stands in `<code>`.
fn cell(text: &str) -> String {
    let mut cell = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_inert = match c {
            '_' => before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric),
            '.' => !before.to_lowercase().ends_with("www"),
            _ => !c.is_ascii_punctuation() || "+-/,;=?'%".contains(c),
        };
        _ = match c {
            _ if is_inert => write!(cell, "{c}"),
            '<' => write!(cell, "&lt;"),
            '>' => write!(cell, "&gt;"),
            _ => write!(cell, "&#{};", u32::from(c)),
        };
    }
    if cell.is_empty() { cell } else { format!("<code>{cell}</code>") }
}

/// The losses, and then as many of the other changes as fit.
#[derive(Default)]
pub struct Markdown {
    /// The first rows of each, and their bytes.
    tables: [(Vec<String>, usize); 2],
}

impl Markdown {
    pub fn add(&mut self, game: &ChangedGame) {
        let [name, old_name] = names(game).map(|name| shortened(&name, MOST_NAME_CHARS));
        for change in &game.changes {
            let (rows, bytes) = &mut self.tables[usize::from(!change.is_lost)];
            if *bytes <= MOST_ROW_BYTES {
                let [old, new] = excerpts(change);
                let old = if change.kind == ChangeKind::Renamed { &old_name } else { &old };
                let row = format!("| {} | {} | {} | {} |\n", cell(&name), subject(change), cell(old), cell(&new));
                *bytes += row.len();
                rows.push(row);
            }
        }
    }

    pub fn finish(self, summary: &DiffSummary, has_only_losses: bool) -> String {
        let mut page = format!("### sgfkit: {}\n\n", describe_summary(summary, has_only_losses));
        let counts = [summary.losses, summary.changes.values().sum::<u64>() - summary.losses];
        let mut room = Some(MOST_ROW_BYTES);
        for ((heading, (rows, _)), count) in ["Losses", "Other changes"].into_iter().zip(self.tables).zip(counts) {
            let fits = |row: &String| {
                room = room.and_then(|room| room.checked_sub(row.len()));
                room.is_some()
            };
            let rows: Vec<_> = rows.into_iter().take_while(fits).collect();
            if count > 0 {
                page += &format!("#### {heading}\n\n");
            }
            if !rows.is_empty() {
                page += &format!("| Game | What | Old | New |\n|---|---|---|---|\n{}\n", rows.concat());
            }
            if let left_out @ 1.. = count - rows.len() as u64 {
                page += &format!("{} left out. `--format csv` lists all.\n\n", Counted(left_out, "row"));
            }
        }
        page
    }
}
