//! The editor's map: which part is in view, the cursor, and the rectangle that is being drawn.

use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Style;

use crate::base::text::spaced;
use crate::base::{Pos, Rect};
use crate::rules::Hue;
use crate::systems::Scene;
use crate::tui::kit::Surface;
use crate::tui::paint::Viewport;
use crate::view::{Journal, Picture, Tokens, ViewRequest};
use crate::world::World;

pub struct Easel {
    scene: Scene,
    tokens: Tokens,
    pub viewport: Viewport,
    pub cursor: Pos,
    /// The first corner of a rectangle.
    pub anchor: Option<Pos>,
}

impl Easel {
    pub fn new(world: &World) -> Self {
        let (centre, scene) = (ViewRequest::first(world).centre, Scene::new(world.clone()));
        let mut tokens = Tokens::default();
        tokens.update(world);
        Self { scene, tokens, viewport: Viewport::new(centre), cursor: centre, anchor: None }
    }

    /// Call this when the world has changed, so that the map is redrawn.
    pub fn show(&mut self, world: &World) {
        let (cursor, Self { scene, tokens, .. }) = (self.cursor.clamped(world.size()), Self::new(world));
        (self.scene, self.tokens, self.cursor, self.anchor) = (scene, tokens, cursor, None);
    }

    pub fn tile_at(&self, point: Position) -> Option<Pos> {
        let map = self.scene.world.size();
        self.viewport.tile_at(point, map).filter(|&at| map.contains(at))
    }

    pub fn pan(&mut self, by: (i32, i32)) {
        self.viewport.pan(by, self.scene.world.size(), &mut self.cursor);
    }

    pub fn move_cursor(&mut self, by: (i32, i32)) {
        self.cursor = self.cursor.shifted(by).clamped(self.scene.world.size());
        self.viewport.keep_in_view(self.cursor, self.scene.world.size());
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
        self.viewport.area = area;
        let (view, world) = (self.viewport.view(self.scene.world.size()), &self.scene.world);
        let request =
            ViewRequest { centre: self.viewport.centre, viewport: view.size, ..ViewRequest::default() };
        let mut picture = Picture::take(&self.scene, &request, &self.tokens, &Journal::default());
        picture.sky = picture.sky.held_at_noon(&world.rules);
        let mut canvas = self.viewport.canvas(world.size(), surface.theme, surface.buffer);
        canvas.paint_land(&picture, &world.rules, 0);
        canvas.paint_people(&picture, None);
        covered.iter().for_each(|&at| canvas.wash(at, Hue::Orange, 0.5, Style::new().reversed()));
        if world.object_at(self.cursor).is_none()
            && picture.figures.iter().all(|figure| figure.at != self.cursor)
        {
            canvas.write_in(
                self.cursor,
                if self.viewport.is_zoomed_out { "+" } else { "[]" },
                Hue::Plain.ink(),
            );
        }
    }
}
