//! Text for a terminal.

use anstyle::Style;

/// Colours, or none.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub is_colored: bool,
}

impl Palette {
    pub fn style(self, style: Style) -> Style {
        if self.is_colored { style } else { Style::new() }
    }
}
