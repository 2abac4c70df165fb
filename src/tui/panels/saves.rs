//! Drawing the box that names a save, and the browser's rows.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::base::text::printable;
use crate::files::{SaveEntry, file_stem};
use crate::tui::app::App;
use crate::tui::widgets::{self, fit};

pub const BROWSER_WIDTH: usize = 74;

impl App {
    pub(super) fn draw_naming(&self, buffer: &mut Buffer) {
        let inside = self.frame_popup("Save as", 56, 4, buffer);
        let (theme, stem) = (self.theme, file_stem(self.typed.value()));
        let (note, style) = match (self.is_name_taken(), self.is_sure) {
            (true, true) => (format!("Enter again replaces {stem}.save."), theme.warning()),
            (true, false) => (format!("{stem}.save exists already."), theme.accent()),
            (false, _) => (format!("It will be {stem}.save."), theme.faint()),
        };
        let scroll = self.typed.visual_scroll(usize::from(inside.width).saturating_sub(1));
        let shown: String = self.typed.value().chars().skip(scroll).collect();
        let name = Line::styled(
            printable(&shown),
            if self.is_name_fresh { Style::new().underlined() } else { Style::new() },
        );
        let keys = Line::styled("Enter saves, and Esc goes back.", theme.faint());
        widgets::lines([name, Line::default(), Line::styled(note, style), keys], inside, buffer);
        let x = inside.x.saturating_add(self.typed.visual_cursor().saturating_sub(scroll) as u16);
        buffer.set_style(
            Rect { x, width: 1, height: 1, ..inside }.intersection(inside),
            Style::new().reversed(),
        );
    }

    pub(super) fn save_line(&self, save: &SaveEntry) -> Line<'static> {
        let style = if save.label.is_ok() { Style::new() } else { self.theme.faint() };
        Line::styled(fit(&save.row(), BROWSER_WIDTH), style)
    }
}
