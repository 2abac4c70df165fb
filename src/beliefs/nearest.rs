//! Finding the nearest by the walk. Indexes know only straight lines, and those are nearly always a fair guide.
//! So a search goes by them first, measures the walk to what it found, and looks again only if it was misled.

use super::Reason;
use crate::base::{Kept, Nearest, Pos, Rect, STRAIGHT};
use crate::nav::{LONGEST_FLOOD, Ways};

/// How many more a search takes by straight lines, when the first have misled it.
const SECOND_CHOICES: usize = 4;
/// If those are far worse than they look too, every walk is followed, up to this length.
const LONGEST_FOLLOWED: u32 = LONGEST_FLOOD * STRAIGHT;

/// What a search has found, and what it found to be out of the question.
pub struct Found<T> {
    nearest: Vec<Kept<(Rect, T)>>,
    pub barred: Vec<(T, Reason)>,
}

impl<T> Found<T> {
    /// The nearest first.
    pub fn nearest(&mut self) -> impl ExactSizeIterator<Item = T> {
        self.nearest.drain(..).map(|kept| kept.thing.1)
    }
}

/// Whether a walk is no more than a little longer than a distance.
fn is_about(walk: u32, distance: u32) -> bool {
    walk <= distance.saturating_add(distance / 4 + 6 * STRAIGHT)
}

pub(super) fn nearest_by_line<T>(
    from: Pos,
    wanted: usize,
    within: u32,
    look: impl FnOnce(&mut Nearest<(Rect, T)>),
) -> Found<T> {
    let mut nearest = Nearest::new(from, wanted, within);
    look(&mut nearest);
    Found { nearest: nearest.take_kept(), barred: Vec::new() }
}

/// The `wanted` things with the shortest walks from `from`. `look` shows a [`Nearest`] what there is to choose
/// from, and may be called a few times.
pub fn nearest_on_foot<T>(
    ways: &Ways,
    from: Pos,
    wanted: usize,
    within: u32,
    mut look: impl FnMut(&mut Nearest<(Rect, T)>),
) -> Found<T> {
    let mut found = |nearest: &mut Nearest<(Rect, T)>| {
        look(nearest);
        nearest.take_kept()
    };
    let by_line = found(&mut Nearest::new(from, wanted, within));
    // A trip can go on from a thing that no one can stand on.
    let start = || std::iter::once(from).chain(from.sides()).find(|&at| ways.nav.is_open(at));
    let is_direct =
        |start, area: Rect| ways.length(start, area).is_some_and(|walk| is_about(walk, area.distance(from)));
    let Some(start) = by_line.first().and_then(|it| start().filter(|&at| !is_direct(at, it.thing.0))) else {
        return Found { nearest: by_line, barred: Vec::new() };
    };

    let mut all = Vec::<Kept<_>>::new();
    // Measures those that are new and could be better, and gives the shortest walk so far.
    let mut best = u32::MAX;
    let mut measure = |places: Vec<Kept<(Rect, T)>>| {
        for thing @ (area, _) in places.into_iter().map(|it| it.thing) {
            let could_matter = all.len() < wanted || !is_about(best, area.distance(from));
            if could_matter && all.iter().all(|it| it.at != area.at) {
                let walk = ways.length(start, area).unwrap_or(u32::MAX);
                best = best.min(walk);
                all.push(Kept { distance: walk, at: area.at, thing });
            }
        }
        best
    };
    // Whatever was left out is at least as far as the last that was kept.
    let left_out =
        |places: &[Kept<(Rect, T)>], asked: usize| Some(places.get(asked - 1)?.thing.0.distance(from));
    let (rest, walk) = (left_out(&by_line, wanted), measure(by_line));
    if rest.is_some_and(|distance| !is_about(walk, distance)) {
        let more = found(&mut Nearest::new(from, wanted + SECOND_CHOICES, within.min(walk / 4 * 3)));
        let (rest, walk) = (left_out(&more, wanted + SECOND_CHOICES), measure(more));
        if rest.is_some_and(|distance| !is_about(walk / 3 * 2, distance)) {
            let to_beat = within.min(walk / 4 * 3);
            // A short flood is far cheaper, and usually enough.
            for limit in [LONGEST_FOLLOWED / 8, LONGEST_FOLLOWED / 3, LONGEST_FOLLOWED] {
                let walks = ways.walks_from(start, to_beat.min(limit));
                let reach = if limit < LONGEST_FOLLOWED { to_beat.min(limit - 1) } else { to_beat };
                if measure(found(&mut Nearest::by_walk(walks, wanted, reach))) <= limit || to_beat <= limit {
                    break;
                }
            }
        }
    }
    all.sort_by_key(|it| (it.distance, it.at));
    let is_in_range = |walk| ways.is_desperate || is_about(walk, within.saturating_add(8 * STRAIGHT));
    let mut sorted = Found { nearest: Vec::new(), barred: Vec::new() };
    for it in all {
        match it.distance {
            u32::MAX if ways.zones.is_empty() => sorted.barred.push((it.thing.1, Reason::Unreachable)),
            u32::MAX => sorted.barred.push((it.thing.1, Reason::NoSafeWay)),
            walk if !is_in_range(walk) => sorted.barred.push((it.thing.1, Reason::OutOfRange)),
            _ if sorted.nearest.len() < wanted => sorted.nearest.push(it),
            _ => {}
        }
    }
    sorted
}
