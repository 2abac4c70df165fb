//! All that one NPC knows: places, and a bounded list of people.

use serde::Serialize;
use smallvec::SmallVec;

use super::{MapBelief, NpcId, Patch, Snapshots, Source, TeamId, TeamMap};
use crate::base::{Chunk, Footprint, IdSet, Pos, Rect, Tick, prefetch};
use crate::rules::{GoalId, GoodsId, Rules, TypeId};

/// Someone's visible state and present goal, as last seen or heard of.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sighting {
    pub npc: NpcId,
    pub kind: TypeId,
    pub team: TeamId,
    pub at: Pos,
    pub tags: IdSet,
    pub goal: Option<GoalId>,
    pub moving: bool,
    pub date: Tick,
    pub source: Source,
}

/// Where an enemy was last seen. It is kept long after the fright has passed, and passed on in talk.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DangerReport {
    pub npc: NpcId,
    pub kind: TypeId,
    pub at: Pos,
    pub date: Tick,
    pub source: Source,
    /// Someone has since found the place empty, or the enemy dead. That is news to pass on too.
    pub is_over: bool,
    /// It was making off.
    pub is_leaving: bool,
}

impl DangerReport {
    /// How far around the place is shunned. It shrinks to less than a person can see, so that a passer-by
    /// can find out that the enemy has gone.
    pub fn radius(&self, now: Tick, rules: &Rules) -> i32 {
        const FRESH_FOR: u32 = 120;
        let sight = rules.types[self.kind].sight.min(12);
        if now.since(self.date) < FRESH_FOR { sight + 1 } else { sight * 3 / 4 }
    }
}

impl Sighting {
    pub fn is_leaving(&self, rules: &Rules) -> bool {
        self.goal.is_some_and(|goal| rules.goals[goal].is_retreat)
    }

    pub fn as_danger(&self, rules: &Rules) -> DangerReport {
        let &Self { npc, kind, at, date, source, .. } = self;
        DangerReport { npc, kind, at, date, source, is_over: false, is_leaving: self.is_leaving(rules) }
    }
}

/// All of one NPC's beliefs, about the map and about other people.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Knowledge {
    pub map_belief: MapBelief,
    /// Where it last saw or heard of others, the newest first.
    pub people: Vec<Sighting>,
    /// Where enemies have been, the newest first.
    pub danger_reports: Vec<DangerReport>,
    /// What it believes that people have done, in the order that it learnt of it.
    pub rumours: Vec<super::Rumour>,
    /// When it last had news of each teammate. It is kept only where a death can go unknown.
    pub last_news: Vec<(NpcId, Tick)>,
    /// The date of its latest news of anyone from another team. While that is old, it has nothing to fear.
    pub stranger: Option<Tick>,
    /// A world file gave it the whole map, which it then never forgets.
    pub unbounded: bool,
    /// When and from where it last looked around.
    pub looked: Option<(Tick, Pos)>,
    /// Whom it lately swapped news with, and when.
    pub recent_talks: SmallVec<[(NpcId, Tick); 4]>,
    /// Goods that it lately found no source of anywhere, and when.
    pub unfound: SmallVec<[(GoodsId, Tick); 2]>,
    /// When it last visited the team map.
    pub mapped: Option<Tick>,
}

impl Knowledge {
    /// With these limits, knowledge stays under about 32 KB even if it shares nothing.
    const MOST_CHUNKS: usize = 128;
    pub const MOST_PEOPLE: usize = 12;
    /// Trimming goes a little further than it must, so that it is not needed again at once.
    const TRIMMED_CHUNKS: usize = 112;
    /// An NPC that knows of this many chunks is near its limit.
    const MANY_CHUNKS: usize = 80;
    /// Someone who is near that limit listens only to news from within this many chunks.
    const NEWS_RADIUS: i32 = 4;
    const UNFOUND_FOR: u32 = 120;
    /// A belief of no more than this many chunks is cheap to search, so failed searches of it are not remembered.
    const QUICKLY_SEARCHED: usize = 36;

    pub fn prefetch(&self) {
        prefetch(&self.people);
        self.map_belief.prefetch();
    }

    /// Takes in what the NPC has just seen of the map.
    pub fn see(&mut self, seen: &[(Chunk, Patch)], from: Pos, now: Tick, store: &Snapshots) {
        self.map_belief.learn(seen, now, store);
        self.keep_within_bounds(from);
    }

    /// Takes in another NPC's beliefs about the map.
    pub fn hear(&mut self, other: &MapBelief, source: Source, at: Pos, now: Tick, store: &Snapshots) {
        let within = self.news_area(other.chunks().len(), at);
        let offered = other.chunks().iter().filter(|belief| within.contains(belief.chunk.cell()));
        self.map_belief.hear(offered, source, now, store);
        self.keep_within_bounds(at);
    }

    /// Takes in the team map.
    pub fn read(&mut self, map: &TeamMap, at: Pos, now: Tick, store: &Snapshots) {
        let within = self.news_area(map.map_beliefs().map(|map_belief| map_belief.chunks().len()).sum(), at);
        prefetch(self.map_belief.chunks());
        self.map_belief.hear(map.excerpt(within), Source::TeamMap, now, store);
        self.keep_within_bounds(at);
        self.mapped = Some(now);
    }

