//! Drawing an overlay onto the map.

use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::map::Canvas;
use crate::tui::app::App;
use crate::tui::widgets::fit;
use crate::view::{Annotations, Tint};

const LONGEST_LABEL: usize = 44;

impl App {
    pub(super) fn draw_daubs(&self, annotations: &Annotations, canvas: &mut Canvas) {
        for highlight in &annotations.highlights {
            let is_bare = self.frame.picture.cell(highlight.at).is_some_and(|cell| cell.thing.is_none());
            match highlight.tint {
                // Numbers on neighbouring tiles would otherwise run together.
                tint if !highlight.is_wash && highlight.at.x % 2 == 0 => {
                    canvas.paint(highlight.at, &highlight.text, self.theme.tint(tint).underlined())
                }
                tint if is_bare || !highlight.is_wash => {
                    canvas.paint(highlight.at, &highlight.text, self.theme.tint(tint))
                }
                // What is in reach or in sight keeps its own colour.
                Tint::Good | Tint::Middling => {}
                tint => canvas.restyle(highlight.at, self.theme.tint(tint)),
            }
        }
    }

    /// Each goes on the first side of its place where it hides no other label, labelled place or person.
    /// One with no room is left to the cursor.
    pub(super) fn draw_labels(&self, annotations: &Annotations, canvas: &mut Canvas) {
        let places = annotations.labels.iter().flat_map(|(place, ..)| place.tiles());
        let people = self.frame.picture.figures.iter().map(|figure| figure.at);
        let mut taken: Vec<Area> = places.chain(people).filter_map(|at| canvas.area_of(at)).collect();
        for (place, text, tint) in &annotations.labels {
            let (Some(first), Some(last)) = (canvas.area_of(place.at), canvas.area_of(place.last())) else {
                continue;
            };
            let width = text.width().min(LONGEST_LABEL) as u16 + 1;
            let sides = [
                (Some(last.right()), Some(first.y), "◂", ""),
                (first.x.checked_sub(width), Some(first.y), "", "▸"),
                (Some(first.x), first.y.checked_sub(1), "▾", ""),
                (Some(first.x), Some(last.bottom()), "▴", ""),
                ((first.x + 1).checked_sub(width), first.y.checked_sub(1), "", "▾"),
                ((first.x + 1).checked_sub(width), Some(last.bottom()), "", "▴"),
            ];
            let mut options = sides
                .into_iter()
                .filter_map(|(x, y, before, after)| Some((Area::new(x?, y?, width, 1), before, after)));
            let is_free = |area: Area| {
                canvas.inside.intersection(area) == area && !taken.iter().any(|other| other.intersects(area))
            };
            if let Some((area, before, after)) = options.find(|&(area, ..)| is_free(area)) {
                let label = format!("{before}{}{after}", fit(text, usize::from(width) - 1));
                canvas.buffer.set_string(
                    area.x,
                    area.y,
                    label,
                    Style::reset().patch(self.theme.tint(*tint)).reversed(),
                );
                taken.push(area);
            }
        }
    }
}
