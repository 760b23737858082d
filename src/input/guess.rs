//! Guesses a charset from the little text that a game record has.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, KOI8_U, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

/// Enough text to decide on.
const MOST_SAMPLE_BYTES: usize = 8 << 10;

/// Characters that records are full of and that wrong decodings rarely produce: ranks, colours,
/// results, dates. Two names are too little for a general detector, but these settle it.
const VOCABULARY: [(&Encoding, &str); 5] = [
    (GB18030, "段级級胜勝黑白盘棋围届轮赛战年月"),
    (EUC_KR, "단급흑백승집계국전기회년월"),
    (SHIFT_JIS, "段級勝黒白押棋碁戦局年月"),
    (BIG5, "段級勝黑白盤棋圍屆賽戰年月"),
    (EUC_JP, "段級勝黒白押棋碁戦局年月"),
];

/// Whether the bytes are UTF-8, perhaps with a few of them damaged.
pub fn is_utf8(bytes: &[u8], is_valid: bool, declared: Option<&'static Encoding>) -> bool {
    if is_valid {
        // A short GBK or EUC-KR name can pass for Greek or Cyrillic in UTF-8, but not for Chinese.
        let rival = declared.filter(|&declared| declared != UTF_8 && !declared.is_single_byte());
        return bytes.iter().any(|&byte| byte >= 0xE0) || rival.is_none_or(|rival| faults(rival, bytes).1 > 0);
    }
    let (mut sound, mut unsound, mut rest) = (0, 0, bytes);
    let is_next = |byte: u8| (0x80..0xC0).contains(&byte);
    while let [first, ..] = *rest {
        let (length, is_sound) = match *rest {
            [0xE0..=0xEF, second, third, ..] if is_next(second) && is_next(third) => (3, true),
            // Fox overwrites single bytes with `?`, which is no second byte in any legacy charset.
            [0xE0..=0xEF, second, third, ..] if [second, third].iter().all(|&b| is_next(b) || b == b'?') => (3, true),
            [0xC2..=0xDF, second, ..] if is_next(second) => {
                (2, first <= 0xC5 || declared == Some(UTF_8) && (0xD0..=0xD1).contains(&first))
            }
            [0xF0, 0x9F, third, fourth, ..] if is_next(third) && is_next(fourth) => (4, true),
            _ => (1, false),
        };
        if !first.is_ascii() {
            *(if is_sound { &mut sound } else { &mut unsound }) += length;
        }
        rest = &rest[length..];
    }
    sound > 2 * unsound || declared == Some(UTF_8) && sound > unsound
}

/// The runs of text that are not ASCII, with a little context, one a line.
fn sample(bytes: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    let mut previous = 0;
    let runs = bytes.split(|&byte| {
        let may_be_trail = std::mem::replace(&mut previous, byte) > 0x80;
        byte == b'\n' || matches!(byte, b'[' | b']') && !may_be_trail
    });
    for run in runs.filter(|run| !run.is_ascii()) {
        let first = run.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
        sample.extend(run[first.saturating_sub(32)..].iter().take(MOST_SAMPLE_BYTES).chain(b"\n"));
        if sample.len() > MOST_SAMPLE_BYTES {
            break;
        }
    }
    sample
}

/// The text, and how many characters it lost.
fn faults<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> (Cow<'a, str>, usize) {
    let text = encoding.decode_without_bom_handling(bytes).0;
    let count = text.matches('\u{FFFD}').count();
    (text, count)
}

/// The charset of bytes that are not UTF-8.
pub fn legacy(bytes: &[u8], declared: Option<&'static Encoding>) -> &'static Encoding {
    let sample = sample(bytes);
    let declared = declared.filter(|&declared| declared != UTF_8);
    let evidence = |encoding: &'static Encoding| {
        let (text, lost) = faults(encoding, &sample);
        let words = VOCABULARY.iter().find(|(known, _)| *known == encoding).map_or("", |(_, words)| words);
        let foreign = text.chars().filter(|c| !c.is_ascii());
        // Counted once each, and against the length, so that long text cannot hit by chance.
        let hits = words.chars().filter(|&word| text.contains(word)).count() as i64;
        (hits - 2 * lost as i64 - foreign.count() as i64 / 400, lost)
    };
    let scores = VOCABULARY.map(|(encoding, _)| (evidence(encoding).0, encoding));
    let (best_score, best) = scores.into_iter().rev().max_by_key(|&(score, _)| score).unwrap_or((0, GB18030));
    // Accented Latin letters stand alone among ASCII ones; East Asian text comes in runs.
    let is_dense = sample.windows(3).any(|run| run.iter().filter(|byte| !byte.is_ascii()).count() == 3)
        || sample.iter().any(|byte| (0x81..0x91).contains(byte));
    match declared {
        // Programs write Latin-1 whatever the text is, so that label is weak evidence.
        Some(declared) if declared == WINDOWS_1252 && !is_dense => return declared,
        Some(declared) if declared != WINDOWS_1252 => {
            let (score, lost) = evidence(declared);
            if lost * 20 <= sample.len() && best_score < score.max(0) + 2 && (lost == 0 || best_score <= score.max(0)) {
                return declared;
            }
        }
        _ => {}
    }
    let detected = detect(&sample);
    // GBK, EUC-KR and EUC-JP share their bytes, and Japanese records are nearly always Shift_JIS.
    let detected = if detected == EUC_JP && evidence(EUC_JP).0 <= evidence(GB18030).0 { GB18030 } else { detected };
    let is_favoured = |score| score >= best_score || score > 0 && sample.len() > 400;
    match detected {
        _ if !detected.is_single_byte() && is_favoured(evidence(detected).0) => detected,
        _ if best_score > i64::from(!is_dense) => best,
        _ if !detected.is_single_byte() => detected,
        _ if is_dense && [WINDOWS_1251, KOI8_U].contains(&detected) => detected,
        _ if is_dense => in_pairs(&sample).unwrap_or(WINDOWS_1252),
        _ => WINDOWS_1252,
    }
}

/// An East Asian charset that reads every byte, for names too short to detect.
fn in_pairs(sample: &[u8]) -> Option<&'static Encoding> {
    let is_hangul = |text: &str| text.chars().all(|c| c.is_ascii() || ('가'..='힣').contains(&c));
    [EUC_KR, GB18030, SHIFT_JIS, BIG5].into_iter().find(|&encoding| {
        let (text, lost) = faults(encoding, sample);
        lost == 0 && (encoding != EUC_KR || is_hangul(&text))
    })
}

fn detect(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, true);
    let detected = detector.guess(None, Utf8Detection::Deny);
    if detected == encoding_rs::GBK { GB18030 } else { detected }
}

/// The name of an archive member, which old archivers store in the system's charset.
pub fn file_name<'a>(name: &'a [u8], given: Option<&'static Encoding>) -> Cow<'a, str> {
    let given = given.filter(|given| given.is_ascii_compatible());
    str::from_utf8(name).map_or_else(|_| faults(given.unwrap_or_else(|| legacy(name, None)), name).0, Cow::Borrowed)
}
