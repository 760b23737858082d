//! UTF-8 with lost characters. Servers cut names in the middle of one, and Fox also writes `?` over single bytes.

use memchr::memmem;

pub struct DamagedUtf8 {
    /// It has one U+FFFD for each lost character.
    pub text: String,
    /// How many of those Fox overwrote. `?` is no second byte in any other charset.
    overwritten: usize,
}

impl DamagedUtf8 {
    pub fn decode(mut bytes: &[u8]) -> DamagedUtf8 {
        let mut text = String::with_capacity(bytes.len());
        let mut overwritten = 0;
        while let Some(chunk) = bytes.utf8_chunks().next() {
            text.push_str(chunk.valid());
            bytes = &bytes[chunk.valid().len()..];
            let lost = match bytes {
                [0xE0..=0xEF, b'?', b'?' | 0x80..=0xBF, ..] | [0xE0..=0xEF, 0x80..=0xBF, b'?', ..] => {
                    overwritten += 1;
                    3
                }
                [0xE0..=0xEF, 0x80..=0xBF, 0x80..=0xBF, ..] => 3,
                _ => chunk.invalid().len(),
            };
            if lost > 0 {
                text.push(char::REPLACEMENT_CHARACTER);
            }
            bytes = &bytes[lost..];
        }
        DamagedUtf8 { text, overwritten }
    }

    /// Whether bytes that are not valid UTF-8 are to be read so all the same: the record declares UTF-8, is from Fox or
    /// is cut off in its last character, and the text bears that out.
    pub fn fits(bytes: &[u8], is_declared: bool) -> bool {
        let DamagedUtf8 { text, overwritten } = DamagedUtf8::decode(bytes);
        let lost = text.matches(char::REPLACEMENT_CHARACTER).count();
        let kept = text.chars().filter(|c| !c.is_ascii()).count() - lost;
        // An edit may have removed Fox's name, but not its damage.
        let is_from_fox = overwritten > 0 && kept > 0 || memmem::find(bytes, b"AP[foxwq").is_some();
        let is_cut_off = str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none());
        (is_declared || is_from_fox || is_cut_off) && lost - overwritten <= kept
    }
}
