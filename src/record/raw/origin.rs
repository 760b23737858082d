//! Lines and columns.

use memchr::{memchr, memchr_iter, memrchr2};

/// A place in a file. Both count from 1, and columns are characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub line: u64,
    pub column: u64,
}

impl Origin {
    pub const START: Origin = Origin { line: 1, column: 1 };

    /// The place after `bytes`. LF, CRLF and a lone CR each end a line.
    pub fn after(self, bytes: &[u8]) -> Origin {
        let Some(last_break) = memrchr2(b'\n', b'\r', bytes) else {
            return Origin { line: self.line, column: self.column + characters(bytes) };
        };
        let mut breaks = memchr_iter(b'\n', bytes).count();
        if memchr(b'\r', bytes).is_some() {
            let is_lone = |&at: &usize| bytes.get(at + 1) != Some(&b'\n') && (at == 0 || bytes[at - 1] != b'\n');
            breaks += memchr_iter(b'\r', bytes).filter(is_lone).count();
        }
        Origin { line: self.line + breaks as u64, column: 1 + characters(&bytes[last_break + 1..]) }
    }
}

fn characters(bytes: &[u8]) -> u64 {
    match str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{FEFF}').chars().count() as u64,
        // Games that share a line are cut before they are decoded; legacy East Asian charsets use two bytes.
        Err(_) => {
            let mut count = 0;
            let mut at = 0;
            while let Some(&byte) = bytes.get(at) {
                at += if byte > 0x80 { 2 } else { 1 };
                count += 1;
            }
            count
        }
    }
}
