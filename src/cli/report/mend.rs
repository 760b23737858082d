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

/// The board before the first illegal move, with the points of the best proposal, and what its labels mean.
pub fn draw_fault(diagnosed: &Diagnosed<'_>) -> (Drawing, String) {
    let Diagnosed { record, diagnosis, .. } = diagnosed;
    let best = &diagnosis.proposals[0];
    let number = diagnosis.first_illegal;
    let illegal = record.moves().nth(number as usize - 1).and_then(Play::point).filter(|&at| record.size.contains(at));
    let mut drawing = Drawing::new(&ReplayCursor::after_move(record, number - 1).board().position());
    drawing.last_move = illegal;
    let mut legend = format!("Before move {number}{}", if illegal.is_some() { ", which is ringed" } else { "" });
    let suspect = best.point.filter(|&point| Some(point) != illegal);
    for (point, label, meaning) in [(suspect, "a", "recorded"), (best.proposed, "b", "proposed")] {
        if let Some((point, number)) = point.zip(best.number) {
            drawing.label(point, label);
            _ = write!(legend, "; {label} is the {meaning} point of move {number}");
        }
    }
    if let Some(area) =
        [illegal, suspect, best.proposed].into_iter().flatten().map(Rectangle::from).reduce(Rectangle::union)
    {
        drawing.crop(area, MARGIN);
    }
    (drawing, legend + ".")
}
