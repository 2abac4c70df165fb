//! Choosing what someone says, from the lines of a voice that fit them and have not been heard lately.

use std::sync::Arc;

use super::Scene;
use crate::base::text::capitalised;
use crate::base::{Dice, Id, Stream};
use crate::rules::{Lines, Requirement, Tale, VoiceId};
use crate::world::{NpcId, Party};

/// Who says something to whom, and what about.
#[derive(Clone, Copy)]
pub struct Speech<'a> {
    pub speaker: NpcId,
    pub to: Option<Party>,
    /// Whom a piece of news is about, and the news in words.
    pub news: Option<(NpcId, &'a str)>,
}

impl Scene {
    pub(super) fn speak(&mut self, voice: VoiceId, speech: Speech) -> Option<()> {
        let (rules, now) = (Arc::clone(&self.world.rules), self.world.now());
        let voice = &rules.voices[voice];
        let is_fresh = |line: &&str| !self.world.state.story.is_worn(line, now);
        let sets = voice.lines.iter().filter_map(|(_, lines)| {
            let subject = self.subject_if_fitting(lines, speech)?;
            let fresh = Vec::from_iter(lines.say.tellings().filter(is_fresh));
            (!fresh.is_empty()).then_some((lines.weight, subject, fresh))
        });
        let sets = Vec::from_iter(sets);

        let seed = self.world.state.seed.wrapping_add(speech.speaker.index() as u64);
        let mut dice = Dice::new(seed, Stream::Speech(now.0));
        let (_, subject, fresh) = dice.pick_weighted(&sets, |&(weight, ..)| weight)?;
        let (line, world) = (*dice.pick(fresh)?, &mut self.world);

        let name = |id: Option<NpcId>| id.map_or("someone", |id| &*world.npc(id).name);
        let text = Tale::filled(
            line,
            &[
                ("name", name(Some(speech.speaker))),
                ("other", name(speech.to.and_then(|party| world.person_of(party)))),
                ("subject", name(*subject)),
                ("deed", speech.news.map_or("something happened", |(_, words)| words)),
            ],
        );
        world.state.story.wear(line, now, now + voice.cooldown);
        world.say(speech.speaker, &capitalised(&text));
        Some(())
    }

    /// `None` if the lines do not fit the speaker. Otherwise, whom they would be about, if anyone.
    fn subject_if_fitting(&self, lines: &Lines, speech: Speech) -> Option<Option<NpcId>> {
        let (world, me) = (&self.world, self.world.npc(speech.speaker));
        let (listener, scope) = (
            speech.to.and_then(|party| world.person_of(party)),
            world.scope(Party::Npc(speech.speaker), speech.to),
        );
        let fits = lines.when.matches(&world.tags_of(me))
            && lines
                .to
                .as_ref()
                .is_none_or(|query| listener.is_some_and(|id| query.matches(&world.npc(id).tags)))
            && Requirement::first_unmet(&lines.requires, |input| self.read_in(&scope, input)).is_none();
        let is_absent = |id: Option<NpcId>| id.is_none() || id != listener;
        match (lines.bond, lines.memory) {
            _ if !fits => None,
            (Some(bond), _) => me.bound_by(bond).map(Some).find(|&id| is_absent(id)),
            (None, Some(memory)) => {
                let held = me.memories.iter().rev().filter(|it| it.memory == memory);
                held.filter(|it| it.freshness(world.now(), &world.rules) > 0.0)
                    .map(|it| it.of)
                    .find(|&id| is_absent(id))
            }
            (None, None) => Some(speech.news.map(|(doer, _)| doer)),
        }
    }
}