    /// The area, in chunks, that it accepts news about from an informant who knows `offered` chunks.
    fn news_area(&self, offered: usize, at: Pos) -> Rect {
        let has_room = self.unbounded || self.map_belief.chunks().len().max(offered) < Self::MANY_CHUNKS;
        if has_room {
            MapBelief::EVERYWHERE
        } else {
            Rect::tile(Chunk::of(at).cell()).grown(Self::NEWS_RADIUS)
        }
    }

    fn keep_within_bounds(&mut self, at: Pos) {
        if !self.unbounded && self.map_belief.chunks().len() > Self::MOST_CHUNKS {
            self.map_belief.trim(Self::TRIMMED_CHUNKS, at);
        }
    }

    /// Whether it lately searched all that it knows for `goods` and found none. That search is the most expensive,
    /// so for a while it looks only close by.
    pub fn knows_none_far(&self, goods: GoodsId, now: Tick) -> bool {
        self.unfound(now).any(|unfound| unfound == goods)
    }

    pub fn unfound(&self, now: Tick) -> impl Iterator<Item = GoodsId> {
        self.unfound
            .iter()
            .filter(move |&&(_, when)| now.since(when) < Self::UNFOUND_FOR)
            .map(|&(goods, _)| goods)
    }

    pub fn note_no_source(&mut self, goods: GoodsId, now: Tick) {
        if self.map_belief.chunks().len() > Self::QUICKLY_SEARCHED && !self.knows_none_far(goods, now) {
            self.unfound.retain(|&mut (unfound, _)| unfound != goods);
            self.unfound.push((goods, now));
        }
    }

    pub fn sighting_of(&self, npc: NpcId) -> Option<&Sighting> {
        self.people.iter().find(|sighting| sighting.npc == npc)
    }

    /// Records a sighting, unless a newer one is known. The oldest is forgotten when there are too many.
    pub fn note(&mut self, sighting: Sighting, own_team: TeamId) {
        let is_outdated =
            |it: &DangerReport| it.npc == sighting.npc && it.is_over && it.date >= sighting.date;
        if self.danger_reports.iter().any(is_outdated) {
            return;
        }
        let people = &mut self.people;
        if people.get(Self::MOST_PEOPLE - 1).is_some_and(|oldest| oldest.date > sighting.date) {
            return;
        }
        let given_up = match people.iter().position(|known| known.npc == sighting.npc) {
            Some(known) if people[known].date >= sighting.date && sighting.source != Source::Seen => return,
            Some(known) => known,
            None if people.len() >= Self::MOST_PEOPLE => Self::MOST_PEOPLE - 1,
            None => {
                people.push(sighting);
                people.len() - 1
            }
        };
        // Only those between its old place and its new one are moved.
        let place = people[..given_up].partition_point(|known| known.date > sighting.date);
        people.copy_within(place..given_up, place + 1);
        people[place] = sighting;
        self.stranger = self.stranger.max((sighting.team != own_team).then_some(sighting.date));
    }

    /// The later sighting of one enemy wins, and of two reports of the same sighting, the one that it is over.
    pub fn note_danger(&mut self, report: DangerReport) {
        let reports = &mut self.danger_reports;
        match reports.iter().position(|known| known.npc == report.npc) {
            Some(known) if (reports[known].date, reports[known].is_over) >= (report.date, report.is_over) => {
                return;
            }
            Some(known) => _ = reports.remove(known),
            None => {}
        }
        reports.insert(reports.partition_point(|known| known.date >= report.date), report);
        reports.truncate(Self::MOST_PEOPLE);
        if report.is_over {
            self.people.retain(|seen| seen.npc != report.npc || seen.date > report.date);
        }
    }

    /// Puts those just seen first, in place of anyone who was believed to be in view.
    pub fn note_seen(&mut self, seen: &[&Sighting], is_in_view: impl Fn(Pos) -> bool, own_team: TeamId) {
        let seen = &seen[..seen.len().min(Self::MOST_PEOPLE)];
        self.people.retain(|known| !is_in_view(known.at) && seen.iter().all(|it| it.npc != known.npc));
        self.people.truncate(Self::MOST_PEOPLE - seen.len());
        // Growing by doubling would leave room for more than are ever kept.
        self.people.reserve_exact(Self::MOST_PEOPLE - self.people.len());
        self.people.splice(..0, seen.iter().map(|&&it| it));
        self.stranger = seen.iter().find(|it| it.team != own_team).map(|it| it.date).or(self.stranger);
    }

    /// Whether it still expects to see a teammate again.
    pub fn awaits(&self, npc: NpcId) -> bool {
        self.last_news.iter().any(|&(other, _)| other == npc)
    }

    /// Whether it has seen or heard of someone's death, in a world where that is a deed.
    pub fn knows_is_dead(&self, npc: NpcId, rules: &Rules) -> bool {
        self.rumours.iter().any(|news| Some(news.kind) == rules.rumours.death && news.doer == npc)
    }

    pub fn forget(&mut self, npc: NpcId) {
        self.people.retain(|known| known.npc != npc);
    }

    /// This leaves out the snapshots, which everyone shares.
    pub fn measure(&self, footprint: &mut Footprint) {
        self.map_belief.measure(footprint);
        footprint.add(&self.people);
        footprint.add(&self.rumours);
        footprint.add(&self.last_news);
    }
}
