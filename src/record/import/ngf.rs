//! WBaduk's NGF.

use super::translation::{Translation, player};
use crate::go::{Color, Point, Size};
use crate::record::sgf::Id;

/// Which header line holds what.
struct NgfHeader {
    size: usize,
    white: usize,
    black: usize,
    site: usize,
    handicap: usize,
    komi: usize,
    date: usize,
}

const CURRENT: NgfHeader = NgfHeader { size: 1, white: 2, black: 3, site: 4, handicap: 5, komi: 7, date: 8 };
/// Its lines start with `GI`, and the result is in a closing remark.
const OLD: NgfHeader = NgfHeader { white: 1, black: 2, site: 3, date: 5, size: 6, handicap: 7, komi: 9 };
const RESULT: usize = 10;
const MOVE_BYTES: usize = "PMABBREER".len();

pub fn is_move(line: &[u8]) -> bool {
    matches!(line, [b'P', b'M', _, _, b'B' | b'W', b'A'..=b'z', b'A'..=b'z', ..])
}

/// A header after the moves: a title and a board size, or several lines in a row that start with `GI`.
pub fn next_game(bytes: &[u8]) -> Option<usize> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let mut lines = lines.skip_while(|line| !is_move(line));
    while let Some(line) = lines.next() {
        let is_size = |line: &[u8]| matches!(line.trim_ascii(), [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']);
        let is_old = |line: &&[u8]| line.starts_with(b"GI");
        let is_title = lines.clone().next().is_some_and(is_size)
            || is_old(&line) && lines.clone().take(OLD.size).filter(is_old).count() == OLD.size;
        if is_title {
            // Without a final line break, the last move and the title share a line.
            let skipped = if is_move(line) { MOVE_BYTES.min(line.len()) } else { 0 };
            return Some(line.as_ptr().addr() - bytes.as_ptr().addr() + skipped);
        }
    }
    None
}

pub fn read(text: &str) -> Result<Translation, &'static str> {
    let is_old = text.lines().take(4).all(|line| line.starts_with("GI"));
    let header = if is_old { OLD } else { CURRENT };
    let lines: Vec<_> =
        text.lines().take(12).map(|line| line.strip_prefix("GI").filter(|_| is_old).unwrap_or(line)).collect();
    let line = |index: usize| lines.get(index).map_or("", |line| line.trim());
    let size = line(header.size).parse().ok().and_then(|side| Size::new(side, side));
    let mut game = Translation::new(size.ok_or("the NGF header gives no board size")?);
    game.set(Id::EV, line(0));
    for (index, name_id, rank_id) in [(header.black, Id::PB, Id::BR), (header.white, Id::PW, Id::WR)] {
        let (name, rank) = player(line(index), false);
        game.set(name_id, name);
        game.set(rank_id, rank);
    }
    game.set(Id::PC, line(header.site));
    game.set(Id::DT, line(header.date).split_whitespace().next().unwrap_or_default());
    let handicap = line(header.handicap).parse().unwrap_or_else(|_| {
        game.skip(header.handicap, line(header.handicap));
        0
    });
    game.set_handicap(handicap);
    // Komi is written without its half point.
    let has_half = handicap == 0 && line(header.komi).parse::<i16>().is_ok();
    game.set(Id::KM, &format!("{}{}", line(header.komi), if has_half { ".5" } else { "" }));
    let remark = text.lines().rfind(|line| line.starts_with("IDB[")).and_then(|line| line.split([']', '[']).nth(2));
    let result = if is_old { remark.unwrap_or_default() } else { line(RESULT) };
    game.set(Id::RE, result.split(">>").next().unwrap_or_default());

    for (index, line) in text.lines().map(str::trim).enumerate().skip(RESULT) {
        let coordinate = |letter: u8| letter.checked_sub(b'B').filter(|&at| at < Size::MAX);
        match *line.as_bytes() {
            [b'P', b'M', _, _, color, column, row, ..] if is_move(line.as_bytes()) => {
                let point = coordinate(column).zip(coordinate(row)).map(|(column, row)| Point::new(column, row));
                game.play(index, if color == b'B' { Color::Black } else { Color::White }, point);
            }
            [b'P', b'M', ..] => game.damage(index, line),
            _ => {}
        }
    }
    Ok(game)
}
