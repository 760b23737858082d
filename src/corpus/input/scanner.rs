//! Streams a file and cuts it into games.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::archive::{code_of, doubt_of_earlier};
use super::kind::{Container, is_container_name};
use super::meter::{Meter, Metered};
use super::volumes::{self, Volumes};
use super::{Helpers, Inputs, Part, PartLimits, Visitor, WalkedFile};
use crate::corpus::Shard;
use crate::record::diagnostic::Code;
use crate::record::import::ImportFormat;
use crate::record::raw::{Content, InputFile, Origin, Packing, RawGame, ReadFault};
use crate::record::sgf;

/// The limit on one game. A file of many games may be any size.
const MOST_GAME_BYTES: usize = 64 << 20;
/// Large enough to make few system calls, small enough to stay in the cache.
const WINDOW: usize = 128 << 10;

/// `Break` when nobody wants more games.
pub type Flow = ControlFlow<()>;

#[derive(Clone, Copy)]
pub struct ScannerOptions<'a> {
    pub inputs: &'a Inputs,
    pub encoding: Option<&'static Encoding>,
    pub meter: Option<&'a Meter>,
    pub helpers: &'a dyn Helpers,
    pub limits: PartLimits,
    /// The members that are known to be in another need not be unpacked.
    pub shard: Option<Shard>,
}

impl<'a> ScannerOptions<'a> {
    /// For a scanner that works alone and unwatched.
    pub fn new(inputs: &'a Inputs, encoding: Option<&'static Encoding>) -> ScannerOptions<'a> {
        let limits = PartLimits { files: usize::MAX, file_bytes: u64::MAX };
        ScannerOptions { inputs, encoding, meter: None, helpers: &(), limits, shard: None }
    }
}

pub struct Scanner<'a> {
    pub options: ScannerOptions<'a>,
    /// Reused from file to file, and always initialised.
    buffer: &'a mut Vec<u8>,
    visitor: &'a mut dyn Visitor,
    pub(super) stopped: bool,
    /// The source of the last piece, if it may have more, and that piece's number.
    last: Option<(Arc<InputFile>, u32)>,
}

/// Whether a stream is read to its checksum before its games count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    None,
    /// Of a zip or a 7z.
    Member,
    Compressed,
}

impl Check {
    /// A longer stream is not held in memory, so its games count as they come.
    pub fn most_bytes(self) -> usize {
        match self {
            Check::None => 0,
            Check::Member => MOST_GAME_BYTES,
            Check::Compressed => 16 << 20,
        }
    }

    /// What comes before the end of a download that broke off is right.
    pub fn spoils_all(self, error: &io::Error) -> bool {
        self == Check::Member || self == Check::Compressed && error.kind() != io::ErrorKind::UnexpectedEof
    }
}

/// The part of the buffer that holds unread bytes.
#[derive(Default)]
struct Window {
    start: usize,
    end: usize,
    /// Set once the stream has ended, well or badly.
    ended: Option<io::Result<()>>,
}

impl Window {
    fn fill(&mut self, buffer: &mut Vec<u8>, stream: &mut dyn Read) {
        buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let room = (2 * self.end).clamp(WINDOW, MOST_GAME_BYTES + WINDOW);
        if buffer.len() != room {
            buffer.resize(room, 0);
            buffer.shrink_to_fit();
        }
        while self.ended.is_none() && self.end < room {
            match stream.read(&mut buffer[self.end..]) {
                Ok(0) => self.ended = Some(Ok(())),
                Ok(count) => self.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.ended = Some(Err(error)),
            }
        }
    }
}

/// Gives again what has been read of a stream, and then its error.
struct Replayed {
    bytes: Cursor<Vec<u8>>,
    failure: Option<io::Error>,
}

impl Read for Replayed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        if count > 0 || buffer.is_empty() {
            return Ok(count);
        }
        self.bytes = Cursor::default();
        self.failure.take().map_or(Ok(0), Err)
    }
}

