//! Story sifting: finding the people whose lives have followed one of the rules' arcs, and telling what happened to them.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::draft::Draft;
use super::motives::with_motive;
use super::sentences::{later, when};
use super::subject_of;
use crate::base::english::so_often;
use crate::base::text::capitalised;
use crate::rules::{Beat, Milestone, Part, StoryArc};
use crate::world::{Happening, NpcId, World};

/// The people who have been matched to an arc's two parts so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cast {
    name: Option<NpcId>,
    other: Option<NpcId>,
}

impl Cast {
    /// The cast with this person in this part, if they fit it.
    fn with(self, part: Part, person: Option<NpcId>) -> Option<Self> {
        let takes = |own: Option<NpcId>, rival| {
            person.is_some() && person != rival && own.is_none_or(|_| own == person)
        };
        match part {
            Part::Anyone => Some(self),
            Part::Name => takes(self.name, self.other).then_some(Self { name: person, ..self }),
            Part::Other => takes(self.other, self.name).then_some(Self { other: person, ..self }),
            Part::Either => self.with(Part::Name, person).or(self.with(Part::Other, person)),
        }
    }

    fn playing(self, beat: &Beat, happening: &Happening) -> Option<Self> {
        beat.is_about(happening.milestone, &happening.of).then_some(())?;
        self.with(beat.by, Some(happening.npc))?.with(beat.to, happening.other)
    }
}

/// Indexes into the record: a beat's first occurrence, and the one that reached its required count.
#[derive(Clone, Copy)]
struct Span {
    first: usize,
    last: usize,
}

/// Every cast that matches `beat` at or after index `from`, each with its earliest match.
fn next_plays(beat: &Beat, cast: Cast, record: &[Happening], from: usize) -> Vec<(Cast, Span)> {
    let deadline = beat.within.zip(from.checked_sub(1)).map(|(ticks, before)| record[before].tick + ticks);
    let (mut seen, end) =
        (BTreeSet::new(), record.partition_point(|it| deadline.is_none_or(|by| it.tick <= by)));
    let starts = (from..end).filter_map(|first| Some((cast.playing(beat, &record[first])?, first)));
    let plays = starts.filter(|&(cast, _)| seen.insert(cast)).filter_map(|(cast, first)| {
        let (mut count, mut repeats) =
            (0, (first..record.len()).filter(|&it| cast.playing(beat, &record[it]) == Some(cast)));
        let last = repeats.find(|&place| {
            count += record[place].times;
            count >= beat.times
        })?;
        Some((cast, Span { first, last }))
    });
    plays.collect()
}

/// Every cast that matches all the required beats in order, with a span for each of those. A cast has two
/// parts, so the search branches at two beats at most.
fn performances(
    beats: &[Beat],
    cast: Cast,
    record: &[Happening],
    from: usize,
) -> Vec<(Cast, Vec<Option<Span>>)> {
    let Some((beat, rest)) = beats.split_first() else { return vec![(cast, Vec::new())] };
    let plays = match beat.is_needed() {
        false => vec![(cast, None)],
        true => {
            next_plays(beat, cast, record, from).into_iter().map(|(cast, span)| (cast, Some(span))).collect()
        }
    };
    let carried_on = plays.into_iter().flat_map(|(cast, span)| {
        let endings = performances(rest, cast, record, span.map_or(from, |it| it.last + 1)).into_iter();
        endings.map(move |(cast, later)| (cast, [vec![span], later].concat()))
    });
    carried_on.collect()
}

/// The first match of beat `number` that lies between its matched neighbours.
fn play_between(
    number: usize,
    beat: &Beat,
    cast: Cast,
    spans: &[Option<Span>],
    record: &[Happening],
) -> Option<(Cast, Span)> {
    let from = spans[..number].iter().flatten().next_back().map_or(0, |it| it.last + 1);
    let until = spans[number..].iter().flatten().next().map_or(record.len(), |it| it.first);
    next_plays(beat, cast, &record[..until], from).first().copied()
}

