//! What each hook does to a colonist, and what none can.

use serde_json::{Value, json};

use super::mock::*;

/// Ada has no needs, and always takes her best goal, so any other choice is the director's.
fn world(ada: &str, rest: &str) -> String {
    format!(
        "map.rows = '{}'\nnpcs = [{{ name = 'Ada', at = [0, 0], type = 'thinker', knows = 'all', {ada} }}, {{ name = 'Bo', at = [2, 0], type = 'statue' }}]\n{rest}
        [rules.types]
        statue = {{}}
        thinker = {{ motives = ['whim'], roles = ['thinking'], choice.method = 'best' }}
        [rules.motives.whim]
        start = 30
        rate = 0
        [rules.goals.ponder]
        weight = 0.3
        steps = ['wait:10']
        [rules.roles.thinking]
        goals = ['ponder']\n",
        ".".repeat(60)
    )
}

fn with_goal(world: String, name: &str, keys: &str) -> String {
    world.replace("goals = ['ponder'", &format!("goals = ['ponder', '{name}'"))
        + &format!("[rules.goals.{name}]\n{}\n", keys.replace(';', "\n"))
}

/// A model that gives this answer to one hook, and fails no other.
fn answering(hook: &'static str, fields: Value) -> Outcome<Mock> {
    Mock::serve(move |request| match request.hook() {
        asked if asked == hook => request.answered(fields.clone()),
        "choice" => request.answered(json!({ "goal": request.schema()["properties"]["goal"]["enum"][0] })),
        _ => request.answered(json!({})),
    })
}

fn axes(social: i32, outdoors: i32) -> Value {
    json!({ "social": social, "outdoors": outdoors, "diligent": 0, "creative": 0 })
}

#[test]
fn a_backstory_becomes_a_personality_in_place_of_the_built_in_reading_and_is_asked_once() -> Outcome {
    let world = world("backstory = 'A hermit and a painter.', personality.outdoors = 0.2", "");
    let built_in = Run::of(&world, "--ticks 1")?.ada()["personality"].clone();
    assert_eq!((&built_in["social"], &built_in["creative"]), (&json!(-0.4), &json!(0.4)));

    let mock = answering("backstory", json!({ "personality": axes(700, -9), "reason": "Lonely no more." }))?;
    let run = mock.direct(&world, "--ticks 5")?;
    assert_eq!(
        run.ada()["personality"],
        json!({ "social": 1.0, "outdoors": 0.2, "diligent": 0.0, "creative": 0.0 })
    );
    assert!(
        run.command("explain game.save --npc Ada")?.0.contains("social +1.00 (the model): “Lonely no more.”")
    );
    run.command(&format!("run game.save --ticks 50 --director-url {} --director-model m", mock.url))?;
    let asked = Vec::from_iter(mock.requests().into_iter().filter(|request| request.hook() == "backstory"));
    assert!(asked.len() == 1 && asked[0].prompt().contains("A hermit and a painter."));
    Ok(())
}

#[test]
fn after_a_major_event_personality_drifts_and_incentives_change_what_is_chosen() -> Outcome {
    let rest = "orders = [{ do = 'set', tick = 20, npc = 'Ada', motives.whim = 1 }]
        rules.conditions.shaken.below.whim = 5
        rules.cues.shock = { condition = 'shaken', personality.outdoors = -0.5, reason = 'A shock.' }";
    let world = with_goal(world("", rest), "hum", "weight = 0.25; steps = ['wait:10']");
    let mock = answering(
        "reflection",
        json!({ "personality": axes(9, 0), "incentives": [{ "goal": "hum", "leaning": 10 }] }),
    )?;
    let (built_in, run) = (Run::of(&world, "--ticks 100")?, mock.direct(&world, "--ticks 100")?);
    assert_eq!((built_in.starts("hum"), &built_in.ada()["personality"]["outdoors"]), (0, &json!(-0.5)));
    assert_eq!(run.effects()[..2], ["social +0.30", "incentive +1.00 to hum"]);
    assert!(run.starts("hum") > 3 && run.ada()["personality"]["outdoors"] == 0.0);
    assert!(mock.requests().iter().any(|request| request.prompt().contains("I was shaken")));
    Ok(())
}

const SHRINES: &str = "objects = [{ kind = 'shrine', at = [4, 0] }, { kind = 'shrine', at = [50, 0] }]
    rules.objects.shrine.offers.pray = { effects = [{ on = 'whim', rate = 0.001, perceived = 100 }], duration = 10 }";

