//! A small number for each point of a board, as it changes from move to move.

use super::plane::HISTORY;
use crate::go::Size;

/// The time of a track's first position. The times before it are its history.
pub const FIRST: u16 = HISTORY as u16 - 1;

/// A point has had a value other than 0 for a while.
#[derive(Clone, Copy)]
pub struct HeldValue {
    /// Row by row from the top.
    pub point: u16,
    pub value: u8,
    from: u16,
    /// The first time at which it no longer has it.
    until: u16,
}

impl HeldValue {
    /// A bit for each of the last positions in which it holds, with `time` lowest. It must have begun by then.
    #[inline]
    pub fn history(self, time: u16) -> u8 {
        // This runs for every stone of every position, and a table is quicker than a shift.
        const NEWEST: [u8; HISTORY as usize + 1] = [0, 0x01, 0x03, 0x07, 0x0f, 0x1f, 0x3f, 0x7f, 0xff];
        let newest = |positions: u16| NEWEST[usize::from(positions.min(HISTORY.into()))];
        newest(time + 1 - self.from) & !newest((time + 1).saturating_sub(self.until))
    }
}

/// The spans, in the order in which they begin.
#[derive(Default)]
pub struct Track(Box<[HeldValue]>);

impl Track {
    #[inline]
    pub fn begun_by(&self, time: u16) -> impl Iterator<Item = HeldValue> {
        self.0.iter().copied().take_while(move |span| span.from <= time)
    }

    /// Brings into the processor's cache what a position of the stones will need, which is about a span for each move.
    #[inline]
    pub fn fetch(&self, time: u16) {
        const IN_A_CACHE_LINE: usize = 64 / size_of::<HeldValue>();
        let needed = &self.0[..self.0.len().min(usize::from(time) + IN_A_CACHE_LINE)];
        std::hint::black_box(needed.iter().step_by(IN_A_CACHE_LINE).fold(0, |sum, span| sum ^ span.value));
    }

    pub fn at(&self, time: u16) -> impl Iterator<Item = HeldValue> {
        self.begun_by(time).filter(move |span| time < span.until)
    }
}

/// Makes tracks, going forward in time.
pub struct Tracker {
    spans: Vec<HeldValue>,
    /// For each point, the span that has not ended.
    open: Vec<Option<u32>>,
}

impl Tracker {
    pub fn new(size: Size) -> Tracker {
        Tracker { spans: Vec::new(), open: vec![None; size.area()] }
    }

    pub fn value(&self, point: u16) -> u8 {
        self.open[usize::from(point)].map_or(0, |span| self.spans[span as usize].value)
    }

    pub fn set(&mut self, point: u16, value: u8, time: u16) {
        if value == self.value(point) {
            return;
        }
        let open = &mut self.open[usize::from(point)];
        if let Some(span) = open.take() {
            self.spans[span as usize].until = time;
        }
        if value != 0 {
            *open = Some(self.spans.len() as u32);
            self.spans.push(HeldValue { point, value, from: time, until: u16::MAX });
        }
    }

    pub fn track(&self) -> Track {
        Track(self.spans[..].into())
    }

    /// Begins the next track, which has `time` as its [`FIRST`]. It keeps only the history that this needs.
    pub fn restart(&mut self, time: u16) {
        let elapsed = time - FIRST;
        self.spans.retain(|span| span.until > elapsed);
        for (span, index) in self.spans.iter_mut().zip(0..) {
            span.from = span.from.saturating_sub(elapsed);
            match span.until {
                u16::MAX => self.open[usize::from(span.point)] = Some(index),
                _ => span.until -= elapsed,
            }
        }
    }
}
