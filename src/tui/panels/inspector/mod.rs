//! The inspector: one colonist's choice in a sentence, the ranked goals, and one of four views of
//! the highlighted goal.

mod lists;
mod why;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use crate::base::Tick;
use crate::base::text::spaced;
use crate::inspect::Candidate;
use crate::rules::Hue;
use crate::tui::app::{App, Hit};
use crate::tui::inspector::{Inspector, View};
use crate::tui::widgets::{self, bar, first_shown, fit};
use crate::utility::Tier;

/// Narrower than this, the list of goals leaves the target and the tier to the view beside it.
const WIDE_LIST: usize = 56;

pub struct InspectorAreas {
    story: Rect,
    goals: Rect,
    framed_view: Rect,
    pub view: Rect,
}

impl App {
    pub fn inspector_areas(&self) -> InspectorAreas {
        let body = self.areas.body;
        let [story, below] =
            Layout::vertical([Length(if body.width < 120 { 4 } else { 3 }), Fill(1)]).areas(body);
        let goals_width =
            if body.width < 120 { (body.width * 3 / 8).max(28) } else { (body.width / 2).min(84) };
        let [goals, framed_view] = Layout::horizontal([Length(goals_width), Fill(1)]).areas(below);
        InspectorAreas {
            story: story.inner(Margin::new(1, 0)),
            goals,
            framed_view,
            view: framed_view.inner(Margin::new(2, 1)),
        }
    }

    pub(super) fn draw_inspector(&mut self, inspector: Inspector, buffer: &mut Buffer) {
        let areas = self.inspector_areas();
        if let Some(profile) = self.profile() {
            widgets::lines(
                self.story(profile, areas.story.width.into(), areas.story.height.into()),
                areas.story,
                buffer,
            );
        }
        self.draw_goals(inspector, areas.goals, buffer);
        self.frame_half(inspector.is_in_view).render(areas.framed_view, buffer);
        self.draw_tabs(inspector, areas.framed_view, buffer);
        match inspector.view {
            View::Why => self.draw_why(inspector, areas.view, buffer),
            View::WhatIf => self.draw_flips(inspector, areas.view, buffer),
            View::Tune => self.draw_tunables(inspector, areas.view, buffer),
            View::Breakpoints => self.draw_breakpoints(inspector, areas.view, buffer),
        }
    }

    fn frame_half(&self, has_focus: bool) -> Block<'static> {
        match has_focus && self.overlay.is_none() {
            true => {
                Block::bordered().border_type(BorderType::Thick).border_style(self.theme.ink(Hue::Orange))
            }
            false => Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.faint()),
        }
    }

    fn draw_tabs(&mut self, inspector: Inspector, frame: Rect, buffer: &mut Buffer) {
        let border = Rect { height: 1, ..frame }.intersection(frame).inner(Margin::new(1, 0));
        let mut x = border.x;
        for (number, (view, name)) in View::ALL.into_iter().enumerate() {
            let tab = match view == inspector.view {
                true => Line::styled(format!("[{}]", self.keys.fill(name)), self.theme.accent()),
                false => Line::styled(format!(" {} ", self.keys.fill(name)), Style::reset()),
            };
            let area = Rect { x, width: tab.width() as u16, ..border }.intersection(border);
            x = x.saturating_add(tab.width() as u16);
            tab.render(area, buffer);
            self.hits.push(Hit { area, row: 0, column: Some(number) });
        }
    }

    fn draw_goals(&mut self, inspector: Inspector, area: Rect, buffer: &mut Buffer) {
        let theme = self.theme;
        let (when, ink) = match self.explanation() {
            Some(it) if inspector.shows_decision => {
                (format!(" AS DECIDED at {} ", Tick(it.tick).time_of_day()), Hue::Cyan)
            }
            None if inspector.shows_decision => (" AS DECIDED ".to_owned(), Hue::Cyan),
            _ => (" LIVE, if free now ".to_owned(), Hue::Green),
        };
        let group = inspector.group.map_or(String::new(), |group| format!(" only {} ", group.name()));
        let frame = self
            .frame_half(!inspector.is_in_view)
            .title(Span::styled(when, theme.ink(ink).bold().reversed()));
        frame.title_bottom(Line::styled(group, theme.accent())).render(area, buffer);

        let [heading, list] = Layout::vertical([Length(1), Fill(1)]).areas(area.inner(Margin::new(1, 1)));
        let (candidates, highlighted, width) = (self.candidates(), self.goal_row(), usize::from(list.width));
        let titles = match width.checked_sub(WIDE_LIST) {
            Some(more) => format!(
                "    {}{}{}tier   chance",
                fit("goal", 15),
                fit("target", more + 12),
                fit("score", 12)
            ),
            None => format!("    {} score chance", fit("goal", width.saturating_sub(17))),
        };
        widgets::lines([Line::styled(titles, theme.faint())], heading, buffer);
        let shown = (first_shown(highlighted, candidates.len(), list.height.into())..candidates.len())
            .take(list.height.into());
        let rows = shown.map(|row| (row, vec![self.goal_line(candidates[row], width)])).collect();
        self.list(rows, Some(highlighted), list, buffer);
    }

    fn goal_line(&self, candidate: &Candidate, width: usize) -> Line<'static> {
        let theme = self.theme;
        let rank = candidate.rank.map_or(String::new(), |rank| rank.to_string());
        let start = format!("{}{rank:>2} ", if self.is_marked(candidate) { '▶' } else { ' ' });
        let (name, reason) = (spaced(&candidate.goal), candidate.reason.as_deref().unwrap_or_default());
        let (Some(score), Some(_)) = (candidate.score, candidate.rank) else {
            let name_width = if width < WIDE_LIST { width.saturating_sub(17) } else { 14 };
            let reason = &match candidate.score.filter(|_| candidate.cause.is_some()) {
                _ if width < WIDE_LIST => candidate.gist().to_owned(),
                Some(score) => format!("{score:.2}, but {reason}"),
                None => reason.to_owned(),
            };
            return Line::styled(
                format!(
                    "{start}{} {}",
                    fit(&name, name_width),
                    fit(reason, width.saturating_sub(name_width + 5))
                ),
                theme.faint(),
            );
        };
        let style = if candidate.chance > 0.0 { Style::new() } else { theme.faint() };
        let (tier, tier_style) = match candidate.tier {
            Some(Tier::Urgent) => ("urgent", theme.warning()),
            Some(Tier::LastResort) => ("last", style),
            _ => ("normal", style),
        };
        let chance = match candidate.tier {
            Some(Tier::LastResort) if width < WIDE_LIST && candidate.chance == 0.0 => "  last".to_owned(),
            _ => format!("{:>5.0}%", candidate.chance * 100.0),
        };
        let Some(more) = width.checked_sub(WIDE_LIST) else {
            let flag = Span::styled(if candidate.tier == Some(Tier::Urgent) { "!" } else { " " }, tier_style);
            let text = format!("{start}{} {score:>5.2}", fit(&name, width.saturating_sub(17)));
            return Line::from(vec![Span::styled(text, style), flag, Span::styled(chance, style)]);
        };
        Line::from(vec![
            Span::styled(
                format!("{start}{} {} {score:.2} ", fit(&name, 14), fit(&candidate.about, more + 11)),
                style,
            ),
            Span::styled(
                format!("{} ", bar(score, 6)),
                if candidate.chance > 0.0 { theme.ink(Hue::Blue) } else { style },
            ),
            Span::styled(fit(tier, 7), tier_style),
            Span::styled(chance, style),
        ])
    }
}
