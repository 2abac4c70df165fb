//! The tool in hand: what it would order, how that looks, and what to do next.

use std::collections::BTreeSet;

use crate::base::english::with_article;
use crate::base::text::{capitalised, spaced};
use crate::base::{Pos, Rect};
use crate::game::Request;
use crate::rules::{Hue, Rules};
use crate::systems::Draft;
use crate::tui::component::Hint;
use crate::tui::intent::Tool;
use crate::tui::keys::Action;
use crate::tui::paint::{Canvas, HEAVY, joined, sample};
use crate::tui::shared::Shared;
use crate::view::Preview;
use crate::world::Order;

pub struct Hand {
    pub tool: Tool,
    /// The first corner of a drag.
    pub anchor: Option<Pos>,
    /// The mouse button is down.
    is_pressed: bool,
    /// Where the cursor was at the last order.
    last_used: Option<Pos>,
}

impl Hand {
    pub fn new(tool: Tool) -> Self {
        Self { tool, anchor: None, is_pressed: false, last_used: None }
    }

    /// Other rules number their objects and marks differently, or lack this one.
    pub fn renumbered(mut self, old: &Rules, new: &Rules) -> Option<Self> {
        match &mut self.tool {
            Tool::Build { kind, .. } => *kind = new.names.kinds.find(&old.names.kinds[*kind])?,
            Tool::Plan(plan) => *plan = new.names.plans.find(&old.names.plans[*plan])?,
            Tool::Mark(mark) => *mark = new.mark_named(mark.name(old)).ok()?,
            Tool::Zone(Some(zone)) => *zone = new.names.zones.find(&old.names.zones[*zone])?,
            Tool::Room { .. } | Tool::Cancel | Tool::Zone(None) => {}
        }
        Some(self)
    }

    fn area(&self, ui: &Shared) -> Rect {
        Rect::spanning(self.anchor.unwrap_or(ui.cursor), ui.cursor)
    }

    pub fn draft(&self, ui: &Shared) -> Draft {
        let (rules, at, to) = (&ui.frame.rules, self.anchor.unwrap_or(ui.cursor), ui.cursor);
        Draft::Orders(vec![match self.tool {
            Tool::Room { door } => return Draft::Room { area: self.area(ui), door },
            Tool::Plan(id) => {
                let plan = &rules.plans[id];
                return Draft::Plan(
                    plan.name.clone(),
                    to.shifted((-plan.size.width / 2, -plan.size.height / 2)),
                );
            }
            Tool::Build { kind, facing, filled } => {
                Order::Build { kind: rules.kinds[kind].name.clone(), at, to, facing, filled }
            }
            Tool::Mark(mark) => Order::Mark { mark: mark.name(rules).to_owned(), at, to },
            Tool::Zone(zone) => {
                Order::Zone { zone: zone.map(|zone| rules.names.zones[zone].to_owned()), at, to }
            }
            Tool::Cancel => Order::Cancel { at, to, on: None },
        }])
    }

