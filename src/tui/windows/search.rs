//! Finding any command, building, item, colonist or setting by typing.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::build::buildable;
use super::marks::usable;
use super::preferences::Preference;
use crate::base::Id;
use crate::base::text::{fold, spaced};
use crate::rules::{Hue, ItemId};
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::{Intent, Tool};
use crate::tui::keys::{Action, BINDINGS, Context};
use crate::tui::kit::{Click, Entry, Field, Surface, between, shortened, stepped, whole_sentences};
use crate::tui::shared::Shared;
use crate::view::{Layer, Stock, Topic, ViewRequest};
use crate::world::{NpcId, Order};

const WIDTH: usize = 62;
const ROWS: usize = 12;

enum Outcome {
    Post(Intent),
    Select(NpcId),
    Give(Order),
    Change(Preference),
}

struct Finding {
    title: String,
    /// What sort of thing it is, or its key.
    aside: String,
    /// Searched too, but a match here counts for less.
    about: String,
    outcome: Outcome,
}

impl Finding {
    fn new(
        title: impl Into<String>,
        aside: impl Into<String>,
        about: impl Into<String>,
        outcome: Outcome,
    ) -> Self {
        Self { title: title.into(), aside: aside.into(), about: about.into(), outcome }
    }

    /// The lower, the better it matches. Every word must be found somewhere.
    fn distance(&self, typed: &str) -> Option<usize> {
        let (title, rest) = (fold(&self.title), fold(&format!("{} {}", self.aside, self.about)));
        let begins_a_word = |text: &str, word: &str| {
            text.split(|c: char| !c.is_alphanumeric()).any(|it| it.starts_with(word))
        };
        let distance = |word: &str| {
            [
                title == word,
                title.starts_with(word),
                begins_a_word(&title, word),
                title.contains(word),
                begins_a_word(&rest, word),
            ]
            .into_iter()
            .position(|is_found| is_found)
        };
        fold(typed).split_whitespace().map(distance).sum()
    }
}

fn everything(ui: &Shared) -> Vec<Finding> {
    let (rules, keys) = (&ui.frame.rules, &ui.settings.keys);
    let is_command = |context| {
        [Context::Dashboard, Context::Watching, Context::Always].contains(&context)
            || context == Context::Past && ui.is_in_past()
    };
    let commands =
        BINDINGS.iter().filter(|it| is_command(it.context) && !it.help.is_empty()).filter_map(|binding| {
            let &[action] = binding.actions else { return None };
            let name = spaced(action.name().filter(|_| ![Action::Search, Action::Back].contains(&action))?);
            Some(Finding::new(
                binding.help,
                keys.key_for(action),
                format!("The command “{name}”."),
                // The key would go to the panel in focus, which may have another use for it.
                Outcome::Post(if action == Action::Cancel {
                    Intent::TakeUp(Tool::Cancel)
                } else {
                    Intent::Act(action)
                }),
            ))
        });
    let buildings = buildable(rules).into_iter().map(|(id, _)| {
        Finding::new(
            spaced(&rules.kinds[id].name),
            "build",
            &rules.kinds[id].about,
            Outcome::Post(Intent::TakeUp(Tool::build(id, rules))),
        )
    });
    let plans = rules.plans.iter().map(|(id, plan)| {
        Finding::new(spaced(&plan.name), "build", &plan.about, Outcome::Post(Intent::TakeUp(Tool::Plan(id))))
    });
    let goods = ui.frame.stocks.iter().map(|stock| {
        let about = rules.items.get(ItemId::from_index(stock.goods.index())).map_or("", |item| &item.about);
        let outcome = Outcome::Post(Intent::Stores(stock.goods));
        Finding::new(
            spaced(&rules.names.goods[stock.goods]),
            format!("{} in store", stock.owned),
            about,
            outcome,
        )
    });
    let npcs =
        ui.frame.npcs_named.iter().map(|(id, name)| Finding::new(name, "select", "", Outcome::Select(*id)));
    let marks = usable(rules)
        .into_iter()
        .map(|(tool, name, about)| Finding::new(name, "mark", about, Outcome::Post(Intent::TakeUp(tool))));
    let layers = Layer::ALL.map(|(layer, name, about)| {
        Finding::new(name, "overlay", about, Outcome::Post(Intent::Overlay(Some(layer))))
    });
    let settings = Preference::ALL.map(|(it, _, name, about)| {
        Finding::new(name, format!("setting: {}", it.shown(ui)), about, Outcome::Change(it))
    });
    let pages = Topic::all(rules).map(|topic| {
        Finding::new(
            spaced(topic.name(rules)),
            "almanac",
            topic.about(rules),
            Outcome::Post(Intent::Read(topic)),
        )
    });
    commands
        .chain(buildings)
        .chain(plans)
        .chain(goods)
        .chain(npcs)
        .chain(marks)
        .chain(layers)
        .chain(settings)
        .chain(pages)
        .collect()
}

