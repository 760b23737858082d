//! Decodes one game's bytes.

mod conversion;
mod damaged_utf8;
mod guess;

use conversion::OriginalPiece;
pub use conversion::{Conversion, OddBytes, lost_places, lost_runs};
use damaged_utf8::DamagedUtf8;
pub use guess::NameCharset;

use std::borrow::Cow;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, ISO_2022_JP, SHIFT_JIS, UTF_8, WINDOWS_1252};
use memchr::{memchr, memchr2, memmem};

use crate::record::diagnostic::{Code, Excerpt, Findings};
use crate::record::sgf;

/// ISO-2022-JP has only ASCII bytes, and starts each change of script with this one.
const ESCAPE: u8 = 0x1B;

/// How the charset was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CharsetBasis {
    /// ASCII, as declared, or as the user said.
    Certain,
    /// The bytes are UTF-8, whatever CA says.
    Evident,
    Utf16,
    Guessed,
}

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Some bytes were lost to U+FFFD.
    pub is_damaged: bool,
    pub encoding: &'static Encoding,
    basis: CharsetBasis,
}

/// The charset that a name stands for, with the aliases that records use.
pub fn named(label: &[u8]) -> Option<&'static Encoding> {
    let packed: Vec<u8> =
        label.iter().filter(|byte| byte.is_ascii_alphanumeric()).map(u8::to_ascii_lowercase).collect();
    let encoding = match &packed[..] {
        b"utf8" => UTF_8,
        b"iso88591" | b"latin1" => WINDOWS_1252,
        b"cp936" | b"ms936" | b"euccn" | b"gb2312" => GBK,
        b"cp932" | b"shiftjis" => SHIFT_JIS,
        b"cp949" | b"ms949" | b"uhc" | b"euckr" => EUC_KR,
        b"cp950" | b"big5" => BIG5,
        b"eucjp" => EUC_JP,
        b"iso2022jp" | b"jis" | b"cp50220" | b"cp50221" => ISO_2022_JP,
        _ => Encoding::for_label_no_replacement(label)?,
    };
    Some(if encoding == GBK { GB18030 } else { encoding })
}

/// The value of CA, and where the property is.
fn declaration(bytes: &[u8]) -> Option<(usize, &[u8])> {
    label_of(b"CA[", bytes)
}

/// Where the first property with this name and bracket is, and its value.
pub(super) fn label_of<'a>(opening: &[u8], bytes: &'a [u8]) -> Option<(usize, &'a [u8])> {
    let head = &bytes[..bytes.len().min(64 << 10)];
    let at = memmem::find_iter(head, opening).find(|&at| at == 0 || !head[at - 1].is_ascii_alphabetic())?;
    let value = &bytes[at + opening.len()..];
    Some((at, &value[..memchr(b']', value)?]))
}

/// `None` if the charset cannot hold the text.
pub fn encode<'a>(text: &'a str, encoding: &'static Encoding) -> Option<Cow<'a, [u8]>> {
    let (bytes, used, is_lossy) = encoding.encode(text);
    (used == encoding && !is_lossy).then_some(bytes)
}

