//! What effects, reactions and questions do, and the limits on them.

use serde_json::{Value, json};

use crate::sim::Sim;
use crate::testing::{EFFECTS_WORLD, load, order, run};
use crate::world::{Order, Pending};

/// Ada and Bo stand still by a chest of ten wood, with a wall between them and Cy.
fn yard(rules: &str) -> Sim {
    load(&format!(
        "map.rows = '''\n.....#...\n.....#.T.\n~....#...\n'''
         npcs = [
           {{ name = 'Ada', at = [1, 1], type = 'imp', carries.wood = 2, membership = 'member' }},
           {{ name = 'Bo', at = [2, 1], type = 'imp', carries.stone = 5, membership = 'member' }},
           {{ name = 'Cy', at = [6, 1], type = 'imp', team = 'others' }},
         ]
         objects = [{{ kind = 'chest', at = [3, 0], holds.wood = 10 }}, {{ kind = 'idol', at = [4, 1] }}]
         {EFFECTS_WORLD}{rules}"
    ))
}

/// Runs, and gives the events of one name.
fn events(sim: &mut Sim, ticks: u32, name: &str) -> Vec<Value> {
    let mut found = Vec::new();
    for _ in 0..ticks {
        sim.step();
        sim.verify().unwrap();
        found.extend(
            sim.take_events()
                .iter()
                .map(|(tick, event)| sim.event_json(*tick, event))
                .filter(|it| it["event"] == name),
        );
    }
    found
}

/// The state after Ada has had these effects once, with Bo as her target.
fn after(effects: &str) -> Value {
    let mut sim =
        yard(&format!("[rules.traits.odd.reactions.once]\nevery = 5\nnear = {{}}\nthen = [{effects}]"));
    order(&mut sim, "do = 'set'; npc = 'Ada'; traits.odd = 1").unwrap();
    events(&mut sim, 5, "");
    json!(sim.report())
}

#[test]
fn an_exchange_is_all_or_nothing_and_ends_its_list_if_it_fails() {
    let packs = |state: Value| json!([state["npcs"][0]["carries"], state["npcs"][1]["carries"]]);
    let swap = |gives, gets| {
        after(&format!(
            "{{ do = 'exchange', gives.wood = {gives}, gets.stone = {gets}, with = 'target' }}, 'gain:paint'"
        ))
    };
    assert_eq!(packs(swap(2, 3)), json!([{ "stone": 3, "paint": 1 }, { "wood": 2, "stone": 2 }]));
    assert_eq!(packs(swap(3, 3)), json!([{ "wood": 2 }, { "stone": 5 }]));
    assert_eq!(packs(swap(2, 6)), json!([{ "wood": 2 }, { "stone": 5 }]));
    assert_eq!(
        packs(after("{ do = 'exchange', gives.wood = 1, chance = 0.001 }, 'gain:paint'"))[0],
        json!({ "wood": 2 })
    );
}

#[test]
fn nothing_counts_twice_in_an_exchange() {
    let carried =
        |terms: &str| after(&format!("{{ do = 'exchange', {terms} }}"))["npcs"][0]["carries"].clone();
    // The colony has 12 wood, but two of them are Ada's already.
    assert_eq!(carried("gives.wood = 2, gets.wood = 11, with = 'team'"), json!({ "wood": 2 }));
    assert_ne!(carried("gives.wood = 2, gets.wood = 3, with = 'team'"), json!({ "wood": 2 }));
    assert_eq!(carried("gives = { wood = 2, material = 2 }, gets.paint = 1"), json!({ "wood": 2 }));
    assert_eq!(carried("gives = { wood = 1, material = 1 }, gets.paint = 1"), json!({ "paint": 1 }));
}

#[test]
fn the_search_for_somewhere_to_drop_things_counts_against_the_limit() {
    let forest = format!("{}\n", "T".repeat(64)).repeat(64);
    let mut sim = load(&format!(
        "map.rows = '''\n{forest}'''\n[rules.reactions.fall]\nevery = 1\nthen = [{{ do = 'drop', items = 'wood', count = 1000 }}]"
    ));
    assert!(events(&mut sim, 1, "changed").len() < 200);
}