impl<'a> Scanner<'a> {
    pub fn new(options: ScannerOptions<'a>, buffer: &'a mut Vec<u8>, visitor: &'a mut dyn Visitor) -> Scanner<'a> {
        Scanner { options, buffer, visitor, stopped: false, last: None }
    }

    pub fn flow(&self) -> Flow {
        if self.stopped { Flow::Break(()) } else { Flow::Continue(()) }
    }

    /// Visits the games of a part, unless another thread takes it.
    pub fn share(&mut self, part: Part) -> Flow {
        self.flow()?;
        match self.visitor.part(part) {
            Ok(flow) => self.stopped = flow.is_break(),
            Err(part) => (part.read)(self),
        }
        self.flow()
    }

    /// Visits every game of a file. Whatever goes wrong is visited too, as a fault.
    pub fn read(&mut self, entry: WalkedFile) -> Flow {
        let source = InputFile::new(entry.path, entry.depth);
        self.last = None;
        let copy = self.options.inputs.copies.get(&source.path);
        if let Some(fault) = entry.fault {
            self.fault(source, fault.code, fault.message);
        } else if let Some(held) = entry.held {
            match held.number {
                Some(number) => {
                    self.emit(&held.source.clone().into(), number, Origin::START, Content::Bytes(&held.bytes))
                }
                None => self.file(Ok(&held.bytes[..]), InputFile { is_held: true, ..source }),
            }
        } else if let Some(copy) = copy {
            self.file(File::open(copy.path()), source);
        } else if source.is_stdin() {
            self.stream(source, &mut io::stdin().lock(), 0);
        } else if volumes::is_first(&source.path) {
            self.file(Volumes::open(&source.path), source);
        } else {
            self.file(File::open(&source.path), source);
        }
        self.flow()
    }

    fn file(&mut self, opened: io::Result<impl Read>, source: InputFile) {
        match opened {
            Ok(file) => _ = self.stream(source, &mut Metered(file, self.options.meter.cloned()), 0),
            Err(error) => self.fault(source, Code::UnreadableFile, format!("cannot open it: {error}")),
        }
    }

    fn emit(&mut self, source: &Arc<InputFile>, number: u32, origin: Origin, content: Content<'_>) {
        self.stopped = self.stopped || self.visitor.game(RawGame { source, number, origin, content }).is_break();
    }

    pub(super) fn fault(&mut self, source: InputFile, code: Code, message: String) {
        let (source, number) = match self.last.take() {
            Some((last, number)) if last.name == source.name => (last, number + 1),
            _ => (Arc::new(source), 1),
        };
        self.emit(&source, number, Origin::START, Content::Fault(&ReadFault { code, message }));
    }

    /// Whether all of a member is in another shard. An empty game then stands for it, which is only counted.
    pub(super) fn passes_over(&mut self, member: &InputFile) -> bool {
        let is_elsewhere = self.options.shard.zip(member.shard_key).is_some_and(|(shard, key)| !shard.has_key(key));
        if is_elsewhere {
            self.emit(&Arc::new(member.clone()), 1, Origin::START, Content::Bytes(&[]));
        }
        is_elsewhere
    }

    pub(super) fn cannot_unpack(&mut self, source: InputFile, error: &io::Error) {
        self.fault(source, code_of(error), format!("cannot unpack it: {error}"));
    }

    /// `nesting` counts the archives around the stream. Returns whether it could be read to its end.
    pub fn stream(&mut self, source: InputFile, stream: &mut dyn Read, nesting: u32) -> bool {
        self.checked_stream(source, stream, nesting, Check::None)
    }

    /// As [`stream`](Self::stream), for one that only shows at its end whether its bytes are right.
    pub(super) fn checked_stream(
        &mut self,
        mut source: InputFile,
        stream: &mut dyn Read,
        nesting: u32,
        check: Check,
    ) -> bool {
        let mut window = Window::default();
        window.fill(self.buffer, stream);
        while window.ended.is_none() && window.end < check.most_bytes() {
            window.fill(self.buffer, stream);
        }
        if let Some(Err(error)) = &window.ended
            && check.spoils_all(error)
        {
            self.cannot_unpack(source, error);
            return false;
        }
        let head = &self.buffer[..window.end];
        let container = Container::sniff(head);
        let utf16 = self.utf16(head).filter(|_| !source.was_utf16);
        if container.is_none() && utf16.is_none() {
            source.format = ImportFormat::detect(&source.name, head);
            return self.games(source, window, stream);
        }
        let head = if window.end > WINDOW { self.take_buffer(window.end) } else { head.to_vec() };
        let mut whole =
            Replayed { bytes: Cursor::new(head), failure: window.ended.and_then(Result::err) }.chain(stream);
        match container {
            Some(container) => self.container(container, source, &mut whole, nesting),
            None => {
                let mut text = DecodeReaderBytesBuilder::new().encoding(utf16).strip_bom(true).build(whole);
                self.stream(InputFile { was_utf16: true, ..source }, &mut text, nesting)
            }
        }
    }

    /// The first bytes of a buffer that is too large to copy, or to keep.
    fn take_buffer(&mut self, length: usize) -> Vec<u8> {
        self.buffer.truncate(length);
        std::mem::take(self.buffer)
    }

    fn utf16(&self, head: &[u8]) -> Option<&'static Encoding> {
        match head {
            [0xFF, 0xFE, ..] | [b'(', 0, _, 0, ..] => Some(UTF_16LE),
            [0xFE, 0xFF, ..] | [0, b'(', 0, _, ..] => Some(UTF_16BE),
            _ => self.options.encoding.filter(|&given| given == UTF_16LE || given == UTF_16BE),
        }
    }

