//! Buying and selling, by the player and by the steward.

use serde_json::json;

use crate::story::*;

/// Wood is worth 1 silver, and 20 of it moves the price by a doubling.
fn market(keys: &str, more: &str) -> Story {
    let parts = [
        npc("Ada", [0, 0], ""),
        object("chest", [2, 0], "holds = { wood = 40, silver = 30 }"),
        rule("items", "silver.price = 1; wood.price = 1"),
        rule(
            "markets.fair",
            &format!("money = 'silver'; buys.wood = 1; sells.wood = 1; depth = 20; recovery = 50; {keys}"),
        ),
    ];
    Story::new(&field(6, 3), &(parts.concat() + more))
}

fn trade(count: i32) -> String {
    format!("do = 'trade'\nmarket = 'fair'\nitem = 'wood'\ncount = {count}")
}

fn earnings(story: &Story) -> Vec<u64> {
    story.all("traded").iter().filter_map(|it| it["got"]["silver"].as_u64()).collect()
}

#[test]
fn each_sale_lowers_the_price_and_time_restores_it() {
    let story =
        market("margin = 0", "").order(&trade(-10)).order(&trade(-10)).run(500).order(&trade(-10)).run(1);
    assert_eq!(earnings(&story), [8, 5, 8]);
}

#[test]
fn buying_and_selling_back_never_makes_money() {
    for count in 2..=15 {
        let story = market("margin = 0", "").order(&trade(count)).order(&trade(-count)).run(1);
        let trades = story.all("traded");
        assert!(trades[1]["got"]["silver"].as_u64() <= trades[0]["gave"]["silver"].as_u64());
    }
}

#[test]
fn a_trade_that_cannot_be_made_says_why() {
    let refusal = |keys, count| json!(market(keys, "").sim.order(&trade(count)).unwrap_err().to_string());
    says(&refusal("", -41), "the colony has 40");
    says(&refusal("", 30), "the colony has 30");
    says(
        &refusal("requires = [{ about = 'a second day', input = 'day', at_least = 2 }]", 1),
        "it needs a second day",
    );
}

#[test]
fn the_steward_stops_selling_at_its_lowest_price() {
    let policy = rule("policies.sell_wood", "sell = 'wood'; count = 0; down_to = 0.5; weight = 2");
    let story = market("margin = 0", &policy).order("do = 'steward'").run(21);
    assert_eq!(story.all("traded")[0]["gave"], json!({ "wood": 20 }));
}
