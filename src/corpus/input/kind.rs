//! Tells records, archives and compressed streams apart, by name and by content.

use super::compression::Compression;
use crate::record::import::ImportFormat;
use crate::record::sgf;

const RECORDS: [&str; 6] = ["sgf", "sgfs", "gib", "ngf", "ugf", "ugi"];
const ARCHIVES: [&str; 8] = ["zip", "tar", "7z", "tgz", "tbz", "tbz2", "txz", "tzst"];
const COMPRESSED: [&str; 4] = ["gz", "bz2", "xz", "zst"];
/// Archives that sgfkit cannot open.
const OTHER_ARCHIVES: [&str; 14] =
    ["rar", "lzh", "lha", "ugz", "arj", "cab", "z", "lz", "lz4", "lzma", "br", "zipx", "z01", "r00"];
/// Longer endings are more likely part of a name, and would only swell the count by extension.
const MOST_EXTENSION_BYTES: usize = 8;

/// What a stream's first bytes say it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Compressed(Compression),
    Tar,
    Zip,
    SevenZip,
}

impl Container {
    pub fn sniff(head: &[u8]) -> Option<Container> {
        match head {
            [b'(', b';', ..] => None,
            [0x1F, 0x8B, ..] => Some(Container::Compressed(Compression::Gzip)),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Container::Compressed(Compression::Bzip2)),
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Some(Container::Compressed(Compression::Xz)),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Some(Container::Compressed(Compression::Zstd))
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Container::Zip),
            _ if has_split_marker(head) => Some(Container::Zip),
            [b'7', b'z', 0xBC, 0xAF, 0x27, 0x1C, ..] => Some(Container::SevenZip),
            _ => head.get(..512).filter(|block| is_tar_header(block)).map(|_| Container::Tar),
        }
    }
}

/// A zip whose archiver was ready to split it starts with four bytes that say so, even if it has only one part.
pub fn has_split_marker(head: &[u8]) -> bool {
    head.starts_with(b"PK\x07\x08PK") || head.starts_with(b"PK00PK")
}

/// The oldest tar format has no magic, but every header has a checksum.
pub fn is_tar_header(block: &[u8]) -> bool {
    let checksum = 148..156;
    let sum =
        || block.iter().enumerate().map(|(at, &byte)| u32::from(if checksum.contains(&at) { b' ' } else { byte }));
    block[checksum.clone()].contains(&0)
        && tar::Header::from_byte_slice(block).cksum().is_ok_and(|stated| stated == sum().sum::<u32>())
}

fn strip<'a>(name: &'a [u8], extensions: &[&str]) -> Option<&'a [u8]> {
    let dot = name.iter().rposition(|&byte| byte == b'.')?;
    extensions.iter().any(|known| name[dot + 1..].eq_ignore_ascii_case(known.as_bytes())).then(|| &name[..dot])
}

/// `games.7z` and 2 for `games.7z.002`.
fn split_volume(name: &[u8]) -> Option<(&[u8], u32)> {
    let [whole @ .., b'.', hundreds @ b'0'..=b'9', tens, units] = name else { return None };
    let number = str::from_utf8(&[*hundreds, *tens, *units]).ok()?.parse().ok()?;
    strip(whole, &ARCHIVES).or_else(|| strip(whole, &COMPRESSED)).map(|_| (whole, number))
}

/// Which volume of a split archive the name stands for, counting from 1.
pub fn volume_number(name: &[u8]) -> Option<u32> {
    split_volume(name).map(|(_, number)| number)
}

/// The first volume stands for the whole archive.
fn without_first_volume(name: &[u8]) -> &[u8] {
    split_volume(name).filter(|&(_, number)| number == 1).map_or(name, |(whole, _)| whole)
}

pub fn is_container_name(name: &[u8]) -> bool {
    let name = without_first_volume(name);
    strip(name, &ARCHIVES).or_else(|| strip(name, &COMPRESSED)).is_some()
}

/// Whether a file that is met in a folder or an archive is worth opening.
pub fn is_readable_name(name: &[u8]) -> bool {
    let name = without_first_volume(name);
    let inner = strip(name, &COMPRESSED);
    let is_known = |name| strip(name, &RECORDS).or_else(|| strip(name, &ARCHIVES)).is_some();
    // macOS stores a file's attributes beside it as `._name`.
    !name.starts_with(b"._") && inner.map_or_else(|| is_known(name), |inner| is_known(inner) || !inner.contains(&b'.'))
}

/// `games` for `games.tar.gz`, and `a.sgf` for `a.sgf.gz`.
pub fn strip_container_extensions(name: &str) -> &str {
    let whole = without_first_volume(name.as_bytes());
    let inner = strip(whole, &COMPRESSED).unwrap_or(whole);
    &name[..strip(inner, &ARCHIVES).unwrap_or(inner).len()]
}

/// The last part of a member's path. Some archivers for Windows store backslashes.
pub fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// In lower case, and empty if there is none.
pub fn extension(name: &str) -> String {
    let ending =
        name.rsplit_once('.').filter(|(stem, ending)| !stem.is_empty() && ending.len() <= MOST_EXTENSION_BYTES);
    ending.map(|(_, ending)| ending.to_lowercase()).unwrap_or_default()
}

/// Why a file without a readable name may hold games all the same, and what to do. `head` gives its first bytes.
pub fn may_hold_games(name: &str, head: impl FnOnce() -> Vec<u8>) -> Option<&'static str> {
    const RECORD: &str = "it looks like a record; rename it, or name it on its own";
    const ARCHIVE: &str = "it looks like an archive; rename it, or name it on its own";
    let is_named = |known: &[&str]| {
        let mut endings = name.split('.').skip(1).filter_map(|part| part.split(|c: char| !c.is_alphanumeric()).next());
        endings.any(|ending| known.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    if name.starts_with("._") {
        return None;
    } else if volume_number(name.as_bytes()).is_some() {
        return Some("it is a volume of a split archive that cannot be read in order from its first");
    } else if is_named(&OTHER_ARCHIVES) {
        return Some("it looks like an archive of a kind that sgfkit cannot open; unpack it first");
    } else if is_named(&RECORDS) {
        return Some(RECORD);
    }
    let head = head();
    let text = head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&head).trim_ascii_start();
    if sgf::game_start(text) == Some(0) || ImportFormat::detect("", text).is_some() {
        return Some(RECORD);
    }
    // Office documents and many other files are zips too, so the content alone is not enough.
    let may_be_archive = is_named(&ARCHIVES) || extension(name).is_empty();
    (may_be_archive && Container::sniff(&head).is_some()).then_some(ARCHIVE)
}
