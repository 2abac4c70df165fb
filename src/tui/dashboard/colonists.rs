//! Who there is, what each is doing, and what ails them.

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::finder::Finder;
use crate::base::text::fit;
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, between, first_shown, first_that_fits, padded, stepped};
use crate::tui::shared::Shared;
use crate::view::{Frame, NpcRow, Roll, ViewRequest};
use crate::world::NpcId;

/// For how many ticks someone who has died or left stays selected, so that the player can ask why.
const LINGERS: u32 = 60;

#[derive(Default)]
pub struct Colonists {
    finder: Finder,
    /// The selected NPC, if the player has seen it alive since selecting it.
    seen_alive: Option<NpcId>,
}

fn selected_row(ui: &Shared) -> usize {
    ui.frame.npcs.row_of(ui.selected).unwrap_or(0)
}

/// The list that is shown is the one that the selected NPC is in.
fn open_roll(ui: &Shared) -> Roll {
    let row = selected_row(ui);
    Roll::ALL.into_iter().find(|&roll| ui.frame.npcs.rows(roll).contains(&row)).unwrap_or(Roll::Colonists)
}

fn rolls(ui: &Shared) -> Vec<Roll> {
    Roll::ALL
        .into_iter()
        .filter(|&roll| roll == Roll::Colonists || !ui.frame.npcs.rows(roll).is_empty())
        .collect()
}

fn select_row(row: usize, ui: &mut Shared) {
    if let Some(&id) = ui.frame.npcs.ids.get(row) {
        ui.select(id);
    }
}

impl Colonists {
    /// The rows that the panel would like, including its heading.
    pub fn height_wanted(ui: &Shared) -> usize {
        1 + ui.frame.npcs.rows(Roll::Colonists).len().max(ui.frame.npcs.rows(open_roll(ui)).len()).max(1)
    }

    /// What the heading says of someone who is in a bad way, and whose row is out of view.
    fn alarm(npc: &NpcRow, width: usize) -> Option<String> {
        let worry = npc.worry.as_ref().filter(|worry| worry.is_grave)?;
        let ways = [format!("{}: {} ", npc.name, worry.word), format!("{}! ", npc.name), "! ".to_owned()];
        Some(first_that_fits(&ways, width))
    }

    fn line(npc: &NpcRow, name_width: usize, width: usize, ui: &Shared) -> Line<'static> {
        const FEWEST_LETTERS: usize = 7;
        let (theme, is_selected) = (ui.theme, Some(npc.id) == ui.selected);
        let room = width.saturating_sub(name_width + 4);
        let is_tight = |word: &str| npc.doings.iter().all(|doing| doing.width() + word.width() >= room);
        let aside = match (&npc.worry, &npc.kin) {
            (Some(worry), _) => Span::styled(
                worry.brief.clone().filter(|_| is_tight(&worry.word)).unwrap_or_else(|| worry.word.clone()),
                match (worry.is_grave, worry.is_slight) {
                    (true, _) => theme.warning(),
                    (_, true) => theme.faint(),
                    _ => theme.ink(Hue::Yellow),
                },
            ),
            (None, kin) => Span::styled(kin.clone().unwrap_or_default(), theme.faint()),
        };
        // Where both will not fit, a grave worry matters more than what they are doing, and a slight one less.
        let beside = room.saturating_sub(aside.width() + usize::from(aside.width() > 0));
        let (doing, aside) = match npc.doings.iter().find(|doing| doing.width() <= beside) {
            Some(doing) => (doing.clone(), aside),
            None if npc.worry.as_ref().is_some_and(|it| it.comes_first) && aside.width() <= room => {
                // A phrase is cut where the cut shows, since "falling" is not "falling back".
                let shortest = npc.doings.iter().min_by_key(|doing| doing.width());
                (
                    shortest.filter(|_| beside >= FEWEST_LETTERS).map_or(String::new(), |it| fit(it, beside)),
                    aside,
                )
            }
            None => (first_that_fits(&npc.doings, room), Span::default()),
        };
        let name = Span::styled(
            format!(" {} ", padded(&npc.name, name_width)),
            if is_selected { theme.accent() } else { Style::new() },
        );
        let doing = Span::styled(doing, if is_selected { Style::new() } else { theme.faint() });
        between(Line::from(vec![theme.badge(npc.token), name, doing]), aside, width)
    }
}

