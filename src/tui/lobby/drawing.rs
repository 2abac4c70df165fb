//! Drawing the start screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use super::preview::preview;
use super::{Choice, Entry, Lobby, Setting, View};
use crate::base::Size;
use crate::base::text::printable;
use crate::files;
use crate::rules::Hue;
use crate::tui::widgets::{self, first_shown, fit, paragraph};

const TITLE: [&str; 4] = [
    r" _  _              _   _         _         _ ",
    r"| || |___ __ _ _ _| |_| |_  _ __ (_)_ _  __| |",
    r"| __ / -_) _` | '_|  _| ' \| '  \| | ' \/ _` |",
    r"|_||_\___\__,_|_|  \__|_||_|_|_|_|_|_||_\__,_|",
];
const MENU_WIDTH: u16 = 54;
const NAME: usize = 13;
const DIALS_WIDTH: u16 = 31;

/// A line of a list, and which row it is if it can be chosen.
type Row = (Option<usize>, Line<'static>);

impl Lobby {
    pub fn draw(&mut self, screen: &mut ratatui::Frame) {
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(screen.area());
        let (buffer, body) = (screen.buffer_mut(), body.inner(Margin::new(1, 0)));
        let (rows, area, hints) = match (&self.problem, &self.view) {
            (Some(problem), _) => {
                let lines = problem.lines().flat_map(|line| {
                    if line.len() <= body.width.into() {
                        vec![Line::raw(line.to_owned())]
                    } else {
                        paragraph(line, body.width.into(), Style::new())
                    }
                });
                (
                    Vec::from_iter(lines.map(|line| (None, line))),
                    self.framed("It could not be opened", body, buffer),
                    "Any key goes back.",
                )
            }
            (None, View::Menu) => (
                self.menu(),
                centred(body, MENU_WIDTH, 13),
                "<up><down> move   <confirm> choose   <quit> quit",
            ),
            (None, View::Browser(entries)) => (
                self.listing(entries, body.width.into()),
                self.framed("Open", body, buffer),
                "<up><down> move   <confirm> open   <back> back",
            ),
            (None, View::NewGame(opened)) => {
                let [tunables, map] = Layout::horizontal([Length(DIALS_WIDTH + 4), Fill(1)]).areas(body);
                let inside = self.framed("The land; @ is your hearth", map, buffer);
                let lines = match &**opened {
                    Ok(opened) => preview(
                        opened.sim.world(),
                        Size::new(inside.width.into(), inside.height.into()),
                        self.theme,
                    ),
                    Err(error) => paragraph(&error.to_string(), inside.width.into(), self.theme.warning()),
                };
                let area = centred(inside, lines.first().map_or(0, Line::width) as u16, lines.len() as u16);
                widgets::lines(lines, area, buffer);
                (
                    self.tunables(),
                    self.framed("New game", tunables, buffer),
                    "<up><down> move   <left><right> change   <confirm> start   <back> back",
                )
            }
        };
        self.list(rows, area, buffer);
        Line::styled(format!(" {}", self.keys.fill(hints)), self.theme.accent()).render(keys, buffer);
        if self.theme.is_ascii {
            crate::tui::ascii::convert(buffer);
        }
    }

    fn framed(&self, title: &str, area: Rect, buffer: &mut Buffer) -> Rect {
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.faint());
        block.title(Span::styled(format!(" {title} "), self.theme.accent())).render(area, buffer);
        area.inner(Margin::new(2, 1))
    }

    fn list(&mut self, rows: Vec<Row>, area: Rect, buffer: &mut Buffer) {
        let highlighted = rows.iter().position(|(row, _)| *row == Some(self.row)).unwrap_or(0);
        let first = first_shown(highlighted, rows.len(), area.height.into());
        self.hits.clear();
        for (area, (row, mut line)) in area.rows().zip(rows.into_iter().skip(first)) {
            if let Some(row) = row {
                line.spans
                    .insert(0, Span::styled(if row == self.row { "> " } else { "  " }, self.theme.accent()));
                line.spans
                    .iter_mut()
                    .skip(1)
                    .take(usize::from(row == self.row))
                    .for_each(|name| name.style = self.theme.accent());
                self.hits.push((area, row));
            }
            line.render(area, buffer);
        }
    }

    fn described(&self, name: &str, width: usize, about: &str) -> Line<'static> {
        Line::from(vec![Span::raw(fit(name, width)), Span::styled(about.to_owned(), self.theme.faint())])
    }

    fn menu(&self) -> Vec<Row> {
        let title =
            TITLE.map(|line| Line::styled(format!("{line:<46}"), self.theme.ink(Hue::Orange)).centered());
        let motto =
            Line::styled("A colony whose people can explain every choice", self.theme.faint()).centered();
        let latest = self.latest.as_ref().and_then(|save| save.label.as_ref().ok());
        let latest = latest
            .map(|label| format!("{}, {}, {} alive", printable(&label.world), label.tick, label.alive))
            .unwrap_or_default();
        let choices = self.choices().into_iter().map(|choice| match choice {
            Choice::Continue => self.described("Continue", 12, &latest),
            Choice::Tutorial => self.described("Tutorial", 12, "Learn by doing, in five minutes"),
            Choice::NewGame => self.described("New game", 12, "The endless meadow, or the long winter"),
            Choice::Open => self.described("Open", 12, "A save, a bundled world or a world file"),
            Choice::Quit => self.described("Quit", 12, ""),
        });
        let heading =
            title.into_iter().chain([motto, Line::default(), Line::default()]).map(|line| (None, line));
        heading.chain(choices.enumerate().map(|(row, line)| (Some(row), line))).collect()
    }

    fn tunables(&self) -> Vec<Row> {
        let setup = self.setup;
        let setting = |(row, setting): (usize, Setting)| {
            let (name, value) = match setting {
                Setting::World => ("World", setup.world.to_owned()),
                Setting::Seed => ("Seed", setup.seed.to_string()),
                Setting::Size => ("Size", setup.size.0.to_owned()),
                Setting::Difficulty => ("Difficulty", setup.difficulty.name.to_owned()),
            };
            (Some(row), Line::from(vec![Span::raw(fit(name, 12)), Span::raw(format!("‹{value:^13}›"))]))
        };
        let note = match Setting::ALL.get(self.row) {
            Some(Setting::Seed) => {
                "The same seed gives the same land. Type one, or step through them.".to_owned()
            }
            Some(Setting::Size) => format!("{} by {} tiles.", setup.size.1.width, setup.size.1.height),
            Some(Setting::Difficulty) => setup.difficulty.about.to_owned(),
            Some(Setting::World) | None => {
                files::about(files::bundled_world(setup.world).unwrap_or_default())
            }
        };
        let start = [
            (None, Line::default()),
            (Some(Setting::ALL.len()), Line::raw("Start")),
            (None, Line::default()),
        ];
        let note =
            paragraph(&note, DIALS_WIDTH.into(), self.theme.faint()).into_iter().map(|line| (None, line));
        Setting::ALL.into_iter().enumerate().map(setting).chain(start).chain(note).collect()
    }

    fn listing(&self, entries: &[Entry], width: usize) -> Vec<Row> {
        let (mut rows, mut last_heading) = (Vec::new(), None);
        for (row, entry) in entries.iter().enumerate() {
            let (room, mut rest) = (width.saturating_sub(NAME + 6), Vec::new());
            let in_folder = || format!("In {}", printable(&self.folder.to_string_lossy()));
            let (heading, line) = match entry {
                Entry::Bundled(name, text) => {
                    let about = files::about(text);
                    if row == self.row {
                        rest = widgets::wrap(&about, room);
                    }
                    (
                        "Bundled worlds".to_owned(),
                        self.described(
                            name,
                            NAME,
                            &if rest.is_empty() { fit(&about, room) } else { rest.remove(0) },
                        ),
                    )
                }
                Entry::Save(save) => ("Saves".to_owned(), Line::raw(save.row())),
                Entry::File(_, name) => (in_folder(), Line::raw(name.clone())),
                Entry::Folder(_, name) => {
                    (in_folder(), Line::styled(format!("{name}/"), self.theme.ink(Hue::Blue)))
                }
            };
            if last_heading.as_ref() != Some(&heading) {
                rows.extend(last_heading.is_some().then(|| (None, Line::default())));
                rows.push((None, Line::styled(last_heading.insert(heading).clone(), Style::new().bold())));
            }
            rows.push((Some(row), line));
            rows.extend(rest.iter().map(|more| (None, self.described("", NAME + 2, more))));
        }
        rows
    }
}

fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let [column] = Layout::horizontal([Length(width)]).flex(Flex::Center).areas(area);
    let [middle] = Layout::vertical([Length(height)]).flex(Flex::Center).areas(column);
    middle
}