    /// Of the draft as it stands, once a frame about it has come.
    fn preview<'a>(&self, ui: &'a Shared) -> Option<&'a Preview> {
        ui.frame.preview.as_ref().filter(|_| ui.frame.view_request.draft == Some(self.draft(ui)))
    }

    /// Whether the only thing in its way is what it has just ordered.
    fn is_over_its_own_site(&self, ui: &Shared) -> bool {
        let is_refused = ui.frame.preview.as_ref().is_some_and(|it| it.refusal.is_some());
        is_refused && self.anchor.is_none() && self.last_used == Some(ui.cursor)
    }

    fn apply(&mut self, ui: &mut Shared) {
        // A room that will not do stays in hand, to be put right.
        let is_refused =
            matches!(self.tool, Tool::Room { .. }) && self.preview(ui).is_some_and(|it| it.refusal.is_some());
        ui.request(Request::Give(self.draft(ui)));
        self.anchor = self.anchor.filter(|_| is_refused);
        self.last_used = self.preview(ui).is_none_or(|it| it.refusal.is_none()).then_some(ui.cursor);
    }

    /// Lets the tool handle an action, and returns whether it did.
    pub fn act(&mut self, action: Action, ui: &mut Shared) -> bool {
        match (action, &mut self.tool) {
            (Action::Confirm, Tool::Build { .. } | Tool::Plan(_)) => self.apply(ui),
            (Action::Confirm, Tool::Room { .. }) if self.anchor.is_some() => {
                let Rect { at, size } = self.area(ui);
                self.apply(ui);
                // The next thing to do is to furnish it.
                if self.anchor.is_none() {
                    ui.cursor = at.shifted(((size.width - 1) / 2, (size.height - 1) / 2));
                }
            }
            (Action::Confirm, _) if self.anchor.is_some() => self.apply(ui),
            (Action::Confirm | Action::Drag, _) => self.anchor = self.anchor.xor(Some(ui.cursor)),
            (Action::Rotate, Tool::Build { facing, .. } | Tool::Room { door: facing }) => {
                *facing = facing.clockwise()
            }
            (Action::Fill, Tool::Build { filled, .. }) => *filled ^= true,
            _ => return false,
        }
        true
    }

    pub fn press(&mut self, tile: Pos) {
        (self.anchor, self.is_pressed) = (self.anchor.or(Some(tile)), true);
    }

    /// A room can be drawn by a drag, or by a click at each corner.
    pub fn release(&mut self, ui: &mut Shared) {
        let is_first_corner = matches!(self.tool, Tool::Room { .. }) && self.anchor == Some(ui.cursor);
        if std::mem::take(&mut self.is_pressed) && !is_first_corner {
            self.apply(ui);
        }
    }

    /// Draws the tool, and returns whether it replaces the cursor.
    pub fn draw(&self, canvas: &mut Canvas, ui: &Shared) -> bool {
        let (rules, theme, area) = (&ui.frame.rules, ui.theme, self.area(ui));
        let (covered, hue) = match (self.tool, self.anchor) {
            (Tool::Build { .. } | Tool::Plan(_), _) => (Rect::default(), Hue::Green),
            (Tool::Room { .. }, None) => return false,
            (Tool::Room { .. }, _) => (area.grown(-1), Hue::Brown),
            (Tool::Mark(_), _) => (area, Hue::Orange),
            (Tool::Zone(Some(zone)), _) => (area, rules.zones[zone].colour.hue()),
            (Tool::Cancel | Tool::Zone(None), _) => (area, Hue::Red),
        };
        let view = canvas.view;
        view.tiles()
            .filter(|&at| covered.contains(at))
            .for_each(|at| canvas.wash(at, hue, 0.45, theme.ink(hue).reversed()));
        let preview = ui.frame.preview.as_ref().filter(|_| !self.is_over_its_own_site(ui));
        let ghosts = preview.map_or(&[][..], |preview| &preview.ghosts);
        let fitting =
            if preview.is_some_and(|preview| preview.refusal.is_some()) { Hue::Red } else { Hue::Green };
        let places = BTreeSet::from_iter(ghosts.iter().map(|ghost| ghost.area.at));
        for ghost in ghosts {
            let kind = &rules.kinds[ghost.kind];
            let (text, hue) = match ghost.fits {
                true if kind.object_look.joins() => (
                    String::from_iter(joined(ghost.area.at, HEAVY, |side| places.contains(&side))).into(),
                    fitting,
                ),
                true => (sample(ghost.kind, rules, theme).content, fitting),
                false => ("××".into(), Hue::Red),
            };
            ghost.area.tiles().for_each(|at| canvas.write(at, &text, theme.chip(hue).not_dim()));
        }
        !ghosts.is_empty()
    }

    pub fn hint(&self, ui: &Shared) -> Option<Hint> {
        let (rules, size) = (&ui.frame.rules, self.area(ui).size);
        let next = if self.anchor.is_some() {
            "move to the other corner and press <confirm>"
        } else {
            "press <confirm> at one corner"
        };
        let is_building = matches!(
            (self.tool, self.anchor),
            (Tool::Build { .. } | Tool::Plan(_), _) | (Tool::Room { .. }, Some(_))
        );
        let preview = ui.frame.preview.as_ref().filter(|_| is_building);
        let cost = preview
            .map(|it| it.cost(rules))
            .filter(|it| !it.is_empty())
            .map(|it| format!(" for {it}"))
            .unwrap_or_default();
        let text = match (self.tool, preview) {
            (Tool::Room { .. }, _) if self.anchor == Some(ui.cursor) || self.anchor.is_none() => {
                format!("Drawing a room: {next}.")
            }
            (_, Some(_)) if self.is_over_its_own_site(ui) => {
                "It is ordered. Move on to place another, or <back> puts the tool down.".to_owned()
            }
            (_, Some(Preview { refusal: Some(refusal), .. })) => {
                return Hint::new(Hue::Red, format!("{}.", capitalised(refusal)));
            }
            (_, Some(Preview { caution: Some(caution), .. })) => {
                return Hint::new(Hue::Yellow, format!("{caution}. <confirm> orders it all the same."));
            }
            (_, Some(Preview { skipped: Some(reason), .. })) => {
                format!("<confirm> leaves gaps at ××: {reason}.")
            }
            (Tool::Room { .. }, _) => format!(
                "A room of {} by {}{cost}. <rotate> moves the door, and <confirm> orders it.",
                size.width, size.height
            ),
            (Tool::Build { filled, .. }, Some(preview)) if self.anchor.is_some() => {
                let other = if filled { "leaves the middle empty" } else { "fills the middle" };
                format!("{}{cost}. <confirm> orders them. <fill> {other}.", preview.sites(rules))
            }
            (Tool::Build { kind, facing, .. }, _) => {
                let turned = if rules.kinds[kind].size.area() > 1 {
                    format!(" facing {}", facing.name())
                } else {
                    String::new()
                };
                format!(
                    "Placing {}{turned}{cost}. Move it, and press <confirm>.",
                    with_article(&spaced(&rules.kinds[kind].name))
                )
            }
            (Tool::Plan(plan), _) => format!(
                "Placing {}{cost}. Move it, and press <confirm>.",
                with_article(&spaced(&rules.plans[plan].name))
            ),
            (Tool::Mark(mark), _) => format!("Marking an area to {}: {next}.", spaced(mark.name(rules))),
            (Tool::Zone(Some(zone)), _) => {
                format!("Setting ground aside as {}: {next}.", spaced(&rules.names.zones[zone]))
            }
            (Tool::Zone(None), _) => format!("Clearing zones: {next}."),
            (Tool::Cancel, _) => format!("Cancelling sites and marks: {next}."),
        };
        Hint::new(Hue::Orange, text)
    }
}
