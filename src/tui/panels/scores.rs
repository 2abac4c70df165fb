//! The selected colonist's mind: ranked candidates, the breakdown behind one, and scores over time.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::timeline::top_of;
use crate::base::Tick;
use crate::base::text::{duration, spaced};
use crate::inspect::{Candidate, Explanation, Term};
use crate::rules::Hue;
use crate::tui::app::App;
use crate::tui::layout::Panel;
use crate::tui::widgets::{self, bar, first_shown, fit, paragraph, wrap};
use crate::utility::Tier;
use crate::view::{Profile, SPANS};

impl App {
    pub(super) fn draw_scores(&mut self, buffer: &mut Buffer) {
        let length = self.candidates().len();

        let when = match self.explanation().filter(|_| self.shows_decision) {
            Some(decision) => format!("as at {}", Tick(decision.tick).time_of_day()),
            None if self.shows_decision => "as decided".to_owned(),
            None => "live".to_owned(),
        };
        let is_compact = self.areas.is_compact;
        let corner = if is_compact {
            when
        } else {
            format!(
                "{}; <live_or_decided> switches",
                if self.shows_decision { &when } else { "live, if free now" }
            )
        };
        let title = self
            .profile()
            .map_or("Scores".to_owned(), |profile| format!("Scores: {}", fit(&profile.name, 16).trim_end()));
        let inside = self.frame_panel(Panel::Scores, &title, &corner, buffer);
        let Some(profile) = self.profile() else { return };
        let (width, height) = (usize::from(inside.width), inside.height);
        let [story, list, working, chart] = Layout::vertical([
            Length(if is_compact && !self.shows_decision { 1 } else { 4 }),
            Fill(1),
            Length(if height < 10 {
                0
            } else if height >= 20 {
                6
            } else if self.shows_decision && height < 14 {
                3
            } else {
                5
            }),
            Length(if height >= 18 && self.timeline.is_none() { (height / 4 + 1).min(12) } else { 0 }),
        ])
        .areas(inside);
        widgets::lines(self.story(profile, width, story.height.into()), story, buffer);
        self.draw_chart(profile, chart, buffer);
        let (candidates, highlighted) = (self.candidates(), self.row(Panel::Scores));
        if let Some(candidate) = candidates.get(highlighted) {
            widgets::lines(
                [self.rule(&candidate.title(), width)].into_iter().chain(self.breakdown(candidate, width)),
                working,
                buffer,
            );
        }
        let shown = (first_shown(highlighted, length, list.height.into())..length).take(list.height.into());
        let rows = shown
            .map(|index| (index, vec![self.candidate_line(candidates[index], profile, width)]))
            .collect();
        self.list(rows, self.highlighted(Panel::Scores), list, buffer);
    }