#[test]
fn a_payment_follows_the_prices_and_is_rounded_against_the_trader() {
    let traded = |terms: &str| {
        let rules = format!(
            "[rules.items]\nwood.price = 0.3\nmeal.price = 0.9\n[rules.reactions.market]\nevery = 1\nthen = [{{ do = 'exchange', {terms} }}]"
        );
        let trade = events(&mut yard(&rules), 1, "traded").remove(0);
        json!([trade["gave"], trade["got"]])
    };
    assert_eq!(traded("gets.meal = 2, pays_in = 'wood'"), json!([{ "wood": 6 }, { "meal": 2 }]));
    assert_eq!(traded("gets.meal = 2, pays_in = 'wood', rate = 1.1"), json!([{ "wood": 7 }, { "meal": 2 }]));
    // The chest has only ten, so the rest comes out of a pack.
    assert_eq!(traded("gives.wood = 11, pays_in = 'meal'"), json!([{ "wood": 11 }, { "meal": 3 }]));
}

#[test]
fn who_and_within_choose_whom_it_is_done_to() {
    let cursed = |aim: &str| {
        let state = after(&format!("{{ do = 'set', flag = 'cursed', {aim} }}"));
        let npcs = state["npcs"].as_array().unwrap().iter().filter(|npc| npc["flags"]["cursed"] == 1.0);
        Vec::from_iter(npcs.map(|npc| npc["name"].as_str().unwrap())).join(" ")
    };
    for (aim, expected) in [
        ("chance = 1", "Ada"),
        ("chance = 0", ""),
        ("who = 'target'", "Bo"),
        ("who = 'both'", "Ada Bo"),
        ("who = 'witnesses'", "Bo"),
        ("who = 'team'", "Ada Bo"),
        ("within = 9", "Bo Cy"),
        ("within = 9, in_sight = true", "Bo"),
        ("within = 9, team = 'other'", "Cy"),
        ("at = 'anywhere', beside = 'tree'", "Cy"),
        ("at = [6, 1]", "Cy"),
        ("requires = [{ input = 'item_count:wood', at_least = 3 }]", ""),
        ("after = 1", ""),
    ] {
        assert_eq!(cursed(aim), expected, "{aim}");
    }
    assert_eq!(cursed("at = 'anywhere', count = 2").split(' ').count(), 2);
}

#[test]
fn what_an_object_stored_outlasts_its_destruction_and_its_transformation_but_not_its_removal() {
    let wood = |effect: &str| {
        let state = after(&format!("{{ {effect}, within = 3, objects = 'chest' }}"));
        let holders = state["objects"].as_array().unwrap().iter().filter(|it| it["holds"]["wood"] == 10);
        Vec::from_iter(holders.map(|it| it["kind"].as_str().unwrap())).join(" ")
    };
    assert_eq!(wood("do = 'damage', by = 99"), "chest");
    assert_eq!(wood("do = 'damage', by = 100"), "pile");
    assert_eq!(wood("do = 'transform', into = 'idol'"), "pile");
    assert_eq!(wood("do = 'remove'"), "");
}

#[test]
fn a_pile_that_is_destroyed_stays_gone() {
    let state = after("'drop:stone', { do = 'damage', by = 1000, who = 'team', objects = ['pile'] }");
    assert!(state["objects"].as_array().unwrap().iter().all(|it| it["kind"] != "pile"), "{state}");
}

#[test]
fn later_effects_can_reach_what_a_list_has_made() {
    let state = after(
        "'place:bed', { do = 'transform', into = 'chest', who = 'new' }, { do = 'gain', items = 'stone', who = 'new' }",
    );
    let chests = state["objects"].as_array().unwrap().iter().filter(|it| it["kind"] == "chest");
    assert_eq!(
        Value::from_iter(chests.map(|it| it["holds"].clone())),
        json!([{ "wood": 10 }, { "stone": 1 }])
    );

    let mut sim =
        yard("[rules.objects.idol.reactions.melt]\nevery = 2\nthen = ['transform:chest', 'remove']");
    assert_eq!(
        Value::from_iter(events(&mut sim, 3, "changed").iter().map(|it| it["effect"].clone())),
        json!(["transform", "remove"])
    );
}

