//! Tygem's GIB.

use std::collections::HashMap;

use super::translation::{Translation, player};
use crate::go::{Color, Point, Size};
use crate::sgf::Id;

pub fn read(text: &str) -> Result<Translation, &'static str> {
    let mut game = Translation::new(Size::STANDARD);
    let mut header = HashMap::new();
    let mut has_moves = false;
    for (index, line) in text.lines().map(str::trim).enumerate() {
        if let Some((key, value)) = line.strip_prefix("\\[").and_then(|entry| entry.split_once('=')) {
            header.entry(key).or_insert(value.strip_suffix("\\]").unwrap_or(value));
        }
        has_moves |= line == "\\GS";
        let number = |word: &str| word.parse::<u8>().ok();
        let point = |column, row| {
            let (column, row) = number(column).zip(number(row))?;
            (column < Size::MAX && row < Size::MAX).then(|| Point::new(column, row))
        };
        match *line.split_whitespace().take(6).collect::<Vec<_>>() {
            ["INI", _, _, stones, ..] => match number(stones) {
                Some(stones) => game.set_handicap(stones.into()),
                None => game.skip(index, line),
            },
            ["STO", _, _, color @ ("1" | "2"), column, row] if point(column, row).is_some() => {
                game.play(index, if color == "1" { Color::Black } else { Color::White }, point(column, row));
            }
            ["STO", ..] => game.damage(index, line),
            ["SKI", ..] => game.play(index, game.to_move(), None),
            _ => {}
        }
    }
    if !has_moves {
        return Err("the GIB file ends before its moves");
    }
    read_header(&header, &mut game);
    Ok(game)
}

fn read_header(header: &HashMap<&str, &str>, game: &mut Translation) {
    let entry = |key| header.get(key).copied().unwrap_or_default();
    let field = |key, prefix| entry(key).split(',').find_map(|field| field.trim().strip_prefix(prefix));
    let number = |main, tag| {
        let parse = |text: &str| text.parse::<i32>().ok();
        field("GAMEINFOMAIN", main).and_then(parse).or_else(|| field("GAMETAG", tag).and_then(parse))
    };
    let tenths = |tenths: i32| (f64::from(tenths) / 10.0).to_string();
    for (key, name_id, rank_id) in [("GAMEBLACKNAME", Id::PB, Id::BR), ("GAMEWHITENAME", Id::PW, Id::WR)] {
        let (name, rank) = player(entry(key), true);
        game.set(name_id, name);
        game.set(rank_id, rank);
    }
    game.set(Id::GN, entry("GAMENAME"));
    game.set(Id::PC, entry("GAMEPLACE"));
    game.set(Id::GC, entry("GAMECOMMENT"));
    let date = field("GAMETAG", "C").unwrap_or(entry("GAMEDATE")).split(|c: char| !c.is_ascii_digit());
    if let [year, month, day] = *date.filter(|part| !part.is_empty()).take(3).collect::<Vec<_>>() {
        game.set(Id::DT, &format!("{year}-{month:0>2}-{day:0>2}"));
    }
    game.set(Id::KM, &number("GONGJE:", "G").map(tenths).unwrap_or_default());
    let margin = number("ZIPSU:", "Z").filter(|&margin| margin > 0).map(tenths).unwrap_or_default();
    match number("GRLT:", "W") {
        Some(0) => game.set(Id::RE, &format!("B+{margin}")),
        Some(1) => game.set(Id::RE, &format!("W+{margin}")),
        Some(3) => game.set(Id::RE, "B+R"),
        Some(4) => game.set(Id::RE, "W+R"),
        Some(7) => game.set(Id::RE, "B+T"),
        Some(8) => game.set(Id::RE, "W+T"),
        _ => {}
    }
    let time = field("GAMEINFOMAIN", "GTIME:").unwrap_or_default().split('-').map_while(|part| part.parse().ok());
    if let [main, period, periods] = *time.collect::<Vec<u32>>() {
        game.set(Id::TM, &main.to_string());
        if periods > 0 {
            game.set(Id::OT, &format!("{periods}x{period} byo-yomi"));
        }
    }
}
