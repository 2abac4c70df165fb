//! The editor's map: which part is in view, the cursor, and the rectangle that is being drawn.

use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Style;

use crate::base::text::spaced;
use crate::base::{Pos, Rect, Size};
use crate::rules::Hue;
use crate::systems::Scene;
use crate::tui::kit::Surface;
use crate::tui::paint::Canvas;
use crate::view::{Journal, Picture, Tokens, ViewRequest};
use crate::world::World;

pub struct Easel {
    scene: Scene,
    tokens: Tokens,
    centre: Pos,
    /// Where it was last drawn.
    area: Area,
    pub is_zoomed_out: bool,
    pub cursor: Pos,
    /// The first corner of a rectangle.
    pub anchor: Option<Pos>,
}

impl Easel {
    pub fn new(world: &World) -> Self {
        let (centre, scene) = (ViewRequest::first(world).centre, Scene::new(world.clone()));
        let mut tokens = Tokens::default();
        tokens.update(world);
        Self {
            scene,
            tokens,
            centre,
            area: Area::default(),
            is_zoomed_out: false,
            cursor: centre,
            anchor: None,
        }
    }

    /// Call this when the world has changed, so that the map is redrawn.
    pub fn show(&mut self, world: &World) {
        let (cursor, Self { scene, tokens, .. }) = (self.cursor.clamped(world.size()), Self::new(world));
        (self.scene, self.tokens, self.cursor, self.anchor) = (scene, tokens, cursor, None);
    }

    fn tile_width(&self) -> u16 {
        if self.is_zoomed_out { 1 } else { 2 }
    }

    fn view(&self) -> Rect {
        let size = Size::new((self.area.width / self.tile_width()).into(), self.area.height.into());
        Rect::around(self.centre, size, self.scene.world.size())
    }

    pub fn tile_at(&self, point: Position) -> Option<Pos> {
        let offset = self.area.contains(point).then(|| {
            (((point.x - self.area.x) / self.tile_width()).into(), (point.y - self.area.y).into())
        })?;
        Some(self.view().at.shifted(offset)).filter(|&at| self.scene.world.size().contains(at))
    }

    pub fn pan(&mut self, (dx, dy): (i32, i32)) {
        let view = self.view();
        self.centre = view.at.shifted((view.size.width / 2 + dx, view.size.height / 2 + dy));
        self.cursor = self.view().nearest(self.cursor).clamped(self.scene.world.size());
    }

    /// Scrolls no more than is needed to keep the cursor clear of the edges.
    pub fn move_cursor(&mut self, by: (i32, i32)) {
        let (at, view) = (self.cursor.shifted(by).clamped(self.scene.world.size()), self.view());
        let safe = view.grown(-(view.size.width.min(view.size.height) / 5)).nearest(at);
        self.pan((at.x - safe.x, at.y - safe.y));
        self.cursor = at;
    }

    /// The rectangle, or with none the cursor's tile.
    pub fn tiles(&self, is_outline: bool) -> Vec<Pos> {
        let area = Rect::spanning(self.anchor.unwrap_or(self.cursor), self.cursor);
        area.tiles().filter(|&at| !is_outline || !area.grown(-1).contains(at)).collect()
    }

    /// What is under the cursor: "Ada (colony), bed (colony), grass".
    pub fn description(&self) -> String {
        let (world, rules) = (&self.scene.world, &self.scene.world.rules);
        let team =
            |team: Option<_>| team.map_or("wild".to_owned(), |team| spaced(&world.state.teams[team].name));
        let npcs = world
            .living()
            .filter(|(_, npc)| npc.at == self.cursor)
            .map(|(_, npc)| format!("{} ({})", npc.name, team(Some(npc.team))));
        let object = world.object_at(self.cursor).map(|(_, it)| {
            let holds =
                if it.holds.is_empty() { String::new() } else { format!(": {}", it.holds.describe(rules)) };
            format!("{} ({}{holds})", spaced(&rules.kinds[it.kind].name), team(it.team))
        });
        Vec::from_iter(
            npcs.take(3)
                .chain(object)
                .chain([spaced(&rules.terrains[world.state.terrain[self.cursor]].name)]),
        )
        .join(", ")
    }

    /// `covered` are the tiles that the next stroke would paint.
    pub fn draw(&mut self, area: Area, covered: &[Pos], surface: &mut Surface) {
        self.area = area;
        let (view, world) = (self.view(), &self.scene.world);
        let request = ViewRequest { centre: self.centre, viewport: view.size, ..ViewRequest::default() };
        let mut picture = Picture::take(&self.scene, &request, &self.tokens, &Journal::default());
        picture.sky = picture.sky.held_at_noon(&world.rules);
        let mut canvas = Canvas {
            buffer: surface.buffer,
            area,
            view,
            tile_width: self.tile_width(),
            theme: surface.theme,
        };
        canvas.paint_land(&picture, &world.rules, 0);
        canvas.paint_people(&picture, None);
        covered.iter().for_each(|&at| canvas.wash(at, Hue::Orange, 0.5, Style::new().reversed()));
        if world.object_at(self.cursor).is_none()
            && picture.figures.iter().all(|figure| figure.at != self.cursor)
        {
            canvas.write_in(self.cursor, if self.is_zoomed_out { "+" } else { "[]" }, Hue::Plain.ink());
        }
    }
}
