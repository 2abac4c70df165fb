//! The almanac: a list of things on the left, and the page about one of them on the right.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::base::text::{capitalised, spaced};
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, hanging, padded, paragraph, shortened, stepped};
use crate::tui::paint::sample;
use crate::tui::shared::Shared;
use crate::view::{Article, Chapter, Frame, Topic, article};

const WIDEST: usize = 104;
const LIST_WIDTH: u16 = 21;
const LABEL_WIDTH: usize = 13;

pub struct Almanac {
    /// Nothing only in a world that has no things at all.
    topic: Option<Topic>,
    /// The highlighted fact, while the keys are in the page and not in the list.
    fact: Option<usize>,
    /// The pages that led here, each with the fact that was followed.
    trail: Vec<(Topic, usize)>,
}

/// Those that have a page in them.
fn chapters(ui: &Shared) -> Vec<(Chapter, &'static str)> {
    Chapter::ALL.into_iter().filter(|(chapter, _)| !chapter.topics(&ui.frame.rules).is_empty()).collect()
}

impl Almanac {
    /// With no topic, it opens at what is under the cursor, or else at its first page.
    pub fn new(topic: Option<Topic>, ui: &Shared) -> Self {
        let first = || chapters(ui).first()?.0.topics(&ui.frame.rules).first().copied();
        Self {
            topic: topic.or(ui.frame.place.kind.map(Topic::Object)).or_else(first),
            fact: None,
            trail: Vec::new(),
        }
    }

    fn open_at(&mut self, topic: Option<&Topic>) {
        *self = Self { topic: topic.copied().or(self.topic), fact: None, trail: Vec::new() };
    }

    fn follow(&mut self, from: Topic, fact: usize, article: &Article) {
        self.fact = Some(fact);
        if let Some(link) = article.facts.get(fact).and_then(|fact| fact.link) {
            self.trail.push((from, fact));
            (self.topic, self.fact) = (Some(link), Some(0));
        }
    }
}

fn listed(topic: Topic, ui: &Shared) -> Line<'static> {
    let (rules, room) = (&ui.frame.rules, usize::from(LIST_WIDTH) - 3);
    let name = Span::raw(format!(" {}", shortened(&spaced(topic.name(rules)), room)));
    match topic {
        Topic::Object(kind) => Line::from(vec![sample(kind, rules, ui.theme), name]),
        Topic::Item(_) | Topic::Trait(_) | Topic::Condition(_) => name.into(),
    }
}

/// How it stands in this game, where that is not the same in every game.
fn standing(topic: Topic, ui: &Shared) -> Option<String> {
    let (frame, rules) = (&ui.frame, &ui.frame.rules);
    match topic {
        Topic::Object(kind) => {
            let (_, lock) = frame.locks.iter().find(|&&(locked, _)| locked == kind)?;
            Some(format!("You cannot build it yet. It needs {lock}."))
        }
        Topic::Item(item) => {
            let stock =
                frame.stocks.iter().find(|stock| Topic::of_goods(stock.goods, rules) == Some(topic))?;
            Some(format!("You have {}.", rules.items[item].counted(stock.owned.max(0) as u32)))
        }
        Topic::Trait(_) | Topic::Condition(_) => None,
    }
}

fn page(topic: Topic, width: usize, ui: &Shared) -> Vec<Entry> {
    let (rules, theme) = (&ui.frame.rules, ui.theme);
    let mut top = vec![theme.rule(&capitalised(&spaced(topic.name(rules))), width)];
    top.extend(paragraph(&capitalised(topic.about(rules)), width, Style::new().bold()));
    top.extend(
        standing(topic, ui).into_iter().flat_map(|text| paragraph(&text, width, theme.ink(Hue::Yellow))),
    );
    top.push(Line::default());
    let (mut entries, facts) =
        (Vec::from_iter(top.into_iter().map(Entry::heading)), article(topic, rules).facts);
    for (row, fact) in facts.iter().enumerate() {
        let label = if row > 0 && facts[row - 1].label == fact.label { "" } else { fact.label };
        let style = if fact.link.is_some() { theme.ink(Hue::Cyan) } else { Style::new() };
        let text = if fact.link.is_some() { format!("{} ▸", fact.text) } else { fact.text.clone() };
        let lines = hanging(Span::styled(padded(label, LABEL_WIDTH), theme.faint()), &text, width, style);
        entries.extend(lines.into_iter().map(|line| Entry::row(row, line)));
    }
    entries
}

