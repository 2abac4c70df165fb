//! Everyone's goal, needs and pack.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::base::text::capitalised;
use crate::tui::app::App;
use crate::tui::layout::Panel;
use crate::tui::widgets::{self, clip, column, first_shown, fit, gauge};
use crate::view::{ColonistRow, Need};

const MOST_NEEDS: usize = 10;

struct Columns {
    name: usize,
    doing: usize,
    needs: Vec<String>,
    /// Cells for each need.
    need: usize,
    pack: usize,
}

impl App {
    pub(super) fn draw_colonists(&mut self, buffer: &mut Buffer) {
        let (colonists, is_compact) = (&self.frame.colonists, self.areas.is_compact);
        let (selected, length) = (self.row(Panel::Colonists), colonists.length);
        let inside = self.areas.inside(Panel::Colonists);
        let [heading, list, detail] =
            Layout::vertical([Length((!is_compact).into()), Fill(1), Length(if is_compact { 0 } else { 3 })])
                .areas(inside);
        let title = if !self.frame.view_request.filters.colonists.is_empty() {
            format!("Colonists: {} with “{}”", self.frame.found.0, self.frame.view_request.filters.colonists)
        } else if length > list.height.into() {
            format!("Colonists {}/{length}", selected + 1)
        } else {
            "Colonists".to_owned()
        };
        self.frame_panel(
            Panel::Colonists,
            &title,
            match (is_compact, length > list.height.into()) {
                (true, _) => "",
                (false, true) => "<find> to filter",
                (false, false) => "<profile> for more",
            },
            buffer,
        );
        if length == 0 {
            return widgets::lines([Line::styled("No one lives here.", self.theme.faint())], inside, buffer);
        }
        let columns = self.columns(inside.width.into());
        // With no room for a gap, every other one is bold.
        let style =
            |place: usize| if place.is_multiple_of(2) { self.theme.faint() } else { Style::new().bold() };
        let initials = Vec::from_iter(
            initials(&columns.needs)
                .iter()
                .enumerate()
                .map(|(place, it)| Span::styled(fit(it, columns.need), style(place))),
        );
        let faint = |text| Span::styled(text, self.theme.faint());
        let before = faint(format!("  {}{}", fit("name", columns.name), fit("goal", columns.doing)));
        widgets::lines(
            [Line::from([vec![before], initials.clone(), vec![faint(" pack".to_owned())]].concat())],
            heading,
            buffer,
        );
        if is_compact && title.len() <= columns.name + columns.doing && !inside.is_empty() {
            let (border, left) =
                (Rect { y: inside.y - 1, height: 1, ..inside }, (2 + columns.name + columns.doing) as u16);
            widgets::lines(
                [Line::from(initials)],
                Rect { x: border.x + left, ..border }.intersection(border),
                buffer,
            );
        }
        let needs = self
            .profile()
            .map(|profile| self.need_lines(&profile.needs, inside.width.into()))
            .unwrap_or_default();
        widgets::lines(needs, detail, buffer);
        let shown = (first_shown(selected, length, list.height.into())..length).take(list.height.into());
        let rows = shown
            .filter_map(|index| Some((index, vec![self.colonist_line(colonists.get(index)?, &columns)])))
            .collect();
        self.list(rows, None, list, buffer);
    }

    fn columns(&self, width: usize) -> Columns {
        let rows = &self.frame.colonists.rows;
        let fullest = rows.iter().max_by_key(|row| row.needs.len()).map_or(&[][..], |row| &row.needs);
        let needs: Vec<String> = fullest.iter().take(MOST_NEEDS).map(|need| need.name.clone()).collect();
        let name = rows.iter().map(|row| row.name.width()).max().unwrap_or(0).clamp(4, width.max(16) / 4) + 1;
        let need = if width < name + 3 * needs.len() + 22 { 2 } else { 3 };
        let rest = width.saturating_sub(3 + name + needs.len() * need);
        let doing = (rest / 2).max(rest.min(12)).min(16);
        Columns { name, doing, needs, need, pack: rest - doing }
    }

    fn colonist_line(&self, row: &ColonistRow, columns: &Columns) -> Line<'static> {
        let (theme, is_selected) = (self.theme, Some(row.id) == self.selected);
        let name_style = match (is_selected, row.is_alive) {
            (true, _) => theme.accent(),
            (false, true) => theme.team(row.team, row.is_danger),
            (false, false) => theme.faint(),
        };
        let mut spans = vec![
            Span::styled(
                format!("{} {} ", if is_selected { '>' } else { ' ' }, fit(&row.name, columns.name - 1)),
                name_style,
            ),
            Span::raw(format!("{} ", fit(&row.doing, columns.doing.saturating_sub(1)))),
        ];
        spans.extend(columns.needs.iter().map(
            |name| match row.needs.iter().find(|need| need.name == *name) {
                Some(need) => Span::styled(
                    fit(column(need.value), columns.need),
                    theme.level(need.goodness, need.is_pressing),
                ),
                None => Span::raw(fit("", columns.need)),
            },
        ));
        spans.push(Span::raw(format!(" {}", fit(&row.pack, columns.pack))));
        Line::from(spans)
    }

    /// Three labelled gauges to a line.
    pub(super) fn need_lines(&self, needs: &[Need], width: usize) -> Vec<Line<'static>> {
        let each = width / 3;
        let label = if each > 22 { 11 } else { each * 2 / 5 };
        let spans = |need: &Need| {
            let [full, empty] = gauge(
                need.value,
                each.saturating_sub(label + 6),
                self.theme.level(need.goodness, need.is_pressing),
                self.theme.faint(),
            );
            [
                Span::styled(format!("{} ", fit(&need.name, label)), self.theme.faint()),
                full,
                empty,
                Span::styled(format!("{:>3.0}  ", need.value), Style::new()),
            ]
        };
        needs.chunks(3).map(|three| three.iter().flat_map(spans).collect()).collect()
    }
}

/// Two letters for each, and never the same two: water is "Wa", so warmth is "Wr".
fn initials(names: &[String]) -> Vec<String> {
    names.iter().fold(Vec::new(), |mut taken, name| {
        let pairs = name
            .chars()
            .skip(1)
            .map(|second| capitalised(&String::from_iter(name.chars().take(1).chain([second]))));
        let free = pairs.into_iter().find(|pair| !taken.contains(pair));
        taken.push(clip(&free.unwrap_or_else(|| capitalised(name)), 2).to_owned());
        taken
    })
}
