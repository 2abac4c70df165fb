//! The window about people. Each of its lines leads somewhere: to the moment that it tells of, or along the trail of a
//! rumour.

mod ties;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::{Request, Seek};
use crate::inspect::lives::{Bookmark, Link, Passage};
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, hanging, padded, paragraph, stepped};
use crate::tui::shared::Shared;
use crate::view::{LivesPage, LivesTopic, ViewRequest};
use crate::world::{DeedId, NpcId};

const WIDEST: usize = 96;
/// Each tab's name, its topic, and what it says while it is empty.
const TABS: [(&str, LivesTopic, &str); 4] = [
    ("Life", LivesTopic::Life, "There is nothing to tell of them yet."),
    ("Ties", LivesTopic::Ties, "They have no opinion of anyone yet."),
    ("Talk", LivesTopic::Talk, "Nothing is being said about anyone."),
    ("Stories", LivesTopic::Stories, "No story has taken shape yet."),
];

#[derive(Default)]
pub struct People {
    tab: usize,
    row: usize,
    /// The rumour that is being followed, with the row to go back to.
    trail: Option<(LivesTopic, usize)>,
}

impl People {
    pub fn following(deed: DeedId, believer: NpcId) -> Self {
        Self { tab: 2, row: 0, trail: Some((LivesTopic::Trail(deed, believer), 0)) }
    }

    fn topic(&self) -> LivesTopic {
        self.trail.map_or(TABS[self.tab].1, |(topic, _)| topic)
    }

    fn page<'a>(&self, ui: &'a Shared) -> Option<&'a LivesPage> {
        ui.frame.lives.as_ref().filter(|page| page.topic == self.topic())
    }

    fn passages<'a>(&self, ui: &'a Shared) -> impl Iterator<Item = &'a Passage> + use<'a> {
        self.page(ui).into_iter().flat_map(|page| &page.sections).flat_map(|section| &section.passages)
    }

    fn follow(&mut self, ui: &mut Shared) -> Response {
        let link = self.passages(ui).nth(self.row).and_then(|passage| passage.link.clone());
        match link {
            Some(Link::Rumour(deed, believer)) => {
                (self.trail, self.row) = (Some((LivesTopic::Trail(deed, believer), self.row)), 0)
            }
            Some(Link::Moment(bookmark)) => return go_back_to(bookmark, ui),
            None => {}
        }
        Response::Handled
    }
}

fn go_back_to(Bookmark { tick, npc, caption, at }: Bookmark, ui: &mut Shared) -> Response {
    ui.select(npc);
    ui.request(Request::Seek(Seek::To(tick)));
    ui.post(Intent::Show(at));
    ui.tell(caption);
    Response::Close
}

fn entries(page: &LivesPage, width: usize, ui: &Shared) -> Vec<Entry> {
    let (theme, mut entries, mut row) = (ui.theme, Vec::new(), 0);
    for section in &page.sections {
        if !entries.is_empty() && page.topic != LivesTopic::Ties {
            entries.push(Entry::default());
        }
        entries.push(Entry::heading(theme.rule(&section.heading, width)));
        for passage in &section.passages {
            let lead = match (passage.amount, passage.tick) {
                (Some(amount), _) => Span::styled(
                    format!("{:>+4} ", amount.round() as i32),
                    theme.ink(if amount < 0.0 { Hue::Red } else { Hue::Green }),
                ),
                (None, Some(tick)) => Span::styled(padded(&format!("Day {}", tick.day()), 8), theme.faint()),
                (None, None) => Span::default(),
            };
            let style = if matches!(passage.link, Some(Link::Rumour(..))) {
                theme.ink(Hue::Cyan)
            } else {
                Style::new()
            };
            entries.extend(
                hanging(lead, &passage.text, width, style).into_iter().map(|line| Entry::row(row, line)),
            );
            row += 1;
        }
    }
    entries
}

impl Component for People {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let width = WIDEST.min(usize::from(area.width).saturating_sub(4));
        let title = match (self.topic(), ui.profile()) {
            (LivesTopic::Trail(..), _) => "Who told whom",
            (LivesTopic::Life | LivesTopic::Ties, Some(profile)) => &profile.name,
            _ => "People",
        };
        let mut inside = surface.window(area, title, width, area.height.into());
        surface.tabs(&mut inside.clone(), &TABS.map(|(name, ..)| name), self.tab, Click::Tab);
        let Some(page) = self.page(ui) else { return };
        let picture =
            ui.profile().map(|it| ties::picture(it, page, width, usize::from(inside.height) / 3, ui.theme));
        let above = [vec![Line::default(); 2], picture.unwrap_or_default()].concat();
        let taken = (above.len() as u16).min(inside.height);
        surface.lines(inside, above);
        (inside.y, inside.height) = (inside.y + taken, inside.height - taken);
        if page.sections.is_empty() {
            let text = if self.trail.is_some() { "Everyone has forgotten it." } else { TABS[self.tab].2 };
            surface.lines(inside, paragraph(text, width, ui.theme.faint()));
        }
        self.row = self.row.min(self.passages(ui).count().saturating_sub(1));
        surface.list(inside, entries(page, width, ui), Some(self.row));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::People]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match (action, self.trail) {
            (Action::Move(0, dy, is_far), _) => {
                self.row = stepped(self.row, dy, is_far, self.passages(ui).count())
            }
            (Action::Move(by, ..) | Action::Focus(by), _) => {
                return self
                    .click(Click::Tab((self.tab as i32 + by).rem_euclid(TABS.len() as i32) as usize), ui);
            }
            (Action::Confirm, _) => return self.follow(ui),
            (Action::Back, Some((_, row))) => (self.trail, self.row) = (None, row),
            (Action::WriteHistory, _) => ui.request(Request::WriteHistory),
            (Action::People, _) => return Response::Close,
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        match click {
            Click::Tab(tab) => *self = Self { tab, ..Self::default() },
            Click::Hover(row) => self.row = row,
            Click::Row(row) => {
                self.row = row;
                return self.follow(ui);
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.lives = Some(self.topic());
    }

    fn hint(&self, ui: &Shared) -> Option<Hint> {
        let text = match self.passages(ui).nth(self.row)?.link.as_ref()? {
            Link::Moment(_) => "<confirm> goes back to that moment. The present is left as it is.",
            Link::Rumour(..) => "<confirm> follows it back, to whoever first told it.",
        };
        Hint::new(Hue::Grey, text)
    }
}
