//! The bytes of each record, compressed. Short records only compress well together, so they are kept in blocks.

use std::cell::RefCell;
use std::io::{Read, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

/// A block is closed at this length. Opening a game unpacks its whole block.
const BLOCK_BYTES: usize = 64 << 10;

thread_local! {
    /// A new one for each block would leave holes in memory that are larger than the blocks.
    static ENCODER: RefCell<DeflateEncoder<Vec<u8>>> = RefCell::new(DeflateEncoder::new(Vec::new(), Compression::new(2)));
}

struct TextPlace {
    block: u32,
    bytes: Range<u32>,
}

#[derive(Default)]
pub struct GameTexts {
    places: Vec<TextPlace>,
    blocks: Vec<Box<[u8]>>,
    /// The block that is being filled.
    open: Vec<u8>,
}

impl GameTexts {
    pub fn push(&mut self, text: &[u8]) {
        let start = self.open.len() as u32;
        self.open.extend_from_slice(text);
        self.places.push(TextPlace { block: self.blocks.len() as u32, bytes: start..self.open.len() as u32 });
        if self.open.len() >= BLOCK_BYTES {
            self.close_block();
        }
    }

    fn close_block(&mut self) {
        if self.open.is_empty() {
            return;
        }
        let packed =
            ENCODER.with_borrow_mut(|encoder| encoder.write_all(&self.open).and_then(|()| encoder.reset(Vec::new())));
        self.blocks.push(packed.expect("memory takes what is written").as_slice().into());
        self.open.clear();
    }

    pub fn append(&mut self, mut more: GameTexts) {
        self.close_block();
        more.close_block();
        let before = self.blocks.len() as u32;
        self.places.extend(more.places.into_iter().map(|place| TextPlace { block: before + place.block, ..place }));
        self.blocks.append(&mut more.blocks);
    }

    /// One of the texts that were appended.
    pub fn get(&self, index: usize) -> Vec<u8> {
        let TextPlace { block, bytes } = &self.places[index];
        let mut text = vec![0; bytes.end as usize];
        DeflateDecoder::new(&*self.blocks[*block as usize]).read_exact(&mut text).expect("the block was packed here");
        text.split_off(bytes.start as usize)
    }
}
