//! Curves, responses, combining and choosing, checked against worked numbers.

use proptest::prelude::*;

use super::*;
use crate::base::{Dice, Stream};
use crate::testing::{near, seeded};

fn plain(shape: Shape) -> Curve {
    Curve::Formula(Formula::plain(shape))
}

fn choice(method: Method) -> Selector {
    Selector { method, minimum: 0.05, urgent: 0.8, top: 2, share: 0.25, temperature: 1.0 }
}

fn settled(choice: Selector, scores: &[f32]) -> Vec<Entry> {
    let mut entries: Vec<Entry> =
        scores.iter().enumerate().map(|(group, &score)| choice.enter(group, score, score, false)).collect();
    choice.settle(&mut entries);
    entries
}

#[test]
fn each_shape_follows_its_formula() {
    // Worked by hand for slope 0.8, exponent 2, x-shift 0.1 and y-shift 0.05, at x = 0.7.
    let expected = [0.53, 0.338, 0.754_64, 0.614_87, 0.489_05, 0.314_89, 0.568_4, 0.85, 0.064_62];
    for ((_, shape), y) in Shape::NAMED.into_iter().zip(expected) {
        near(
            Curve::Formula(Formula { shape, slope: 0.8, exponent: 2.0, x_shift: 0.1, y_shift: 0.05 }).at(0.7),
            y,
        );
    }
}

#[test]
fn infinities_clamp_and_nan_is_zero() {
    assert_eq!((plain(Shape::Logit).at(0.0), plain(Shape::Logit).at(1.0)), (0.0, 1.0));
    let root_of_negative = Formula { exponent: 0.5, x_shift: 0.5, ..Formula::plain(Shape::Polynomial) };
    assert_eq!(Curve::Formula(root_of_negative).at(0.2), 0.0);
}

#[test]
fn points_are_joined_by_lines_and_level_beyond_the_ends() {
    let curve = Curve::Points(vec![[0.2, 0.1], [0.6, 0.9], [0.8, 0.5]]);
    for (x, y) in [(0.0, 0.1), (0.4, 0.5), (0.6, 0.9), (0.7, 0.7), (1.0, 0.5)] {
        near(curve.at(x), y);
    }
}

#[test]
fn ranges_run_either_way_and_negative_weights_invert() {
    let response = |range, weight| Response { range, weight, ..Response::default() };
    near(response([3.0, 30.0], 1.0).read(5.0).weighted, 0.074_07);
    near(response([30.0, 0.0], 1.0).read(6.0).weighted, 0.8);
    near(response([0.0, 1.0], -1.0).read(0.3).weighted, 0.7);
    near(response([0.0, 1.0], -0.7).read(0.3).weighted, 0.49);
    near(response([0.0, 1.0], 5.0).read(0.3).weighted, 1.0);
}

#[test]
fn the_three_ways_to_combine() {
    near(Combine::Compensated.apply([0.5, 0.5].into_iter()), 0.390_625);
    near(Combine::Product.apply([0.5, 0.5].into_iter()), 0.25);
    near(Combine::Mean.apply([0.1, 1.0].into_iter()), 0.55);
    assert!(Combine::NAMED.iter().all(|(_, combine)| combine.apply([].into_iter()) == 1.0));
}

#[test]
fn similarity_is_zero_without_a_direction() {
    near(cosine(&[1.0, 0.0], &[1.0, 1.0]), std::f32::consts::FRAC_1_SQRT_2);
    near(cosine(&[0.2], &[-0.9]), -1.0);
    assert_eq!((cosine(&[], &[1.0]), cosine(&[0.0], &[1.0])), (0.0, 0.0));
}

#[test]
fn each_method_gives_its_chances() {
    let expected = [
        (Method::Best, [1.0, 0.0, 0.0, 0.0]),
        (Method::Weighted, [0.5, 0.4, 0.1, 0.0]),
        (Method::Top, [0.555_56, 0.444_44, 0.0, 0.0]),
        (Method::Percentile, [0.555_56, 0.444_44, 0.0, 0.0]),
        (Method::Softmax, [0.388_33, 0.351_37, 0.260_3, 0.0]),
    ];
    for (method, chances) in expected {
        let entries = settled(choice(method), &[0.5, 0.4, 0.1, 0.01]);
        entries.iter().zip(chances).for_each(|(entry, chance)| near(entry.chance, chance));
    }
}

#[test]
fn the_highest_tier_shuts_out_the_rest_until_it_is_withdrawn() {
    let choice = choice(Method::Weighted);
    let mut entries = [
        choice.enter(0, 0.85, 0.7, false),
        choice.enter(1, 0.7, 0.9, false),
        choice.enter(2, 0.9, 0.9, true),
    ];
    for winner in 0..3 {
        choice.settle(&mut entries);
        assert_eq!(entries[winner].chance, 1.0);
        entries[winner].standing = Standing::Withdrawn;
    }
}

#[test]
fn more_targets_do_not_make_a_goal_likelier() {
    let choice = choice(Method::Weighted);
    let mut entries =
        [(0, 0.3), (0, 0.4), (0, 0.2), (1, 0.4)].map(|(goal, s)| choice.enter(goal, s, s, false));
    choice.settle(&mut entries);
    assert_eq!(entries.map(|entry| entry.chance), [0.0, 0.5, 0.0, 0.5]);
}

#[test]
fn a_goals_chance_can_be_shared_among_its_targets_without_growing() {
    let choice = choice(Method::Weighted);
    let mut entries = [(0, 0.1), (0, 0.4), (1, 0.4)].map(|(goal, s)| choice.enter(goal, s, s, false));
    choice.settle(&mut entries);
    choice.share_within_groups(&mut entries);
    entries.iter().zip([0.1, 0.4, 0.5]).for_each(|(entry, chance)| near(entry.chance, chance));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_response_stays_between_zero_and_one(shape in 0..9usize, numbers in any::<[f32; 8]>()) {
        let [slope, exponent, x_shift, y_shift, from, to, weight, input] = numbers;
        let curve = Curve::Formula(Formula { shape: Shape::NAMED[shape].1, slope, exponent, x_shift, y_shift });
        let reading = Response { range: [from, to], curve, weight }.read(input);
        for stage in [reading.normalized, reading.curved, reading.weighted] {
            prop_assert!((0.0..=1.0).contains(&stage));
        }
    }

    #[test]
    fn draws_match_the_stated_chances(method in 0..5usize, scores in prop::collection::vec(0.06f32..1.0, 1..7)) {
        const DRAWS: usize = 4000;
        let entries = settled(choice(Method::NAMED[method].1), &scores);
        let mut dice = Dice::new(7, Stream::Npc(0));
        let mut wins = vec![0; entries.len()];
        (0..DRAWS).for_each(|_| wins[Selector::draw(&entries, dice.fraction()).unwrap()] += 1);
        for (entry, wins) in entries.iter().zip(wins) {
            prop_assert!((wins as f32 / DRAWS as f32 - entry.chance).abs() < 0.03);
            prop_assert!(entry.chance > 0.0 || wins == 0);
        }
    }
}