#[test]
fn whoever_stands_where_the_water_rises_is_moved_to_dry_ground() {
    let state = after("{ do = 'set_terrain', to = 'water', who = 'target' }");
    assert!(
        state["npcs"][1]["alive"] == true && state["npcs"][1]["at"] != json!([2, 1]),
        "{}",
        state["npcs"][1]
    );
}

#[test]
fn terrain_that_is_changed_for_a_while_goes_back_to_what_was_under_it_all() {
    let mut sim = yard(
        "[rules.objects.idol.reactions.flood]\nevery = 2\nwhen.none = ['flag.luck']
         then = ['set:luck', { do = 'set_terrain', to = 'marsh', at = [0, 2], lasts = 5 }, { do = 'set_terrain', to = 'cliff', at = [0, 2], lasts = 9 }]",
    );
    let mut after = |ticks| {
        run(&mut sim, ticks);
        sim.world().rules.terrains[sim.world().state.terrain[crate::base::Pos::new(0, 2)]].name.clone()
    };
    assert_eq!([after(9), after(9)], ["cliff", "water"]);
}

#[test]
fn someone_who_changes_team_takes_their_pack_out_of_its_stock() {
    let state = after(
        "{ do = 'join', who = 'target', to = 'others', as = 'prisoner' }, { do = 'set', flag = 'luck', to = 'stock:material' }",
    );
    assert_eq!(
        json!([state["npcs"][1]["team"], state["npcs"][1]["membership"]]),
        json!(["others", "prisoner"])
    );
    assert_eq!(state["teams"][0]["flags"]["luck"], 12.0);
}

#[test]
fn an_objects_interval_counts_from_when_it_appeared() {
    let mut sim = yard("[rules.objects.idol.reactions.hum]\nevery = 10\nthen = ['add:soot']");
    run(&mut sim, 3);
    order(&mut sim, "do = 'place'; kind = 'idol'; at = [0, 0]").unwrap();
    let ticks = Vec::from_iter(events(&mut sim, 21, "reacted").into_iter().map(|it| it["tick"].clone()));
    assert_eq!(ticks, [10, 13, 20, 23]);
}

#[test]
fn a_wild_object_sees_the_flag_that_it_has_set() {
    let mut sim = yard(
        "[rules.objects.tree.reactions.once]\nevery = 2\nwhen.none = ['flag.luck']\nthen = ['set:luck']",
    );
    assert_eq!(events(&mut sim, 9, "reacted").len(), 1);
}

#[test]
fn a_game_that_is_lost_asks_nothing_more_and_one_that_is_won_goes_on() {
    let asked = |outcome: &str| {
        let mut sim = yard(&format!(
            "[rules.reactions.wonder]\nevery = 100\nthen = ['ask:riddle']
             [rules.objectives.end]\ntext = 'End'\nrequires = ['day']\noutcome = '{outcome}'"
        ));
        events(&mut sim, 100, "question_asked").len()
    };
    assert_eq!(["lost", "won"].map(asked), [0, 1]);
}

#[test]
fn a_question_takes_one_answer_or_else_its_default() {
    let asking = "[rules.reactions.wonder]\nevery = 100\nthen = ['ask:riddle', 'ask:riddle']";
    let (mut sim, answer) = (yard(asking), "do = 'answer'; question = 'riddle'; option = 'yes'");
    assert_eq!(order(&mut sim, answer), Err("the question `riddle` is not waiting for an answer".to_owned()));
    assert_eq!(events(&mut sim, 100, "question_asked").len(), 1);
    assert!(
        order(&mut sim, "do = 'answer'; question = 'riddle'; option = 'yse'")
            .unwrap_err()
            .contains("did you mean `yes`?")
    );
    order(&mut sim, answer).unwrap();
    let answers = Vec::from_iter(
        events(&mut sim, 120, "question_answered")
            .into_iter()
            .map(|it| json!([it["tick"], it["option"], it["default"]])),
    );
    assert_eq!(answers, [json!([100, "yes", false]), json!([215, "no", true])]);
}

