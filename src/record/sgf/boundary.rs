//! Finds where one game ends and the next begins, before the charset is known.
//!
//! Little but parentheses is visited, so this costs a small part of parsing. It is the one authority
//! on boundaries: a fault in one game cannot swallow the next.

use memchr::{memchr_iter, memchr3_iter, memrchr2};

use super::grammar::{self, LOOKAHEAD, Token, ends_in_escape, skip_blank};
use super::{Id, Scope};

/// Each game that is cut off leaves a tree open. After this many, waiting for them to close would
/// only make a damaged collection slow to read.
const MOST_OPEN_GAMES: i32 = 32;

/// The offset of the game that follows the one which starts at `start`. `bytes` end where the file does.
pub fn next_game(bytes: &[u8], start: usize) -> Option<usize> {
    let mut scan = Scan::new(bytes, start);
    let certain = scan.run();
    scan.header_in_tree.map(|header| header.offset).or(certain)
}

/// As [`next_game`], when more of the file follows `bytes` and may yet close the game.
pub fn next_game_in_part(bytes: &[u8], start: usize) -> Option<usize> {
    let mut scan = Scan::new(bytes, start);
    let certain = scan.run()?;
    Some(scan.header_in_tree.map_or(certain, |header| header.offset))
}

/// The first place that can only be the start of a game, whatever came before.
pub fn next_root(bytes: &[u8]) -> Option<usize> {
    memchr_iter(b'(', bytes).find(|&at| {
        let head = Head::of(ahead(bytes, at));
        head.names_format() || head.has_players() || head.has(Id::SZ)
    })
}

fn ahead(bytes: &[u8], at: usize) -> &[u8] {
    &bytes[at..bytes.len().min(at + LOOKAHEAD)]
}

/// A variation that starts with game information. FF[4] allows that, so it is only taken for the
/// next game if the tree around it is never closed.
#[derive(Clone, Copy)]
struct HeaderInTree {
    offset: usize,
    depth: i32,
}

struct Scan<'a> {
    bytes: &'a [u8],
    start: usize,
    /// How many trees are open.
    depth: i32,
    /// The last bracket, while the scan is inside a value.
    open_value: Option<usize>,
    /// The root of the game at `start`, once it has been needed.
    root: Option<Head>,
    header_in_tree: Option<HeaderInTree>,
}

