//! The only ways to add, change and remove objects. They keep the indexes and the snapshots true.

use super::{
    Cause, Claimed, Ending, Failure, NpcId, Object, ObjectId, SeenObject, Site, Subject, TeamId, World,
};
use crate::base::Rect;

impl World {
    /// The caller has checked that the place is free. The object starts empty.
    pub fn add_object(&mut self, object: Object) -> ObjectId {
        let object = Object { since: self.now(), ..object };
        let id = self.state.objects.insert(object.clone());
        self.index.file(id, &object, &self.rules);
        self.repost(id);
        self.note_shape(&object);
        id
    }

    /// Adds a finished object, with its harvest if it has one.
    pub fn add_grown(&mut self, object: Object) -> ObjectId {
        let harvest = self.rules.kinds[object.kind].harvest;
        let id = self.add_object(object);
        if let Some(harvest) = harvest {
            self.create(super::Holder::Object(id), harvest.item, harvest.count, Cause::Placed);
        }
        id
    }

    /// `change` must leave the object's kind and place as they are.
    pub fn edit_object<R>(&mut self, id: ObjectId, change: impl FnOnce(&mut Object) -> R) -> Option<R> {
        let object = self.state.objects.get_mut(id)?;
        let looked = SeenObject::of(id, object);
        let filed = super::index::keys_of(object, &self.rules);
        let stood = object.site.as_ref().map_or(0, |site| site.standing.len());
        self.index.count(object, -1, &self.rules);
        let result = change(object);
        self.index.count(object, 1, &self.rules);
        self.index.refile(id, object, &filed, &self.rules);
        if stood != object.site.as_ref().map_or(0, |site| site.standing.len()) {
            self.reshaped.push(object.area(&self.rules));
        }
        if looked.is_site != object.site.is_some() {
            object.since = self.state.tick;
            self.index.set_timers(id, object, true, &self.rules);
            let object = object.clone();
            self.note_shape(&object);
        } else if looked != SeenObject::of(id, object) {
            self.state.snapshots.outdate(object.at);
        }
        self.repost(id);
        Some(result)
    }

    /// Takes from an object's reserve, or with a negative amount, adds to it.
    pub fn draw_on(&mut self, id: ObjectId, amount: f32) {
        let rules = &self.rules;
        let Some(object) = self.state.objects.get_mut(id) else { return };
        let (kind, was_working) = (&rules.kinds[object.kind], object.is_working(rules));
        let most = kind.reserve.as_ref().map_or(0.0, |reserve| reserve.holds as f32);
        object.drawn = (object.drawn.min(most) + amount).clamp(0.0, most);
        if kind.aura.is_some() && object.is_working(rules) != was_working {
            self.reshaped.push(object.area(rules));
        }
    }

    /// Has a plant start to grow back, from now.
    pub fn start_growing(&mut self, id: ObjectId) {
        let regrow = self.object(id).and_then(|plant| self.rules.kinds[plant.kind].harvest?.regrow);
        self.state
            .growth
            .extend(regrow.map(|ticks| (self.rules.calendar.after_growing(self.state.tick, ticks), id)));
    }

    /// Adds to the work done on a site. This happens in every tick of building, and seldom changes what is posted.
    pub fn add_work(&mut self, id: ObjectId, work: u32) {
        let Some(object) = self.state.objects.get_mut(id) else { return };
        object.site.iter_mut().for_each(|site| site.work_done += work);
        if object.work_open(&self.rules) == 0 {
            self.repost(id);
        }
    }

    pub fn edit_site(&mut self, id: ObjectId, change: impl FnOnce(&mut Site)) {
        self.edit_object(id, |object| object.site.as_deref_mut().map(change));
    }

    /// What it holds vanishes with it. Its team knows at once, so their plans for it end here;
    /// anyone else finds out by looking.
    pub fn remove_object(&mut self, id: ObjectId) {
        let Some(object) = self.state.objects.remove(id) else { return };
        self.index.unfile(id, &object, &self.rules);
        self.repost(id);
        object.holds.iter().for_each(|(item, count)| self.account(item, Cause::Removed, -i64::from(count)));
        self.note_shape(&object);
        self.interrupt_claimants(id, |team, _| Some(team) == object.team);
    }

    /// Ends the activities of those whose claim on an object can no longer be met.
    pub fn interrupt_claimants(&mut self, object: ObjectId, affected: impl Fn(TeamId, Claimed) -> bool) {
        let claims = self.state.claims.on(Subject::Object(object)).iter();
        let mut holders: Vec<NpcId> =
            claims.filter(|claim| affected(claim.team, claim.what)).map(|claim| claim.holder).collect();
        holders.sort_unstable();
        let ending =
            if self.object(object).is_some() { Ending::Interrupted } else { Ending::Failed(Failure::Gone) };
        for npc in holders {
            self.end_activity(npc, ending);
        }
    }

    /// Where this world has something that shapes the ground, and the other has not, or not in the same state.
    pub fn shapes_lacking_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> {
        let rules = &self.rules;
        let standing = |it: &Object| it.site.as_ref().map(|site| site.standing.len());
        let shape = move |it: &Object| {
            it.shapes_ground(rules).then(|| (it.kind, it.area(rules), it.is_working(rules), standing(it)))
        };
        let differing =
            self.state.objects.iter().filter(move |&(id, it)| {
                shape(it).is_some() && shape(it) != other.object(id).and_then(shape)
            });
        differing.map(|(_, object)| object.area(rules))
    }

    fn note_shape(&mut self, object: &Object) {
        self.state.snapshots.outdate(object.at);
        if object.shapes_ground(&self.rules) {
            self.note_reshaped(object.area(&self.rules));
        }
    }

    pub(super) fn note_reshaped(&mut self, area: Rect) {
        self.reshaped.push(area);
        self.state.teams.values_mut().for_each(|team| team.review_soon(self.state.tick));
    }
}
