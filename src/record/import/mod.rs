//! Other formats, translated to SGF so that one reader serves them all.

mod gib;
mod ngf;
mod translation;
mod ugf;
mod ugf_review;

use crate::record::diagnostic::{Code, Findings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub(crate) enum ImportFormat {
    Gib,
    Ngf,
    Ugf,
}

impl ImportFormat {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The content decides where it can, for downloads are often misnamed. `None` for SGF.
    pub fn detect(name: &str, head: &[u8]) -> Option<ImportFormat> {
        let head = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(head).trim_ascii_start();
        if head.starts_with(b"(;") {
            return None;
        }
        let lines = || {
            head.split(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty()).map(<[u8]>::trim_ascii).take(200)
        };
        let is_named = |extension: &str| name.to_ascii_lowercase().ends_with(extension);
        if head.starts_with(b"\\HS") || is_named(".gib") && lines().any(|line| line == b"\\GS") {
            Some(ImportFormat::Gib)
        } else if lines().take(8).any(|line| line.eq_ignore_ascii_case(b"[Header]")) {
            Some(ImportFormat::Ugf)
        } else if crate::record::sgf::game_start(head).is_none() && (is_named(".ngf") || lines().any(ngf::is_move)) {
            Some(ImportFormat::Ngf)
        } else {
            None
        }
    }

    /// Where the second game starts, in a file that was joined from several.
    pub fn next_game(self, bytes: &[u8]) -> Option<usize> {
        let marker: &[u8] = match self {
            ImportFormat::Gib => b"\\HS",
            ImportFormat::Ugf => b"[Header]",
            ImportFormat::Ngf => return ngf::next_game(bytes),
        };
        let ends_line = |&at: &usize| matches!(bytes.get(at + marker.len()), Some(b'\r' | b'\n'));
        memchr::memmem::find_iter(bytes, marker).filter(ends_line).nth(1)
    }

    /// The game as SGF, each move on the line that it has in `text`; or why there is no game.
    pub fn translate(self, text: &str, findings: &mut Findings) -> Result<String, &'static str> {
        let text = &text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
        if let Some(at) = crate::record::sgf::first_conflict(text, &[]) {
            let line = text[..at as usize].matches('\n').count() + 1;
            findings.add(Code::MergeConflict, 0, format_args!("git left a conflict at line {line}"));
            return Err("the file holds two versions of a game");
        }
        let translation = match self {
            ImportFormat::Gib => gib::read(text),
            ImportFormat::Ngf => ngf::read(text),
            ImportFormat::Ugf => ugf::read(text),
        };
        let mut translation = translation?;
        // A record in SGF that was joined to this one must not go unnoticed.
        if let Some(start) = crate::record::sgf::next_root(text.as_bytes()) {
            translation.skip(text[..start].matches('\n').count(), &text[start..]);
        }
        Ok(translation.write(findings))
    }
}