#[test]
fn an_answer_that_cannot_be_paid_for_is_refused() {
    let mut sim = yard(
        "[rules.questions.riddle.options.buy]\ntext = 'Buy'\nthen = [{ do = 'exchange', gives.wood = 13 }]\n[rules.reactions.wonder]\nevery = 1\nthen = ['ask:riddle']",
    );
    run(&mut sim, 1);
    assert_eq!(
        order(&mut sim, "do = 'answer'; question = 'riddle'; option = 'buy'"),
        Err("that answer needs 13 wood, and the colony has 12".to_owned())
    );
}

#[test]
fn an_answer_that_cannot_be_paid_for_says_who_was_to_pay() {
    let mut sim = yard(
        "[rules.objects.idol.reactions.beg]\nevery = 1\nthen = ['ask:alms']
         [rules.questions.alms]\ntext = '?'\ndefault = 'no'\noptions.no.text = 'No'
         options.own = { text = 'A', then = [{ do = 'exchange', gives.wood = 1 }] }
         options.ours = { text = 'B', then = [{ do = 'exchange', gives.wood = 20, who = 'colony' }] }",
    );
    run(&mut sim, 3);
    let mut refusal = |option| {
        order(&mut sim, &format!("do = 'answer'; question = 'alms'; option = '{option}'")).unwrap_err()
    };
    assert!(refusal("own").contains("needs an idol to have 1 wood"));
    assert!(refusal("ours").contains("needs 20 wood, and the colony has 12"));
}

#[test]
fn the_steward_gives_the_best_answer_that_can_be_paid_for() {
    let answer = |yes: &str| {
        let mut sim = yard(&format!(
            "[rules.reactions.once]\nevery = 19\nthen = ['ask:toll']
             [rules.questions.toll]\ntext = '?'\ndefault = 'no'\noptions.yes = {{ text = 'Yes', {yes} }}\noptions.no.text = 'No'"
        ));
        order(&mut sim, "do = 'steward'; on = true").unwrap();
        events(&mut sim, 30, "question_answered")[0]["option"].clone()
    };
    assert_eq!(answer("weight = 1"), "no");
    assert_eq!(answer("weight = 2, then = [{ do = 'exchange', gives.wood = 12 }]"), "yes");
    assert_eq!(answer("weight = 2, then = [{ do = 'exchange', gives.wood = 13 }]"), "no");
}

#[test]
fn only_what_the_team_is_ready_for_is_offered_and_it_dies_with_its_only_knower() {
    let mut sim = yard(
        "[rules.discoveries]\nnets.after = ['knots']\nsails.requires = [{ input = 'day', at_least = 9 }]
         [rules.traits.odd.reactions.think]\nevery = 10\nthen = ['ask:idea']
         [rules.questions.idea]\ntext = '?'\ndiscoveries = 3\nwait = 2",
    );
    order(&mut sim, "do = 'set'; npc = 'Ada'; traits.odd = 1").unwrap();
    let offers = events(&mut sim, 45, "question_asked").into_iter().map(|it| it["options"].clone());
    assert_eq!(Value::from_iter(offers), json!([["knots"], ["nets"]]));
    assert_eq!(json!(sim.report())["npcs"][0]["discoveries"].as_array().unwrap().len(), 2);
    order(&mut sim, "do = 'kill'; npc = 'Ada'").unwrap();
    let chronicle = &sim.world().state.story.chronicle;
    assert!(chronicle.iter().any(|it| it.text == "Ada was the last who knew nets. It is lost."));
}

