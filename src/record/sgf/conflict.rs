//! The markers that git leaves in a file which it could not merge.

use memchr::{memchr2_iter, memchr3_iter};

use super::Span;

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
