//! Drawing an overlay onto the map.

use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use crate::tui::kit::padded;
use crate::tui::paint::Canvas;
use crate::tui::theme::tint_hue;
use crate::view::{Annotations, Picture, Tint};

const LONGEST_LABEL: usize = 44;

pub fn draw_highlights(annotations: &Annotations, picture: &Picture, canvas: &mut Canvas) {
    for highlight in &annotations.highlights {
        let (at, hue, theme) = (highlight.at, tint_hue(highlight.tint), canvas.theme);
        if !highlight.is_wash {
            let style = if highlight.tint == Tint::Best {
                theme.chip(hue)
            } else {
                theme.paper().patch(theme.ink(hue))
            };
            // Numbers on neighbouring tiles would otherwise run together.
            canvas.write(at, &highlight.text, if at.x % 2 == 0 { style.underlined() } else { style });
            continue;
        }
        let (strength, otherwise) = match highlight.tint {
            Tint::Faint => (0.65, theme.faint().dim()),
            Tint::Good | Tint::Middling => (0.12, Style::new()),
            Tint::Bad | Tint::Best => (0.4, theme.ink(hue)),
        };
        canvas.wash(at, hue, strength, otherwise);
        if picture.cell(at).is_some_and(|cell| cell.thing.is_none()) {
            canvas.write_in(at, &highlight.text, hue.ink());
        }
    }
}

/// Each goes on the first side of its place where it hides no other label, labelled place or person.
/// One with no room is left to the cursor.
pub fn draw_labels(annotations: &Annotations, picture: &Picture, canvas: &mut Canvas) {
    let places = annotations.labels.iter().flat_map(|(place, ..)| place.tiles());
    let people = picture.figures.iter().map(|figure| figure.at);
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
            canvas.area.intersection(area) == area && !taken.iter().any(|other| other.intersects(area))
        };
        if let Some((area, before, after)) = options.find(|&(area, ..)| is_free(area)) {
            let label = format!("{before}{}{after}", padded(text, usize::from(width) - 1));
            canvas.buffer.set_string(area.x, area.y, label, canvas.theme.chip(tint_hue(*tint)));
            taken.push(area);
        }
    }
}
