//! What lies beside each tile in view. Counting that from the few tiles that matter is quicker than asking it of all.

use crate::base::{Grid, Pos, Rect};
use crate::rules::Rules;
use crate::view::Picture;

pub struct Neighbours {
    area: Rect,
    cells: Grid<Beside>,
}

#[derive(Clone, Copy, Default)]
pub struct Beside {
    pub liquid: bool,
    pub trees: u8,
}

impl Neighbours {
    pub fn in_view(view: Rect, picture: &Picture, rules: &Rules) -> Self {
        let area = view.grown(2);
        let mut neighbours = Self { area, cells: Grid::filled(area.size, Beside::default()) };
        for at in view.grown(1).tiles() {
            let Some(cell) = picture.cell(at) else { continue };
            let is_liquid = rules.terrains[cell.terrain].is_liquid();
            let is_tree = cell
                .thing
                .is_some_and(|it| it.site.is_none() && rules.kinds[it.kind].object_look.is_foliage());
            if is_liquid || is_tree {
                for side in at.sides() {
                    let beside = &mut neighbours.cells[side.shifted((-area.at.x, -area.at.y))];
                    *beside = Beside {
                        liquid: beside.liquid || is_liquid,
                        trees: beside.trees + u8::from(is_tree),
                    };
                }
            }
        }
        neighbours
    }

    pub fn of(&self, at: Pos) -> Beside {
        self.cells[at.shifted((-self.area.at.x, -self.area.at.y))]
    }
}