impl Component for Colonists {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (roster, roll, rolls, row) = (&ui.frame.npcs, open_roll(ui), rolls(ui), selected_row(ui));
        let (mut band, inside) = surface.band(area);
        let name = |&listed: &Roll| match (
            ["Colonists", "Others", "Gone"][listed as usize],
            roster.rows(listed).len(),
        ) {
            (name, count) if listed != roll && area.width >= 36 => format!("{name} {count}"),
            (name, _) => name.to_owned(),
        };
        surface.tabs(
            &mut band,
            &Vec::from_iter(rolls.iter().map(name)),
            rolls.iter().position(|&it| it == roll).unwrap_or(0),
            Click::Tab,
        );
        let (rows, height) = (roster.rows(roll), usize::from(inside.height));
        let count = match self.finder.text() {
            "" if rows.len() > height => format!("{} in all", rows.len()),
            "" => rows.len().to_string(),
            typed => format!("{} with “{typed}”", roster.found.0),
        };
        let first = rows.start + first_shown(row.saturating_sub(rows.start), rows.len(), height);
        let mut hidden =
            rows.clone().filter(|row| roll == Roll::Colonists && !(first..first + height).contains(row));
        match hidden.find_map(|row| Self::alarm(ui.frame.rows.get(row)?, band.width.into()).zip(Some(row))) {
            Some((alarm, row)) => {
                surface.put_right(&mut band, Span::styled(alarm, ui.theme.warning()), Some(Click::Row(row)))
            }
            None => surface.corner(band, &[&count, &rows.len().to_string()], Some(Action::Find)),
        }
        if rows.is_empty() {
            return surface.lines(inside, [Line::styled("No one lives here.", ui.theme.faint())]);
        }

        let shown = Vec::from_iter(
            (first..rows.end).take(height).filter_map(|row| Some((row, ui.frame.rows.get(row)?))),
        );
        let name_width = shown
            .iter()
            .map(|(_, npc)| npc.name.width())
            .max()
            .unwrap_or(0)
            .min(usize::from(inside.width) * 2 / 5);
        let entries = shown
            .into_iter()
            .map(|(row, npc)| Entry::row(row, Self::line(npc, name_width, inside.width.into(), ui)));
        surface.list(inside, entries.collect(), Some(row));
        surface.more_marks(inside, first > rows.start, first + height < rows.end);
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Rolls, Context::List]
    }

    fn is_typing(&self) -> bool {
        self.finder.is_typing
    }

    fn key(&mut self, key: KeyEvent, _: &mut Shared) -> Response {
        self.finder.key(key)
    }

    fn paste(&mut self, text: &str, _: &mut Shared) {
        self.finder.paste(text);
    }

    fn leave(&mut self) {
        self.finder.is_typing = false;
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        if action == Action::Find {
            self.finder.is_typing = true;
            return Response::Handled;
        }
        let (row, rows) = (selected_row(ui), ui.frame.npcs.rows(open_roll(ui)));
        match action {
            Action::Move(0, dy, is_far) => {
                select_row(rows.start + stepped(row.saturating_sub(rows.start), dy, is_far, rows.len()), ui)
            }
            Action::Move(dx, ..) => {
                let rolls = rolls(ui);
                let open = rolls.iter().position(|&roll| roll == open_roll(ui)).unwrap_or(0);
                return self.click(Click::Tab(stepped(open, dx, false, rolls.len())), ui);
            }
            // It goes round the living, or the dead if no one is left.
            Action::Colonist(by) => {
                let living = ui.frame.npcs.rows(Roll::Others).end;
                let count = if living > 0 { living } else { ui.frame.npcs.ids.len().max(1) };
                select_row(
                    if row < count { (row as i32 + by).rem_euclid(count as i32) as usize } else { 0 },
                    ui,
                );
            }
            Action::Confirm => ui.intents.extend(ui.profile().map(|profile| Intent::Show(profile.at))),
            Action::Back if self.finder.clear() => {}
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        match click {
            Click::Row(row) if row == selected_row(ui) => ui.post(Intent::Act(Action::Profile)),
            Click::Row(row) => select_row(row, ui),
            Click::Tab(tab)
                if let Some(&roll) = rolls(ui).get(tab).filter(|&&roll| roll != open_roll(ui)) =>
            {
                select_row(ui.frame.npcs.rows(roll).start, ui)
            }
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest, ui: &Shared) {
        request.show_row(selected_row(ui));
        request.filters.colonists = self.finder.text().to_owned();
    }

    fn receive(&mut self, before: &Frame, ui: &mut Shared) {
        let filter = &ui.frame.view_request.filters.colonists;
        if let Some(first) = ui
            .frame
            .npcs
            .found
            .1
            .filter(|_| !filter.is_empty() && *filter != before.view_request.filters.colonists)
        {
            return ui.select(first);
        }
        let Some((id, ended)) = ui.profile().map(|profile| (profile.id, profile.ended)) else { return };
        // In a fight, it is the living who must be seen.
        let lingers = if ui.frame.threats.is_empty() { LINGERS } else { 1 };
        let is_long_gone = ended.is_some_and(|tick| ui.frame.now.since(tick) > lingers) && !ui.is_in_past();
        if is_long_gone && self.seen_alive == Some(id) && !ui.frame.npcs.rows(Roll::Colonists).is_empty() {
            select_row(0, ui);
        }
        self.seen_alive = if ended.is_none() { Some(id) } else { self.seen_alive.filter(|&seen| seen == id) };
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        if let Some(hint) = self.finder.hint("a name, job or trait") {
            return Some(hint);
        }
        Hint::new(
            Hue::Grey,
            "<profile> opens the character sheet, <confirm> goes to them and <find> filters the list.",
        )
    }
}
