//! What is drawn on, and what a click on each part of it would mean.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::text::{first_that_fits, shortened};
use crate::base::Pos;
use crate::rules::Hue;
use crate::tui::keys::{Action, Keymap};
use crate::tui::theme::{Theme, rgb_of};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Click {
    /// As if its key had been pressed.
    Act(Action),
    Row(usize),
    /// The mouse has only moved over a row.
    Hover(usize),
    /// A row, and a part of it.
    Cell(usize, usize),
    Tab(usize),
    /// One of the panels that share a place on a small screen.
    Panel(usize),
    Place(Pos),
    /// Within a window, where a click does nothing. Outside it, a click closes the window.
    Inside,
}

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub area: Rect,
    pub click: Click,
}

pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub keys: &'a Keymap,
    /// Whether the keys go to what is being drawn.
    pub has_focus: bool,
    /// A later one lies over an earlier.
    pub targets: Vec<Target>,
}

impl Surface<'_> {
    pub fn target(&mut self, area: Rect, click: Click) {
        self.targets.push(Target { area, click });
    }

    /// Blanks an area, in the colour of the paper unless `style` has another.
    pub fn clear(&mut self, area: Rect, style: Style) {
        let mut blank = ratatui::buffer::Cell::EMPTY;
        blank.set_style(self.theme.paper().patch(style));
        for row in area.intersection(self.buffer.area).rows().filter(|row| !row.is_empty()) {
            let first = self.buffer.index_of(row.x, row.y);
            self.buffer.content[first..][..row.width.into()].fill(blank.clone());
        }
    }

    /// Fades what has been drawn toward the paper, so that a window over it stands out.
    pub fn fade(&mut self, area: Rect) {
        let theme = self.theme;
        let faded = |colour: Color| {
            rgb_of(colour).map_or(colour, |it| theme.colour(it.mixed(theme.paper_colour(), 0.45)))
        };
        for point in area.intersection(self.buffer.area).positions() {
            let cell = &mut self.buffer[point];
            (cell.fg, cell.bg) = (faded(cell.fg), faded(cell.bg));
        }
    }

    /// One to a row, as many as fit.
    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        area.rows().zip(lines).for_each(|(row, line)| line.render(row, self.buffer));
    }

    /// Writes at the left of `room`, and takes that part off it. What does not fit is not written.
    pub fn put(&mut self, room: &mut Rect, line: impl Into<Line<'static>>, click: Option<Click>) {
        let line = line.into();
        let Some(width) = u16::try_from(line.width()).ok().filter(|&width| width <= room.width) else {
            return;
        };
        let area = Rect { width, height: room.height.min(1), ..*room };
        line.render(area, self.buffer);
        click.into_iter().for_each(|click| self.target(area, click));
        (room.x, room.width) = (room.x + width, room.width - width);
    }

    /// The same from the right.
    pub fn put_right(&mut self, room: &mut Rect, line: impl Into<Line<'static>>, click: Option<Click>) {
        let line = line.into();
        let Some(rest) = usize::from(room.width).checked_sub(line.width()).map(|rest| rest as u16) else {
            return;
        };
        self.put(&mut Rect { x: room.x + rest, width: room.width - rest, ..*room }, line, click);
        room.width = rest;
    }

    /// The band across the top of a panel. It gives the band's room, and the room below.
    pub fn band(&mut self, area: Rect) -> (Rect, Rect) {
        let band = Rect { height: area.height.min(1), ..area };
        self.clear(band, self.theme.band());
        if !self.theme.has_backgrounds() {
            let rule = if self.has_focus { "━" } else { "─" };
            self.lines(band, [Line::styled(rule.repeat(band.width.into()), self.theme.faint())]);
        }
        (band, Rect { y: band.bottom(), height: area.height - band.height, ..area }.inner(Margin::new(1, 0)))
    }

    pub fn title(&self, text: &str) -> Span<'static> {
        Span::styled(
            format!(" {text} "),
            if self.has_focus { self.theme.chip(Hue::Orange) } else { self.theme.accent() },
        )
    }

    /// A panel's title, and at the right the first of the `corners` that fits. It gives the room below.
    pub fn heading(&mut self, area: Rect, title: &str, corners: &[&str], click: Option<Action>) -> Rect {
        let (mut band, below) = self.band(area);
        self.put(&mut band, self.title(&shortened(title, usize::from(area.width).saturating_sub(2))), None);
        self.corner(band, corners, click);
        below
    }

    pub fn corner(&mut self, mut room: Rect, corners: &[&str], click: Option<Action>) {
        let ways = Vec::from_iter(
            corners.iter().map(|corner| format!(" {} ", self.keys.fill(corner))).chain([String::new()]),
        );
        let corner = Span::styled(first_that_fits(&ways, room.width.into()), self.theme.faint());
        self.put_right(&mut room, corner, click.map(Click::Act));
    }

    pub fn tabs(
        &mut self,
        room: &mut Rect,
        names: &[impl AsRef<str>],
        open: usize,
        click: fn(usize) -> Click,
    ) {
        for (number, name) in names.iter().enumerate() {
            let name = self.keys.fill(name.as_ref());
            let tab = match number == open {
                true if self.theme.has_backgrounds() => self.title(&name),
                true => Span::styled(format!("[{name}]"), self.title("").style),
                false => Span::styled(format!(" {name} "), self.theme.faint()),
            };
            self.put(room, tab, Some(click(number)));
        }
    }

    /// Clears and frames a box in the middle of an area, and gives the room within.
    pub fn window(&mut self, within: Rect, title: &str, width: usize, height: usize) -> Rect {
        let (width, height) =
            ((width + 4).min(within.width.into()) as u16, (height + 2).min(within.height.into()) as u16);
        let area = Rect::new(
            within.x + (within.width - width) / 2,
            within.y + (within.height - height) / 2,
            width,
            height,
        );
        self.clear(area, Style::new());
        let title = Span::styled(
            format!(" {} ", shortened(title, usize::from(width).saturating_sub(8))),
            self.theme.accent(),
        );
        Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.ink(Hue::Brown))
            .title(title)
            .render(area, self.buffer);
        self.target(area, Click::Inside);
        let mut edge = Rect { height: area.height.min(1), ..area }.inner(Margin::new(1, 0));
        self.put_right(&mut edge, Span::styled(" × ", self.theme.faint()), Some(Click::Act(Action::Back)));
        area.inner(Margin::new(2, 1))
    }

    /// Draws `all` from `scroll` on, marks at the right whether there is more, and gives how far it did scroll.
    pub fn scrolled(&mut self, area: Rect, all: Vec<Line>, scroll: usize) -> usize {
        let hidden = all.len().saturating_sub(area.height.into());
        self.lines(area, all.into_iter().skip(scroll.min(hidden)));
        self.more_marks(area, scroll.min(hidden) > 0, scroll < hidden);
        scroll.min(hidden)
    }

    /// They go just to the right of the area.
    pub fn more_marks(&mut self, area: Rect, above: bool, below: bool) {
        let ends = [(above, area.y, "▴", -1), (below, area.bottom().saturating_sub(1), "▾", 1)];
        for (_, y, mark, step) in ends.into_iter().filter(|&(is_more, ..)| is_more && !area.is_empty()) {
            let mut room = Rect::new(area.right(), y, 1, 1).intersection(self.buffer.area);
            self.put(
                &mut room,
                Span::styled(mark, self.theme.accent()),
                Some(Click::Act(Action::Move(0, step, true))),
            );
        }
    }
}
