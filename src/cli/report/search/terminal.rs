//! A pattern and its continuations in ASCII, which lines up in any font.

use std::io::{self, Write};

use super::super::listing::Width;
use super::Answer;
use crate::game::draw::{Drawing, Palette, who_alternates};

impl Answer<'_> {
    pub fn write_text(&self, palette: Palette, width: Width, out: &mut impl Write) -> io::Result<()> {
        let letters = if self.groups.is_some() { Vec::new() } else { self.letters() };
        let mut drawing = Drawing::of_pattern(self.pattern(), &letters);
        drawing.footer.extend(self.pattern().numbered().first().map(|stone| who_alternates(stone.odd_color())));
        drawing.write_text(palette, out)?;
        writeln!(out)?;
        width.write_paragraph(&self.summary(), out)?;
        if let Some(groups) = &self.groups {
            writeln!(out)?;
            groups.listing(usize::MAX).write_text(width, "", out)?;
            writeln!(out)?;
            return width.write_paragraph(&Answer::group_remark(groups), out);
        }
        if !self.rows.is_empty() {
            writeln!(out)?;
            self.continuation_listing().write_text(width, "", out)?;
            writeln!(out)?;
            width.write_paragraph(&self.continuation_remark(), out)?;
        }
        if !self.first_hits.is_empty() {
            writeln!(out)?;
            self.first_hits.iter().try_for_each(|hit| writeln!(out, "{}", hit.line()))?;
            self.hit_remark().iter().try_for_each(|remark| width.write_paragraph(remark, out))?;
        }
        Ok(())
    }
}
