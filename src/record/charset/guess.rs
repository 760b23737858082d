//! Chooses a charset where CA is missing or cannot be trusted.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, GBK, ISO_8859_2, UTF_8, WINDOWS_1250, WINDOWS_1252, WINDOWS_1254, WINDOWS_1257};

use super::damaged_utf8::DamagedUtf8;

/// Latin-1 and the charsets that differ from it in a few letters.
const LATIN: [&Encoding; 5] = [WINDOWS_1252, WINDOWS_1250, WINDOWS_1254, WINDOWS_1257, ISO_8859_2];
/// Servers cut names in the middle of a character, so CA is believed with one fault in this many bytes of text.
const BYTES_PER_FAULT: usize = 20;
/// The longest character has this many bytes after its first.
const MOST_TRAIL_BYTES: usize = 3;

/// The charset that the record itself vouches for, by its CA or by being UTF-8.
pub fn evident(bytes: &[u8], is_utf8: bool, declared: Option<&'static Encoding>) -> Option<&'static Encoding> {
    // Programs write Latin-1 whatever the text is, and any bytes fit it.
    let legacy = declared.filter(|&declared| declared != UTF_8 && declared != WINDOWS_1252);
    if is_utf8 {
        return Some(legacy.filter(|&legacy| only_passes_for_utf8(bytes, legacy)).unwrap_or(UTF_8));
    }
    let most_faults = || bytes.iter().filter(|byte| !byte.is_ascii()).count().div_ceil(BYTES_PER_FAULT);
    let fitting = legacy.filter(|&legacy| faults(legacy, bytes) <= most_faults());
    fitting.or_else(|| DamagedUtf8::fits(bytes, declared == Some(UTF_8)).then_some(UTF_8))
}

/// A short GBK or EUC-KR name can pass for Greek or Cyrillic in UTF-8, but not for Chinese.
pub fn only_passes_for_utf8(bytes: &[u8], legacy: &'static Encoding) -> bool {
    !legacy.is_single_byte() && !bytes.iter().any(|byte| (0xE0..=0xEF).contains(byte)) && faults(legacy, bytes) == 0
}

/// How many characters are lost in this charset.
fn faults(encoding: &'static Encoding, bytes: &[u8]) -> usize {
    encoding.decode_without_bom_handling(bytes).0.matches('\u{FFFD}').count()
}

/// The detector's choice. A CA of Latin-1 only says which of the Latin charsets it would be.
pub fn likeliest(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    // The moves after the last text say nothing, and would take most of the time.
    let end = bytes.iter().rposition(|byte| !byte.is_ascii()).map_or(bytes.len(), |last| last + 1 + MOST_TRAIL_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&bytes[..end.min(bytes.len())], false);
    let detected = choice(&detector);
    if declared == Some(WINDOWS_1252) && LATIN.contains(&detected) { WINDOWS_1252 } else { detected }
}

fn choice(detector: &EncodingDetector) -> &'static Encoding {
    let detected = detector.guess(None, Utf8Detection::Deny);
    if detected == GBK { GB18030 } else { detected }
}

/// The charset of an archive's names, which old archivers store in that of their system. One name is too short to tell.
pub struct NameCharset {
    given: Option<&'static Encoding>,
    /// There is none while every name is UTF-8.
    detector: Option<EncodingDetector>,
}

impl NameCharset {
    /// `given` is the user's override.
    pub fn new(given: Option<&'static Encoding>) -> NameCharset {
        NameCharset { given: given.filter(|given| given.is_ascii_compatible()), detector: None }
    }

    pub fn learn(&mut self, name: &[u8]) {
        if str::from_utf8(name).is_err() {
            let detector = self.detector.get_or_insert_with(|| EncodingDetector::new(Iso2022JpDetection::Deny));
            detector.feed(name, false);
            detector.feed(b"\n", false);
        }
    }

    pub fn decode<'a>(&self, name: &'a [u8]) -> Cow<'a, str> {
        let detector = self.detector.as_ref().filter(|_| !name.is_ascii());
        match detector.map(|detector| self.given.unwrap_or_else(|| choice(detector))) {
            Some(legacy) if str::from_utf8(name).is_err() || only_passes_for_utf8(name, legacy) => {
                legacy.decode_without_bom_handling(name).0
            }
            _ => String::from_utf8_lossy(name),
        }
    }
}
