//! Helpers that the unit tests share.

use proptest::test_runner::{Config, RngSeed};

#[track_caller]
pub fn near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 1e-4, "got {got}, expected {expected}");
}

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