/// `given` is the user's override. `was_utf16` says that the bytes have been converted already.
pub fn decode<'a>(bytes: &'a [u8], given: Option<&'static Encoding>, was_utf16: bool) -> Decoded<'a> {
    let valid = str::from_utf8(bytes).ok();
    let utf8 = |text: &'a str, basis| Decoded { text: text.into(), is_damaged: false, encoding: UTF_8, basis };
    match valid {
        Some(text) if was_utf16 => {
            return Decoded { is_damaged: text.contains('\u{FFFD}'), ..utf8(text, CharsetBasis::Utf16) };
        }
        Some(text)
            if text.is_ascii() && given.map_or_else(|| !is_iso_2022_jp(bytes), Encoding::is_ascii_compatible) =>
        {
            return utf8(text, CharsetBasis::Certain);
        }
        _ => {}
    }
    let is_possible =
        |&encoding: &&'static Encoding| encoding.is_ascii_compatible() || encoding == ISO_2022_JP && bytes.is_ascii();
    let declared = declaration(bytes).and_then(|(_, label)| named(label)).filter(is_possible);
    if let (Some(text), Some(given)) = (valid, given.filter(|&given| given != UTF_8 && declared == Some(UTF_8))) {
        match Conversion::stated_in(bytes) {
            Some(conversion) if conversion.encoding != given => return reread(conversion.undo(text), given),
            None if guess::only_passes_for_utf8(bytes, given) => {}
            // The user means the records that have not been converted yet.
            _ => return utf8(text, CharsetBasis::Certain),
        }
    }
    let (encoding, basis) = match given {
        _ if bytes.starts_with(b"\xEF\xBB\xBF") && (given.is_none() || valid.is_some()) => {
            (UTF_8, CharsetBasis::Evident)
        }
        Some(given) => (given, CharsetBasis::Certain),
        None if bytes.is_ascii() => (ISO_2022_JP, CharsetBasis::Guessed),
        None => match guess::evident(bytes, valid.is_some(), declared) {
            Some(evident) => (evident, CharsetBasis::Evident),
            None if is_iso_2022_jp(bytes) => (ISO_2022_JP, CharsetBasis::Guessed),
            None => (guess::likeliest(bytes, declared), CharsetBasis::Guessed),
        },
    };
    let basis = if declared == Some(encoding) { CharsetBasis::Certain } else { basis };
    let (text, is_damaged) = match valid {
        Some(text) if encoding == UTF_8 => (text.into(), false),
        None if encoding == UTF_8 => (DamagedUtf8::decode(bytes).text.into(), true),
        _ => decode_legacy(bytes, encoding),
    };
    Decoded { text, is_damaged, encoding, basis }
}

/// Also says whether bytes were lost.
fn decode_legacy<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, bool) {
    match mend_trail_bytes(bytes, encoding) {
        Cow::Borrowed(bytes) => encoding.decode_without_bom_handling(bytes),
        Cow::Owned(mended) => {
            let (text, is_damaged) = encoding.decode_without_bom_handling(&mended);
            (text.into_owned().into(), is_damaged)
        }
    }
}

