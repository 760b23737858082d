//! Pandanet's UGF and UGI.

use std::collections::HashMap;

use super::translation::Translation;
use crate::go::{Color, Size};
use crate::sgf::Id;

/// The lines of one `[Section]`, with their indices.
fn section<'a>(text: &'a str, title: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let lines = text.lines().map(str::trim).enumerate();
    let body = lines.skip_while(move |(_, line)| !line.eq_ignore_ascii_case(title)).skip(1);
    body.take_while(|(_, line)| !line.starts_with('[')).filter(|(_, line)| !line.is_empty())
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
    game.set(Id::DT, &field("Date", 0).replace('/', "-"));
    for (id, key) in [(Id::EV, "Title"), (Id::PC, "Place"), (Id::CP, "Copyright"), (Id::GC, "Comment")] {
        game.set(id, entry(key).trim_matches(','));
    }
    game.set(Id::RE, &result(field("Winner", 0), field("Winner", 1)));

    for (index, line) in section(text, "[Data]") {
        let mut fields = line.split(',').map(str::trim);
        let [letters, player, number] = [(); 3].map(|()| fields.next().unwrap_or_default());
        let (&[column @ b'A'..=b'Z', row @ b'A'..=b'Z'], Some(color @ (b'B' | b'W'))) =
            (letters.as_bytes(), player.bytes().next())
        else {
            if letters.len() <= 2 {
                game.damage(index, line)
            } else {
                game.skip(index, line)
            }
            continue;
        };
        let row = match entry("CoordinateType").trim() {
            "IGS" => size.rows().checked_sub(row - b'A' + 1),
            _ => Some(row - b'A'),
        };
        match row.and_then(|row| size.point(column - b'A', row)) {
            Some(stone) if color == b'B' && number == "0" => game.handicap_stones.push(stone),
            point => game.play(index, if color == b'B' { Color::Black } else { Color::White }, point),
        }
    }
    // Without listed stones the handicap is in the moves or implied, which the record works out.
    if let Some(stones) = field("Hdcp", 0).parse::<u32>().ok().filter(|&stones| stones >= 2) {
        game.set(Id::HA, &stones.to_string());
    }
    Ok(game)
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
