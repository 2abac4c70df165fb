//! Tests of reading and compiling rules.

use super::*;
use crate::testing::{load, refusal};

const MAP: &str = "[map]\nrows = '...'\n";

#[test]
fn tables_merge_lists_replace_add_appends_and_unset_removes() {
    let sim = load(&format!(
        "{MAP}
        [rules.objects.Tree]
        glyph = 'Y'
        unset = ['harvest']
        [rules.objects.boulder.harvest]
        count = 2
        [rules.roles.builder]
        goals = ['build']
        [rules.roles.cook]
        add_goals = ['haul']"
    ));
    let rules = &sim.world().rules;
    let kind = |name| &rules.kinds[rules.names.kinds.find(name).unwrap()];
    let goals = |role| {
        rules.roles[rules.names.roles.find(role).unwrap()]
            .goals
            .iter()
            .map(|&goal| &rules.names.goals[goal])
            .collect::<Vec<_>>()
    };
    assert!(
        kind("tree").look.glyph == 'Y'
            && kind("tree").look.symbol == Some('T')
            && kind("tree").harvest.is_none()
    );
    assert_eq!(kind("boulder").harvest.map(|harvest| (harvest.count, harvest.work)), Some((2, 14)));
    assert_eq!((goals("builder"), goals("cook")), (vec!["build"], vec!["cook", "unload", "haul"]));
}

#[test]
fn each_kind_of_mistake_is_refused_at_its_line_with_its_cause() {
    // The mistake is always on the last line.
    let mistakes = [
        (
            "[rules.goals.g]\nsteps = ['wait:1']\nconsider = [{ input = 'motive:fod' }]",
            "did you mean `food`?",
        ),
        (
            "[rules.goals.g]\nsteps = ['wait:1']\nconsider = [{ input = 'stat:food' }]",
            "is a motive, not a stat",
        ),
        (
            "[rules.goals.g]\nsteps = ['wait:1']\nconsider = [{ input = 'hour', range = [3, 3] }]",
            "range is empty",
        ),
        (
            "[rules.goals.g]\nsteps = ['wait:1']\nconsider = [{ input = 'hour', curve = 'logistik' }]",
            "did you mean `logistic`?",
        ),
        ("[rules.goals.g]\nsteps = ['wait:1']\nconsider = ['hungy']", "did you mean `hungry`?"),
        ("[rules.goals.g]\nsteps = ['wait:1']\nconsider = ['needs']", "needs an argument"),
        ("[rules.goals.g]\nsteps = ['wait:1']\nwhen = 'drunk'", "did you mean `condition.drunk`?"),
        ("[rules.goals.g]\nsteps = ['wait:1']\nwieght = 2", "did you mean `weight`?"),
        ("[rules.goals.g]\nsteps = ['wait:1']\nweight = nan", "finite"),
        ("[rules.goals.g]\nsteps = ['wait:1']\nweight = 0,5", "decimal point"),
        ("[rules.goals.g]\nsteps = ['wait:1']\nslots = 2", "needs an object"),
        ("[rules.goals.g]\nsteps = ['wiat:1']", "did you mean `wait`?"),
        ("[rules.goals.g]\nsteps = ['wait:soon']", "whole number of ticks"),
        ("[rules.goals.g]\nsteps = [“wait:1”]", "curly quotes"),
        ("[rules.goals.g]", "nothing to do"),
        ("[rules.objects.well.offers.eat]", "already a goal or offer named `eat`"),
        ("[rules.choice]\ntemperature = 0", "above 0"),
        ("[rules.curves.c]\npoints = [[1, 0], [0, 1]]", "rising x"),
        ("[rules.considerations.unused]\ninput = 'houre'", "did you mean `hour`?"),
        ("[rules.inputs.a]\nsum = ['b']\n[rules.inputs]\nb = { sum = [1, 'a'] }", "b → a → b"),
        ("[rules.roles.r]\ngoals = ['eet']", "did you mean `eat`?"),
        ("[rules.objects.tree]\nunset = ['harvst']", "did you mean `harvest`?"),
        ("[rules.objects.tree]\nglyph = '木'", "one cell wide"),
        (
            "[rules.objects.o.offers.use_it]\nscript = [{ phase = 'a', next = [{ to = 'b' }] }]",
            "unknown phase `b`",
        ),
        ("[rules.objects.o]\nbuild = { materials = { food = 1, berries = 1 } }", "already listed"),
        (
            "[rules.reactions.r]\nevery = 9\nthen = [{ do = 'exchange', gives.wood = 1, after = 5 }, 'gain:stone']",
            "put the exchange last",
        ),
        (
            "[rules.questions.q]\ntext = '?'\ndefault = 'a'\noptions.b.text = 'B'\noptions.a = { text = 'A', requires = ['day'] }",
            "cannot have `requires`",
        ),
        (
            "[rules.questions.q]\ntext = '?'\ndefault = 'a'\noptions.a.text = 'A'\noptions.b = { text = 'B', then = [{ do = 'exchange', gives.wood = 1 }, { do = 'exchange', gives.wood = 1 }] }",
            "only one exchange",
        ),
        ("[rules.actions.a]\nneeds = { 'has_item:stoen' = true }", "did you mean `stone`?"),
    ];
    for (rules, cause) in mistakes {
        let text = format!("{MAP}{rules}");
        let said = refusal(&text);
        assert!(
            said.contains(cause) && said.contains(&format!("test.toml:{}:", text.lines().count())),
            "{rules}\n{said}"
        );
    }
}

#[test]
fn inputs_that_would_expand_without_bound_are_refused() {
    let doubling: String = (1..40).map(|n| format!("i{n} = {{ sum = ['i{0}', 'i{0}'] }}\n", n - 1)).collect();
    assert!(
        refusal(&format!("{MAP}[rules.inputs]\ni0 = {{ sum = [1] }}\n{doubling}"))
            .contains("expands to over")
    );
}

#[test]
fn tag_queries_nest_and_a_tag_covers_those_below_it() {
    let matches = |query: &str, tags: &[&str]| {
        let sim = load(&format!("{MAP}[rules.roles.r]\nwhen = {query}"));
        let rules = &sim.world().rules;
        let held = tags.iter().map(|tag| rules.names.tags.find(tag).unwrap().index()).collect();
        rules.roles[rules.names.roles.find("r").unwrap()].when.matches(&held)
    };
    let nested = "{ all = ['age.adult', { any = ['trait.kind', 'role.cook'] }], none = ['condition'] }";
    assert!(matches("{}", &[]) && matches("{ any = [] }", &[]));
    assert!(matches(nested, &["age.adult", "role.cook"]));
    assert!(!matches(nested, &["age.adult"]));
    assert!(!matches(nested, &["age.adult", "trait.kind", "condition.drunk"]));
}
