//! Many castles, for `scripts/soak`.

#![allow(clippy::disallowed_methods, reason = "the environment may choose other seeds")]

use crate::cases::of_any_land;
use crate::{properties, stairs, walking};

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_castles_are_sound() {
    let faults_of = |seed: u64| match of_any_land(seed) {
        Ok(castle) => {
            let walked = seed.is_multiple_of(19).then(|| walking::faults(&castle));
            [properties::faults(&castle), stairs::faults(&castle), walked.unwrap_or_default()].concat()
        }
        Err(fault) => vec![format!("seed {seed}: {fault}")],
    };
    // `FIRST` takes another range of seeds.
    let first = std::env::var("FIRST").map_or(0, |first| first.parse().expect("FIRST is a number"));
    let faults: Vec<_> = (first..first + 10_000)
        .inspect(|seed| {
            if seed % 500 == 0 {
                eprintln!("{seed} tried")
            }
        })
        .flat_map(faults_of)
        .inspect(|fault| eprintln!("{fault}"))
        .collect();
    assert!(faults.is_empty(), "{} faults", faults.len());
}
