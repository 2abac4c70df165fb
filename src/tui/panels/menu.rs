//! Drawing the menus.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::saves::BROWSER_WIDTH;
use crate::base::Id;
use crate::base::text::{capitalised, ordinal, spaced};
use crate::files::SaveEntry;
use crate::rules::{ItemId, MarkKind};
use crate::tui::app::{App, Hit};
use crate::tui::menus::{Menu, buildable, jobs};
use crate::tui::widgets::{self, first_shown, fit, wrap};
use crate::view::Layer;
use crate::world::Priority;

const NAME: usize = 12;
const CATEGORY: usize = 10;
const COSTS: usize = 21;
const WHO_WIDTH: usize = 76;

impl App {
    pub(super) fn draw_menu(&mut self, menu: Menu, row: usize, column: usize, buffer: &mut Buffer) {
        let (rules, length) = (&self.frame.rules, self.menu_length(menu));
        let job_width = self.job_width();
        let job_names = || {
            jobs(rules)
                .into_iter()
                .map(|role| {
                    format!(
                        " {:<1$}",
                        widgets::clip(&spaced(&rules.roles[role].name), job_width - 1),
                        job_width - 1
                    )
                })
                .collect::<String>()
        };
        let question = format!("Who would {}?", self.question.as_ref().map_or("", |(_, what)| what));
        let (title, heading, width) = match menu {
            Menu::Layers => ("Overlays", String::new(), 36),
            Menu::Who => {
                (question.as_str(), format!("{} {} rank score", fit("", NAME), fit("goal", NAME)), WHO_WIDTH)
            }
            Menu::Saves => ("Saves", SaveEntry::HEADINGS.to_owned(), BROWSER_WIDTH),
            Menu::Build => (
                "Build",
                format!("{} {} work", fit("", CATEGORY + 2 + NAME), fit("materials", COSTS)),
                44 + CATEGORY,
            ),
            Menu::Mark => ("Mark an area", String::new(), 36),
            Menu::Stock => ("Stock targets", format!("{}  have    target", fit("", NAME)), 44),
            Menu::Jobs => (
                "Jobs",
                format!("{}{}", fit("", NAME), job_names()),
                (NAME + job_width * jobs(rules).len()).max(36),
            ),
            Menu::Filter => ("What to store here", String::new(), 36),
            Menu::Act => ("What to do", String::new(), 36),
        };
        let headed = usize::from(!heading.is_empty());
        let inside = self.frame_popup(title, width, headed + length.clamp(1, 26) + 5, buffer);
        let [top, list, gap, note] =
            Layout::vertical([Length(headed as u16), Fill(1), Length(1), Length(4)]).areas(inside);
        let faint = |text: String| Line::styled(text, self.theme.faint());
        widgets::lines([faint(heading)], top, buffer);
        widgets::lines(
            wrap(&self.keys.fill(&self.menu_note(menu, row, column)), note.width.into())
                .into_iter()
                .map(faint),
            note,
            buffer,
        );
        let shown = (first_shown(row, length, list.height.into())..length).take(list.height.into());
        if shown.clone().next_back().is_some_and(|last| last + 1 < length) {
            widgets::lines([faint("↓ more".to_owned()).right_aligned()], gap, buffer);
        }
        let rows = shown
            .clone()
            .map(|index| {
                (
                    index,
                    vec![self.menu_line(menu, index, (index == row).then_some(column)).unwrap_or_default()],
                )
            })
            .collect();
        let cells: Vec<(usize, usize)> = match menu {
            Menu::Jobs => {
                (0..jobs(&self.frame.rules).len()).map(|job| (NAME + job * job_width, job_width)).collect()
            }
            Menu::Stock => vec![(NAME + 7, 5), (NAME + 14, 5)],
            _ => Vec::new(),
        };
        self.list(rows, (menu != Menu::Jobs).then_some(row), list, buffer);
        for (line, row) in list.rows().zip(shown) {
            let cell = |&(left, width): &(usize, usize)| {
                Rect { x: line.x.saturating_add(left as u16), width: width as u16, ..line }.intersection(line)
            };
            self.hits.extend(cells.iter().map(cell).enumerate().map(|(column, area)| Hit {
                area,
                row,
                column: Some(column),
            }));
        }
    }

    /// As wide as there is room for, with every job on the screen.
    fn job_width(&self) -> usize {
        (usize::from(self.areas.top.width).saturating_sub(NAME + 4) / jobs(&self.frame.rules).len().max(1))
            .clamp(4, 10)
    }

