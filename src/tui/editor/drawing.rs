//! Drawing the editor's screen round its map.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::palette::Brush;
use super::{CONTEXTS, Editor};
use crate::base::Rect;
use crate::base::text::spaced;
use crate::rules::Hue;
use crate::tui::bars::draw_keys;
use crate::tui::keys::{Action, BINDINGS, Context};
use crate::tui::kit::{Click, Surface, padded, paragraph, shortened};

const PALETTE_WIDTH: u16 = 22;

impl Editor {
    fn hint(&self) -> String {
        let rules = &self.sketch.world.rules;
        let (brush, size) = (
            self.palette.brush(rules),
            Rect::spanning(self.easel.anchor.unwrap_or(self.easel.cursor), self.easel.cursor).size,
        );
        match (self.held, self.easel.anchor) {
            (Some(_), _) => "Move to where it should go, and press <confirm>.".to_owned(),
            (_, Some(_)) => {
                let (what, other) = if self.palette.is_outline {
                    ("its rim", "all of it")
                } else {
                    ("all of it", "only its rim")
                };
                format!(
                    "{} by {}. <confirm> paints {what}, <outline> {other}, and <cancel> erases it.",
                    size.width, size.height
                )
            }
            _ => format!(
                "Here: {}. Brush: {}. {}",
                self.easel.description(),
                brush.name(rules),
                brush.about(rules)
            ),
        }
    }

    fn draw_top(&self, mut room: Area, surface: &mut Surface) {
        let (theme, world) = (self.theme, &self.sketch.world);
        surface.clear(room, theme.band());
        surface.put(
            &mut room,
            Span::styled(format!(" {} ", shortened(&self.file_name(), 24)), theme.accent()),
            None,
        );
        let (state, hue) =
            if self.sketch.is_saved() { (" saved ", Hue::Green) } else { (" NOT SAVED ", Hue::Orange) };
        surface.put(&mut room, Span::styled(state, theme.chip(hue)), Some(Click::Act(Action::Save)));
        let team = self.palette.team.map_or("none".to_owned(), |team| spaced(&world.state.teams[team].name));
        let figures = [
            ("land", format!("{} by {}", world.size().width, world.size().height), Some(Action::Land)),
            ("team", team, Some(Action::Team)),
            ("at", self.easel.cursor.to_string(), None),
            (
                "goals",
                world.rules.objectives.values().filter(|it| !it.is_hint).count().to_string(),
                Some(Action::Land),
            ),
        ];
        for (label, value, action) in figures {
            surface.put(
                &mut room,
                vec![Span::styled(format!("  {label} "), theme.faint()), Span::raw(value)],
                action.map(Click::Act),
            );
        }
    }

    fn draw_help(&self, area: Area, surface: &mut Surface) {
        let bindings = BINDINGS.iter().filter(|binding| binding.context == Context::Editor);
        let lines = Vec::from_iter(bindings.map(|binding| {
            Line::from(vec![
                Span::styled(padded(&self.keys.shown(binding), 14), self.theme.accent()),
                Span::raw(binding.help),
            ])
        }));
        let inside = surface.window(area, "The editor's keys", 66, lines.len());
        surface.lines(inside, lines);
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (whole, theme, keys, rules) =
            (buffer.area, self.theme, self.keys.clone(), std::sync::Arc::clone(&self.sketch.world.rules));
        let [top, body, status, bar] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(whole);
        let [map, brushes] = Layout::horizontal([Fill(1), Length(PALETTE_WIDTH)]).areas(body);
        let mut surface = Surface { buffer, theme, keys: &keys, has_focus: true, targets: Vec::new() };
        surface.clear(whole, Style::new());
        let covered = match (self.palette.brush(&rules), self.easel.anchor, self.held) {
            (.., Some(from)) => vec![from, self.easel.cursor],
            (Brush::Object(kind), None, _) => {
                Rect { at: self.easel.cursor, size: self.palette.facing.turn_size(rules.kinds[kind].size) }
                    .tiles()
                    .collect()
            }
            _ => self.easel.tiles(self.palette.is_outline),
        };
        self.easel.draw(map, &covered, &mut surface);
        self.palette.draw(brushes, &rules, &mut surface);
        if self.form.is_some() || self.shows_help {
            surface.targets.clear();
            surface.fade(body);
            match &self.form {
                Some((_, form)) => form.draw(body, &mut surface),
                None => self.draw_help(Area { height: whole.height - 1, ..whole }, &mut surface),
            }
        }
        self.draw_top(top, &mut surface);
        let width = usize::from(status.width).saturating_sub(2);
        let lines = match &self.notice {
            Some((text, is_problem)) => {
                paragraph(&keys.fill(text), width, theme.ink(if *is_problem { Hue::Red } else { Hue::Green }))
            }
            None => vec![Line::styled(shortened(&keys.fill(&self.hint()), width), theme.faint())],
        };
        let height = (lines.len().min(3) as u16).min(status.bottom()) * status.height;
        let status = Area { y: status.bottom() - height, height, ..status };
        surface.clear(status, Style::new());
        surface.lines(status.inner(Margin::new(1, 0)), lines);
        draw_keys(
            bar,
            &CONTEXTS[..usize::from(self.form.is_none())],
            &[(Action::Help, "help")][..usize::from(self.form.is_none())],
            &mut surface,
        );
        self.targets = surface.targets;
        if theme.is_ascii {
            crate::tui::ascii::convert(buffer);
        }
    }
}
