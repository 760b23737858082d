//! What a command did to a game, or would do.

use std::fmt::Write;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token};

use crate::diagnostic::Code;
use crate::diagnostic::text::{game_name, harmless};
use crate::edit::change::{Change, Edited};
use crate::edit::fix::{self, Remark, Repaired};
use crate::game::GameView;
use crate::go::Color;
use crate::input::base_name;
use crate::record::name::folded;

/// The unchanged lines around a change, as `diff -u` shows them.
const CONTEXT_LINES: u32 = 3;

/// What is done, in the past tense or after `would`.
fn verb(is_dry: bool, plain: &str, past: &str) -> String {
    if is_dry { format!("would {plain}") } else { past.to_owned() }
}

/// One line a repair. With `only`, those of other codes were not made. With `is_dry`, none was.
pub fn list(game: &GameView<'_>, repaired: &Repaired, only: &[Code], is_dry: bool) -> String {
    let mut lines = String::new();
    let file = harmless(&game.raw.source.name);
    let fixed = verb(is_dry, "fix", "fixed");
    let is_assumed = game.record().is_some_and(fix::has_unwritten_komi);
    for finding in game.locate(false).into_iter().filter(|finding| only.is_empty() || only.contains(&finding.code)) {
        if fix::mends(finding.code) || finding.code == Code::AssumedKomi && is_assumed {
            let line = finding.origin.line;
            let column = finding.origin.column;
            _ = writeln!(lines, "{file}:{line}:{column}: {fixed}[{}]: {}", finding.code, harmless(&finding.message));
        }
    }
    let verb = |plain, past| verb(is_dry, plain, past);
    let describe = |remark: &Remark| match remark {
        Remark::Converted(format) => format!("{} from {} to SGF", verb("convert", "converted"), format.name()),
        Remark::WrittenInUtf8 => format!("{} in UTF-8", verb("be written", "written")),
        Remark::AddedFormat => format!("{} FF[4]", verb("add", "added")),
        Remark::Kept(original) => format!("{} {original} in GC", verb("keep", "kept")),
        Remark::KeptMore(count) => format!("{} {count} more originals in GC", verb("keep", "kept")),
    };
    lines.extend(repaired.remarks.iter().map(|each| remark(game, &describe(each))));
    lines
}

/// One line for all that `edit` did to a game, or would do.
pub fn edits(game: &GameView<'_>, edited: &Edited<'_>, is_dry: bool) -> String {
    let verb = |plain, past| verb(is_dry, plain, past);
    let describe = |change: &&Change| match change {
        Change::SettleNames => format!("{} the players' names", verb("write", "wrote")),
        Change::Strip(_) => format!("{} properties", verb("strip", "stripped")),
        Change::StripVariations => format!("{} the variations", verb("strip", "stripped")),
        Change::StopAfter(last) => format!("{} after move {last}", verb("stop", "stopped")),
        Change::Turn(_) | Change::TurnToStandardCorner => format!("{} the board", verb("turn", "turned")),
        Change::SwapColors => format!("{} the colours", verb("swap", "swapped")),
        Change::Anonymize => format!("{} all that could name somebody", verb("remove", "removed")),
        Change::Remove { name } => format!("{} {name}", verb("remove", "removed")),
        Change::Replace { name, .. } => format!("{} {name}", verb("change", "changed")),
        Change::Set { name, .. } => format!("{} {name}", verb("set", "set")),
        Change::Note(_) => format!("{} to GC", verb("add", "added")),
    };
    let mut words: Vec<_> = edited.made.iter().map(describe).collect();
    if edited.game.has_written_out {
        words.push(format!("{} out what the record only implied", verb("write", "wrote")));
    }
    if edited.made.iter().any(|change| matches!(change, Change::Anonymize)) && is_named_after_player(game) {
        words.push("but the file's name has a player's in it".to_owned());
    }
    match words.join(", ") {
        _ if !edited.game.is_changed => String::new(),
        none if none.is_empty() => remark(game, &format!("{} as SGF in UTF-8", verb("be written", "written"))),
        words => remark(game, &words),
    }
}

fn is_named_after_player(game: &GameView<'_>) -> bool {
    let file = folded(base_name(&game.raw.source.name));
    let names = game.record().into_iter().flat_map(|record| Color::BOTH.map(|color| folded(&record.own_name(color))));
    names.into_iter().any(|name| name.len() > 2 && file.contains(&name))
}

/// Says that the game's own bytes give way to what they were guessed to mean.
pub fn recoding(game: &GameView<'_>, is_dry: bool) -> String {
    let converted = verb(is_dry, "convert", "converted");
    remark(game, &format!("{converted} to UTF-8 from {}, a charset that was guessed", game.encoding.name()))
}

pub fn remark(game: &GameView<'_>, text: &str) -> String {
    format!("{}: {}\n", game_name(&game.raw.source.name, game.raw.number), harmless(text))
}

/// A unified diff of one game, for reading rather than for `patch`.
pub fn diff(game: &GameView<'_>, text: &str, done: &str) -> String {
    let name = game_name(&game.raw.source.name, game.raw.number);
    let before = game.text.replace("\r\n", "\n");
    let after = text.replace("\r\n", "\n");
    let input = InternedInput::new(before.as_str(), after.as_str());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_lines(&input);
    let hunks: Vec<_> = diff.hunks().collect();
    let mut lines =
        if hunks.is_empty() { Vec::new() } else { vec![format!("--- {name}"), format!("+++ {name} ({done})")] };
    for near in hunks.chunk_by(|first, next| next.before.start - first.before.end <= 2 * CONTEXT_LINES) {
        write_hunks(near, &input, &mut lines);
    }
    lines.iter().map(|line| format!("{}\n", harmless(line))).collect()
}

/// Changes that lie close together, under one heading. The crate's own printer gets the first context wrong.
fn write_hunks(hunks: &[Hunk], input: &InternedInput<&str>, lines: &mut Vec<String>) {
    let first = &hunks[0];
    let last = &hunks[hunks.len() - 1];
    let above = first.before.start.min(CONTEXT_LINES);
    let below = (input.before.len() as u32 - last.before.end).min(CONTEXT_LINES);
    let span = |start: u32, end: u32| match end + below + above - start {
        0 => format!("{start},0"),
        1 => format!("{}", start - above + 1),
        length => format!("{},{length}", start - above + 1),
    };
    lines.push(format!(
        "@@ -{} +{} @@",
        span(first.before.start, last.before.end),
        span(first.after.start, last.after.end)
    ));
    let mut add = |sign: char, tokens: &[Token], range: Range<u32>| {
        for line in tokens[range.start as usize..range.end as usize].iter().map(|&token| input.interner[token]) {
            lines.push(format!("{sign}{}", line.trim_end_matches('\n')));
            if !line.ends_with('\n') {
                lines.push("\\ No newline at end of file".to_owned());
            }
        }
    };
    let mut shown = first.before.start - above;
    for hunk in hunks {
        add(' ', &input.before, shown..hunk.before.start);
        add('-', &input.before, hunk.before.clone());
        add('+', &input.after, hunk.after.clone());
        shown = hunk.before.end;
    }
    add(' ', &input.before, shown..shown + below);
}
