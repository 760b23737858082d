//! The markers that git leaves in a file which it could not merge.

use memchr::{memchr_iter, memchr2_iter, memchr3_iter, memrchr};

use super::{Span, next_root};

/// Git's usual length. It writes longer ones where conflicts nest, or if it is told to.
const MARKER_LENGTH: usize = 7;
/// In the order that they come.
const SIGNS: [u8; 4] = *b"<|=>";

#[derive(Clone, Copy)]
struct Marker {
    offset: usize,
    /// Its place in [`SIGNS`].
    stage: usize,
    length: usize,
}

impl Marker {
    /// The marker that starts a line at `offset`. Only the one between the two sides has no label.
    fn at(text: &[u8], offset: usize) -> Option<Marker> {
        let stage = SIGNS.iter().position(|sign| Some(sign) == text.get(offset))?;
        let length = text[offset..].iter().take_while(|&&byte| byte == SIGNS[stage]).count();
        let ends_well = match text.get(offset + length) {
            None | Some(b'\r' | b'\n') => true,
            Some(&next) => next == b' ' && SIGNS[stage] != b'=',
        };
        (length >= MARKER_LENGTH && ends_well).then_some(Marker { offset, stage, length })
    }
}

/// Where the first conflict in a game's `text` starts. `skipped` are the parts of it that are not in the tree.
///
/// People rule lines and quote letters in comments, so there it takes two markers that belong together. A conflict may
/// span several games, so elsewhere one is enough, unless it could be the line under a heading.
pub fn first_conflict(text: &str, skipped: &[Span]) -> Option<u32> {
    let first_line = text.len() - text.trim_start_matches('\u{FEFF}').len();
    let text = text.as_bytes();
    let starts_line = |at: usize| at == first_line || matches!(text[at - 1], b'\r' | b'\n');
    // Nearly every game ends here.
    memchr3_iter(b'<', b'>', b'=', text).find(|&at| starts_line(at) && Marker::at(text, at).is_some())?;

    let lines = [first_line].into_iter().chain(memchr2_iter(b'\r', b'\n', text).map(|at| at + 1));
    let mut latest: [Option<Marker>; SIGNS.len()] = Default::default();
    for marker in lines.filter_map(|at| Marker::at(text, at)) {
        let is_before = |earlier: &&Marker| earlier.length == marker.length;
        if let Some(earlier) = latest[..marker.stage].iter().flatten().find(is_before) {
            return Some(earlier.offset as u32);
        }
        let offset = marker.offset as u32;
        let span = skipped.get(skipped.partition_point(|span| span.end <= offset));
        let has_heading = |span: &Span| !text[span.start as usize..marker.offset].trim_ascii().is_empty();
        let is_alone = |span: &Span| span.start <= offset && !(SIGNS[marker.stage] == b'=' && has_heading(span));
        if span.is_some_and(is_alone) && marker.length == MARKER_LENGTH {
            return Some(offset);
        }
        latest[marker.stage] = Some(marker);
    }
    None
}

/// If `bytes` start with a conflict: the length of its opening marker.
fn opening(bytes: &[u8]) -> Option<usize> {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    Marker::at(bytes, 0).filter(|marker| marker.stage == 0).map(|marker| marker.length)
}

/// Where the record after the first of `bytes` starts. That is `next_game`, unless there is a conflict.
///
/// A conflict between whole games is one record from marker to marker, so that neither side is taken for a game.
pub fn next_record(bytes: &[u8], has_all: bool, next_game: impl Fn() -> Option<usize>) -> Option<usize> {
    let is_closing = |at: usize, length| Marker::at(bytes, at).is_some_and(|it| it.stage == 3 && it.length == length);
    let closing = opening(bytes).map(|length| memchr_iter(b'\n', bytes).find(|&at| is_closing(at + 1, length)));
    let next = match closing {
        Some(Some(at)) => at + next_root(&bytes[at..])?,
        Some(None) if !has_all => return None,
        _ => next_game()?,
    };
    // If one side has no game, the markers up to the other side's follow each other.
    let mut end = next;
    while let Some(line) = memrchr(b'\n', bytes[..end].trim_ascii_end()).map(|at| at + 1) {
        match Marker::at(bytes, line) {
            Some(Marker { stage: 0, .. }) => return Some(line),
            Some(Marker { stage: 1 | 2, .. }) => end = line,
            _ => break,
        }
    }
    Some(next)
}
