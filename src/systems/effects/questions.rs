//! Putting questions to the player, and acting on the answers.

use std::sync::Arc;

use super::Budget;
use crate::base::text::{capitalised, spaced, suggest};
use crate::rules::{EffectVerb, Outcome, QuestionId, QuestionOption, Requirement};
use crate::systems::Scene;
use crate::world::{Event, OpenQuestion, Scope, TeamId};

impl Scene {
    pub(super) fn ask(&mut self, id: QuestionId, &scope: &Scope) -> Option<()> {
        let rules = Arc::clone(&self.world.rules);
        let (state, question) = (&self.world.state, &rules.questions[id]);
        let is_lost = state.story.result.as_ref().is_some_and(|result| result.outcome == Outcome::Lost);
        if is_lost || state.pending.question(id).is_some() {
            return None;
        }
        let offered = match question.discoveries {
            // With nothing to discover, or no one to discover it, it is not asked.
            Some(most) => {
                scope.doer.npc()?;
                self.charge(self.world.state.objects.issued(), &rules.names.questions[id]);
                Some(self.draw_discoveries(most as usize, &scope)).filter(|drawn| !drawn.is_empty())?
            }
            None => Vec::new(),
        };
        let world = &mut self.world;
        // Whoever put it, its prices are those of the team of the person that it is about.
        let scope = Scope { team: scope.doer.npc().map(|id| world.npc(id).team).or(scope.team), ..scope };
        let open = OpenQuestion { question: id, until: world.state.tick + question.wait, scope, offered };
        let options = open.answers(&rules).map(str::to_owned).collect();
        world.state.pending.questions.push(open);
        world.emit(Event::QuestionAsked { question: rules.names.questions[id].to_owned(), options });
        Some(())
    }

    /// What stands in the way of an option, in words that follow "it needs".
    pub fn option_lacks(&self, option: &QuestionOption, scope: &Scope) -> Option<String> {
        let read = |input: &_| self.read_in(scope, input);
        let mut sure = option
            .then
            .iter()
            .filter(|it| it.aim.after == 0 && Requirement::first_unmet(&it.aim.requires, read).is_none());
        Requirement::first_unmet(&option.requires, read).map(|it| it.about.clone()).or_else(|| {
            sure.find_map(|effect| match &effect.verb {
                EffectVerb::Exchange(terms) => self.deal(terms, self.trader(effect, scope)?, scope).err(),
                _ => None,
            })
        })
    }

    pub(in crate::systems) fn check_answer(
        &self,
        team: TeamId,
        id: QuestionId,
        option: &str,
    ) -> Result<(), String> {
        let (question, name) = (&self.world.rules.questions[id], &self.world.rules.names.questions[id]);
        let open = self.world.state.pending.question(id).filter(|_| team == TeamId::PLAYER);
        let open = open.ok_or_else(|| format!("the question `{name}` is not waiting for an answer"))?;
        let answers = || open.answers(&self.world.rules);
        if answers().all(|answer| answer != option) {
            return Err(format!("there is no option `{option}`; {}", suggest(option, answers())));
        }
        let lack = question.option(option).and_then(|chosen| self.option_lacks(chosen, &open.scope));
        lack.map_or(Ok(()), |lack| Err(format!("that answer needs {lack}")))
    }

    pub(in crate::systems) fn answer(&mut self, id: QuestionId, option: &str, is_default: bool) {
        let (rules, world) = (Arc::clone(&self.world.rules), &mut self.world);
        let (question, open) = (
            &rules.questions[id],
            world.state.pending.questions.extract_if(.., |open| open.question == id).next(),
        );
        let Some(open) = open else { return };
        let (scope, chosen, discovery) =
            (open.scope, question.option(option), open.discovery(option, &rules));
        let how = if is_default { "No answer came, and so it was" } else { "The answer was" };
        // The line goes into the chronicle, where nothing else says whom the question was about.
        let asked = world.told(&question.text, &scope);
        let subject = scope.doer.npc().map(|id| &*world.npc(id).name).filter(|&name| asked.contains(name));
        let title = subject.map_or(question.title.clone(), |name| format!("{} ({name})", question.title));
        let stop = if title.ends_with(['?', '!', '.']) { "" } else { "." };
        let text = format!(
            "{title}{stop} {how}: “{}.”",
            chosen
                .map_or(capitalised(&spaced(option)), |it| world.told(&it.text, &scope))
                .trim_end_matches('.')
        );
        if chosen.is_some() {
            world.write_down(text.clone(), false);
        }
        let question = rules.names.questions[id].to_owned();
        let follows =
            chosen.and_then(|it| world.record_answer(&question, &world.told(&it.text, &scope), &scope));
        let scope = Scope { is_answer: true, follows, ..scope };
        world.emit(Event::QuestionAnswered { question, option: option.to_owned(), is_default, text });
        chosen.map(|chosen| self.apply_effects(&chosen.then, &scope));
        scope.doer.npc().zip(discovery).map(|(npc, id)| self.discover(npc, id));
    }

    pub(super) fn take_defaults(&mut self) {
        let (rules, now) = (Arc::clone(&self.world.rules), self.world.now());
        let overdue = self
            .world
            .state
            .pending
            .questions
            .iter()
            .filter(|open| open.until <= now)
            .map(|open| (open.question, open.default(&rules)));
        let overdue = Vec::from_iter(overdue);
        if !overdue.is_empty() {
            // An answer is not cut short for what other rules have done in this tick.
            self.budget = Budget::default();
        }
        overdue.into_iter().for_each(|(id, default)| self.answer(id, default, true));
    }
}