#[test]
fn a_delayed_effect_outlives_a_reload_that_numbers_the_rules_afresh() {
    let mut sim =
        yard("[rules.reactions.later]\nevery = 10\nthen = [{ do = 'gain', items = 'paint', after = 5 }]");
    run(&mut sim, 12);
    let text = sim.world().rules.text.replace("[\"items\"]\n", "[\"items\"]\n\"first\" = {}\n");
    assert_ne!(text, *sim.world().rules.text);
    sim.command(Order::Reload(text.into()).into()).unwrap();
    let changes = events(&mut sim, 4, "changed");
    assert_eq!(json!([changes[0]["tick"], changes[0]["name"]]), json!([15, "paint"]));
}

#[test]
fn no_one_puts_things_into_what_only_gives_them_out() {
    let puts = |output: bool| {
        let mut sim = load(&format!(
            "map.rows = '.....'\nnpcs = [{{ name = 'Ada', at = [0, 0], roles = ['hauler'], carries.wood = 4 }}]
             objects = [{{ kind = 'hive', at = [3, 0] }}]\n[rules.objects.hive]\nglyph = 'h'\nroom = 9\noutput = {output}"
        ));
        events(&mut sim, 60, "put").iter().filter(|it| it["at"] == json!([3, 0])).count()
    };
    assert_eq!([puts(false), puts(true)], [1, 0]);
}

#[test]
fn a_building_waits_for_its_requirement() {
    let mut sim = yard(
        "[rules.objects.door.build]\nrequires = ['flag:luck']\n[rules.reactions.learn]\nevery = 5\nthen = ['set:luck']",
    );
    let build = "do = 'build'; kind = 'door'; at = [0, 0]";
    assert_eq!(order(&mut sim, build), Err("a door needs luck".to_owned()));
    run(&mut sim, 5);
    assert_eq!(order(&mut sim, build), Ok(()));
}

#[test]
fn a_busy_timer_does_not_starve_the_others() {
    let busy = "{ do = 'add', flag = 'luck', count = 1000 }, ".repeat(6);
    let mut sim = yard(&format!(
        "[rules.reactions]\nbusy = {{ every = 1, then = [{busy}] }}\nrare = {{ every = 2, then = ['say:Hm'] }}"
    ));
    assert!(events(&mut sim, 4, "reacted").iter().any(|it| it["reaction"] == "rare"));
}

#[test]
fn reactions_that_feed_each_other_meet_a_limit_and_say_so() {
    for (effects, limit) in [
        ("'clear:luck', 'set:luck', 'clear:luck', 'set:luck'", "changes in a tick"),
        (
            "{ do = 'clear', flag = 'luck' }, { do = 'bring', type = 'imp', count = 900 }, 'set:luck'",
            "at most 2000 NPCs",
        ),
    ] {
        let mut sim = yard(&format!(
            "[rules.reactions]\nspark = {{ every = 1, then = ['set:luck'] }}\nblaze = {{ on = 'flag_set', then = [{effects}] }}"
        ));
        let alerts = events(&mut sim, 24, "alert");
        assert!(
            alerts.iter().any(|it| it["text"]
                .as_str()
                .is_some_and(|text| text.contains("`blaze` was cut short") && text.contains(limit))),
            "{alerts:?}"
        );
        let state = &sim.world().state;
        assert!(
            state.pending.firings.len() <= Pending::MOST_WAITING
                && state.npcs.len() <= Pending::MOST_BROUGHT + 3
        );
    }
}

#[test]
fn what_is_destroyed_can_be_ordered_again() {
    for way in ["do = 'damage', by = 999", "do = 'transform', into = 'pile', destroys = true"] {
        let mut sim = yard(&format!(
            "[rules.reactions]
             ruin = {{ every = 2, requires = ['colony.built:chest'], then = [{{ {way}, objects = 'chest' }}] }}
             mend = {{ on = 'destroyed', then = [{{ do = 'rebuild', after = 3 }}] }}"
        ));
        let changes = events(&mut sim, 9, "changed");
        assert_eq!(
            changes.last().map(|it| (&it["text"], &it["at"])),
            Some((&json!("A chest is ordered again."), &json!([3, 0])))
        );
    }
}
