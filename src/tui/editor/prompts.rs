//! What the editor asks for in a form, and what it does with the answers.

use super::Editor;
use super::form::{Form, FormLine};
use crate::base::text::{capitalised, fold};
use crate::base::{Pos, Size};
use crate::files::Detail;
use crate::tui::keys::Action;

pub enum Prompt {
    Details(Pos, Vec<Detail>),
    Team,
    Land,
    Brush,
}

impl Editor {
    /// Nothing for an action that needs something under the cursor, if there is nothing.
    pub(super) fn prompt_for(&self, action: Action) -> Option<(Prompt, Form)> {
        let world = &self.sketch.world;
        Some(match action {
            Action::Team => {
                let teams =
                    Vec::from_iter(world.state.teams.values().map(|team| team.name.as_str())).join(", ");
                let example = format!(
                    "The teams are: {teams}. A new name makes a team, and with none, buildings are wild."
                );
                let own = self.palette.team.map_or("none", |team| &world.state.teams[team].name);
                (
                    Prompt::Team,
                    Form::new(
                        "Whose things the brush places",
                        vec![FormLine::new("team", own, example).suggesting()],
                    ),
                )
            }
            Action::Land => {
                let side = |label, tiles: i32| {
                    FormLine::new(label, &tiles.to_string(), format!("In tiles, up to {}.", Size::LONGEST))
                        .suggesting()
                };
                let seed = "Any whole number generates new land, in place of all that is drawn. Left empty, the land stays.";
                let rules = "← and → choose. With frontier come the goals, buildings and troubles of the main game, for three people or more.";
                let lines = vec![
                    side("width", world.size().width),
                    side("height", world.size().height),
                    FormLine::new("seed", "", seed),
                    FormLine::new("rules", &self.sketch.includes().join(", "), rules)
                        .suggesting()
                        .offering(&["", "frontier"]),
                ];
                (Prompt::Land, Form::new("The land and its rules", lines))
            }
            Action::Search => (
                Prompt::Brush,
                Form::new("Find a brush", vec![FormLine::new("name", "", "A few letters are enough.")]),
            ),
            _ => {
                let (title, details) = self.sketch.details(self.easel.cursor)?;
                let lines = details
                    .iter()
                    .map(|it| FormLine::new(it.key, &it.text, format!("For example: {}.", it.example)))
                    .collect();
                (Prompt::Details(self.easel.cursor, details), Form::new(capitalised(&title), lines))
            }
        })
    }

    /// A form that will not do stays open, and says why.
    pub(super) fn submit(&mut self) {
        let Some((prompt, mut form)) = self.form.take() else { return };
        match self.accept(&prompt, &form) {
            Ok(()) => self.show(Ok(true)),
            Err(cause) => {
                form.problem = Some(capitalised(&cause));
                self.form = Some((prompt, form));
            }
        }
    }

    fn accept(&mut self, prompt: &Prompt, form: &Form) -> Result<(), String> {
        match prompt {
            Prompt::Details(at, before) => {
                let mut details = before.clone();
                let typed_over = details
                    .iter_mut()
                    .enumerate()
                    .filter(|(row, detail)| detail.text.trim() != form.text(*row));
                typed_over.for_each(|(row, detail)| detail.text = form.text(row).to_owned());
                if details != *before {
                    self.sketch.set_details(*at, &details)?;
                }
            }
            Prompt::Team => {
                let name = fold(form.text(0));
                if self.sketch.world.state.teams.position(|team| team.name == name).is_none()
                    && !["", "none"].contains(&name.as_str())
                {
                    self.sketch.add_team(&name)?;
                }
                self.palette.team = self.sketch.world.state.teams.position(|team| team.name == name);
            }
            Prompt::Land => {
                let side =
                    |row| form.text(row).parse().ok().filter(|side| (1..=Size::LONGEST).contains(side));
                let (width, height) = side(0)
                    .zip(side(1))
                    .ok_or(format!("each side is a whole number from 1 to {}", Size::LONGEST))?;
                let seed = Some(form.text(2)).filter(|seed| !seed.is_empty()).map(str::parse).transpose();
                self.sketch
                    .set_land(Size::new(width, height), seed.map_err(|_| "a seed is a whole number")?)?;
                let includes =
                    Vec::from_iter(form.text(3).split(',').map(str::trim).filter(|it| !it.is_empty()));
                if includes != self.sketch.includes() {
                    // Other rules put the brushes in another order.
                    let brush = self.palette.brush(&self.sketch.world.rules).name(&self.sketch.world.rules);
                    self.sketch.set_includes(&includes)?;
                    self.palette.find(&brush, &self.sketch.world.rules);
                }
            }
            Prompt::Brush if self.palette.find(form.text(0), &self.sketch.world.rules) => {}
            Prompt::Brush => return Err("no terrain, object or type has those letters".to_owned()),
        }
        Ok(())
    }
}
