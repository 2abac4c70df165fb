//! Finding the nearest by the walk. Indexes know only straight lines, and those are nearly always a fair guide.
//! So a search goes by them first, measures the walk to what it found, and looks again only if it was misled.

use smallvec::SmallVec;

use super::Reason;
use crate::base::{Nearest, Pos, Rect, STRAIGHT};
use crate::nav::Ways;

/// The longest walks that are all followed, when a search looks again.
const LONGEST_FOLLOWED: u32 = 48 * STRAIGHT;

/// What a search has found, the nearest first, and what it found to be out of the question.
pub struct Found<T> {
    pub nearest: SmallVec<[T; 4]>,
    pub barred: Vec<(T, Reason)>,
}

/// Whether a walk is no more than a little longer than a distance.
fn is_about(walk: u32, distance: u32) -> bool {
    walk <= distance.saturating_add(distance / 4 + 6 * STRAIGHT)
}

/// `look` shows a [`Nearest`] what there is to choose from, and may be asked to do so twice.
pub fn nearest_on_foot<T>(
    ways: &Ways,
    from: Pos,
    wanted: usize,
    within: u32,
    mut look: impl FnMut(&mut Nearest<(Rect, T)>),
) -> Found<T> {
    let mut found = |mut nearest: Nearest<(Rect, T)>| {
        look(&mut nearest);
        SmallVec::<[_; 4]>::from_iter(nearest.found())
    };
    let by_line = found(Nearest::new(from, wanted, within));
    // A trip can go on from a thing that no one can stand on.
    let start = || std::iter::once(from).chain(from.sides()).find(|&at| ways.nav.is_open(at));
    let is_direct =
        |start, area: Rect| ways.length(start, area).is_some_and(|walk| is_about(walk, area.distance(from)));
    let Some(start) = by_line.first().and_then(|&(area, _)| start().filter(|&at| !is_direct(at, area)))
    else {
        return Found { nearest: by_line.into_iter().map(|(_, it)| it).collect(), barred: Vec::new() };
    };

    // Whatever was left out is at least as far as the last that was kept.
    let left_out = by_line.get(wanted - 1).map(|(area, _)| area.distance(from));
    let measured = |(area, it): (Rect, T)| (ways.length(start, area).unwrap_or(u32::MAX), area.at, it);
    let mut all = Vec::from_iter(by_line.into_iter().map(measured));
    let best = all.iter().map(|&(walk, ..)| walk).min().unwrap_or(0);
    if left_out.is_some_and(|distance| !is_about(best, distance)) {
        let to_beat = within.min(best / 4 * 3);
        let walks = ways.walks_from(start, to_beat.min(LONGEST_FOLLOWED));
        for (area, it) in found(Nearest::by_walk(walks, wanted, to_beat)) {
            if all.iter().all(|&(_, at, _)| at != area.at) {
                all.push(measured((area, it)));
            }
        }
    }
    all.sort_by_key(|&(walk, at, _)| (walk, at));
    let is_in_range = |walk| ways.is_desperate || is_about(walk, within.saturating_add(8 * STRAIGHT));
    let mut sorted = Found { nearest: SmallVec::new(), barred: Vec::new() };
    for (walk, _, it) in all {
        match walk {
            u32::MAX if ways.zones.is_empty() => sorted.barred.push((it, Reason::Unreachable)),
            u32::MAX => sorted.barred.push((it, Reason::NoSafeWay)),
            _ if !is_in_range(walk) => sorted.barred.push((it, Reason::OutOfRange)),
            _ if sorted.nearest.len() < wanted => sorted.nearest.push(it),
            _ => {}
        }
    }
    sorted
}