/// A number among the words, as in "grain 250", is a stock target.
fn stock_targets(typed: &str, ui: &Shared) -> Vec<Finding> {
    let Some(count) = typed.split_whitespace().find_map(|word| word.parse::<u32>().ok()) else {
        return Vec::new();
    };
    let rules = &ui.frame.rules;
    let finding = |stock: &Stock| {
        let order = Order::Stock { item: rules.names.goods[stock.goods].to_owned(), count, priority: None };
        let about = format!("The stores have {}.", rules.counted(stock.goods, stock.owned.max(0) as u32));
        Finding::new(
            format!("keep {}", rules.counted(stock.goods, count)),
            "stock target",
            about,
            Outcome::Give(order),
        )
    };
    ui.frame.stocks.iter().map(finding).collect()
}

#[derive(Default)]
pub struct Search {
    typed: Field,
    row: usize,
}

impl Search {
    /// The best first.
    fn findings(&self, ui: &Shared) -> Vec<Finding> {
        let rated = everything(ui)
            .into_iter()
            .chain(stock_targets(self.typed.text(), ui))
            .filter_map(|it| Some((it.distance(self.typed.text())?, it)));
        let mut rated = Vec::from_iter(rated);
        rated.sort_by_key(|&(distance, _)| distance);
        rated.into_iter().map(|(_, finding)| finding).collect()
    }
}

impl Component for Search {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let inside = surface.window(area, "Find anything", WIDTH, ROWS + 5);
        let [field, _, list, _, foot] =
            Layout::vertical([Length(1), Length(1), Fill(1), Length(1), Length(2)]).areas(inside);
        let (findings, width) = (self.findings(ui), usize::from(list.width));
        self.typed.draw(field, surface);
        self.row = self.row.min(findings.len().saturating_sub(1));
        let line = |(row, it): (usize, &Finding)| {
            let title = shortened(&it.title, width.saturating_sub(it.aside.len() + 1));
            Entry::row(
                row,
                between(Line::raw(title), Span::styled(it.aside.clone(), ui.theme.ink(Hue::Orange)), width),
            )
        };
        surface.list(list, findings.iter().enumerate().map(line).collect(), Some(self.row));
        let nothing = "No command, building, item, colonist or setting has those words.";
        let (about, foot) = findings.get(self.row).map_or((nothing, list), |it| (&it.about, foot));
        surface.lines(
            foot,
            whole_sentences(about, width, 2).into_iter().map(|line| Line::styled(line, ui.theme.faint())),
        );
    }

    fn is_typing(&self) -> bool {
        true
    }

    /// Every letter is text here, so the keymap does not apply.
    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        let action = match key.code {
            KeyCode::Esc => return Response::Close,
            KeyCode::Enter => Action::Confirm,
            KeyCode::Up | KeyCode::BackTab | KeyCode::PageUp => {
                Action::Move(0, -1, key.code == KeyCode::PageUp)
            }
            KeyCode::Down | KeyCode::Tab | KeyCode::PageDown => {
                Action::Move(0, 1, key.code == KeyCode::PageDown)
            }
            _ => {
                self.typed.key(key);
                self.row = 0;
                return Response::Handled;
            }
        };
        self.act(action, ui)
    }

    fn paste(&mut self, text: &str, _: &mut Shared) {
        self.typed.paste(text);
        self.row = 0;
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        let findings = self.findings(ui);
        if let Action::Move(0, dy, is_far) = action {
            self.row = stepped(self.row, dy, is_far, findings.len());
            return Response::Handled;
        }
        match findings.into_iter().nth(self.row).map(|finding| finding.outcome) {
            _ if action != Action::Confirm => return Response::Ignored,
            None => return Response::Handled,
            Some(Outcome::Post(intent)) => ui.post(intent),
            Some(Outcome::Select(npc)) => ui.select(npc),
            Some(Outcome::Give(order)) => ui.order(order),
            Some(Outcome::Change(preference)) => preference.change(ui),
        }
        Response::Close
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let Click::Row(row) = click else { return Response::Ignored };
        self.row = row;
        self.act(Action::Confirm, ui)
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.search = Some(self.typed.text().to_owned());
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        Hint::new(Hue::Grey, "Type a few letters. ↑↓ moves, Enter chooses and Esc closes.")
    }
}
