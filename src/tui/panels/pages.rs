//! Pages to read: the help, the legend, a colonist's profile, and a notice in full.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::text::spaced;
use crate::rules::Hue;
use crate::tui::app::{App, Overlay, Page};
use crate::tui::keys::{BINDINGS, Context};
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
            Page::Details => (self.keys.fill(&self.frame.status.notice.text), self.details_page(width)),
            Page::Look => (format!("At {}", self.frame.place.at), self.look_page(width)),
            Page::Story(leaf) => ("Annals".to_owned(), self.story_pages(leaf, width)),
            Page::Ending => (self.frame.name.clone(), self.ending_page(width)),
        };
        // The tabs of the story page are all one size, so that the box stays still.
        let height =
            if matches!(page, Page::Story(_)) { usize::from(buffer.area.height) } else { lines.len() };
        let mut inside = self.frame_popup(&title, width, height, buffer);
        if let (Page::Story(leaf), 3..) = (page, inside.height) {
            widgets::lines([self.leaves(leaf)], inside, buffer);
            (inside.y, inside.height) = (inside.y + 2, inside.height - 2);
        }
        let scroll = widgets::scrolled(lines, scroll, " ↓ more ", inside, buffer);
        self.overlay = Some(Overlay::Page { page, scroll });
    }

    fn help(&self, width: usize) -> Vec<Line<'static>> {
        let theme = self.theme;
        let mut keys: Vec<Vec<Span>> = Vec::new();
        for (heading, contexts) in Context::HEADED {
            if !heading.is_empty() {
                keys.push(vec![Span::styled(fit(heading, HELP_COLUMN), theme.faint())]);
            }
            let helped = BINDINGS
                .iter()
                .filter(|binding| contexts.contains(&binding.context) && !binding.help.is_empty());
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
        lines
    }

    fn look_page(&self, width: usize) -> Vec<Line<'static>> {
        const ENTRY: usize = 16;
        let (theme, rules) = (self.theme, &self.frame.rules);
        let details = self.frame.place.details.iter().map(|detail| crate::base::text::capitalised(detail));
        let mut lines = Vec::from_iter(details.flat_map(|detail| paragraph(&detail, width, Style::new())));
        lines.extend([Line::default(), self.rule("Legend", width)]);
        let things = rules
            .terrains
            .values()
            .map(|it| (it.look.clone(), &it.name))
            .chain(rules.kinds.values().map(|it| (it.look.clone(), &it.name)));
        let things = things
            .map(|(look, name)| (theme.glyph(&look).to_string(), theme.ink(look.colour.hue()), spaced(name)));
        let creatures = rules.types.values().filter_map(|it| {
            Some((it.glyph?.to_string(), theme.team(Default::default(), it.threat > 0.0), spaced(&it.name)))
        });
        let signs = [
            ("Ab", Hue::Plain, "a colonist"),
            ("░", Hue::Cyan, "a site"),
            ("..", Hue::Brown, "indoors"),
            ("!", Hue::Orange, "to harvest"),
            ("•", Hue::Orange, "their route"),
        ];
        let signs =
            signs.map(|(sign, colour, meaning)| (sign.to_owned(), theme.ink(colour), meaning.to_owned()));
        let entry = |(glyph, style, name): (String, Style, String)| {
            [Span::styled(fit(&glyph, 3), style), Span::raw(fit(&name, ENTRY - 3))]
        };
        let legend = Vec::from_iter(signs.into_iter().chain(creatures).chain(things).map(entry));
        lines.extend(
            legend.chunks((width / ENTRY).max(1)).map(|row| row.iter().flatten().cloned().collect::<Line>()),
        );
        lines.extend(paragraph("What is grey is bare, or has run out.", width, theme.faint()));
        lines
    }

    fn profile_page(&self, width: usize) -> Vec<Line<'static>> {
        let Some(profile) = self.profile() else { return Vec::new() };
        let mut lines = vec![Line::raw(profile.status.clone()), Line::default()];
        lines.extend(self.need_lines(&profile.needs, width).into_iter().chain([Line::default()]));
        lines
    }

    /// Lines that fit are left as they are, since an error's marks line up with the text above them.
    fn details_page(&self, width: usize) -> Vec<Line<'static>> {
        let details = self.frame.status.notice.details.iter().flat_map(|details| details.lines());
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