impl Component for Almanac {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let width = WIDEST.min(usize::from(area.width).saturating_sub(4));
        let inside = surface.window(area, "Almanac", width, area.height.into());
        let Some(topic) = self.topic else {
            return surface
                .lines(inside, paragraph("This world has no things to tell of.", width, ui.theme.faint()));
        };
        let [mut tabs, below] = Layout::vertical([Length(2), Fill(1)]).areas(inside);
        let [left, _, right] = Layout::horizontal([Length(LIST_WIDTH), Length(2), Fill(1)]).areas(below);
        let (chapters, open) = (chapters(ui), Chapter::of(topic, &ui.frame.rules));
        let place = chapters.iter().position(|&(chapter, _)| chapter == open).unwrap_or(0);
        surface.tabs(&mut tabs, &Vec::from_iter(chapters.iter().map(|&(_, name)| name)), place, Click::Tab);

        let topics = open.topics(&ui.frame.rules);
        let rows = topics.iter().enumerate().map(|(row, &topic)| Entry::row(row, listed(topic, ui)));
        // Only the side that has the keys is highlighted.
        let has_focus = surface.has_focus;
        surface.has_focus = has_focus && self.fact.is_none();
        surface.list(left, rows.collect(), topics.iter().position(|&it| it == topic));
        surface.has_focus = has_focus;
        let width = usize::from(right.width);
        for line in surface.list(right, page(topic, width, ui), self.fact) {
            surface.cell_target(line, 0, width, 0);
        }
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Almanac]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        let (rules, Some(topic)) = (&ui.frame.rules, self.topic) else { return Response::Ignored };
        let (chapter, article) = (Chapter::of(topic, rules), article(topic, rules));
        match (action, self.fact) {
            (Action::Move(0, dy, is_far), Some(fact)) => {
                self.fact = Some(stepped(fact, dy, is_far, article.facts.len()))
            }
            (Action::Move(0, dy, is_far), None) => {
                let topics = chapter.topics(rules);
                let row = topics.iter().position(|&it| it == topic).unwrap_or(0);
                self.open_at(topics.get(stepped(row, dy, is_far, topics.len())));
            }
            (Action::Move(by, ..) | Action::Focus(by), _) => {
                let chapters = chapters(ui);
                let place = chapters.iter().position(|&(it, _)| it == chapter).unwrap_or(0) as i32;
                return self.click(Click::Tab((place + by).rem_euclid(chapters.len() as i32) as usize), ui);
            }
            (Action::Confirm, None) => self.fact = Some(0),
            (Action::Confirm, Some(fact)) => self.follow(topic, fact, &article),
            (Action::Back, Some(_)) => match self.trail.pop() {
                Some((from, fact)) => (self.topic, self.fact) = (Some(from), Some(fact)),
                None => self.fact = None,
            },
            (Action::Almanac, _) => return Response::Close,
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let (rules, Some(topic)) = (&ui.frame.rules, self.topic) else { return Response::Ignored };
        match click {
            Click::Tab(tab) => self.open_at(chapters(ui)[tab].0.topics(rules).first()),
            Click::Row(row) => self.open_at(Chapter::of(topic, rules).topics(rules).get(row)),
            Click::Cell(fact, _) => self.follow(topic, fact, &article(topic, rules)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    /// Reloaded rules number their things afresh, so the page is found again by its name.
    fn receive(&mut self, before: &Frame, ui: &mut Shared) {
        let (old, new) = (&before.rules, &ui.frame.rules);
        if let Some(topic) = self.topic.filter(|_| old.text != new.text) {
            let is_same = |it: &Topic| {
                it.name(new) == topic.name(old) && Chapter::of(*it, new) == Chapter::of(topic, old)
            };
            *self = Self::new(Topic::all(new).find(is_same), ui);
        }
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        let text = match self.fact {
            None => "<confirm> moves into the page, to scroll it or follow a line marked ▸.",
            Some(_) => "<confirm> follows a line marked ▸, and <back> goes back.",
        };
        Hint::new(Hue::Grey, text)
    }
}
