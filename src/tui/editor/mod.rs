//! The editor of world files. It paints with what a [`Sketch`] can do, and draws with the game's own map.

mod drawing;
mod easel;
mod form;
mod palette;
mod prompts;

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use easel::Easel;
use form::Form;
use palette::Palette;
use prompts::Prompt;
use ratatui::layout::Position;

use super::keys::{Action, Context, Key, Keymap};
use super::kit::{Click, Target};
use super::theme::Theme;
use crate::base::Pos;
use crate::base::text::{capitalised, printable};
use crate::files::{Opened, Paint, Sketch};

const CONTEXTS: [Context; 2] = [Context::Editor, Context::Always];
const FAR: i32 = 8;
const NOTCH: i32 = 3;

pub enum Exit {
    Play(Box<Opened>),
    Suspend,
    Quit,
}

pub struct Editor {
    pub sketch: Sketch,
    keys: Keymap,
    theme: Theme,
    easel: Easel,
    palette: Palette,
    form: Option<(Prompt, Form)>,
    shows_help: bool,
    /// Where the thing is that has been picked up.
    held: Option<Pos>,
    /// The mouse button went down on the map.
    is_pressed: bool,
    /// Shown until the next key, and with whether it is a problem.
    notice: Option<(String, bool)>,
    /// The action that was refused last, and that goes through if it is repeated.
    insisted: Option<Action>,
    targets: Vec<Target>,
}

impl Editor {
    pub fn new(sketch: Sketch, keys: Keymap, theme: Theme) -> Self {
        let (easel, palette) = (Easel::new(&sketch.world), Palette::new());
        let (form, shows_help, held, is_pressed, insisted, targets) = Default::default();
        let advice = "This world has no goals. For those of the main game, press <land> and give frontier as its rules.";
        let notice =
            sketch.world.rules.objectives.values().all(|it| it.is_hint).then(|| (advice.to_owned(), false));
        Self {
            sketch,
            keys,
            theme,
            easel,
            palette,
            form,
            shows_help,
            held,
            is_pressed,
            notice,
            insisted,
            targets,
        }
    }

    pub fn input(&mut self, event: Event) -> Option<Exit> {
        match (event, &mut self.form) {
            (Event::Key(key), form) if key.kind != KeyEventKind::Release => {
                let action = match (Key::from(key).fixed_action(), form) {
                    (None, Some((_, form))) => form.key(key),
                    _ => self.keys.action_for(key, &CONTEXTS),
                };
                self.act(action?)
            }
            (Event::Paste(text), Some((_, form))) => {
                form.paste(&text);
                None
            }
            (Event::Mouse(mouse), _) => self.point(mouse),
            _ => None,
        }
    }

