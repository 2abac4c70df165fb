//! Pages to read: the help, a colonist's profile, and the whole working behind a score.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::base::text::spaced;
use crate::tui::app::{App, Overlay, Page};
use crate::tui::keymap::{BINDINGS, Context};
use crate::tui::layout::Panel;
use crate::tui::widgets::{self, fit, wrap};

const HELP_COLUMN: usize = 48;
const PAGE_WIDTH: usize = 76;

impl App {
    pub(super) fn draw_page(&mut self, page: Page, scroll: usize, buffer: &mut Buffer) {
        let screen_width = usize::from(buffer.area.width).saturating_sub(4);
        let width = if page == Page::Help && screen_width >= 2 * HELP_COLUMN {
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
            Page::Working => ("The working".to_owned(), self.working_page(width)),
        };
        let inside = self.frame_popup(&title, width, lines.len(), buffer);
        let hidden = lines.len().saturating_sub(inside.height.into());
        self.overlay = Some(Overlay::Page { page, scroll: scroll.min(hidden) });
        if scroll < hidden && !inside.is_empty() {
            let border = Rect { y: inside.bottom(), height: 1, ..inside };
            widgets::lines([Line::from(" ↓ more ").right_aligned()], border, buffer);
        }
        widgets::lines(lines.into_iter().skip(scroll.min(hidden)), inside, buffer);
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
                    Span::styled(format!(" {}", fit(binding.shown, 7)), theme.accent()),
                    Span::raw(fit(binding.help, HELP_COLUMN - 8)),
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
                    Span::styled(format!(" {} ", look.glyph), theme.ink(look.colour)),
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

    /// Every candidate of the highlighted goal, in full.
    fn working_page(&self, width: usize) -> Vec<Line<'static>> {
        let goal = self.candidates().get(self.row(Panel::Scores)).map(|candidate| &candidate.goal);
        let candidates = self.explanation().into_iter().flat_map(|explanation| &explanation.candidates);
        let rules = &self.frame.rules;
        let about =
            goal.and_then(|name| rules.names.goals.find(name)).map_or("", |id| &rules.goals[id].about);
        let mut lines: Vec<Line> =
            wrap(about, width).into_iter().map(|text| Line::styled(text, self.theme.faint())).collect();
        for candidate in candidates.filter(|candidate| Some(&candidate.goal) == goal) {
            let heading = format!("{} ({})", candidate.title(), candidate.standing());
            lines.extend(
                wrap(&heading, width).into_iter().map(|text| Line::styled(text, self.theme.accent())),
            );
            lines.extend(
                candidate
                    .working()
                    .iter()
                    .flat_map(|step| wrap(step, width.saturating_sub(2)))
                    .map(|text| Line::raw(format!("  {text}"))),
            );
            lines.push(Line::default());
        }
        lines.pop();
        lines
    }
}
