use crate::files::{STARTER, WORLDS, base_rules, schema};
use crate::testing::load;

fn manual() -> String {
    [
        include_str!("../../../docs/worlds.md"),
        include_str!("../../../docs/rules.md"),
        include_str!("../../../docs/story.md"),
        include_str!("../../../docs/effects.md"),
        include_str!("../../../docs/director.md"),
        include_str!("../../../docs/commands.md"),
    ]
    .concat()
}

#[test]
fn the_schema_accepts_every_example_and_refuses_mistakes() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("schema.json", schema(&load("map.rows = '.'").world().rules)).unwrap();
    let compiled = compiler.compile("schema.json", &mut schemas).unwrap();
    let verdict = |text: &str| {
        schemas.validate(&toml::from_str(text).unwrap(), compiled).map_err(|error| format!("{error:#}"))
    };
    let (manual, base) = (manual(), base_rules());
    let examples = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let cookbook = std::fs::read_dir("worlds/cookbook")
        .unwrap()
        .map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap());
    let cookbook = Vec::from_iter(cookbook);
    for text in WORLDS
        .iter()
        .map(|&(_, text)| text)
        .chain([STARTER, &base])
        .chain(examples)
        .chain(cookbook.iter().map(String::as_str))
    {
        assert_eq!(verdict(text), Ok(()));
    }
    for text in [
        "nmae = 'x'",
        "map.size = [1, 9999]",
        "npcs = [{ name = 'Ada' }]",
        "rules.goals.g.weight = 'high'",
        "rules.roles.r.add_job = []",
    ] {
        assert!(verdict(text).is_err(), "{text}");
    }
}