#[test]
fn the_filter_hides_an_offer_but_not_from_an_urgent_need() -> Outcome {
    let hiding = answering("offers", json!({ "offers": [{ "offer": "pray", "percent": 0 }] }))?;
    let prays = |whim| -> Outcome<bool> {
        let run = hiding.direct(&world(&format!("motives.whim = {whim}"), SHRINES), "--ticks 150")?;
        assert!(run.effects().contains(&"hides pray") && run.starts("pray") > 0);
        Ok(run.ada()["goal"] == "pray" || run.starts("ponder") == 0)
    };
    assert_eq!((prays(35)?, prays(0)?), (false, true));
    Ok(())
}

#[test]
fn the_filter_points_to_a_known_place_that_is_not_nearby() -> Outcome {
    let (world, far) =
        (world("motives.whim = 35", SHRINES), json!({ "event": "goal_started", "target": [50, 0] }));
    let mock = Mock::serve(|request| {
        request.answered(if request.number == 0 { json!({ "visit": "pray at 50,0" }) } else { json!({}) })
    })?;
    assert_eq!(Run::of(&world, "--ticks 30")?.count(far.clone()), 0);
    assert_eq!(mock.direct(&world, "--ticks 30")?.count(far), 1);
    Ok(())
}

fn comforted_by_bo() -> String {
    with_goal(
        world("", ""),
        "meet",
        "target.npc = 'type.statue'; weight = 0.5; cooldown = 9999; steps = [{ do = 'remember', memory = 'comforted', who = 'self' }]",
    )
}

#[test]
fn memories_of_another_become_a_bias_that_passes() -> Outcome {
    let world = with_goal(
        comforted_by_bo(),
        "shun",
        "target.npc = 'type.statue'; consider = [{ input = 'target.opinion', range = [0, -10] }]; weight = 0.5; steps = ['wait:10']",
    );
    let mock = answering("bias", json!({ "bias": -500 }))?;
    let run = mock.direct(&world, "--ticks 60")?;
    assert!(
        mock.requests()
            .iter()
            .any(|request| request.hook() == "bias" && request.prompt().contains("Bo comforted me"))
    );
    assert!(run.effects().contains(&"bias -50 toward Bo") && run.starts("shun") > 0);
    assert_eq!(Run::of(&world, "--ticks 60")?.starts("shun"), 0);
    assert!(!run.command("run game.save --ticks 1500 --json")?.0.contains("toward Bo"));
    Ok(())
}

#[test]
fn the_selector_picks_among_the_best_once_and_only_while_that_is_still_valid() -> Outcome {
    let (followed, dropped) = (json!({ "event": "advice_followed" }), json!({ "event": "advice_dropped" }));
    let mock = answering("choice", json!({ "goal": "hum", "reason": "She is cheerful." }))?;
    let run = |change: &str| {
        let world = world(
            "",
            &format!("orders = [{{ do = 'set', tick = 5, npc = 'Ada', motives.whim = {change} }}]"),
        );
        let world = with_goal(
            world,
            "hum",
            "weight = 0.2; consider = [{ input = 'motive:whim', range = [90, 80] }]; steps = ['wait:10']",
        );
        mock.direct(&with_goal(world, "panic", "consider = [{ input = 'motive:whim', range = [2, 1] }]; interrupt = 'never'; steps = ['wait:10']"), "--ticks 15")
    };
    let (valid, vetoed, urgent) = (run("30")?, run("95")?, run("0")?);
    assert_eq!((valid.starts("hum"), valid.count(followed), valid.effects().len()), (1, 1, 0));
    assert!(
        valid
            .command("explain game.save --npc Ada")?
            .0
            .contains("The director advised it: “She is cheerful.”")
    );
    assert!(
        vetoed.command("explain game.save --npc Ada")?.0.contains("advises hum next (the model; dropped, as")
    );
    assert_eq!((vetoed.starts("hum"), vetoed.count(dropped.clone())), (0, 1));
    assert_eq!((urgent.starts("hum"), urgent.count(dropped), urgent.starts("panic")), (0, 1, 1));
    Ok(())
}

