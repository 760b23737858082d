//! Pandanet's UGF and UGI.

use std::collections::HashMap;

use super::translation::{Commented, Translation};
use super::ugf_review;
use crate::go::{Color, Point, Size};
use crate::record::sgf::Id;

/// The lines of one `[Section]`, with their indices.
fn section<'a>(text: &'a str, title: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let lines = text.lines().map(str::trim).enumerate();
    let body = lines.skip_while(move |(_, line)| !line.eq_ignore_ascii_case(title)).skip(1);
    body.take_while(|(_, line)| !is_title(line)).filter(|(_, line)| !line.is_empty())
}

/// A line of a comment may start with a bracket too.
fn is_title(line: &str) -> bool {
    let word = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
    word.is_some_and(|word| word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

pub fn read(text: &str) -> Result<Translation, &'static str> {
    let header: HashMap<_, _> = section(text, "[Header]").filter_map(|(_, line)| line.split_once('=')).collect();
    let entry = |key| header.get(key).copied().unwrap_or_default();
    let field = |key, index| entry(key).split(',').nth(index).unwrap_or_default().trim();
    if !matches!(field("Crypt", 0), "" | "0") && !entry("Crypt").contains("PLAIN_UGF_FILE") {
        return Err("the UGF file is encrypted");
    }
    let side = if entry("Size").is_empty() { Some(19) } else { field("Size", 0).parse().ok() };
    let size = side.and_then(|side| Size::new(side, side)).ok_or("the UGF header gives no valid board size")?;
    let mut game = Translation::new(size);
    for (id, key, index) in [
        (Id::PB, "PlayerB", 0),
        (Id::BR, "PlayerB", 1),
        (Id::PW, "PlayerW", 0),
        (Id::WR, "PlayerW", 1),
        (Id::KM, "Hdcp", 1),
        (Id::RU, "Rule", 0),
    ] {
        game.set(id, field(key, index));
    }
    game.set(Id::DT, &date(field("Date", 0), field("Date", 2)));
    for (id, key) in [(Id::EV, "Title"), (Id::PC, "Place"), (Id::CP, "Copyright"), (Id::GC, "Comment")] {
        game.set(id, entry(key).trim_matches(','));
    }
    game.set(Id::RE, &result(field("Winner", 0), field("Winner", 1)));

    let counts_from_bottom = entry("CoordinateType").trim() == "IGS";
    let point =
        |column, row: u8| size.point(column, if counts_from_bottom { size.rows().checked_sub(row + 1)? } else { row });
    for (index, line) in section(text, "[Data]") {
        read_line(index, line, point, &mut game);
    }
    // The nodes of a review count their rows from the bottom too.
    let nodes = ugf_review::read_nodes(section(text, "[ReviewNode]"), point, &mut game);
    ugf_review::read_texts(section(text, "[ReviewComment]"), |_, id| nodes.get(id).copied(), &mut game);
    let moves = game.moves().count();
    let after_move = |heading: &str, number: &str| {
        number.parse().ok().filter(|&number| heading == "Text" && number <= moves).map(Commented::AfterMove)
    };
    ugf_review::read_texts(section(text, "[Figure]"), after_move, &mut game);
    // Without listed stones the handicap is in the moves or implied, which the record works out.
    if let Some(stones) = field("Hdcp", 0).parse::<u32>().ok().filter(|&stones| stones >= 2) {
        game.set(Id::HA, &stones.to_string());
    }
    Ok(game)
}

fn read_line(index: usize, line: &str, point: impl Fn(u8, u8) -> Option<Point>, game: &mut Translation) {
    let mut fields = line.split(',').map(str::trim);
    let [letters, player, number] = [(); 3].map(|()| fields.next().unwrap_or_default());
    let &[column @ b'A'..=b'Z', row @ b'A'..=b'Z'] = letters.as_bytes() else {
        return if letters.len() <= 2 { game.damage(index, line) } else { game.skip(index, line) };
    };
    let point = point(column - b'A', row - b'A');
    let color = match player.as_bytes() {
        [b'B', ..] => Color::Black,
        [b'W', ..] => Color::White,
        // A pass may come without its colour.
        b"MK" if point.is_none() => game.to_move(),
        _ => return game.damage(index, line),
    };
    match point {
        Some(point) if number == "0" => game.place(color, point),
        _ => game.play(index, color, point),
    }
}

/// The days on which the game started and ended. The record reads the range.
fn date(start: &str, end: &str) -> String {
    let ends_later = !start.is_empty() && end.contains('/') && end != start;
    if ends_later { format!("{start}..{end}") } else { start.to_owned() }.replace('/', "-")
}

fn result(winner: &str, way: &str) -> String {
    match (winner, way.bytes().next()) {
        ("B" | "W", Some(b'C')) => format!("{winner}+R"),
        ("B" | "W", Some(b'F')) => format!("{winner}+F"),
        ("B" | "W", _) => format!("{winner}+{way}"),
        ("D", _) => "Draw".to_owned(),
        ("N" | "N1" | "A" | "O", _) => "Void".to_owned(),
        ("E" | "P", _) => "?".to_owned(),
        _ => winner.to_owned(),
    }
}