impl<'a> Scan<'a> {
    fn new(bytes: &'a [u8], start: usize) -> Scan<'a> {
        Scan { bytes, start, depth: 1, open_value: None, root: None, header_in_tree: None }
    }

    /// The first place where another game certainly starts.
    fn run(&mut self) -> Option<usize> {
        let bytes = self.bytes;
        let first = self.start + 1;
        let mut scanned = self.start;
        for at in memchr3_iter(b'(', b')', b'G', &bytes[first..]).map(|at| at + first) {
            if at < scanned {
                continue;
            } else if bytes[at] == b'G' {
                if bytes[at - 1] == b';' && self.starts_game_without_paren(at - 1) {
                    return Some(at - 1);
                }
                continue;
            }
            if let Some(bracket) = memrchr2(b'[', b']', &bytes[scanned..at]).map(|bracket| bracket + scanned) {
                self.open_value = (bytes[bracket] == b'[' || ends_in_escape(&bytes[..bracket])).then_some(bracket);
            }
            let before = bytes[scanned..at].trim_ascii_end().last().copied();
            scanned = at;
            if bytes[at] == b')' {
                if let Some(next) = self.close(at, before) {
                    return Some(next);
                }
            } else if let Some(bracket) = self.open_value {
                if !grammar::opens_game(ahead(bytes, at), false) {
                    continue;
                } else if self.follows_cut_move(bracket, at) {
                    return Some(at);
                } else if let Some(length) = grammar::quoted_game(&bytes[at..]) {
                    scanned = at + length;
                } else if self.follows_cut_text(at) {
                    return Some(at);
                }
            } else if self.open(at, before) {
                return Some(at);
            }
        }
        None
    }

    fn root(&mut self, end: usize) -> Head {
        *self.root.get_or_insert_with(|| Head::of(&self.bytes[self.start..end]))
    }

    /// Some Fox downloads lack the `(` of their root.
    fn starts_game_without_paren(&mut self, at: usize) -> bool {
        let before = self.bytes[self.start..at].trim_ascii_end();
        if !self.bytes[at..].starts_with(b";GM[1]FF[4]") || before.is_empty() || before.ends_with(b"(") {
            return false;
        }
        let head = Head::of(ahead(self.bytes, at));
        let root = self.root(at);
        head.has_players() && (root.has(Id::GM) || root.has_players())
    }

    /// Returns the start of the next game if that has lost its `(`.
    fn close(&mut self, at: usize, before: Option<u8>) -> Option<usize> {
        // After other text it is likelier a smiley in a comment with an unescaped bracket.
        self.depth -= i32::from(self.open_value.is_none() && matches!(before, Some(b']' | b')' | b';' | b'(')));
        if self.depth > 0 {
            return None;
        }
        self.header_in_tree = None;
        let ahead = ahead(self.bytes, at);
        let after = skip_blank(&ahead[1..]);
        (after.starts_with(b";") && Head::of(after).names_format()).then(|| at + ahead.len() - after.len())
    }

    /// Whether a game starts at `at`, in a move whose `[` is at `bracket`. This finds the next
    /// of several games that have no header, which only programs from before FF[4] write.
    fn follows_cut_move(&mut self, bracket: usize, at: usize) -> bool {
        matches!(self.bytes[..=bracket], [.., b';', b'B' | b'W', b'['])
            && self.bytes[bracket + 1..at].trim_ascii_end().len() <= "aa".len()
            && grammar::opens_game(ahead(self.bytes, at), true)
            && !self.root(at).has(Id::FF)
    }

    /// Whether a game starts at `at`, in a value that may hold any text.
    fn follows_cut_text(&mut self, at: usize) -> bool {
        let head = Head::of(ahead(self.bytes, at));
        // Text that is properly escaped looks the same, and a game in FF[4] is trusted to be that.
        if head.starts_with_escape && self.root(at).has(Id::FF) {
            return false;
        }
        // In Shift_JIS and Big5 a value may only seem to go on, because its last character ends in a backslash.
        let is_surely_open = !self.bytes[..at].trim_ascii_end().ends_with(b"]");
        head.names_format() || head.is_header() || is_surely_open && head.is_position()
    }

    /// Whether the `(` at `at`, which is outside any value, certainly starts a game.
    fn open(&mut self, at: usize, before: Option<u8>) -> bool {
        let ahead = ahead(self.bytes, at);
        if self.depth <= 0 && before != Some(b']') {
            return grammar::opens_game(ahead, before != Some(b')'));
        }
        let head = Head::of(ahead);
        if head.names_format() || head.has_players() && self.root(at).has_players() {
            return true;
        }
        if head.is_header() {
            let first = *self.header_in_tree.get_or_insert(HeaderInTree { offset: at, depth: self.depth });
            if self.depth >= first.depth + MOST_OPEN_GAMES {
                return true;
            }
        }
        let is_tree = matches!(skip_blank(&ahead[1..]).first(), Some(b';' | b')')) || grammar::opens_game(ahead, false);
        if is_tree || grammar::reference_diagram(ahead).is_some() {
            self.depth = self.depth.max(1) + 1;
        }
        false
    }
}

/// The properties in the first node of a tree.
#[derive(Clone, Copy, Default)]
struct Head {
    /// One bit for each [`Id`].
    ids: u128,
    count: u32,
    game_info: u32,
    /// Its first value has an escaped `]`.
    starts_with_escape: bool,
}

impl Head {
    fn of(tree: &[u8]) -> Head {
        let node = skip_blank(tree.strip_prefix(b"(").unwrap_or(tree));
        let mut rest = skip_blank(node.strip_prefix(b";").unwrap_or(node));
        let mut head = Head::default();
        while let Ok((values, Token::Name(name))) = grammar::token(rest) {
            let id = Id::from_name(name);
            let Ok((after, text)) = grammar::value_text(values) else { break };
            if head.count == 0 && (matches!(id, Id::B | Id::W) || is_escaped_sgf(id, &text[1..])) {
                break;
            }
            head.starts_with_escape |= head.count == 0 && text.contains(&b']');
            head.ids |= 1 << id as u32;
            head.count += 1;
            head.game_info += u32::from(id.scope() == Scope::GameInfo);
            rest = skip_blank(after);
            while let Some((after, _)) = rest.strip_prefix(b"[").and_then(|inside| grammar::value_text(inside).ok()) {
                rest = skip_blank(after);
            }
        }
        head
    }