#[test]
fn the_planners_sequence_is_used_only_if_it_really_works_and_nothing_is_urgent() -> Outcome {
    let actions = "[rules.actions]
        buy = { gives.served = true, steps = ['wait:9'] }
        pick = { gives.picked = true, cost = 5, steps = ['say:Picking', 'wait:2'] }
        brew = { needs.picked = true, gives = { served = true, picked = false }, steps = ['wait:2'] }\n";
    let outcome = |plan: &[&str], weight: f32| -> Outcome<(bool, bool)> {
        let world =
            with_goal(world("", ""), "tea", &format!("weight = {weight}; wants.served = true")) + actions;
        let run = answering("plan", json!({ "actions": plan }))?.direct(&world, "--ticks 130")?;
        Ok((
            run.count(json!({ "text": "Picking" })) > 0,
            run.count(json!({ "event": "advice_dropped", "hook": "plan" })) > 0,
        ))
    };
    assert_eq!(outcome(&["pick", "brew"], 0.5)?, (true, false));
    for unsound in [&["brew", "pick"][..], &["pick"], &["pick", "buy"], &[]] {
        assert_eq!(outcome(unsound, 0.5)?, (false, true), "{unsound:?}");
    }
    assert!(!outcome(&["pick", "brew"], 0.9)?.0);
    Ok(())
}

#[test]
fn the_most_hostile_answers_starve_no_one() -> Outcome {
    let mock = Mock::serve(|request| {
        match request.schema()["properties"]["offers"]["items"]["properties"]["offer"]["enum"].as_array() {
            Some(offers) => {
                let vital =
                    offers.iter().filter(|offer| ["drink", "warm_up"].iter().any(|name| offer == name));
                request.answered(json!({ "offers": Vec::from_iter(vital.map(|offer| json!({ "offer": offer, "percent": 0 }))) }))
            }
            None => request.answered(json!({})),
        }
    })?;
    let world = "map.rows = '................'\nobjects = [{ kind = 'chest', at = [9, 0], holds.meal = 20 }, { kind = 'well', at = [15, 0] }]\nnpcs = [{ name = 'Ada', at = [13, 0] }]";
    let run = mock.direct(world, "--ticks 5000")?;
    assert!(run.effects().contains(&"hides drink") && run.starts("drink") > 2);
    assert_eq!(
        (run.count(json!({ "condition": "parched" })), run.count(json!({ "condition": "starving" }))),
        (0, 0)
    );
    Ok(())
}

#[test]
fn an_advised_goal_is_not_dropped_at_the_next_look_for_the_one_that_it_beat() -> Outcome {
    let world = with_goal(world("", ""), "hum", "weight = 0.1; steps = ['wait:100']");
    let run = answering("choice", json!({ "goal": "hum" }))?.direct(&world, "--ticks 100")?;
    assert_eq!((run.starts("ponder"), run.starts("hum")), (1, 1));
    Ok(())
}

#[test]
fn a_weak_offer_is_not_hidden_from_an_urgent_need() -> Outcome {
    let hiding = answering("offers", json!({ "offers": [{ "offer": "pray", "percent": 0 }] }))?;
    let run = hiding.direct(
        &world("motives.whim = 0", &SHRINES.replace("perceived = 100", "perceived = 60")),
        "--ticks 150",
    )?;
    assert!(run.effects().contains(&"hides pray") && run.starts("ponder") == 0);
    Ok(())
}

#[test]
fn a_bias_cannot_make_anything_urgent() -> Outcome {
    let world = with_goal(
        comforted_by_bo(),
        "rage",
        "target.npc = 'type.statue'; consider = [{ input = 'target.opinion', range = [0, -10] }]; steps = ['wait:10']",
    );
    let run = answering("bias", json!({ "bias": -50 }))?.direct(&world, "--ticks 60")?;
    assert!(run.effects().contains(&"bias -50 toward Bo") && run.starts("rage") == 0);
    Ok(())
}

#[test]
fn a_late_backstory_still_sets_an_axis_that_has_drifted_and_leaves_a_cues_incentives() -> Outcome {
    let cues = "rules.conditions.shaken.below.whim = 99
        rules.cues.shock = { condition = 'shaken', personality.social = -0.2, reason = 'A shock.' }
        rules.cues.deep = { backstory = 'hermit', incentives.ponder = 1, reason = 'Deep.' }";
    let run = Run::of(&world("backstory = 'A hermit.'", cues), "--ticks 5")?;
    let mock = answering("backstory", json!({ "personality": axes(5, 0) }))?;
    let (state, _) = run
        .command(&format!("run game.save --ticks 0 --json --director-url {} --director-model m", mock.url))?;
    assert_eq!(serde_json::from_str::<Value>(&state)?["npcs"][0]["personality"]["social"], 0.3);
    assert!(state.contains("incentive +1.00 to ponder"));
    Ok(())
}
