//! What is common to work that carries nothing, and takes one pair of hands at a time.

use super::Claims;
use crate::beliefs::{NpcView, ObjectQuery, Reason, Search};
use crate::rules::{Rules, TaskKind};
use crate::world::{Binding, Claimed, Object, Posting, Priority, Target, TargetCandidate, Topic};

/// The nearest objects under each priority. `ticks` says how long the work on one takes.
pub fn candidates(search: &mut Search, task: TaskKind, topic: Topic, ticks: fn(&Object, &Rules) -> u32) {
    let view = search.view;
    let shift = view.rules.goals[search.goal].pacing.most.unwrap_or(u32::MAX);
    for priority in Priority::all() {
        let found = search.find(
            ObjectQuery::Posted(Posting { task, topic, priority }),
            view.me.at,
            search.wanted,
            |known| {
                view.unclaimed(Claimed::Work(known.spot.object))?;
                let work = ticks(known.on_board.ok_or(Reason::KnowsNone)?, view.rules).min(shift);
                Ok(TargetCandidate {
                    target: Target::Object(known.spot),
                    priority,
                    work,
                    shortfall: 1.0,
                    ..TargetCandidate::default()
                })
            },
        );
        search.candidates.extend(found);
    }
}

pub fn claim(view: &NpcView, candidate: &TargetCandidate) -> Result<(Binding, Claims), Reason> {
    claim_alone(
        view,
        candidate.target,
        Claimed::Work(candidate.target.spot().ok_or(Reason::KnowsNone)?.object),
    )
}

pub fn claim_alone(view: &NpcView, target: Target, what: Claimed) -> Result<(Binding, Claims), Reason> {
    view.unclaimed(what)?;
    Ok((Binding { target, ..Binding::default() }, Claims::from_elem(view.claim(what, 1), 1)))
}
