//! The proposals of `mend`, with a diagram.

use std::fmt::Write;

use crate::commands::mend::Diagnosed;
use crate::game::draw::{Drawing, Palette};
use crate::game::mend::Proposal;
use crate::go::Rectangle;
use crate::record::replay::ReplayCursor;
use crate::record::{Play, Record};

/// How many lines are drawn around the points, which is as far as the network looks.
const MARGIN: u8 = 4;

/// With a palette, the best proposal is drawn too.
pub fn text(diagnosed: &Diagnosed<'_>, diagram: Option<Palette>) -> String {
    let Diagnosed { record, diagnosis, .. } = diagnosed;
    let mut text = diagnosed.to_string();
    if let Some((palette, drawing)) =
        diagram.and_then(|palette| Some((palette, draw(record, &diagnosis.proposals[0])?)))
    {
        let mut bytes = Vec::new();
        _ = drawing.write_text(palette, &mut bytes);
        _ = writeln!(text, "\n{}", String::from_utf8_lossy(&bytes));
    }
    text
}

/// The board as the player saw it before the move. `None` if the proposal names no point.
fn draw(record: &Record<'_>, proposal: &Proposal) -> Option<Drawing> {
    let number = proposal.number?;
    let area = Rectangle::between(proposal.point.or(proposal.proposed)?, proposal.proposed.or(proposal.point)?);
    let mut drawing = Drawing::new(&ReplayCursor::after_move(record, number - 1).board().position());
    drawing.crop(area, MARGIN);
    drawing.last_move = record.moves().take(number as usize - 1).last().and_then(Play::point);
    let mut legend = format!("Before move {number}: X is Black, O is White");
    for (point, label, meaning) in [(proposal.point, "a", "recorded"), (proposal.proposed, "b", "proposed")] {
        if let Some(point) = point {
            drawing.label(point, label);
            _ = write!(legend, ", {label} is the {meaning} point");
        }
    }
    drawing.footer = vec![legend];
    Some(drawing)
}
