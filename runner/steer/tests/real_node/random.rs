//! Seeds reach the rare orders without a model.

use std::collections::BTreeSet;

use tickorder_steer::Plan;

use crate::node::nodes;

fn assert_reaches(script: &str, orders: usize, seeds: u64) {
    for node in nodes() {
        let mut seen = BTreeSet::new();
        let last_seed = (0..seeds).find(|&seed| {
            seen.insert(node.order(script, &Plan::random(seed)));
            seen.len() == orders
        });
        let last_seed = last_seed.unwrap_or_else(|| panic!("{node} printed only {seen:?}"));
        println!("{node}, {script}: {} seeds", last_seed + 1);
    }
}

#[test]
#[ignore = "needs real Node"]
fn three_timers() {
    assert_reaches("races/three-timers.cjs", 3, 50);
}

#[test]
#[ignore = "needs real Node"]
fn three_stats_and_an_immediate() {
    assert_reaches("races/three-stats.cjs", 24, 300);
}

#[test]
#[ignore = "needs real Node"]
fn a_seed_repeats_its_order() {
    for node in nodes() {
        for plan in (0..5).map(Plan::random) {
            let run = || node.order("races/three-stats.cjs", &plan);
            assert_eq!(run(), run(), "{node}, {plan}");
        }
    }
}
