//! Builds the tree of one game from its tokens, recovering from every fault.

use memchr::{memchr, memrchr2};

use super::grammar::{self, Token, skip_blank};
use super::tree::StoredProperty;
use super::{Id, Kind, Span, StoredNode, Tree, TreeStorage, first_conflict};
use crate::record::diagnostic::{Code, Excerpt, Findings, Severity};

/// Parses the game in `text`, which is shorter than 4 GiB. `None` if there is none.
pub fn parse<'a>(text: &'a str, storage: &'a mut TreeStorage, findings: &mut Findings) -> Option<Tree<'a>> {
    let start = grammar::game_start(text.as_bytes())?;
    storage.nodes.clear();
    storage.properties.clear();
    storage.values.clear();
    storage.strays.clear();
    storage.open.clear();
    storage.first_variation = None;
    storage.cut_off = false;
    let before = findings.raised();
    let mut parser = Parser { text, storage, findings, current: 0, last: Token::Open, seen: Seen::default() };
    parser.outside_game(Span { start: 0, end: start as u32 }, "before");
    parser.game(&text.as_bytes()[start..]);
    let conflict = first_conflict(text, &storage.strays);
    if let Some(at) = conflict {
        findings.add(Code::MergeConflict, at, format_args!("a merge left a conflict here, with both sides in it"));
    }
    storage.has_conflict = conflict.is_some();
    storage.is_well_formed = findings.raised() == before;
    (!storage.nodes.is_empty()).then_some(Tree { text, storage })
}

/// Where a comment really ends, if `text` stops at the first `]` of some SGF that it quotes.
fn quotation_end(inside: &[u8], text: &[u8]) -> Option<usize> {
    let open = memrchr2(b'(', b']', text).filter(|&at| text[at] == b'(')?;
    grammar::quoted_game(&inside[open..]).map(|end| open + end)
}

/// Habits of the program that wrote the file, which are reported once.
#[derive(Default)]
struct Seen {
    literal_newline: bool,
    lowercase: bool,
}

struct Parser<'a> {
    text: &'a str,
    storage: &'a mut TreeStorage,
    findings: &'a mut Findings,
    /// The parent of the next node.
    current: u32,
    /// The last of `(`, `)` and `;`.
    last: Token<'static>,
    seen: Seen,
}

impl<'a> Parser<'a> {
    fn offset(&self, rest: &[u8]) -> u32 {
        (self.text.len() - rest.len()) as u32
    }

    fn game(&mut self, mut input: &'a [u8]) {
        self.storage.open.push(0);
        match input {
            [b'(', rest @ ..] => input = rest,
            _ => self.findings.add(Code::MissingParen, self.offset(input), format_args!("the game has no opening `(`")),
        }
        loop {
            input = skip_blank(input);
            if let Ok((rest, letters)) = grammar::plain_move(input) {
                self.start_node(self.offset(input), letters);
                input = self.plain_moves(rest);
                continue;
            }
            let at = self.offset(input);
            input = match grammar::token(input) {
                Ok((rest, Token::Name(name))) => self.property(at, name, rest),
                Ok((rest, Token::Semicolon)) => {
                    self.start_node(at, [0; 3]);
                    rest
                }
                Ok((_, Token::Open)) if let Some(length) = grammar::reference_diagram(input) => {
                    self.storage.strays.push(Span { start: at, end: at + length as u32 });
                    let message = format_args!("a reference diagram is no part of the game, and is skipped");
                    self.findings.add(Code::StrayText, at, message);
                    &input[length..]
                }
                Ok((rest, Token::Open)) => {
                    self.storage.open.push(self.current);
                    self.last = Token::Open;
                    rest
                }
                Ok((rest, Token::Close)) => match self.close(at, rest) {
                    Some(rest) => rest,
                    None => return,
                },
                Ok((rest, Token::LiteralNewline)) => {
                    if !std::mem::replace(&mut self.seen.literal_newline, true) {
                        self.findings.add(Code::LiteralNewline, at, format_args!("line breaks are spelled out"));
                    }
                    rest
                }
                Err(_) if input.is_empty() => return self.end_unclosed(),
                Err(_) => self.stray(input),
            };
        }
    }

