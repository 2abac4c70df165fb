//! Pages to read: the help, a colonist's profile, and a notice in full.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::text::spaced;
use crate::tui::app::{App, Overlay, Page};
use crate::tui::keymap::{BINDINGS, Context};

use crate::tui::widgets::{self, fit, paragraph, wrap};

const HELP_COLUMN: usize = 50;
const PAGE_WIDTH: usize = 76;

impl App {
    pub(super) fn draw_page(&mut self, page: Page, scroll: usize, buffer: &mut Buffer) {
        let screen_width = usize::from(buffer.area.width).saturating_sub(4);
        let width = if page != Page::Profile && screen_width >= 2 * HELP_COLUMN {
            2 * HELP_COLUMN
        } else {
            screen_width.min(PAGE_WIDTH)
        };
        let (title, lines) = match page {
            Page::Help => ("Help".to_owned(), self.help(width)),
            Page::Profile => (
                self.profile().map(|profile| profile.name.clone()).unwrap_or_default(),
                self.profile_page(width),
            ),
            Page::Details => (self.keys.fill(&self.frame.notice.text), self.details_page(width)),
        };
        let inside = self.frame_popup(&title, width, lines.len(), buffer);
        let scroll = widgets::scrolled(lines, scroll, " ↓ more ", inside, buffer);
        self.overlay = Some(Overlay::Page { page, scroll });
    }

    fn help(&self, width: usize) -> Vec<Line<'static>> {
        let theme = self.theme;
        let mut keys: Vec<Vec<Span>> = Vec::new();
        for (context, heading) in Context::HEADED {
            if !heading.is_empty() {
                keys.push(vec![Span::styled(fit(heading, HELP_COLUMN), theme.faint())]);
            }
            let helped =
                BINDINGS.iter().filter(|binding| binding.context == context && !binding.help.is_empty());
            keys.extend(helped.map(|binding| {
                vec![
                    Span::styled(format!(" {}", fit(&self.keys.shown(binding), 8)), theme.accent()),
                    Span::raw(fit(binding.help, HELP_COLUMN - 9)),
                ]
            }));
        }
        let second =
            if width >= 2 * HELP_COLUMN { keys.split_off(keys.len().div_ceil(2)) } else { Vec::new() };
        let rows = keys.into_iter().zip(second.into_iter().chain(std::iter::repeat(Vec::new())));
        let intro = "You say what the colony wants. Each colonist scores what it could do, and the dice pick among the best.";
        let mut lines: Vec<Line> =
            wrap(intro, width).into_iter().map(Line::raw).chain([Line::default()]).collect();
        lines.extend(rows.map(|(left, right)| left.into_iter().chain(right).collect::<Line>()));
        lines.extend([
            Line::default(),
            Line::styled(
                "On the map, letters are colonists, ░ is a site and ! is marked for harvest",
                theme.faint(),
            ),
        ]);
        let rules = &self.frame.rules;
        let looks = rules
            .terrains
            .values()
            .map(|it| (it.look, &it.name))
            .chain(rules.kinds.values().map(|it| (it.look, &it.name)));
        let legend: Vec<[Span; 2]> = looks
            .map(|(look, name)| {
                [
                    Span::styled(format!(" {} ", theme.glyph(look)), theme.ink(look.colour)),
                    Span::raw(fit(&spaced(name), 12)),
                ]
            })
            .collect();
        lines.extend(
            legend.chunks((width / 15).max(1)).map(|row| row.iter().flatten().cloned().collect::<Line>()),
        );
        lines
    }

    fn profile_page(&self, width: usize) -> Vec<Line<'static>> {
        const HEADING: usize = 8;
        let Some(profile) = self.profile() else { return Vec::new() };
        let mut lines = vec![Line::raw(profile.status.clone()), Line::default()];
        lines.extend(self.need_lines(&profile.needs, width).into_iter().chain([Line::default()]));
        for (heading, text) in &profile.facts {
            let headings = std::iter::once(*heading).chain(std::iter::repeat(""));
            let wrapped = headings.zip(wrap(text, width.saturating_sub(HEADING)));
            lines.extend(wrapped.map(|(heading, text)| {
                Line::from(vec![Span::styled(fit(heading, HEADING), self.theme.accent()), Span::raw(text)])
            }));
        }
        lines
    }

    /// Lines that fit are left as they are, since an error's marks line up with the text above them.
    fn details_page(&self, width: usize) -> Vec<Line<'static>> {
        let details = self.frame.notice.details.iter().flat_map(|details| details.lines());
        let lines = details.flat_map(|line| {
            let style = match line.split(':').next() {
                Some("error") => self.theme.warning(),
                Some("warning") => self.theme.accent(),
                _ => Style::new(),
            };
            if line.width() <= width {
                vec![Line::styled(line.to_owned(), style)]
            } else {
                paragraph(line, width, style)
            }
        });
        lines.collect()
    }
}
