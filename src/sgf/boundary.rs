//! Finds where one game ends and the next begins, before the charset is known.
//!
//! Only parentheses are visited, so this costs a small part of parsing. It is the one authority
//! on boundaries: a fault in one game cannot swallow the next.

use memchr::{memchr_iter, memchr2_iter, memrchr2};

use super::Id;
use super::grammar::{self, Token, ends_in_escape, skip_blank};

/// How far past a `(` the text can affect whether a game starts there.
pub const LOOKAHEAD: usize = 4096;

/// The offset of the game that follows the one which starts at `start`.
pub fn next_game(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut depth, mut in_value, mut scanned) = (1, false, start);
    let mut has_players = None;
    for at in memchr2_iter(b'(', b')', &bytes[start + 1..]).map(|at| at + start + 1) {
        if let Some(bracket) = memrchr2(b'[', b']', &bytes[scanned..at]).map(|bracket| bracket + scanned) {
            in_value = bytes[bracket] == b'[' || ends_in_escape(&bytes[..bracket]);
        }
        let before = bytes[scanned..at].trim_ascii_end().last().copied();
        let ahead = &bytes[at..bytes.len().min(at + LOOKAHEAD)];
        scanned = at;
        if bytes[at] == b')' {
            // After other text it is likelier a smiley in a comment with an unescaped bracket.
            depth -= i32::from(!in_value && matches!(before, Some(b']' | b')' | b';' | b'(')));
            let after = skip_blank(&ahead[1..]);
            if depth <= 0 && after.starts_with(b";") && Head::of(after).is_root {
                return Some(at + ahead.len() - after.len());
            }
        } else if in_value {
            // The game before was cut off inside a value.
            let after_cut = bytes[at - 1] <= b'\r' || bytes[at.saturating_sub(3)..at].contains(&b'[');
            if after_cut && Head::of(ahead).is_root {
                return Some(at);
            }
        } else if depth <= 0 && before != Some(b']') {
            if grammar::opens_game(ahead, before != Some(b')')) {
                return Some(at);
            }
        } else {
            let head = Head::of(ahead);
            if head.is_root
                || head.has_players && *has_players.get_or_insert_with(|| Head::of(&bytes[start..at]).has_players)
            {
                return Some(at);
            }
            if matches!(skip_blank(&ahead[1..]).first(), Some(b';' | b')')) || grammar::opens_game(ahead, false) {
                depth = depth.max(1) + 1;
            }
        }
    }
    None
}

/// The first place that can only be the start of a game, whatever came before.
pub fn next_root(bytes: &[u8]) -> Option<usize> {
    memchr_iter(b'(', bytes).find(|&at| {
        let head = Head::of(&bytes[at..bytes.len().min(at + LOOKAHEAD)]);
        head.is_root || head.has_players || head.has_size
    })
}

/// What the first node of a tree says about it.
struct Head {
    /// It names the format or the game, as only a root may.
    is_root: bool,
    has_players: bool,
    has_size: bool,
}

impl Head {
    fn of(tree: &[u8]) -> Head {
        let node = skip_blank(tree.strip_prefix(b"(").unwrap_or(tree));
        let mut rest = skip_blank(node.strip_prefix(b";").unwrap_or(node));
        let (mut count, mut names_format, mut players, mut has_size) = (0, false, [false; 2], false);
        while let Ok((values, Token::Name(name))) = grammar::token(rest) {
            let Ok((after, text)) = grammar::value_text(values) else { break };
            match Id::from_name(name) {
                Id::B | Id::W if count == 0 => break,
                // A game that is quoted in a comment has its brackets escaped.
                _ if count == 0 && text.windows(2).any(|pair| pair == b"\\]") => break,
                Id::GM | Id::FF => names_format = true,
                Id::PB => players[0] = true,
                Id::PW => players[1] = true,
                Id::SZ => has_size = true,
                _ => {}
            }
            (rest, count) = (skip_blank(after), count + 1);
        }
        Head { is_root: names_format && count > 1, has_players: players == [true; 2], has_size }
    }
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
            "(;C[a] :) b];B[aa](;W[bb])(;W[cc]))",
            "(;GM[1];B[aa]\n|(;GM[1]FF[4];B[bb])",
            "(;GM[1];B[a\n|(;GM[1]FF[4];B[bb])",
            "(;PB[a]PW[b];B[aa]\n|(;PB[c]PW[d];B[bb])",
            "(;FF[4](;PB[a]PW[b];B[aa])(;PB[c]PW[d];B[bb]))",
            "(;B[aa])\nFrom: x (y)\n|(TE[x];B[bb])",
            "(;B[aa])\n|;GM[1]FF[4];B[bb])",
        ] {
            assert_eq!(next_game(marked.replace('|', "").as_bytes(), 0), marked.find('|'), "{marked}");
        }
    }
}
