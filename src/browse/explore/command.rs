//! The command that finds the games which the page has found.

use serde_json::{Value, json};

use super::super::refusal::Refusal;
use super::super::selection::Selection;
use super::Exploration;
use crate::game::draw::{Drawing, Frame, Palette, who_alternates};
use crate::game::search::{Edges, Search};
use crate::go::Color;
use crate::record::diagnostic::text::harmless;

/// With the coordinates of the board if a flag needs them, and otherwise as Sensei's Library draws it.
fn diagram(search: &Search, has_place: bool) -> String {
    let pattern = search.pattern();
    if !has_place {
        return pattern.to_string();
    }
    let mut drawing = Drawing::of_pattern(pattern, &[]);
    drawing.frame = Frame::Board;
    drawing.footer.extend(pattern.numbered().first().map(|stone| who_alternates(stone.odd_color())));
    drawing.say_if_cropped();
    let mut text = Vec::new();
    drawing.write_text(Palette { is_colored: false }, &mut text).expect("memory takes what is written");
    String::from_utf8_lossy(&text).into_owned()
}

/// The words that `browse` was `started_with`, less the filters that the page sets anew, and whether there were any.
///
/// A flag that is given twice takes the games of either value, where the page takes those of both.
fn without_filters(started_with: &[String], filters: &[(String, String)]) -> (Vec<String>, bool) {
    let mut kept = Vec::new();
    let mut is_wider = false;
    let mut words = started_with.iter();
    while let Some(word) = words.next() {
        let flag = word.strip_prefix("--").and_then(|flag| flag.split('=').next());
        if !filters.iter().any(|(name, _)| flag == Some(name)) {
            kept.push(word.clone());
            continue;
        }
        is_wider |= flag != Some("only-size");
        if !word.contains('=') {
            words.next();
        }
    }
    (kept, is_wider)
}

pub fn command(exploration: &Exploration, selection: &Selection, started_with: &[String]) -> Result<Value, Refusal> {
    let search = exploration.line_search().ok_or_else(|| Refusal::bad("a pattern needs at least one stone"))?;
    let pattern = search.pattern();
    let mut filters = selection.filters.clone();
    filters.retain(|(name, _)| name != "only-size");
    filters.push(("only-size".to_owned(), exploration.size().to_string()));
    let (paths, is_wider) = without_filters(started_with, &filters);

    let Edges { top, bottom, left, right } = pattern.edges();
    let same_place = pattern.fixed_place().is_some() && !((top || bottom) && (left || right));
    let moves = search
        .sequel
        .iter()
        .map(|next| format!("{}:{}", next.color.letter(), pattern.board().name(pattern.on_board(next.point))));
    let color = |color: Color| color.to_string().to_lowercase();
    let flags = [
        ("to-play", search.to_play.map(color)),
        ("then", Some(moves.collect::<Vec<_>>().join(",")).filter(|moves| !moves.is_empty())),
        ("side", exploration.side.filter(|_| selection.player().is_some()).map(color)),
    ];
    let flags = flags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));

    // A name comes from a record, and must stay one word of text in a shell.
    let quoted = |word: &str| shlex::try_quote(&harmless(word)).map(String::from).unwrap_or_default();
    let mut words = vec!["sgfkit search --pattern -".to_owned()];
    for (name, value) in flags.chain(filters) {
        words.push(format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(&value)));
    }
    words.extend((!exploration.swaps_colors).then(|| "--same-colors".to_owned()));
    words.extend(same_place.then(|| "--same-place".to_owned()));
    words.extend(paths.iter().map(|word| quoted(word)));
    let diagram = diagram(&search, same_place || !search.sequel.is_empty());
    Ok(json!({ "command": format!("{} <<'END'\n{diagram}END\n", words.join(" ")), "is_wider": is_wider }))
}
