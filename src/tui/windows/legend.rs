//! What is at the cursor, and what everything on the map is.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::page::Reading;
use crate::base::text::spaced;
use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{padded, paragraph};
use crate::tui::paint::{sample, sample_of_terrain};
use crate::tui::shared::Shared;
use crate::view::{Belief, Standing, Token};

const ENTRY: usize = 19;

pub struct Legend;

impl Reading for Legend {
    const KEY: Option<Action> = Some(Action::Look);
    const WIDEST: usize = 5 * ENTRY;

    fn title(&self, ui: &Shared) -> String {
        format!("At {}", ui.frame.place.at)
    }

    fn lines(&self, _: usize, room: Rect, ui: &Shared) -> Vec<Line<'static>> {
        let (theme, rules, width) = (ui.theme, &ui.frame.rules, usize::from(room.width));
        let colour = rules.looks.people.first().copied().unwrap_or(Hue::Plain.ink());
        let token =
            |letter, sign, standing| theme.badge(Token { letter, initial: '?', sign, colour, standing });
        let signs = [
            (' ', "a colonist"),
            (Token::ASLEEP, "asleep"),
            (Token::WORKING, "working"),
            (Token::TALKING, "in company"),
            (Token::HURT, "hurt"),
            (Token::FIGHTING, "fighting"),
            ('→', "striking"),
        ];
        let colonists =
            signs.map(|(sign, meaning)| (token('A', sign, Standing::Colonist), meaning.to_owned()));
        let creatures = rules.types.values().filter_map(|kind| {
            let (sign, standing) =
                if kind.threat > 0.0 { (Token::FIGHTING, Standing::Danger) } else { (' ', Standing::Animal) };
            Some((token(kind.glyph?, sign, standing), spaced(&kind.name)))
        });
        let people = colonists
            .into_iter()
            .chain([
                (token('a', ' ', Standing::Stranger), "a stranger".to_owned()),
                (token('e', '4', Standing::Danger), "40% health".to_owned()),
                (token('e', Token::LEAVING, Standing::Danger), "making off".to_owned()),
                (token('A', Token::DEAD, Standing::Dead), "died here".to_owned()),
            ])
            .chain(creatures);
        let seen = Vec::from_iter(ui.frame.picture.cells().filter(|cell| cell.belief != Belief::Unknown));
        let terrains = rules.terrains.iter().map(|(id, it)| {
            (
                seen.iter().any(|cell| cell.terrain == id),
                (sample_of_terrain(id, rules, theme), spaced(&it.name)),
            )
        });
        let things = rules.kinds.iter().map(|(id, it)| {
            let is_seen = seen.iter().any(|cell| cell.thing.is_some_and(|thing| thing.kind == id));
            (is_seen, (sample(id, rules, theme), spaced(&it.name)))
        });
        let (here, elsewhere): (Vec<_>, Vec<_>) = terrains.chain(things).partition(|&(is_seen, _)| is_seen);
        let entries = |marked: Vec<_>| Vec::from_iter(marked.into_iter().map(|(_, entry)| entry));
        let grid = |heading, entries: Vec<(Span<'static>, String)>| {
            let cells = Vec::from_iter(
                entries
                    .into_iter()
                    .map(|(look, name)| [look, Span::raw(format!(" {}", padded(&name, ENTRY - 3)))]),
            );
            let rows = cells.chunks((width / ENTRY).max(1)).map(|row| Line::from(row.concat()));
            Vec::from_iter([Line::default(), theme.rule(heading, width)].into_iter().chain(rows))
        };
        let note = "A site is pale blue until it is built. What is marked has a × beside it, ground that is marked has a dot, and what is grey has run out.";
        [
            Vec::from_iter(
                ui.frame.place.details.iter().flat_map(|detail| paragraph(detail, width, Style::new())),
            ),
            grid("In view", entries(here)),
            paragraph(note, width, theme.faint()),
            grid("Who", people.collect()),
            grid("Not in view", entries(elsewhere)),
        ]
        .concat()
    }
}
