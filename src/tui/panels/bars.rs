//! The three single lines: clock and stocks, status, and keys.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::base::Id;
use crate::base::english::counted;
use crate::base::text::{capitalised, duration, spaced};
use crate::rules::Hue;
use crate::tui::app::{App, Hit, Tool};
use crate::tui::layout::Panel;
use crate::tui::widgets::fit;
use crate::view::{Pace, Tone};
use crate::world::Suggested;

/// For how many ticks an alert stays on the status line.
const ALERT_LASTS: u32 = 90;

impl App {
    pub(super) fn draw_bars(&mut self, buffer: &mut Buffer) {
        self.top_line().render(self.areas.top, buffer);
        let (text, style) = self.status();
        Line::styled(fit(&format!(" {}", self.keys.fill(&text)), self.areas.status.width.into()), style)
            .render(self.areas.status, buffer);
        self.draw_keys(buffer);
    }

    fn top_line(&self) -> Line<'static> {
        let (frame, theme, rules) = (&self.frame, self.theme, &self.frame.rules);
        let times = rules
            .times
            .iter()
            .filter(|time| time.hours.include(frame.now))
            .map(|time| format!(" {}", spaced(&time.name)));
        let speed = frame.status.speed.map_or("max".to_owned(), |rate| format!("{rate}/s"));
        let past = theme.ink(Hue::Purple).bold().reversed();
        let (pace, style) = match frame.status.pace {
            _ if frame.now < frame.status.target => (
                format!(
                    " REWINDING: {} to go ",
                    counted(frame.status.target.since(frame.now) as usize, "tick")
                ),
                past,
            ),
            pace if self.is_in_past() => {
                let playing = if pace == Pace::Paused { String::new() } else { format!("▶ {speed} ") };
                (
                    format!(" THE PAST, {} ago {playing}", duration(frame.status.present.since(frame.now))),
                    past,
                )
            }
            Pace::Paused => (format!(" PAUSED {speed} "), theme.accent().reversed()),
            Pace::Running => (format!(" ▶ {speed} "), theme.ink(Hue::Green).bold()),
            Pace::ToDecision(..) => (" ▶ to the next choice ".to_owned(), theme.ink(Hue::Green).bold()),
            Pace::ToIdle(_) => (" ▶ until it is done ".to_owned(), theme.ink(Hue::Green).bold()),
        };
        let mut spans = vec![
            Span::styled(
                if self.areas.is_compact {
                    " ".to_owned()
                } else {
                    format!(" {}  ", fit(&frame.name, 24).trim_end())
                },
                theme.accent(),
            ),
            Span::styled(
                format!("{}{}  ", capitalised(&frame.now.to_string()), times.collect::<String>()),
                Style::new().bold(),
            ),
            self.season(),
            Span::styled(pace, style),
        ];
        if frame.is_sheltering {
            spans.extend([Span::raw(" "), Span::styled(" SHELTER ", theme.warning().reversed())]);
        }
        if frame.has_steward {
            spans.push(Span::styled("  steward", theme.ink(Hue::Cyan)));
        }
        spans.extend(
            frame.status.director.map(|status| Span::styled(format!("  {status}"), theme.ink(Hue::Cyan))),
        );
        if !rules.tuning.is_empty() {
            spans.push(Span::styled("  tuned", theme.ink(Hue::Yellow)));
        }
        if !frame.status.breakpoints.is_empty() {
            spans.push(Span::styled(
                format!("  {}", counted(frame.status.breakpoints.len(), "breakpoint")),
                theme.ink(Hue::Pink),
            ));
        }
        for crate::view::Headline { title, value, .. } in &frame.headlines {
            let (title, value) = (
                Span::styled(format!("  {title} "), theme.faint()),
                Span::styled(format!("{:.0}", value.floor()), Style::new().bold()),
            );
            if Line::from(spans.clone()).width() + title.width() + value.width()
                <= self.areas.top.width.into()
            {
                spans.extend([title, value]);
            }
        }
        // Targets come first, since a narrow screen cuts the line short.
        let targeted = frame.stocks.iter().filter(|stock| stock.target > 0);
        let owned = frame
            .stocks
            .iter()
            .filter(|stock| stock.target == 0 && stock.owned > 0 && stock.goods.index() < rules.items.len());
        let mut width = Line::from(spans.clone()).width();
        for stock in targeted.chain(owned) {
            let name = Span::styled(format!("  {} ", spaced(&rules.names.goods[stock.goods])), theme.faint());
            let count = if stock.target > 0 {
                format!("{}/{}", stock.owned, stock.target)
            } else {
                stock.owned.to_string()
            };
            width += name.width() + count.len();
            let style = if stock.owned < stock.target.into() { theme.ink(Hue::Yellow) } else { Style::new() };
            spans.extend(
                [name, Span::styled(count, style)]
                    .into_iter()
                    .filter(|_| width <= self.areas.top.width.into()),
            );
        }
        Line::from(spans)
    }

    fn season(&self) -> Span<'static> {
        let Some(date) = self.frame.rules.calendar.date(self.frame.now) else { return Span::raw("") };
        let (season, year) =
            (date.season, if date.year > 1 { format!(", year {}", date.year) } else { String::new() });
        let text = format!("{} {}/{}{year}  ", capitalised(&spaced(&season.name)), date.day, season.days);
        Span::styled(text, self.theme.ink(season.colour.map_or(Hue::Moss, crate::rules::Colour::hue)).bold())
    }

    /// It has rows of its own, so that no menu hides it.
    pub(super) fn lesson(&self, width: usize) -> Vec<Line<'static>> {
        let text = self
            .frame
            .objective
            .as_ref()
            .and_then(|objective| objective.lesson.as_deref())
            .unwrap_or_default();
        crate::tui::widgets::hanging(
            " » ",
            &self.keys.fill(text),
            width.saturating_sub(1),
            self.theme.ink(Hue::Cyan).bold(),
        )
    }

    /// The most pressing thing that there is to say.
    fn status(&self) -> (String, Style) {
        let (frame, theme) = (&self.frame, self.theme);
        let alert = frame.alerts.first().filter(|line| frame.now.since(line.tick) < ALERT_LASTS);
        let refusal = frame.order_preview.as_ref().and_then(|order_preview| order_preview.refusal.as_ref());
        match (&self.notice, self.tool, refusal) {
            _ if self.overlay == Some(crate::tui::app::Overlay::Finding) => {
                (self.finding_prompt(), theme.accent())
            }
            (Some(notice), ..) => {
                (notice.text.clone(), if notice.is_problem { theme.warning() } else { theme.ink(Hue::Green) })
            }
            (None, Some(Tool::Build { .. }), Some(refusal)) => {
                (format!("{}.", capitalised(refusal)), theme.warning())
            }
            (None, Some(tool), _) => (self.instructions(tool), theme.accent()),
            (None, None, _) if let Some(hint) = self.inspection_hint() => hint,
            (None, None, _) => match (alert, self.steered(), &frame.suggestion) {
                (Some(alert), ..) => {
                    let jump = if alert.at.is_some() { " Press <alert> to look." } else { "" };
                    match alert.tone {
                        Tone::Alert => (format!("! {}{jump}", alert.text), theme.warning()),
                        _ => (format!("{}{jump}", alert.text), theme.story()),
                    }
                }
                (None, ..) if self.focus == Panel::Tasks => (
                    "<who> asks who would do it, <priority> changes its priority, <cancel> cancels it."
                        .to_owned(),
                    theme.faint(),
                ),
                // The map's own edge is too short for this.
                (None, None, _)
                    if self.areas.is_compact
                        && self.focus == Panel::Map
                        && frame.place.description.len() + 8 > self.areas.inside(Panel::Map).width.into() =>
                {
                    (frame.place.description.clone(), Style::new())
                }
                (None, Some(colonist), _) => (
                    format!("You are {}. Walk up to something and press <confirm>.", colonist.name),
                    theme.accent(),
                ),
                (None, None, Some(suggestion)) => {
                    let key =
                        if matches!(suggestion.order, Suggested::Build(_)) { "<build>" } else { "<stock>" };
                    (format!("» {} Press {key}.", suggestion.text), theme.ink(Hue::Cyan).bold())
                }
                (None, None, None)
                    if let Some(objective) = frame
                        .objective
                        .as_ref()
                        .filter(|objective| objective.lesson.is_none() && !frame.has_steward) =>
                {
                    (format!("» {}. {}", objective.text, objective.about), theme.ink(Hue::Cyan))
                }
                (None, None, None) if frame.status.pace == Pace::Paused => {
                    ("Paused. Press <pause> to let time run.".to_owned(), theme.faint())
                }
                (None, None, None) => (String::new(), Style::new()),
            },
        }
    }

    fn inspection_hint(&self) -> Option<(String, Style)> {
        let (frame, theme) = (&self.frame, self.theme);
        let annotations = frame.picture.annotations.as_ref().filter(|_| self.inspector.is_none());
        let note = annotations.and_then(|it| it.notes.get(&self.cursor));
        Some(match (annotations, note) {
            _ if frame.status.is_file_broken => {
                ("The world file has mistakes, so its older rules are in force.".to_owned(), theme.warning())
            }
            _ if frame.now < frame.status.target => (
                "Running the game again up to that moment. <back> gives up.".to_owned(),
                theme.ink(Hue::Purple),
            ),
            (_, Some(note)) => (format!("{}: {note}", self.cursor), Style::new()),
            (Some(annotations), _) => (annotations.legend.clone(), theme.ink(Hue::Cyan)),
            _ if self.is_in_past() && self.inspector.is_none() => (
                "<pause> plays it back, <branch> plays on from here as a new branch, <back> returns."
                    .to_owned(),
                theme.ink(Hue::Purple),
            ),
            _ if self.inspector.is_some() => {
                let hint = match self.is_showing_decision() {
                    true => {
                        "These are the scores that the dice were rolled on. <live_or_decided> shows them live."
                    }
                    false => {
                        "This is how they would rank things now. <live_or_decided> shows the last decision."
                    }
                };
                (hint.to_owned(), theme.faint())
            }
            _ if self.focus == Panel::Timeline => (
                "<left> goes back in time, and <up> to the decision before. Or click.".to_owned(),
                theme.faint(),
            ),
            _ => return None,
        })
    }

    fn instructions(&self, tool: Tool) -> String {
        let corner = if self.anchor.is_some() {
            "move to the other corner and press <confirm>"
        } else {
            "press <confirm> at one corner"
        };
        match tool {
            Tool::Build { kind, facing, filled } => {
                let (name, kind) =
                    (spaced(&self.frame.rules.kinds[kind].name), &self.frame.rules.kinds[kind]);
                let turned =
                    if kind.size.area() > 1 { format!(" facing {}", facing.name()) } else { String::new() };
                match self.anchor {
                    Some(_)
                        if let Some(reason) = self
                            .frame
                            .order_preview
                            .as_ref()
                            .and_then(|order_preview| order_preview.skipped.as_ref()) =>
                    {
                        format!("<confirm> leaves gaps at ××: {reason}.")
                    }
                    Some(_) => {
                        format!("Dragging {name}{turned}{}: {corner}.", if filled { ", filled" } else { "" })
                    }
                    None => format!(
                        "Placing a {name}{turned}: move it with the arrows, then <confirm>. <back> when done."
                    ),
                }
            }
            Tool::Mark(mark) => format!(
                "Marking an area to {}: {corner}.",
                crate::base::text::spaced(mark.name(&self.frame.rules))
            ),
            Tool::Cancel => format!("Cancelling sites and marks: {corner}."),
        }
    }

    fn draw_keys(&mut self, buffer: &mut Buffer) {
        let (area, theme) = (self.areas.keys, self.theme);
        let entry = |key: String, label: &str| {
            Line::from(vec![
                Span::raw(" "),
                Span::styled(key, theme.accent()),
                Span::raw(format!(" {label} ")),
            ])
        };
        let help = entry(self.keys.fill("<help>"), "help");
        let mut x = area.x;
        let room = area.right().saturating_sub(help.width() as u16);
        let entries = self
            .keys
            .on_bar(&self.contexts())
            .into_iter()
            .map(|binding| entry(self.keys.shown(binding), binding.label));
        let mut placed: Vec<(usize, Line, u16)> = Vec::new();
        for (place, line) in entries.enumerate() {
            let left = x;
            x = x.saturating_add(line.width() as u16);
            if x <= room {
                placed.push((place, line, left));
            }
        }
        for (row, line, left) in placed.into_iter().chain([(usize::MAX, help, room)]) {
            let area = Rect { x: left, width: line.width() as u16, ..area }.intersection(area);
            line.render(area, buffer);
            self.hits.push(Hit { area, row, column: None });
        }
    }
}
