//! Tygem's GIB.

use std::collections::HashMap;

use super::translation::{Translation, player};
use crate::go::{Color, Point, Size};
use crate::record::sgf::Id;

pub fn read(text: &str) -> Result<Translation, &'static str> {
    let lines = || text.lines().map(str::trim).enumerate();
    let start = lines().position(|(_, line)| line == "\\GS").ok_or("the GIB file ends before its moves")?;
    let header = GibHeader::new(lines().take(start).map(|(_, line)| line));
    let side = header.number(&[GibField::Field("GAMEINFOMAIN", "LINE:")]).and_then(|side| side.try_into().ok());
    let mut game = Translation::new(side.and_then(|side| Size::new(side, side)).unwrap_or(Size::STANDARD));
    // What follows the game is commentary, whose diagrams are written as moves too.
    for (index, line) in lines().skip(start).take_while(|(_, line)| *line != "\\GE") {
        read_line(index, line, &mut game);
    }
    for color in Color::BOTH {
        read_player(&header, color, &mut game);
    }
    read_game_info(&header, &mut game);
    Ok(game)
}

fn read_line(index: usize, line: &str, game: &mut Translation) {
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

/// One of the places where a fact may stand. Each client fills in some of them.
#[derive(Clone, Copy)]
enum GibField<'a> {
    /// A whole `\[KEY=value\]`.
    Entry(&'a str),
    /// The part of an entry that is between commas and has this prefix.
    Field(&'a str, &'a str),
}

struct GibHeader<'a>(HashMap<&'a str, &'a str>);

impl<'a> GibHeader<'a> {
    fn new(lines: impl Iterator<Item = &'a str>) -> GibHeader<'a> {
        let mut entries = HashMap::new();
        for (key, value) in lines.filter_map(|line| line.strip_prefix("\\[")?.split_once('=')) {
            entries.entry(key).or_insert(value.strip_suffix("\\]").unwrap_or(value));
        }
        GibHeader(entries)
    }

    fn get(&self, key: GibField<'_>) -> Option<&'a str> {
        let value = match key {
            GibField::Entry(entry) => *self.0.get(entry)?,
            GibField::Field(entry, prefix) => {
                self.0.get(entry)?.split(',').find_map(|field| field.trim().strip_prefix(prefix))?
            }
        };
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// The first value under these keys that `read` understands.
    fn find<T>(&self, keys: &[GibField<'_>], read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        keys.iter().filter_map(|&key| self.get(key)).find_map(read)
    }

    fn text(&self, keys: &[GibField<'_>]) -> &'a str {
        self.find(keys, Some).unwrap_or_default()
    }

    fn number(&self, keys: &[GibField<'_>]) -> Option<i32> {
        self.find(keys, |text| text.parse().ok())
    }
}

fn read_player(header: &GibHeader<'_>, color: Color, game: &mut Translation) {
    use GibField::{Entry, Field};
    let (rank_id, title, names, levels) = match color {
        Color::Black => (
            Id::BR,
            Entry("GAMEBLACKNAME"),
            [Field("BUSERINFO", "BID:"), Field("GAMETAG", "M:"), Entry("GAMEBLACKNICK"), Field("BUSERINFO", "BNICK:")],
            [Field("BUSERINFO", "BLV:"), Field("GAMETAG", "N:"), Entry("GAMEBLACKLEVEL")],
        ),
        Color::White => (
            Id::WR,
            Entry("GAMEWHITENAME"),
            [Field("WUSERINFO", "WID:"), Field("GAMETAG", "I:"), Entry("GAMEWHITENICK"), Field("WUSERINFO", "WNICK:")],
            [Field("WUSERINFO", "WLV:"), Field("GAMETAG", "L:"), Entry("GAMEWHITELEVEL")],
        ),
    };
    let (name, rank) = player(header.text(&[title]), true);
    game.set(Id::player(color), name);
    game.set(Id::player(color), header.text(&names));
    game.set(rank_id, rank);
    game.set(rank_id, &header.find(&levels, rank_of_level).unwrap_or_default());
}

/// Levels count up from 18 kyu, through the amateur dans to the professional ones.
fn rank_of_level(level: &str) -> Option<String> {
    match level.parse::<u8>().ok()? {
        level @ 0..=17 => Some(format!("{}k", 18 - level)),
        level @ 18..=26 => Some(format!("{}d", level - 17)),
        level @ 27..=35 => Some(format!("{}p", level - 26)),
        _ => None,
    }
}

fn read_game_info(header: &GibHeader<'_>, game: &mut Translation) {
    use GibField::{Entry, Field};
    game.set(Id::GN, header.text(&[Entry("GAMENAME"), Field("GAMEINFOSUB", "GNAME:")]));
    game.set(Id::PC, header.text(&[Entry("GAMEPLACE"), Field("GAMEINFOSUB", "GPLC:")]));
    game.set(Id::GC, header.text(&[Entry("GAMECOMMENT"), Field("GAMEINFOSUB", "GCMT:")]));
    let dates = [Field("GAMETAG", "C"), Field("GAMEINFOSUB", "GDATE:"), Entry("GAMEDATE")];
    game.set(Id::DT, &header.find(&dates, date).unwrap_or_default());
    let komi = header.number(&[Field("GAMEINFOMAIN", "GONGJE:"), Field("GAMETAG", "G"), Entry("GAMEGONGJE")]);
    game.set(Id::KM, &komi.map(tenths).unwrap_or_default());

    let margin = header.number(&[Field("GAMEINFOMAIN", "ZIPSU:"), Field("GAMETAG", "Z"), Entry("GAMEZIPSU")]);
    let margin = margin.filter(|&margin| margin > 0).map(tenths).unwrap_or_default();
    let coded = header.find(&[Field("GAMEINFOMAIN", "GRLT:"), Field("GAMETAG", "W")], |code| result(code, &margin));
    // The record reads a result in words.
    game.set(Id::RE, coded.as_deref().unwrap_or_else(|| header.text(&[Entry("GAMERESULT")])));

    let numbers =
        |text: &str| <[u32; 3]>::try_from(text.split('-').map_while(|part| part.parse().ok()).collect::<Vec<_>>()).ok();
    let from_tag =
        || header.find(&[Field("GAMETAG", "T")], numbers).map(|[period, periods, main]| [main, period, periods]);
    if let Some([main, period, periods]) = header.find(&[Field("GAMEINFOMAIN", "GTIME:")], numbers).or_else(from_tag) {
        game.set(Id::TM, &main.to_string());
        if periods > 0 {
            game.set(Id::OT, &format!("{periods}x{period} byo-yomi"));
        }
    }
}

fn tenths(tenths: i32) -> String {
    (f64::from(tenths) / 10.0).to_string()
}

fn date(text: &str) -> Option<String> {
    let mut parts = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    Some(format!("{}-{:0>2}-{:0>2}", parts.next()?, parts.next()?, parts.next()?))
}

fn result(code: &str, margin: &str) -> Option<String> {
    let (winner, way) = match code {
        "0" => ("B", margin),
        "1" => ("W", margin),
        "3" => ("B", "R"),
        "4" => ("W", "R"),
        // The loser lost the connection.
        "5" => ("B", "F"),
        "6" => ("W", "F"),
        "7" => ("B", "T"),
        "8" => ("W", "T"),
        _ => return None,
    };
    Some(format!("{winner}+{way}"))
}
