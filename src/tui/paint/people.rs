//! People and animals, their blows, and what they say.

use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use crate::base::{Pos, Rect};
use crate::rules::Hue;
use crate::view::{Belief, Figure, Picture, Standing, Token};
use crate::world::NpcId;

/// Neither a thing nor a person is on it.
fn is_empty(picture: &Picture, at: Pos) -> bool {
    picture.cell(at).is_some_and(|cell| cell.thing.is_none()) && picture.figures.iter().all(|it| it.at != at)
}

/// The arrow that points most nearly from one tile to another.
fn arrow(from: Pos, to: Pos) -> Option<char> {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', ' ', '→'], ['↙', '↓', '↘']];
    let (across, down) = (to.x - from.x, to.y - from.y);
    let side = |along: i32, other: i32| if 2 * along.abs() > other.abs() { along.signum() + 1 } else { 1 };
    (from != to).then(|| ARROWS[side(down, across) as usize][side(across, down) as usize])
}

impl Canvas<'_> {
    pub fn paint_people(&mut self, picture: &Picture, selected: Option<NpcId>) {
        if let Some(figure) = picture.figures.iter().find(|figure| Some(figure.npc) == selected) {
            for &at in picture.route.iter().filter(|&&at| is_empty(picture, at)) {
                self.write_in(at, "·", figure.token.colour);
            }
            let above = figure.at.shifted((0, -1));
            if is_empty(picture, above) {
                self.write_in(above, "▾", figure.token.colour);
            }
        }
        for figure in &picture.figures {
            figure.struck_from.into_iter().for_each(|from| self.paint_shot(picture, from, figure.at));
        }
        // Of those who still share a tile, the one that matters most is drawn last.
        let mut figures = Vec::from_iter(&picture.figures);
        figures.sort_by_key(|it| {
            (
                it.token.standing != Standing::Dead,
                it.token.standing == Standing::Danger,
                Some(it.npc) == selected,
            )
        });
        for figure in figures {
            let foe = figure.foe.and_then(|foe| picture.figures.iter().find(|it| it.npc == foe));
            self.paint_figure(
                figure,
                foe.and_then(|foe| arrow(figure.at, foe.at)),
                Some(figure.npc) == selected,
            );
        }
    }

    fn paint_figure(&mut self, figure: &Figure, to_foe: Option<char>, is_selected: bool) {
        let (token, theme) = (figure.token, self.theme);
        let sign = match figure.belief {
            Belief::Stale => '?',
            // An enemy's health matters more, and the mark still shows as reversed colours.
            _ if figure.is_marked && !token.sign.is_ascii_digit() => '×',
            _ if let Some(arrow) = to_foe => arrow,
            _ if figure.struck_from.is_some() && token.standing != Standing::Danger => Token::HURT,
            _ => token.sign,
        };
        let text = String::from_iter([theme.letter(token), sign]);
        // Someone who is hit keeps their background, which is what tells the sides apart.
        let style = match token.standing {
            Standing::Danger if figure.struck_from.is_some() => {
                theme.token(token).patch(theme.ink(Hue::Yellow)).underlined()
            }
            _ if figure.struck_from.is_some() => theme.token(token).underlined(),
            _ if figure.belief == Belief::Stale => return self.write_in(figure.at, &text, token.colour),
            Standing::Animal if !is_selected => return self.write_in(figure.at, &text, token.colour),
            _ => theme.token(token),
        };
        let style =
            if figure.is_marked && token.standing == Standing::Danger { style.reversed() } else { style };
        self.write(figure.at, &text, if is_selected { style.underlined() } else { style });
    }

    /// The path of a blow that was struck from a distance.
    fn paint_shot(&mut self, picture: &Picture, from: Pos, to: Pos) {
        for at in from.line_to(to).filter(|&at| at != to && is_empty(picture, at)) {
            self.write_in(at, "•", Hue::Plain.ink());
        }
    }

    /// Only the latest line is shown, only where it hides nothing, and none while there is danger in view.
    pub fn paint_speech(&mut self, picture: &Picture, cursor: Pos) {
        let in_view = || picture.figures.iter().filter(|figure| self.view.contains(figure.at));
        if in_view().any(|figure| figure.token.standing == Standing::Danger || figure.struck_from.is_some()) {
            return;
        }
        let speakers = in_view().filter_map(|figure| Some((figure, figure.bark.as_ref()?)));
        let Some((speaker, (_, line))) = speakers.max_by_key(|(_, (when, _))| *when) else { return };
        let text = format!("“{line}”");
        let tiles = text.width().div_ceil(self.tile_width.into()) as i32;
        let starts = [
            (-tiles / 2, -1),
            (-tiles / 2, 1),
            (1, 0),
            (-tiles, 0),
            (-tiles / 2, -2),
            (-tiles / 2, 2),
            (0, -1),
            (0, 1),
        ];
        let is_clear = |start: &Pos| {
            Rect::spanning(*start, start.shifted((tiles - 1, 0)))
                .tiles()
                .all(|at| self.view.contains(at) && is_empty(picture, at) && at != cursor)
        };
        if let Some(Area { x, y, .. }) =
            starts.map(|by| speaker.at.shifted(by)).into_iter().find(is_clear).and_then(|at| self.area_of(at))
        {
            let style = self.theme.paper().patch(self.theme.coloured(speaker.token.colour));
            self.buffer.set_string(x, y, text, style.patch(Style::new().italic()));
        }
    }
}
