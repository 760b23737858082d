//! The temporary file that holds each game's moves and description.

use std::io::{BufWriter, Read, Result, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::game::compare::Description;

/// Those of a few thousand games stay in memory, so that a small run needs no folder to write in.
const MOST_BYTES_IN_MEMORY: usize = 4 << 20;
/// Large enough to make few system calls.
const BUFFER_BYTES: usize = 64 << 10;

fn trouble(error: std::io::Error) -> std::io::Error {
    std::io::Error::new(error.kind(), format!("cannot use a temporary file; TMPDIR chooses where it goes: {error}"))
}

pub struct Spool {
    file: BufWriter<SpooledTempFile>,
    /// Where each game's moves start, and then its description; the last is the end of the file.
    offsets: Vec<u64>,
}

impl Spool {
    pub fn new() -> Result<Spool> {
        Ok(Spool {
            file: BufWriter::with_capacity(BUFFER_BYTES, tempfile::spooled_tempfile(MOST_BYTES_IN_MEMORY)),
            offsets: vec![0],
        })
    }

    pub fn push(&mut self, play: &[u8], description: Option<&Description>) -> Result<()> {
        for part in [play, &description.map(serde_json::to_vec).transpose()?.unwrap_or_default()] {
            self.file.write_all(part).map_err(trouble)?;
            self.offsets.push(self.offsets.last().unwrap_or(&0) + part.len() as u64);
        }
        Ok(())
    }

    fn part(&mut self, index: usize) -> Result<Vec<u8>> {
        let mut bytes = vec![0; (self.offsets[index + 1] - self.offsets[index]) as usize];
        self.file.seek(SeekFrom::Start(self.offsets[index])).map_err(trouble)?;
        self.file.get_mut().read_exact(&mut bytes).map_err(trouble)?;
        Ok(bytes)
    }

    pub fn play(&mut self, game: usize) -> Result<Vec<u8>> {
        self.part(2 * game)
    }

    pub fn description(&mut self, game: usize) -> Result<Description> {
        Ok(serde_json::from_slice(&self.part(2 * game + 1)?)?)
    }
}
