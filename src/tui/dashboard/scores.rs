//! The selected NPC's mind at a glance: why it does what it does, the options in play, and its needs.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::Tick;
use crate::base::text::spaced;
use crate::inspect::Candidate;
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{
    Click, Entry, Surface, first_that_fits, meter, need_meters, stepped, whole_sentences, wrap,
};
use crate::tui::ranking::Ranking;
use crate::tui::shared::Shared;
use crate::tui::theme::series_hue;
use crate::view::Profile;

const MOST_BARS: usize = 5;
const STORY_LINES: usize = 4;
/// The cells for a score and a chance.
const FIGURES: usize = 10;

#[derive(Default)]
pub struct Scores {
    /// How many bars there was room for.
    room: usize,
}

impl Scores {
    /// The rows that the panel would like, including its heading.
    pub fn height_wanted(width: u16, ui: &Shared) -> usize {
        let needs = ui.profile().map_or(0, |it| {
            need_meters(&it.needs, usize::from(width).saturating_sub(2), false, ui.theme).len()
        });
        1 + STORY_LINES + 1 + MOST_BARS + 2 + needs
    }

    /// The best few of the options in play. What is being done always has a place among them.
    fn bars<'a>(&self, ranking: &Ranking<'a>) -> Vec<&'a Candidate> {
        let mut in_play = Vec::from_iter(ranking.candidates.iter().copied().filter(|it| it.rank.is_some()));
        if let Some(current) =
            in_play.iter().position(|it| ranking.is_current(it)).filter(|&place| place >= self.room)
        {
            in_play.swap(self.room.saturating_sub(1), current);
        }
        in_play.truncate(self.room);
        in_play
    }

    fn row(bars: &[&Candidate], ui: &Shared) -> usize {
        bars.iter().position(|bar| Some(&bar.goal) == ui.goal.as_ref()).unwrap_or(0)
    }

    fn bar(
        candidate: &Candidate,
        is_current: bool,
        profile: &Profile,
        width: usize,
        ui: &Shared,
    ) -> Line<'static> {
        let (score, bar) = (candidate.score.unwrap_or(0.0), width.saturating_sub(FIGURES));
        let hue = profile
            .chart
            .series
            .iter()
            .position(|series| *series.goal == candidate.goal)
            .map_or(Hue::Grey, series_hue);
        let label =
            first_that_fits(&[candidate.label.clone(), spaced(&candidate.goal)], bar.saturating_sub(1));
        // A last resort stands below goals that score less, so it says what it is.
        let chance = match candidate.tier {
            _ if candidate.chance > 0.0 => format!("{:.0}%", candidate.chance * 100.0),
            Some(crate::utility::Tier::LastResort) => "last".to_owned(),
            _ => String::new(),
        };
        let figures = Span::styled(
            format!(" {score:.2} {chance:>4}"),
            if is_current { Style::new() } else { ui.theme.faint() },
        );
        let line = Line::from_iter(meter(&label, "", score, bar, hue, ui.theme).into_iter().chain([figures]));
        if is_current { line.style(Style::new().bold()) } else { line }
    }

    /// One line that sums up the goals for which there is no room for a bar.
    fn fold(ranking: &Ranking, shown: usize, width: usize) -> String {
        let in_play = ranking.candidates.iter().filter(|it| it.rank.is_some()).count();
        match in_play - shown {
            0 if in_play == ranking.candidates.len() => String::new(),
            0 => first_that_fits(
                &["nothing else is worth doing now".to_owned(), "nothing else".to_owned()],
                width,
            ),
            lower => format!("{lower} more in play"),
        }
    }
}

impl Component for Scores {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (ranking, theme) = (Ranking::of(ui, ui.shows_decision, None), ui.theme);
        let title = ui.profile().map_or("Scores".to_owned(), |profile| format!("{}'s scores", profile.name));
        let when = ranking
            .explanation
            .filter(|_| ui.shows_decision)
            .map(|it| format!("as at {}", Tick(it.tick).time_of_day()));
        let inside = surface.heading(
            area,
            &title,
            &[when.as_deref().unwrap_or("<inspect> why?")],
            Some(Action::Inspect),
        );
        let (Some(profile), width) = (ui.profile(), usize::from(inside.width)) else { return };
        // On a small screen the needs get the lines that are left, and the most pressing come first.
        let mut needs = profile.needs.clone();
        let spare = usize::from(inside.height).saturating_sub(STORY_LINES + 4);
        if need_meters(&needs, width, false, theme).len() > spare {
            needs.sort_by(|a, b| a.goodness.total_cmp(&b.goodness));
        }
        let needs = Vec::from_iter(need_meters(&needs, width, false, theme).into_iter().take(spare));
        let has_caption = area.height > 12 && !ui.shows_decision && profile.is_deciding;
        let [story, caption, options, meters] = Layout::vertical([
            Length(STORY_LINES as u16),
            Length(has_caption.into()),
            Fill(1),
            Length(needs.len() as u16),
        ])
        .areas(inside);
        // The story is of a choice that has been made, and live bars are not, so a line parts them.
        surface.lines(caption, [Line::styled("If they chose again now:", theme.faint())]);
        let told = whole_sentences(&profile.story(ui.shows_decision, false), width, STORY_LINES);
        surface.lines(
            story,
            if told.is_empty() { wrap(&profile.status, width) } else { told }.into_iter().map(Line::raw),
        );
        surface.lines(meters, needs);
        surface.target(meters, Click::Act(Action::Profile));

        self.room = usize::from(options.height).saturating_sub(1).min(MOST_BARS);
        let bars = self.bars(&ranking);
        let lines = bars.iter().map(|it| Self::bar(it, ranking.is_current(it), profile, width, ui));
        let fold = Line::styled(Self::fold(&ranking, bars.len(), width), theme.faint());
        let entries = lines.chain([fold]).enumerate().map(|(row, line)| Entry::row(row, line));
        surface.list(options, entries.collect(), Some(Self::row(&bars, ui)));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::List]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        let bars = self.bars(&Ranking::of(ui, ui.shows_decision, None));
        let (row, length) = (Self::row(&bars, ui), bars.len());
        match action {
            Action::Move(0, dy, is_far) => {
                ui.goal = bars.get(stepped(row, dy, is_far, length)).map(|bar| bar.goal.clone())
            }
            Action::Confirm | Action::Inspect => return self.click(Click::Row(row), ui),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let Click::Row(row) = click else { return Response::Ignored };
        let ranking = Ranking::of(ui, ui.shows_decision, None);
        let goal = self.bars(&ranking).get(row).map(|bar| bar.goal.clone()).or(ranking.goal_at(row));
        ui.post(Intent::Inspect { goal, decided: ui.shows_decision });
        Response::Handled
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        Hint::new(
            Hue::Grey,
            "Each option's score, and its chance if they were free now. <confirm> shows the working.",
        )
    }
}