    /// What they are doing and why, then the plan with its present step marked.
    pub(super) fn story(&self, profile: &Profile, width: usize, height: usize) -> Vec<Line<'static>> {
        let is_current = |decision: &&Explanation| {
            self.is_showing_decision()
                || (height > 1
                    && (decision.chosen == profile.goal || profile.goal.is_none())
                    && profile.is_deciding)
        };
        let sentence =
            profile.decision.as_ref().filter(is_current).map_or(profile.status.clone(), |decision| {
                let time = Tick(decision.tick).time_of_day();
                match profile.is_deciding {
                    true => format!("{time} {}", decision.summary),
                    false => format!("{} At {time}: {}", profile.status, decision.summary),
                }
            });
        let mut lines = paragraph(
            &sentence,
            width,
            if self.inspector.is_some() { Style::new().bold() } else { Style::new() },
        );
        // In the inspector the plan always has its line.
        if self.inspector.is_some() {
            lines.truncate(height.saturating_sub(1));
        }
        // A long plan is shown from the step under way.
        let whole: usize = profile.plan.iter().map(|(step, _)| step.len() + 3).sum();
        let done = if whole + 6 > width {
            profile.plan.iter().position(|&(_, is_now)| is_now).unwrap_or(0)
        } else {
            0
        };
        let steps = profile.plan.iter().skip(done).map(|(step, is_now)| match is_now {
            true => Span::styled(format!(" [{step}]"), self.theme.accent()),
            false => Span::styled(format!(" {step}"), self.theme.faint()),
        });
        if !profile.plan.is_empty() {
            lines.push([Span::styled("plan:", self.theme.faint())].into_iter().chain(steps).collect());
        }
        lines
    }

    /// Whether it is what was chosen, or among live scores, what is being done.
    pub(super) fn is_marked(&self, candidate: &Candidate) -> bool {
        let goal = if self.is_showing_decision() {
            self.explanation().and_then(|it| it.chosen.as_ref())
        } else {
            self.profile().and_then(|it| it.goal.as_ref())
        };
        goal == Some(&candidate.goal)
    }

    fn candidate_line(&self, candidate: &Candidate, profile: &Profile, width: usize) -> Line<'static> {
        let theme = self.theme;
        let is_marked = self.is_marked(candidate);
        let name_width = (width * 3 / 10).min(16);
        let name =
            format!("{}{} ", if is_marked { '▶' } else { ' ' }, fit(&spaced(&candidate.goal), name_width));
        let rest = width.saturating_sub(name_width + 2);
        let Some(score) = candidate.score.filter(|&score| score > 0.0) else {
            return Line::styled(
                format!("{name}{}", fit(candidate.reason.as_deref().unwrap_or_default(), rest)),
                theme.faint(),
            );
        };
        let is_in_draw = candidate.chance > 0.0;
        let ink = profile
            .chart
            .series
            .iter()
            .position(|series| *series.goal == candidate.goal)
            .map_or(Style::new(), |number| theme.series(number));
        let bar_width = (rest / 3).min(16);
        let standing = match (&candidate.reason, candidate.tier) {
            (Some(reason), _) => reason.clone(),
            (None, Some(Tier::Urgent)) => format!("{:>3.0}% urgent", candidate.chance * 100.0),
            (None, _) if self.areas.is_compact => format!("{:>3.0}%", candidate.chance * 100.0),
            (None, _) => format!("{:>3.0}% chance", candidate.chance * 100.0),
        };
        Line::from(vec![
            Span::styled(name, if is_marked { Style::new().bold() } else { Style::new() }),
            Span::styled(bar(score, bar_width), if is_in_draw { ink } else { theme.faint() }),
            Span::raw(format!(" {score:.2} ")),
            Span::styled(
                fit(&standing, rest.saturating_sub(bar_width + 6)),
                if is_in_draw { Style::new() } else { theme.faint() },
            ),
        ])
    }

    /// Each consideration's input and result, then how they make the score.
    fn breakdown(&self, candidate: &Candidate, width: usize) -> Vec<Line<'static>> {
        let (theme, name_width) = (self.theme, (width / 4).min(16));
        let bar_width = if self.areas.is_compact { 0 } else { width / 10 };
        let line = |name: &str, reading: String, result: f32| {
            let [full, empty] =
                widgets::gauge(result * 100.0, bar_width, theme.ink(Hue::Blue), theme.faint());
            Line::from(vec![
                Span::raw(format!(" {} ", fit(&spaced(name), name_width))),
                Span::styled(fit(&reading, width.saturating_sub(name_width + bar_width + 10)), theme.faint()),
                Span::raw(format!(" → {result:.2} ")),
                full,
                empty,
            ])
        };
        let input =
            |value: f32| if value.abs() >= 10.0 { format!("{value:.0}") } else { format!("{value:.2}") };
        let considered = candidate
            .considerations
            .iter()
            .map(|it| line(&it.name, format!("{:>4} {}", input(it.input), it.reads), it.weighted));
        let effects = candidate
            .effects
            .iter()
            .filter(|it| it.value != 0.0)
            .map(|it| line(&it.on, format!("{:.2} × {:.0}%", it.urgency, it.seeming()), it.value));
        let total = candidate.score.map_or_else(
            || candidate.reason.clone().unwrap_or_default(),
            |score| format!("{} = {score:.3}", Term::sum(&candidate.terms)),
        );
        considered
            .chain(effects)
            .chain(
                wrap(&total, width.saturating_sub(1))
                    .into_iter()
                    .map(|text| Line::styled(format!(" {text}"), theme.faint())),
            )
            .collect()
    }

    fn draw_chart(&self, profile: &Profile, area: Rect, buffer: &mut Buffer) {
        let [legend, plot] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let heading = Span::styled(format!("─ last {}: ", duration(SPANS[0])), self.theme.faint());
        let rest = Span::styled("─".repeat(area.width.into()), self.theme.faint());
        widgets::lines(
            [Line::from([vec![heading], self.legend(&profile.chart), vec![rest]].concat())],
            legend,
            buffer,
        );
        let [scale, plot] = Layout::horizontal([Length(4), Fill(1)]).areas(plot);
        let label = |row: u16| match row {
            0 => format!("{:<3.1}│", top_of(&profile.chart)),
            _ if row + 1 == scale.height => "0  │".to_owned(),
            _ => "   │".to_owned(),
        };
        widgets::lines(
            (0..scale.height).map(|row| Line::styled(label(row), self.theme.faint())),
            scale,
            buffer,
        );
        self.draw_series(&profile.chart, plot, buffer);
    }
}
