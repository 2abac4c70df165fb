use xxhash_rust::xxh3::xxh3_64;

use super::Scratch;
use crate::files::edition::{CURRENT, EDITIONS};
use crate::files::{check, from_text, open, save};
use crate::testing::{load, run};

#[test]
fn the_files_of_every_released_format_are_frozen() {
    let digests = EDITIONS.map(|edition| {
        // A checkout on Windows may have other line endings.
        let lines =
            edition.base.iter().chain(edition.worlds).chain(edition.parts).flat_map(|(_, text)| text.lines());
        format!("{:016x}", xxh3_64(Vec::from_iter(lines).join("\n").as_bytes()))
    });
    assert_eq!(
        digests,
        ["851ac256e6e26e0b", "6b32064270dde002"],
        "a change to these files needs a new format"
    );
}

#[test]
fn a_seed_gives_the_land_that_it_gave_in_the_first_release() {
    let digests =
        [("meadow", 1), ("meadow", 7), ("long-winter", 2), ("rivals", 3), ("town", 4)].map(|(name, seed)| {
            // A site takes the place of what grows there, so it would hide some of the land.
            let lines =
                EDITIONS[0].world(name).unwrap().lines().filter(|line| !line.contains("do = \"build\""));
            let sim = from_text(name, &Vec::from_iter(lines).join("\n"), Some(seed)).unwrap().sim;
            let (state, rules) = (&sim.world().state, &sim.world().rules);
            let terrain = state.terrain.cells().iter().map(|&id| rules.terrains[id].name.clone());
            let objects =
                state.objects.iter().map(|(_, it)| format!("{}{}", rules.kinds[it.kind].name, it.at));
            format!("{:016x}", xxh3_64(String::from_iter(terrain.chain(objects)).as_bytes()))
        });
    assert_eq!(
        digests,
        ["45deba2658cc0d05", "30081ce1d8744eed", "ae9c6fdb5dc727d4", "0b21e6628a0bf9c3", "c0187fd40e4c2729"]
    );
}

#[test]
fn every_name_of_format_1_is_in_the_current_base() {
    let names = |format| {
        let rules = &load(&format!("format = {format}\nmap.rows = '.'")).world().rules.text.clone();
        rules.parse::<toml::Table>().unwrap()
    };
    let current = names(CURRENT.format);
    for (section, definitions) in names(1) {
        for name in definitions.as_table().unwrap().keys() {
            assert!(current[&section].get(name).is_some(), "{section}.{name} is gone");
        }
    }
}

#[test]
fn a_world_of_any_format_has_no_story_until_it_asks() {
    for edition in EDITIONS {
        let sim = load(&format!("format = {}\nmap.size = [48, 48]", edition.format));
        let rules = &sim.world().rules;
        assert!(rules.story.incidents.is_empty() && rules.story.schedule.is_empty());
        assert_eq!((rules.objectives.len(), sim.world().living().count()), (0, 0));
    }
}

#[test]
fn check_mentions_a_newer_format_in_a_note_and_not_a_warning() {
    let scratch = Scratch::new();
    scratch.write("newer.toml", "format = 2");
    for (heading, notes) in [("", 1), ("format = 1", 1), ("format = 2", 0), ("include = 'newer.toml'", 2)] {
        let checked = check(&scratch.write("w.toml", format!("{heading}\nmap.rows = '.'")), None).unwrap();
        assert_eq!((checked.warnings.len(), checked.notes.len()), (0, notes), "{checked:?}");
        assert!(checked.notes.iter().all(|note| note.starts_with("note: ") && note.contains("format")));
    }
}

#[test]
fn an_authors_input_wins_over_a_built_in_one_in_a_world_and_in_its_save() {
    let mut sim = load(
        "format = 1
         map.rows = '.'
         rules.inputs.hour.sum = [40, 2]
         rules.inputs.stock.sum = ['stock:wood', 7]
         rules.story.charts = { own_hour = 'hour', own_stock = 'stock' }
         npcs = [{ name = 'Ada', at = [0, 0], carries.wood = 1 }]",
    );
    let scratch = Scratch::new();
    let path = scratch.write("game.save", "");
    save(&sim, &path).unwrap();
    for sim in [&mut sim, &mut open(&path, None).unwrap().sim] {
        run(sim, 120);
        let series = &sim.world().state.story.records.series;
        let latest = |title| series.iter().find(|(name, _)| name == title).unwrap().1[1];
        assert_eq!([latest("own_hour"), latest("own_stock")], [42.0, 8.0]);
    }
}