    fn games(&mut self, source: InputFile, mut window: Window, stream: &mut dyn Read) -> bool {
        let source = Arc::new(source);
        let mut buffer = std::mem::take(self.buffer);
        let mut number = 0;
        let mut origin = Origin::START;
        let mut skipping = false;
        while !self.stopped {
            let bytes = &buffer[window.start..window.end];
            let ended = window.ended.is_some();
            let is_oversize = |length| length > MOST_GAME_BYTES;
            let is_full = is_oversize(bytes.len().saturating_sub(sgf::LOOKAHEAD));
            let next_game = if ended || is_full { sgf::next_game } else { sgf::next_game_in_part };
            let next = match source.format {
                Some(format) => format.next_game(bytes),
                None if skipping => sgf::next_root(bytes),
                None => sgf::next_record(bytes, ended || is_full, || {
                    let starts_at_game = number > 0 && !bytes.starts_with(b"<");
                    next_game(bytes, if starts_at_game { 0 } else { sgf::game_start(bytes)? })
                }),
            };
            let next = next.filter(|next| ended || next + sgf::LOOKAHEAD <= bytes.len());
            let length = match next {
                Some(next) => next,
                // A game that the stream failed in may look whole.
                None if matches!(window.ended, Some(Err(_))) => break,
                None if ended => bytes.len(),
                None if skipping || is_full => bytes.len().saturating_sub(sgf::LOOKAHEAD),
                None => {
                    window.fill(&mut buffer, stream);
                    continue;
                }
            };
            if !skipping && (length > 0 || ended) {
                number += 1;
                match self.fault_of(&source, &bytes[..length], number, is_oversize(length)) {
                    Some(fault) => self.emit(&source, number, origin, Content::Fault(&fault)),
                    None => self.emit(&source, number, origin, Content::Bytes(&bytes[..length])),
                }
            }
            if next.is_none() && ended {
                break;
            }
            origin = origin.after(&bytes[..length]);
            window.start += length;
            skipping = next.is_none();
            if skipping {
                window.fill(&mut buffer, stream);
            }
        }
        *self.buffer = buffer;
        let Some(Err(error)) = window.ended else { return true };
        let code = if source.packing == Packing::Plain { Code::UnreadableFile } else { code_of(&error) };
        self.last = Some((Arc::clone(&source), number));
        self.fault(
            InputFile::clone(&source),
            code,
            format!("cannot read on: {error}{}", doubt_of_earlier(&source, &error)),
        );
        false
    }

    fn fault_of(&self, source: &InputFile, bytes: &[u8], number: u32, is_oversize: bool) -> Option<ReadFault> {
        if is_oversize {
            return Some(ReadFault { code: Code::GameTooLarge, message: "the game is larger than 64 MiB".to_owned() });
        }
        // Zstandard starts with a `(` too, and a stump of it is too short to be known.
        let may_be_record = || bytes.len() > 3 && (bytes.starts_with(b"(") || sgf::game_start(bytes).is_some());
        let is_false_archive = number == 1
            && source.packing != Packing::Compressed
            && source.format.is_none()
            && is_container_name(source.name.as_bytes())
            && !may_be_record();
        is_false_archive.then(|| ReadFault {
            code: Code::CorruptArchive,
            message: "it does not start as an archive does".to_owned(),
        })
    }
}
