//! Reads one file on the calling thread, with the default settings.

use std::path::Path;

use encoding_rs::Encoding;

use super::{Flow, Inputs, Scanner, ScannerOptions, WalkedFile};
use crate::game::{GameReader, GameView, Profile};
use crate::record::raw::RawGame;

/// Goes through the games of a file or an archive for as long as `visit` says so.
pub fn read_file(
    path: &Path,
    encoding: Option<&'static Encoding>,
    visit: &mut dyn FnMut(&GameView<'_>) -> Flow,
) -> Flow {
    read_walked_file(WalkedFile { path: path.to_owned(), depth: 0, fault: None, held: None }, encoding, visit)
}

pub fn read_walked_file(
    file: WalkedFile,
    encoding: Option<&'static Encoding>,
    visit: &mut dyn FnMut(&GameView<'_>) -> Flow,
) -> Flow {
    let profile = Profile { encoding, ..Profile::default() };
    let mut reader = GameReader::new(None, None);
    let mut read = |raw: RawGame<'_>| reader.read(raw, &profile, &mut *visit);
    let options = ScannerOptions { inputs: &Inputs::default(), encoding, progress: None };
    Scanner::new(options, &mut Vec::new(), &mut read).read(file)
}
