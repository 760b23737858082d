//! Tells records, archives and compressed streams apart, by name and by content.

const RECORDS: [&str; 6] = ["sgf", "sgfs", "gib", "ngf", "ugf", "ugi"];
const ARCHIVES: [&str; 8] = ["zip", "tar", "7z", "tgz", "tbz", "tbz2", "txz", "tzst"];
const COMPRESSED: [&str; 4] = ["gz", "bz2", "xz", "zst"];

/// What a stream's first bytes say it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
    Tar,
    Zip,
    SevenZip,
}

impl Container {
    pub fn sniff(head: &[u8]) -> Option<Container> {
        match head {
            [b'(', b';', ..] => None,
            [0x1F, 0x8B, ..] => Some(Container::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Container::Bzip2),
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Some(Container::Xz),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Container::Zstd),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Container::Zip),
            [b'7', b'z', 0xBC, 0xAF, 0x27, 0x1C, ..] => Some(Container::SevenZip),
            _ => head.get(..512).filter(|block| is_tar_header(block)).map(|_| Container::Tar),
        }
    }
}

/// The oldest tar format has no magic, but every header has a checksum.
fn is_tar_header(block: &[u8]) -> bool {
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

pub fn is_container_name(name: &[u8]) -> bool {
    strip(name, &ARCHIVES).or_else(|| strip(name, &COMPRESSED)).is_some()
}

/// Whether a file that is met in a folder or an archive is worth opening.
pub fn is_readable_name(name: &[u8]) -> bool {
    let inner = strip(name, &COMPRESSED);
    let is_known = |name| strip(name, &RECORDS).or_else(|| strip(name, &ARCHIVES)).is_some();
    // macOS stores a file's attributes beside it as `._name`.
    !name.starts_with(b"._") && inner.map_or_else(|| is_known(name), |inner| is_known(inner) || !inner.contains(&b'.'))
}

/// `games` for `games.tar.gz`, and `a.sgf` for `a.sgf.gz`.
pub fn strip_container_extensions(name: &str) -> &str {
    let inner = strip(name.as_bytes(), &COMPRESSED).unwrap_or(name.as_bytes());
    &name[..strip(inner, &ARCHIVES).unwrap_or(inner).len()]
}