/// Reads a record that was converted from the wrong charset as its original reads in the right one.
fn reread(stretches: Vec<OriginalPiece>, encoding: &'static Encoding) -> Decoded<'static> {
    let mut whole = String::new();
    let mut is_damaged = false;
    for stretch in &stretches {
        let (text, has_lost) = match stretch {
            OriginalPiece::Bytes(bytes) => decode_legacy(bytes, encoding),
            OriginalPiece::Added(text) => (text.into(), false),
        };
        whole += &text;
        is_damaged |= has_lost;
    }
    Decoded { text: whole.into(), is_damaged, encoding, basis: CharsetBasis::Certain }
}

/// The bytes that [`decode`] has read in this charset. They are not the file's if it has undone a conversion.
pub fn bytes_read<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, [u8]> {
    let Some((text, conversion)) = str::from_utf8(bytes).ok().zip(Conversion::stated_in(bytes)) else {
        return bytes.into();
    };
    let piece = |stretch| match stretch {
        OriginalPiece::Bytes(bytes) => bytes,
        OriginalPiece::Added(text) => encode(&text, encoding).unwrap_or(text.as_bytes().into()).into_owned(),
    };
    conversion.undo(text).into_iter().flat_map(piece).collect()
}

/// A comment may hold other escapes, such as a terminal's colours.
fn is_iso_2022_jp(bytes: &[u8]) -> bool {
    let declared = || declaration(bytes).and_then(|(_, label)| named(label));
    // One damaged byte would make the detector rule it out.
    let ascii = || bytes.iter().copied().filter(u8::is_ascii).collect::<Vec<_>>();
    memchr(ESCAPE, bytes).is_some()
        && (declared() == Some(ISO_2022_JP) || guess::likeliest(&ascii(), None) == ISO_2022_JP)
}

impl Decoded<'_> {
    /// `text` is the SGF that the findings point into. Only SGF files can declare a charset.
    pub fn report(&self, text: &str, is_sgf: bool, findings: &mut Findings) {
        if self.basis != CharsetBasis::Certain {
            let declared = declaration(text.as_bytes()).filter(|_| is_sgf);
            let first_foreign = || text.bytes().position(|byte| !byte.is_ascii()).unwrap_or(0);
            let at = declared.map_or_else(first_foreign, |(at, _)| at) as u32;
            let label = declared.map(|(_, label)| String::from_utf8_lossy(label));
            let name = if self.basis == CharsetBasis::Utf16 { "UTF-16" } else { self.encoding.name() };
            match (self.basis, label.as_deref().map(Excerpt)) {
                (CharsetBasis::Guessed, None) => {
                    findings.add(Code::CharsetGuessed, at, format_args!("no charset is declared; read as {name}"));
                }
                (CharsetBasis::Guessed, Some(label)) => {
                    findings.add(Code::CharsetGuessed, at, format_args!("CA[{label}] does not fit; read as {name}"));
                }
                (_, Some(label)) => {
                    findings.add(Code::CharsetMismatch, at, format_args!("the text is {name}, but CA says {label}"));
                }
                _ if is_sgf => {
                    findings.add(Code::CharsetUndeclared, at, format_args!("the text is {name}, but has no CA"))
                }
                _ => {}
            }
        }
        if self.is_damaged {
            let at = text.find('\u{FFFD}').unwrap_or(0) as u32;
            let name = self.encoding.name();
            findings.add(Code::DamagedText, at, format_args!("some bytes are not valid {name} and are read as U+FFFD"));
        }
    }
}

/// In Shift_JIS, GBK and Big5 the second byte of a character can be `\` or `]`.
///
/// Most programs leave it bare, which decoding first handles. This undoes the two other cases: it
/// was escaped, as the standard says; or a name was cut after a first byte, which would eat the `]`.
fn mend_trail_bytes<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, [u8]> {
    let is_first = |byte: u8| match byte {
        0xA0..=0xDF | 0xFD.. if encoding == SHIFT_JIS => false,
        byte => (0x81..=0xFE).contains(&byte),
    };
    if ![SHIFT_JIS, GB18030, BIG5].contains(&encoding) {
        return bytes.into();
    }
    let mut trails = Vec::new();
    let mut at = 0;
    while at + 1 < bytes.len() {
        if is_first(bytes[at]) {
            at += 1;
            trails.extend(matches!(bytes[at], b'\\' | b']').then_some(at));
        }
        at += 1;
    }
    let ends_value = |bracket: usize| {
        let rest = &bytes[bracket + 1..];
        sgf::goes_on(rest) && memchr2(b'[', b']', rest).is_none_or(|next| rest[next] == b'[')
    };
    let is_escape = |&at: &usize| match bytes[at..] {
        [b'\\', b'\\', b']', ..] => ends_value(at + 2),
        [b'\\', b'\\', ..] => true,
        [b'\\', b']', ..] => !ends_value(at + 1),
        _ => false,
    };
    let all_escaped = trails.iter().all(is_escape);
    trails.retain(|&at| all_escaped || bytes[at] == b']' && ends_value(at));
    if trails.is_empty() {
        return bytes.into();
    }
    let mut mended = Vec::with_capacity(bytes.len());
    let mut from = 0;
    for at in trails {
        mended.extend_from_slice(&bytes[from..at]);
        from = at + usize::from(all_escaped);
        if let Some(orphan) = mended.last_mut().filter(|_| !all_escaped) {
            *orphan = 0xFF;
        }
    }
    mended.extend_from_slice(&bytes[from..]);
    mended.into()
}
