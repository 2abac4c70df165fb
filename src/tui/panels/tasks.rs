//! The task board: who holds each task, or why it waits.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::spaced;
use crate::inspect::Task;
use crate::rules::Hue;
use crate::tui::app::App;
use crate::tui::layout::Panel;
use crate::tui::widgets::{self, first_shown, fit, wrap};
use crate::world::Priority;

const HOLDER_WIDTH: usize = 8;

impl App {
    pub(super) fn draw_tasks(&mut self, buffer: &mut Buffer) {
        let length = self.frame.tasks.length;
        self.rows[Panel::Tasks as usize] = self.row(Panel::Tasks).min(length.saturating_sub(1));
        let count = if self.frame.tasks.has_more { format!("over {length}") } else { length.to_string() };
        let corner = if !self.frame.view_request.filters.tasks.is_empty() {
            format!("{count} with “{}”", self.frame.view_request.filters.tasks)
        } else if self.focus == Panel::Tasks && !self.areas.is_compact {
            "<who> who? <priority> priority, <cancel> cancel".to_owned()
        } else {
            format!("{}: {count}", self.frame.team.1)
        };
        let inside = self.frame_panel(Panel::Tasks, "Tasks", &corner, buffer);
        let width = usize::from(inside.width);
        if length == 0 && self.frame.view_request.filters.tasks.is_empty() {
            let advice = wrap(
                &self.keys.fill("The board is empty. Tasks come from sites (<build>), stock targets (<stock>) and marks (<mark>)."),
                width,
            );
            return widgets::lines(
                advice.into_iter().map(|line| Line::styled(line, self.theme.faint())),
                inside,
                buffer,
            );
        }
        // A task that waits takes a second line, so only half of the rows are sure to fit.
        let shown = (first_shown(self.row(Panel::Tasks), length, usize::from(inside.height).div_ceil(2))
            ..length)
            .take(inside.height.into());
        let rows = shown
            .filter_map(|index| Some((index, self.task_lines(self.frame.tasks.get(index)?, width))))
            .collect();
        self.list(rows, self.highlighted(Panel::Tasks), inside, buffer);
    }

    fn task_lines(&self, task: &Task, width: usize) -> Vec<Line<'static>> {
        let theme = self.theme;
        let place = task.at.map_or(String::new(), |at| format!(" {at}"));
        let what = match &task.item {
            Some(item) => {
                format!("{} {} {} → {}{place}", task.verb(), task.count, spaced(item), task.purpose)
            }
            None => format!("{} {}{place}", task.verb(), task.purpose),
        };
        let (holder, style) = match (&task.holder, &task.waiting) {
            (Some(holder), _) => (holder.as_str(), theme.ink(Hue::Green)),
            (None, Some(_)) => ("waits", theme.ink(Hue::Yellow)),
            (None, None) => ("open", theme.faint()),
        };
        let flag = match task.priority {
            Priority::High => "↑",
            Priority::Normal => " ",
            Priority::Low => "↓",
        };
        let first = [
            Span::styled(flag, theme.accent()),
            Span::styled(fit(&what, width.saturating_sub(HOLDER_WIDTH + 2)), Style::new()),
            Span::styled(format!(" {}", fit(holder, HOLDER_WIDTH)), style),
        ];
        let reason =
            task.waiting.iter().map(|reason| Line::styled(fit(&format!("   {reason}"), width), style));
        [Line::from(first.to_vec())].into_iter().chain(reason).collect()
    }
}
