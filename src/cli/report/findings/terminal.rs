//! Findings as text: one line each, or with the source line and a caret.

use std::io::{self, Write};

use annotate_snippets::{Level, Renderer, Snippet};
use anstyle::AnsiColor;

use super::{FindingWriter, sentence};
use crate::commands::validate::CheckedGame;
use crate::corpus::output::Output;
use crate::game::Located;
use crate::game::check::play::is_illegal_move;
use crate::game::draw::Palette;
use crate::record::diagnostic::text::harmless;
use crate::record::diagnostic::{Remedy, Severity};

pub struct Terminal(pub Palette);

impl FindingWriter for Terminal {
    fn game(&mut self, game: &CheckedGame, out: &mut Output) -> io::Result<()> {
        // One miscopied move can make many later ones illegal, so only the first is shown in full.
        let first_illegal = game.findings.iter().position(is_illegal_in_main_line);
        for (index, finding) in game.findings.iter().enumerate() {
            if is_illegal_in_main_line(finding) && first_illegal != Some(index) {
                continue;
            }
            let Located { origin, severity, code, .. } = finding;
            let color = [AnsiColor::Cyan, AnsiColor::Yellow, AnsiColor::Red][*severity as usize];
            let style = self.0.style(color.on_default().bold());
            let file = harmless(&game.source.name);
            let message = sentence(game, finding);
            writeln!(
                out,
                "{file}:{}:{}: {style}{}[{code}]{style:#}: {message}",
                origin.line,
                origin.column,
                severity.name()
            )?;
            self.snippet(finding, out)?;
            if first_illegal == Some(index) {
                point_to_remedy(finding, &game.findings[index + 1..], out)?;
            }
        }
        Ok(())
    }
}

pub fn is_illegal_in_main_line(finding: &Located) -> bool {
    finding.severity == Severity::Error
        && is_illegal_move(finding.code)
        && finding.move_number.is_some()
        && finding.variation.is_none()
}

fn point_to_remedy(first: &Located, later: &[Located], out: &mut Output) -> io::Result<()> {
    let illegal = later.iter().filter(|finding| is_illegal_in_main_line(finding));
    let moves: Vec<_> =
        illegal.filter_map(|finding| Some(format!("{} ({})", finding.move_number?, finding.code))).collect();
    if !moves.is_empty() {
        writeln!(out, "  later illegal moves, which may follow from this one: {}", moves.join(", "))?;
    }
    match first.remedy {
        Remedy::Mend => writeln!(out, "  `sgfkit mend` looks for the cause"),
        _ => writeln!(
            out,
            "  it seems to have been played so; --allow-forfeits accepts a last move that lost by forfeit"
        ),
    }
}

impl Terminal {
    fn snippet(&self, finding: &Located, out: &mut Output) -> io::Result<()> {
        let Some(snippet) = &finding.snippet else { return Ok(()) };
        let text = harmless(&snippet.text);
        let [start, end] = [snippet.marked.start, snippet.marked.end]
            .map(|at| text.floor_char_boundary(harmless(&snippet.text[..at]).len()));
        let level = [Level::Note, Level::Warning, Level::Error][finding.severity as usize];
        let source = Snippet::source(&text).line_start(finding.origin.line as usize).annotation(level.span(start..end));
        let renderer = if self.0.is_colored { Renderer::styled() } else { Renderer::plain() };
        // The crate's own title would give the column within the excerpt, so ours stands in for it.
        let rendered = renderer.render(level.title("").snippet(source)).to_string();
        rendered.lines().skip(1).try_for_each(|line| writeln!(out, "{line}"))
    }
}