    /// The fast path: a run of nodes that are each the only child of the one before.
    fn plain_moves(&mut self, mut input: &'a [u8]) -> &'a [u8] {
        let first_property = self.storage.properties.len() as u32;
        let length = self.text.len();
        let mut parent = self.current;
        // Held by value, so that its length can stay in a register.
        let mut nodes = std::mem::take(&mut self.storage.nodes);
        while let Ok((rest, plain_move)) = grammar::plain_move(input) {
            nodes.push(StoredNode {
                offset: (length - input.len()) as u32,
                parent,
                first_property,
                plain_move,
                forks: false,
            });
            input = rest;
            parent += 1;
        }
        self.storage.nodes = nodes;
        self.current = parent;
        input
    }

    fn start_node(&mut self, offset: u32, plain_move: [u8; 3]) {
        let storage = &mut *self.storage;
        let index = storage.nodes.len() as u32;
        if self.last == Token::Close {
            let message = format_args!("these moves follow a closed variation; read as one more variation");
            self.findings.add(Code::NodesAfterVariation, offset, message);
        }
        if self.current + 1 < index {
            storage.nodes[self.current as usize].forks = true;
            storage.first_variation.get_or_insert(index);
        }
        let first_property = storage.properties.len() as u32;
        storage.nodes.push(StoredNode { offset, parent: self.current, first_property, plain_move, forks: false });
        self.current = index;
        self.last = Token::Semicolon;
    }

    fn property(&mut self, offset: u32, name: &[u8], mut input: &'a [u8]) -> &'a [u8] {
        if self.last != Token::Semicolon {
            self.findings.add(Code::MissingSemicolon, offset, format_args!("the node does not start with `;`"));
            self.start_node(offset, [0; 3]);
        }
        let id = Id::from_name(name);
        if name.iter().any(u8::is_ascii_lowercase) && !std::mem::replace(&mut self.seen.lowercase, true) {
            let written = String::from_utf8_lossy(name);
            let read = Id::standard_name(name);
            let message = format_args!("{} is read as {}", Excerpt(&written), Excerpt(&read));
            self.findings.add(Code::LowercaseId, offset, message);
        }
        let first = self.storage.values.len() as u32;
        let kind = id.kind();
        loop {
            if !kind.is_prose() {
                input = self.plain_points(input);
            }
            let [b'[', inside @ ..] = input else { break };
            let start = self.offset(inside);
            let (rest, end) = self.value(kind, inside);
            if let Some(end) = end {
                self.storage.values.push(Span { start, end });
            }
            input = skip_blank(rest);
        }
        let values = Span { start: first, end: self.storage.values.len() as u32 };
        if values.start < values.end {
            self.storage.properties.push(StoredProperty { id, node: self.current, offset, values });
        }
        input
    }

    /// The fast path: a run of values that are each one point.
    fn plain_points(&mut self, mut input: &'a [u8]) -> &'a [u8] {
        let mut values = std::mem::take(&mut self.storage.values);
        let length = self.text.len();
        while let Ok((rest, ())) = grammar::plain_point(input) {
            let start = (length - input.len()) as u32 + 1;
            values.push(Span { start, end: start + 2 });
            input = skip_blank(rest);
        }
        self.storage.values = values;
        input
    }

    /// Reads from after a `[`. Returns the rest, and the end of the value if it is worth keeping.
    fn value(&mut self, kind: Kind, inside: &'a [u8]) -> (&'a [u8], Option<u32>) {
        let start = self.offset(inside);
        if let (Kind::Move, [b'a'..=b'z', b'a'..=b'z', rest @ ..]) = (kind, inside)
            && grammar::starts_node(skip_blank(rest))
        {
            self.findings.add(Code::UnclosedValue, start + 2, format_args!("the move has no closing `]`"));
            return (rest, Some(start + 2));
        }
        let Ok((mut rest, text)) = grammar::value_text(inside) else {
            self.cut_off(start - 1);
            // Half a comment is worth keeping; half a move or a result would mislead.
            return (&[], (kind == Kind::Text).then_some(self.text.len() as u32));
        };
        if kind == Kind::Text
            && let Some(end) = quotation_end(inside, text)
        {
            let message = format_args!("the comment quotes SGF; this `]` and the like are read as part of the text");
            self.findings.add(Code::UnescapedBracket, self.offset(rest) - 1, message);
            rest = &inside[end + 1..];
        }
        if kind.is_prose() && !grammar::goes_on(rest) {
            rest = self.unescaped_brackets(text, rest);
        }
        (rest, Some(self.offset(rest) - 1))
    }

    /// Extends a value over each `]` that cannot be its end.
    #[cold]
    fn unescaped_brackets(&mut self, text: &[u8], mut rest: &'a [u8]) -> &'a [u8] {
        let bracket = self.offset(rest) - 1;
        let mut holds_open_bracket = memchr(b'[', text).is_some();
        while !grammar::goes_on(rest) && grammar::value_resumes(rest, holds_open_bracket) {
            let Ok((after, more)) = grammar::value_text(rest) else { break };
            holds_open_bracket |= memchr(b'[', more).is_some();
            rest = after;
        }
        if self.offset(rest) - 1 != bracket {
            self.findings.add(Code::UnescapedBracket, bracket, format_args!("this `]` is read as part of the text"));
        }
        rest
    }

    /// Returns the rest if the game goes on.
    fn close(&mut self, at: u32, rest: &'a [u8]) -> Option<&'a [u8]> {
        if self.last == Token::Open {
            self.findings.add(Code::EmptyTree, at, format_args!("the variation has no node"));
        }
        if self.storage.open.len() > 1 {
            self.current = self.storage.open.pop()?;
            // After `()` the line simply goes on.
            let childless = self.current as usize + 1 == self.storage.nodes.len();
            self.last = if childless { Token::Semicolon } else { Token::Close };
            return Some(rest);
        }
        let next = skip_blank(rest);
        let after = &next[next.iter().take_while(|&&byte| byte <= b' ' || byte == b')').count()..];
        if grammar::starts_node(after) || grammar::opens_game(after, false) {
            let message = format_args!("this `)` closes the game too early; the moves after it are read too");
            self.findings.add_as(Severity::Warning, Code::ExtraParen, at, message);
            return Some(after);
        }
        if after.len() < next.len() {
            self.findings.add(Code::ExtraParen, self.offset(next), format_args!("the game is already closed"));
        }
        self.outside_game(Span { start: self.offset(after), end: self.text.len() as u32 }, "after");
        None
    }

    fn outside_game(&mut self, span: Span, side: &str) {
        let text = span.of(self.text).trim_matches(|c| c <= ' ' || c == '\u{FEFF}');
        if !text.is_empty() && !text.split("\\n").all(|line| matches!(line.trim(), "" | "\\r")) {
            let start = (text.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
            self.storage.strays.push(Span { start, end: start + text.len() as u32 });
            let message = format_args!("the text `{}` {side} the game is skipped", Excerpt(text));
            self.findings.add(Code::TextOutsideGame, start, message);
        }
    }

    /// Skips to the next thing that is surely SGF.
    #[cold]
    fn stray(&mut self, input: &'a [u8]) -> &'a [u8] {
        let mut rest = input;
        while let [first, after @ ..] = rest {
            let resumes = match grammar::token(rest) {
                Ok((_, Token::Open)) => grammar::opens_game(rest, false),
                Ok((_, Token::Name(name))) => name.iter().any(u8::is_ascii_uppercase),
                Ok((_, Token::LiteralNewline)) | Err(_) => false,
                Ok(_) => true,
            };
            rest = match first {
                _ if resumes && rest.len() < input.len() => break,
                // A remark in parentheses must not close the variation.
                b'(' => match after.iter().position(|byte| b"()[;".contains(byte)) {
                    Some(end) if after[end] == b')' => &after[end + 1..],
                    _ => after,
                },
                _ if first.is_ascii_alphabetic() => {
                    &rest[rest.iter().take_while(|b| b.is_ascii_alphabetic()).count()..]
                }
                _ => after,
            };
        }
        let span = Span { start: self.offset(input), end: self.offset(rest) };
        let text = span.of(self.text).trim_end();
        if rest.is_empty() && text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_uppercase()) {
            self.cut_off(span.start);
        } else {
            self.storage.strays.push(span);
            self.findings.add(
                Code::StrayText,
                span.start,
                format_args!("`{}` is not SGF and is skipped", Excerpt(text)),
            );
        }
        rest
    }

    fn cut_off(&mut self, at: u32) {
        self.storage.cut_off = true;
        self.findings.add(Code::CutOff, at, format_args!("the record is cut off here"));
    }

    fn end_unclosed(&mut self) {
        if self.storage.cut_off {
            return;
        }
        let text = self.text.trim_end_matches(|c| c <= ' ');
        let end = text.len() as u32;
        match self.storage.open.len() {
            _ if text.ends_with([';', '(']) => self.cut_off(end - 1),
            1 => self.findings.add(Code::MissingParen, end, format_args!("the game has no closing `)`")),
            open => {
                let message = format_args!("{open} closing `)` are missing; the file may be cut off");
                self.findings.add_as(Severity::Warning, Code::MissingParen, end, message);
            }
        }
    }
}