    fn point(&mut self, mouse: MouseEvent) -> Option<Exit> {
        use MouseEventKind::*;
        let point = Position::new(mouse.column, mouse.row);
        let click = self.targets.iter().rfind(|it| it.area.contains(point)).map(|it| it.click);
        let tile = self.easel.tile_at(point).filter(|_| self.form.is_none() && !self.shows_help);
        match (mouse.kind, click, tile) {
            (Down(MouseButton::Left), Some(Click::Act(action)), _) => return self.act(action),
            (Down(MouseButton::Left), Some(Click::Row(row)), _) => match &mut self.form {
                Some((_, form)) => form.row = row,
                None => self.palette.select(row, &self.sketch.world.rules),
            },
            (Down(MouseButton::Left), _, Some(tile)) => {
                (self.easel.cursor, self.is_pressed) = (tile, true);
                self.easel.anchor = self.easel.anchor.or(Some(tile)).filter(|_| self.held.is_none());
            }
            (Up(MouseButton::Left), ..) if std::mem::take(&mut self.is_pressed) => {
                return self.act(Action::Confirm);
            }
            (Down(MouseButton::Right), _, Some(tile)) if self.easel.anchor.or(self.held).is_none() => {
                self.easel.cursor = tile;
                return self.act(Action::Details);
            }
            (Down(MouseButton::Right), ..) => return self.act(Action::Back),
            (Drag(MouseButton::Left) | Moved, _, Some(tile)) => self.easel.cursor = tile,
            (ScrollUp | ScrollDown, Some(Click::Row(_)), _) => {
                return self.act(Action::Colonist(if mouse.kind == ScrollUp { -1 } else { 1 }));
            }
            (ScrollUp, ..) => self.easel.pan((0, -NOTCH)),
            (ScrollDown, ..) => self.easel.pan((0, NOTCH)),
            (ScrollLeft, ..) => self.easel.pan((-NOTCH, 0)),
            (ScrollRight, ..) => self.easel.pan((NOTCH, 0)),
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Exit> {
        self.notice = None;
        let reread = self.sketch.reread();
        if reread == Ok(true) {
            (self.palette, self.form, self.held) = (Palette::new(), None, None);
            self.show(Ok(true));
            self.notice = Some(("The file has changed, and has been read again.".to_owned(), false));
            // The key was meant for the old drawing, unless it leads away from it.
            if !matches!(action, Action::TryOut | Action::Quit | Action::Suspend) {
                return None;
            }
        }
        let (rules, is_repeat) =
            (std::sync::Arc::clone(&self.sketch.world.rules), self.insisted.take() == Some(action));
        match action {
            Action::Suspend => return Some(Exit::Suspend),
            Action::Quit if is_repeat || self.sketch.is_saved() => return Some(Exit::Quit),
            Action::Quit => self.refuse(
                action,
                "It has not been saved. <save> saves it, and <quit> again leaves without saving.",
            ),
            _ if std::mem::take(&mut self.shows_help) => {}
            Action::Confirm if self.form.is_some() => self.submit(),
            _ if self.form.is_some() => _ = self.form.take_if(|_| action == Action::Back),
            Action::Move(dx, dy, is_far) => {
                self.easel.move_cursor(if is_far { (dx * FAR, dy * FAR) } else { (dx, dy) })
            }
            Action::Confirm | Action::Shift if let Some(from) = self.held.take() => {
                let outcome = self.sketch.shift(from, self.easel.cursor);
                self.show(outcome.map(|_| true));
            }
            Action::Shift if self.sketch.details(self.easel.cursor).is_some() => {
                self.held = Some(self.easel.cursor)
            }
            Action::Confirm => {
                self.paint(&self.easel.tiles(self.palette.is_outline), self.palette.paint(&rules))
            }
            Action::Cancel => self.paint(&self.easel.tiles(false), Paint::Erase),
            Action::Fill => {
                self.paint(&self.sketch.patch_around(self.easel.cursor), self.palette.paint(&rules))
            }
            Action::Drag => self.easel.anchor = self.easel.anchor.xor(Some(self.easel.cursor)),
            Action::Back => (self.easel.anchor, self.held) = (None, None),
            Action::Colonist(by) => self.palette.step(by, &rules),
            Action::Focus(by) => self.palette.step_group(by, &rules),
            Action::Outline => self.palette.is_outline ^= true,
            Action::Rotate => self.palette.facing = self.palette.facing.clockwise(),
            Action::Zoom => self.easel.viewport.is_zoomed_out ^= true,
            Action::Help => self.shows_help = true,
            Action::Undo | Action::Redo => {
                let outcome = if action == Action::Undo { self.sketch.undo() } else { self.sketch.redo() };
                self.show(outcome.map(|()| true));
            }
            Action::Save => match if is_repeat { self.sketch.save_copy() } else { self.sketch.save() } {
                Ok(()) => self.notice = Some((format!("Saved as {}.", self.file_name()), false)),
                Err(cause) => {
                    self.refuse(action, &format!("Not saved: {cause}. <save> again writes a copy beside it."))
                }
            },
            Action::TryOut if let (Err(cause), false) = (&reread, is_repeat) => self.refuse(
                action,
                &format!("Not played, as {cause}. <try_out> again plays what is drawn here."),
            ),
            Action::TryOut if !is_repeat && let Some(goal) = self.sketch.goal_failed_at_once() => self
                .refuse(
                    action,
                    &format!(
                        "As drawn, the game is lost at once: “{goal}”. <try_out> again plays it all the same."
                    ),
                ),
            Action::TryOut => match self.sketch.as_game() {
                Ok(opened) => return Some(Exit::Play(Box::new(opened))),
                Err(error) => {
                    self.notice =
                        Some((error.to_string().lines().next().unwrap_or_default().to_owned(), true))
                }
            },
            Action::Details | Action::Shift | Action::Team | Action::Land | Action::Search => match self
                .prompt_for(action)
            {
                None => {
                    self.notice = Some(("First put the cursor on someone, or on an object.".to_owned(), true))
                }
                form => self.form = form,
            },
            _ => {}
        }
        None
    }

    fn refuse(&mut self, action: Action, reason: &str) {
        (self.insisted, self.notice) = (Some(action), Some((reason.to_owned(), true)));
    }

    fn paint(&mut self, tiles: &[Pos], paint: Paint) {
        const MOST_NPCS_AT_ONCE: usize = 100;
        let outcome = match paint {
            Paint::Npc(..) if tiles.len() > MOST_NPCS_AT_ONCE => {
                Err(format!("one stroke can place at most {MOST_NPCS_AT_ONCE} NPCs"))
            }
            _ => self.sketch.paint(tiles, paint),
        };
        self.show(outcome);
    }

    /// Takes in how a change went.
    fn show(&mut self, outcome: Result<bool, String>) {
        self.easel.show(&self.sketch.world);
        // Undoing may have taken the team away.
        self.palette.team = self
            .palette
            .team
            .map(|team| self.sketch.world.state.teams.get(team).map_or(Default::default(), |_| team));
        self.notice = match outcome {
            Ok(true) => None,
            Ok(false) => Some((
                "Nothing changed. The tiles already have that, or are water, rock or taken.".to_owned(),
                false,
            )),
            Err(cause) => Some((format!("{}.", capitalised(cause.trim_end_matches('.'))), true)),
        };
    }

    fn file_name(&self) -> String {
        printable(&self.sketch.path.file_name().unwrap_or_default().to_string_lossy())
    }
}