/// Matches the optional beats. Returns `None` if a forbidden beat happened.
fn fill_in(beats: &[Beat], cast: &mut Cast, spans: &mut [Option<Span>], record: &[Happening]) -> Option<()> {
    let mut ruled_out = beats.iter().enumerate().filter(|(_, beat)| beat.is_ruled_out);
    ruled_out
        .all(|(number, beat)| play_between(number, beat, *cast, spans, record).is_none())
        .then_some(())?;
    for (number, beat) in beats.iter().enumerate().filter(|(_, beat)| beat.is_optional && !beat.is_ruled_out)
    {
        if let Some((fuller, span)) = play_between(number, beat, *cast, spans, record) {
            (*cast, spans[number]) = (fuller, Some(span));
        }
    }
    Some(())
}

/// A draft for every match of an arc in the record.
pub(super) fn drafts(world: &World) -> Vec<Draft<'_>> {
    let record = &world.state.story.happenings[..];
    let mut found = Vec::new();
    for (number, arc) in world.rules.arcs.values().enumerate() {
        for (mut cast, mut spans) in performances(&arc.beats, Cast::default(), record, 0) {
            let firsts = |spans: &[Option<Span>]| Vec::from_iter(spans.iter().flatten().map(|it| it.first));
            let turns = firsts(&spans);
            if fill_in(&arc.beats, &mut cast, &mut spans, record).is_some() {
                let places = firsts(&spans);
                let played = arc
                    .beats
                    .iter()
                    .zip(&spans)
                    .filter_map(|(beat, span)| Some((beat, span.as_ref()?.first)));
                let telling = Rc::new(Telling { arc, cast, played: played.collect(), world });
                let titled = Rc::clone(&telling);
                found.push(Draft {
                    worth: arc.weight * places.len() as f32,
                    arc: Some(number),
                    turns,
                    places,
                    leads: cast.name.into_iter().chain(cast.other).collect(),
                    heading: Box::new(move || titled.heading()),
                    tell: Box::new(move |place, told| telling.sentence(place, told)),
                    summing_up: None,
                });
            }
        }
    }
    found
}

/// One match of an arc, ready to be put into words.
struct Telling<'a> {
    arc: &'a StoryArc,
    cast: Cast,
    /// Each beat that was played, and its place in the record.
    played: Vec<(&'a Beat, usize)>,
    world: &'a World,
}

impl Telling<'_> {
    fn called(&self, id: Option<NpcId>) -> String {
        id.map_or("someone".to_owned(), |id| self.world.spoken_of(id))
    }

    fn what(&self, happening: &Happening) -> String {
        let victim = match happening.milestone {
            Milestone::Invented | Milestone::Accused => super::victim_of_charge(happening, self.world),
            _ => self.called(happening.other),
        };
        subject_of(happening, &victim, self.world)
    }

    fn heading(&self) -> String {
        let climax = self.played.iter().rfind(|(beat, _)| !beat.is_optional);
        let what = climax
            .map(|&(_, place)| self.what(&self.world.state.story.happenings[place]))
            .unwrap_or_default();
        let (name, other) = (self.called(self.cast.name), self.called(self.cast.other));
        capitalised(&self.arc.title.told(&[("name", &name), ("other", &other), ("what", &what)]))
    }

    fn sentence(&self, place: usize, told: &[usize]) -> Option<String> {
        let (world, record) = (self.world, &self.world.state.story.happenings[..]);
        let number = self.played.iter().position(|&(_, it)| it == place)?;
        let (beat, happening) = (self.played[number].0, &record[place]);
        let until = self.played.get(number + 1).map_or(record.len(), |&(_, next)| next);
        let repeats = record[place..until].iter().filter(|it| self.cast.playing(beat, it) == Some(self.cast));
        let when = when(happening.tick, world);
        let later =
            told.last().map_or(when.clone(), |&before| later(record[before].tick, happening.tick, world));
        let gaps = [
            ("name", self.called(self.cast.name)),
            ("other", self.called(self.cast.other)),
            ("by", self.called(Some(happening.npc))),
            ("to", self.called(happening.other)),
            ("what", self.what(happening)),
            ("fate", super::fate(happening, world)),
            ("when", when),
            ("later", later),
            ("times", so_often(repeats.map(|it| it.times).sum())),
        ];
        let text =
            beat.text.as_ref()?.told(&Vec::from_iter(gaps.iter().map(|(gap, words)| (*gap, words.as_str()))));
        Some(with_motive(capitalised(&text), happening, told, world))
    }
}
