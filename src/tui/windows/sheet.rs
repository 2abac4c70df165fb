//! The selected NPC's character sheet.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::page::Reading;
use crate::base::text::capitalised;
use crate::rules::Hue;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{hanging, meter, need_meters, padded, paragraph, side_by_side};
use crate::tui::shared::Shared;
use crate::tui::theme::Theme;
use crate::view::{Profile, Sheet, ViewRequest};
use crate::world::Priority;

const GUTTER: usize = 3;

pub struct CharacterSheet;

type Lines = Vec<Line<'static>>;

/// Lays out the boxes of one column.
#[derive(Clone, Copy)]
struct Column {
    width: usize,
    theme: Theme,
}

impl Column {
    /// Nothing if there is nothing to say.
    fn section(self, heading: &str, lines: Lines) -> Lines {
        if lines.is_empty() {
            lines
        } else {
            [vec![Line::default(), self.theme.rule(heading, self.width)], lines].concat()
        }
    }

    fn text(self, text: &str) -> Lines {
        paragraph(text, self.width, Style::new())
    }

    /// Each name in bold, with the rules' line about it below.
    fn described(self, things: &[(String, String)]) -> Lines {
        let lines = things.iter().flat_map(|(name, about)| {
            [
                paragraph(&capitalised(name), self.width, Style::new().bold()),
                hanging(Span::raw("  "), about, self.width, self.theme.faint()),
            ]
        });
        lines.flatten().collect()
    }

    /// A reason after its amount, which is green or red.
    fn weighed(self, amount: f32, reason: &str) -> Lines {
        let hue = if amount < 0.0 { Hue::Red } else { Hue::Green };
        hanging(
            Span::styled(format!("{:>+4} ", amount.round() as i32), self.theme.ink(hue)),
            reason,
            self.width,
            Style::new(),
        )
    }

    fn mood(self, sheet: &Sheet) -> Lines {
        let Some(mood) = &sheet.mood else { return Vec::new() };
        let course =
            format!("{:.0}, and heading for {:.0}. It starts from {:.0}.", mood.level, mood.due, mood.start);
        [self.text(&course), mood.reasons.iter().flat_map(|(by, reason)| self.weighed(*by, reason)).collect()]
            .concat()
    }

    fn skills(self, sheet: &Sheet) -> Lines {
        let each = (self.width.saturating_sub(1)) / 2;
        let bar = |(name, level): &(String, f32)| {
            meter(name, &format!("{level:.0}"), level / 100.0, each, Hue::Blue, self.theme).to_vec()
        };
        sheet
            .skills
            .chunks(2)
            .map(|pair| Line::from(Vec::from_iter(pair.iter().map(bar)).join(&Span::raw(" "))))
            .collect()
    }

    fn people(self, sheet: &Sheet) -> Lines {
        let lines = sheet.acquaintances.iter().flat_map(|other| {
            let mut lines = Self { width: self.width.saturating_sub(3), ..self }
                .weighed(other.opinion, &format!("{}: {}", other.name, other.reasons.join(", ")));
            for (number, line) in lines.iter_mut().enumerate() {
                line.spans
                    .splice(..0, [if number == 0 { self.theme.badge(other.token) } else { Span::raw("  ") }]);
            }
            lines
        });
        lines.collect()
    }

    /// How they are now.
    fn state(self, profile: &Profile, sheet: &Sheet) -> Lines {
        let (used, room) = sheet.load;
        let pack = if sheet.pack.is_empty() { "Empty." } else { &sheet.pack };
        [
            self.section("Needs", need_meters(&profile.needs, self.width, true, self.theme)),
            self.section("Mood", self.mood(sheet)),
            self.section(
                "State",
                [
                    self.described(&sheet.conditions),
                    self.described(&sheet.flags),
                    self.described(&sheet.stats),
                ]
                .concat(),
            ),
            self.section(&format!("Pack, {used} of {room}"), self.text(pack)),
            self.section("Their own", self.text(&capitalised(&sheet.possessions.join(", ")))),
            self.section(
                "Each hour",
                sheet.rates.iter().flat_map(|rate| paragraph(rate, self.width, self.theme.faint())).collect(),
            ),
        ]
        .concat()
    }

    /// Who they are.
    fn character(self, sheet: &Sheet) -> Lines {
        let job = |(name, priority): &(String, Priority)| {
            if *priority == Priority::Normal { name.clone() } else { format!("{name} ({})", priority.name()) }
        };
        let leanings = Vec::from_iter(sheet.leanings.iter().map(|(axis, amount)| {
            let degree = match *amount {
                ..=-0.6 => "not at all",
                ..0.0 => "not very",
                ..0.6 => "fairly",
                _ => "very",
            };
            format!("{degree} {axis}")
        }))
        .join(", ");
        [
            self.section(
                "Character",
                [
                    self.described(&sheet.traits),
                    paragraph(&capitalised(&leanings), self.width, self.theme.faint()),
                ]
                .concat(),
            ),
            self.section(
                "Work",
                [
                    self.text(&capitalised(&Vec::from_iter(sheet.jobs.iter().map(job)).join(", "))),
                    self.skills(sheet),
                ]
                .concat(),
            ),
            self.section("Know-how", self.described(&sheet.discoveries)),
            self.section("People", self.people(sheet)),
            self.section("On their mind", sheet.nudges.iter().flat_map(|nudge| self.text(nudge)).collect()),
        ]
        .concat()
    }
}

impl Reading for CharacterSheet {
    const KEY: Option<Action> = Some(Action::Profile);
    const CONTEXTS: &[Context] = &[Context::Sheet, Context::Page];
    const WIDEST: usize = 110;

    fn title(&self, ui: &Shared) -> String {
        ui.profile().map(|profile| profile.name.clone()).unwrap_or_default()
    }

    fn lines(&self, _: usize, room: Rect, ui: &Shared) -> Lines {
        let Some((profile, sheet)) = ui.profile().and_then(|it| Some((it, it.sheet.as_ref()?))) else {
            return Vec::new();
        };
        let (theme, width) = (ui.theme, usize::from(room.width));
        let is_here = profile.ended.is_none();
        let knows =
            if is_here { format!(" Knows {}% of the land.", sheet.land_known) } else { String::new() };
        let identity = format!(" {}.{knows}", capitalised(&sheet.identity));
        let head = vec![Line::from(vec![
            theme.badge(profile.token),
            Span::styled(padded(&identity, width.saturating_sub(2)), theme.faint()),
        ])];
        let column = Column { width: width.saturating_sub(GUTTER) / 2, theme };
        [
            head,
            paragraph(&sheet.backstory, width, theme.coloured(profile.token.colour).italic()),
            paragraph(sheet.ambition.as_deref().unwrap_or_default(), width, theme.ink(Hue::Purple)),
            paragraph(&profile.status, width, Style::new().bold()),
            match is_here {
                true => {
                    side_by_side(column.state(profile, sheet), column.character(sheet), column.width + GUTTER)
                }
                false => Column { width, theme }.character(sheet),
            },
        ]
        .concat()
    }

    fn ask(&self, _: usize, request: &mut ViewRequest) {
        request.shows_sheet = true;
    }
}