    /// `column` is given for the highlighted row.
    fn menu_line(&self, menu: Menu, row: usize, column: Option<usize>) -> Option<Line<'static>> {
        let (frame, rules, theme) = (&self.frame, &self.frame.rules, self.theme);
        Some(match menu {
            Menu::Build => {
                let kinds = buildable(rules);
                let kind = &rules.kinds[*kinds.get(row)?];
                let is_first = row == 0 || rules.kinds[kinds[row - 1]].category != kind.category;
                let materials = kind.build.iter().flat_map(|blueprint| &blueprint.materials);
                let costs: Vec<String> = materials
                    .map(|&(goods, count)| format!("{count} {}", spaced(&rules.names.goods[goods])))
                    .collect();
                let work = kind
                    .build
                    .as_ref()
                    .map(|blueprint| crate::base::text::duration(blueprint.work))
                    .unwrap_or_default();
                let cost = format!(
                    "{} {work}",
                    fit(&if costs.is_empty() { "none".to_owned() } else { costs.join(", ") }, COSTS)
                );
                Line::from(vec![
                    Span::styled(fit(if is_first { &kind.category } else { "" }, CATEGORY), theme.faint()),
                    Span::styled(format!("{} ", theme.glyph(&kind.look)), theme.ink(kind.look.colour.hue())),
                    Span::raw(format!("{} {cost}", fit(&spaced(&kind.name), NAME))),
                ])
            }
            Menu::Mark => Line::raw(spaced(rules.mark_kinds().nth(row)?.0)),
            Menu::Layers => Line::raw(Layer::ALL.get(row).map_or("none", |&(_, name, _)| name)),
            Menu::Saves => self.save_line(frame.status.saves.get(row)?),
            Menu::Who => {
                let worker = frame.workers.get(row)?;
                let rank = worker.rank.map(ordinal).unwrap_or_default();
                let score = worker.score.map_or(String::new(), |score| format!("{score:.2}"));
                let text = format!(
                    "{} {} {rank:>4} {score:>5} {}",
                    fit(&worker.name, NAME),
                    fit(&spaced(&worker.goal), NAME),
                    worker.standing
                );
                Line::styled(
                    fit(&text, WHO_WIDTH),
                    if worker.is_on_it || worker.rank.is_some() { Style::new() } else { theme.faint() },
                )
            }
            Menu::Stock => {
                let stock = frame.stocks.get(row)?;
                let (less, more) = if column.is_some() { ('◀', '▶') } else { ('‹', '›') };
                let priority = if stock.priority == Priority::Normal { "" } else { stock.priority.name() };
                Line::raw(format!(
                    "{}{:>6}   {less}{:^6}{more} {priority}",
                    fit(&spaced(&rules.names.goods[stock.goods]), NAME),
                    stock.owned,
                    stock.target
                ))
            }
            Menu::Jobs => {
                let (colonist, job_width) = (frame.colonists.get(row)?, self.job_width());
                let cells = jobs(rules).into_iter().enumerate().map(|(job, role)| {
                    let held = colonist
                        .roles
                        .iter()
                        .find(|&&(held, _)| held == role)
                        .map(|&(_, priority)| priority.name());
                    let style = if held.is_some() { Style::new() } else { theme.faint() };
                    Span::styled(
                        fit(&format!(" {}", held.unwrap_or("-")), job_width),
                        if column == Some(job) { Style::new().reversed() } else { style },
                    )
                });
                let style = if colonist.is_alive {
                    theme.team(colonist.team, colonist.is_danger)
                } else {
                    theme.faint()
                };
                [Span::styled(fit(&colonist.name, NAME), style)].into_iter().chain(cells).collect()
            }
            Menu::Filter => {
                let tick = if frame.place.accepts?.contains(row) { 'x' } else { ' ' };
                Line::raw(format!("[{tick}] {}", spaced(&rules.items.get(ItemId::from_index(row))?.name)))
            }
            Menu::Act => Line::raw(frame.place.options.get(row)?.0.clone()),
        })
    }

    fn menu_note(&self, menu: Menu, row: usize, column: usize) -> String {
        let (frame, rules) = (&self.frame, &self.frame.rules);
        let note = match menu {
Menu::Layers => Some(Layer::ALL.get(row).map_or("The plain map.", |&(.., about)| about).to_owned()),
Menu::Who => Some(frame.workers.get(row).map_or("No goal has any use for it.".to_owned(), |worker| {
format!("{}: {}. The rank is among all that they could do if free now. <confirm> inspects it.", worker.name, worker.standing)
})),
Menu::Saves => Some(match frame.status.saves.get(row).map(|save| (&save.label, &save.path)) {
None => "There are no saves yet. <save> makes one, and so does quitting.".to_owned(),
Some((Err(problem), _)) => format!("{}.", capitalised(problem)),
Some((Ok(_), path)) => crate::base::text::printable(&path.to_string_lossy()),
}),
            Menu::Build => buildable(rules).get(row).map(|&kind| rules.kinds[kind].about.clone()),
            Menu::Mark => rules.mark_kinds().nth(row).map(|(_, mark)| {
                let kinds = rules
                    .kinds
                    .values()
                    .filter(|kind| kind.harvest.is_some_and(|harvest| harvest.mark == mark));
                match mark {
                    MarkKind::Defined(id) => rules.marks[id].about.clone(),
MarkKind::Dismantle => {
                        "Builders take buildings down, and leave the materials.".to_owned()
                    }
                    _ => format!(
                        "Gatherers harvest every {} there, wanted or not.",
                        kinds.map(|kind| spaced(&kind.name)).collect::<Vec<_>>().join(" and ")
                    ),
                }
            }),
            Menu::Stock => frame.stocks.get(row).map(|stock| {
                let items: Vec<String> =
                    rules.items_of(stock.goods).map(|item| spaced(&rules.items[item].name)).collect();
                let about = if stock.goods.index() < rules.items.len() {
                    rules.items[ItemId::from_index(stock.goods.index())].about.clone()
                } else {
                    format!("Any of: {}.", items.join(", "))
                };
                format!("{about} <right> raises the target, and colonists work until it is met.")
            }),
            Menu::Jobs => jobs(rules).get(column).map(|&role| {
                format!("{} <confirm> goes through normal, high, low and off.", rules.roles[role].about)
            }),
            Menu::Filter => {
                Some("<confirm> ticks or unticks. Haulers move out whatever no longer belongs.".to_owned())
            }
            Menu::Act if frame.place.options.is_empty() => Some("There is nothing to do here.".to_owned()),
            Menu::Act => Some(format!("Here: {}", frame.place.description)),
        };
        note.unwrap_or_default()
    }
}
