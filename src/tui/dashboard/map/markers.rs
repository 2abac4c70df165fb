//! Markers at the edge of the map, which point to danger that is out of view.

use ratatui::layout::Rect as Area;
use ratatui::text::Span;

use super::camera::Camera;
use crate::base::english::{plural, some};
use crate::rules::Hue;
use crate::tui::kit::{Click, Surface};
use crate::tui::shared::Shared;
use crate::view::{Standing, Threat, Token};

/// One for each edge: what has only been warned of gives way to what is here.
pub fn draw(camera: &Camera, ui: &Shared, surface: &mut Surface) {
    let (view, area, theme) = (camera.view(ui), camera.viewport.area, ui.theme);
    let edge_of = |threat: &Threat| {
        let nearest = view.nearest(threat.at);
        let (dx, dy) = (threat.at.x - nearest.x, threat.at.y - nearest.y);
        if dx.abs() >= dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) }
    };
    for (edge, arrow) in [((-1, 0), '◄'), ((1, 0), '►'), ((0, -1), '▲'), ((0, 1), '▼'), ((0, 0), '?')]
    {
        let beyond =
            || ui.frame.threats.iter().filter(|it| edge_of(it) == edge && (it.is_coming || edge != (0, 0)));
        let Some(nearest) = beyond().min_by_key(|it| (it.is_coming, view.distance(it.at))) else { continue };
        let (words, style) = match nearest.is_coming {
            true => (format!("{} coming", plural(&nearest.kind)), theme.chip(Hue::Yellow)),
            false => {
                let token = Token {
                    letter: ' ',
                    initial: ' ',
                    sign: ' ',
                    colour: Hue::Red.ink(),
                    standing: Standing::Danger,
                };
                (
                    some(
                        beyond().filter(|it| !it.is_coming && it.kind == nearest.kind).count(),
                        &nearest.kind,
                    ),
                    theme.token(token),
                )
            }
        };
        let label = Span::styled(
            if edge.0 > 0 { format!(" {words} {arrow}") } else { format!("{arrow} {words} ") },
            style,
        );
        let (width, Some(tile)) =
            (label.width() as u16, camera.canvas(ui, surface.buffer).area_of(view.nearest(nearest.at)))
        else {
            continue;
        };
        let x = tile.x.saturating_sub(width / 2).min(area.right().saturating_sub(width)).max(area.x);
        surface.put(&mut Area { x, width, ..tile }.intersection(area), label, Some(Click::Place(nearest.at)));
    }
}