    fn has(self, id: Id) -> bool {
        self.ids >> id as u32 & 1 == 1
    }

    /// It names the format or the game, as only a root may.
    fn names_format(self) -> bool {
        (self.has(Id::GM) || self.has(Id::FF)) && self.count > 1
    }

    fn has_players(self) -> bool {
        self.has(Id::PB) && self.has(Id::PW)
    }

    fn has_move(self) -> bool {
        self.has(Id::B) || self.has(Id::W)
    }

    /// It looks like the root of a game.
    fn is_header(self) -> bool {
        !self.has_move() && (self.has(Id::SZ) || self.game_info > 1)
    }

    /// It looks like the root of a problem, which is also how many variations start.
    fn is_position(self) -> bool {
        !self.has_move() && self.has(Id::AB) && self.has(Id::AW)
    }
}

/// A game that is quoted in a comment has its `]` escaped. But so has `EV[Cup [A\]]`, where it closes a `[`.
fn is_escaped_sgf(id: Id, value: &[u8]) -> bool {
    let brackets = || value.iter().filter(|byte| matches!(byte, b'[' | b']'));
    let is_paired =
        brackets().count() % 2 == 0 && brackets().zip(b"[]".iter().cycle()).all(|(found, due)| found == due);
    value.contains(&b']') && !(is_paired && id.scope() == Scope::GameInfo)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` marks the boundary, if there is one.
    #[test]
    fn boundaries_survive_damage_and_ignore_comments() {
        for marked in [
            "(;B[aa])|(;B[bb])",
            "(;B[aa](;W[bb])(;W[cc]))\n|(;)",
            "(;C[a )(;GM[1\\]FF[4\\]) b];B[aa])",
            "(;C[quoted:\n(;GM[1\\]]FF[4]DT[2020];B[aa])",
            "(;C[quoted:\n(;GM[1]FF[4]PB[a]PW[b];B[aa]) and so on];B[aa])",
            "(;C[a file starts with (;GM[1]FF[4] as a rule];B[aa])",
            "(;FF[4]GN[a (EV[b [c\\] d]PB[e]PW[f];B[aa])",
            "(;FF[4];W[(;B[aa])",
            "(;C[a] :) b];B[aa](;W[bb])(;W[cc]))",
            "(;GM[1];B[aa]\n|(;GM[1]FF[4];B[bb])",
            "(;GM[1];B[a\n|(;GM[1]FF[4];B[bb])",
            "(;GM[1];B[a|(;B[bb])",
            "(;GM[1]C[cut in the mid|(;GM[1]FF[4];B[bb])",
            "(;EV[cut in the mid|(;\nEV[Cup [A\\]]PB[c]PW[d];B[bb])",
            "(;C[cut in the mid|(;AB[aa][bb]AW[cc];B[dd])",
            "(;GM[1]PB[a]PW[b];B[a|;GM[1]FF[4]PB[c]PW[d];B[bb])",
            "(;EV[a]RO[1]|(;EV[b]PB[c]PW[d];B[bb])(;EV[c]PB[c]PW[d];B[bb])",
            "(;SZ[9];B[aa]|(;SZ[9];B[bb])",
            "(;PB[a]PW[b];B[aa]\n|(;PB[c]PW[d];B[bb])",
            "(;FF[4](;PB[a]PW[b];B[aa])(;PB[c]PW[d];B[bb]))",
            "(;FF[4](;PB[a]PW[b];B[aa])(;PB[c]PW[d];B[bb]))|(;FF[4]GM[1])",
            "(;B[aa])\nFrom: x (y)\n|(TE[x];B[bb])",
            "(;B[aa])\n|;GM[1]FF[4];B[bb])",
        ] {
            assert_eq!(next_game(marked.replace('|', "").as_bytes(), 0), marked.find('|'), "{marked}");
        }
    }
}
