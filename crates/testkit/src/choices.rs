//! Property tests whose next random choice depends on what the last one made, as an edit does on its map.
//!
//! proptest generates the numbers behind the choices, and shrinks a failing case by cutting them short and lowering
//! them. So a generator should list its simplest alternative first.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestError, TestRunner};

/// More than any test draws.
const MOST_CHOICES: usize = 4096;
const MILLISECONDS_OF_SHRINKING: u32 = 10_000;

/// The random choices of one case. When they run out, each is the first alternative.
pub struct Choices(std::vec::IntoIter<u32>);

/// Runs a property on `cases` cases, the same ones every time, and fails with the simplest failure that it finds.
pub fn for_cases(cases: u32, property: impl Fn(&mut Choices)) {
    let mut runner = TestRunner::new(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_time: MILLISECONDS_OF_SHRINKING,
        max_shrink_iters: 100_000,
        ..ProptestConfig::default()
    });
    // The cut is nearly always beyond the end, until shrinking brings it in.
    let numbers = (any::<u32>(), prop::collection::vec(any::<u32>(), MOST_CHOICES)).prop_map(|(cut, mut numbers)| {
        numbers.truncate(cut as usize);
        numbers
    });
    let outcome = runner.run(&numbers, |numbers| {
        property(&mut Choices(numbers.into_iter()));
        Ok(())
    });
    match outcome {
        Ok(()) => {}
        Err(TestError::Fail(reason, numbers)) => panic!("shrunk to {} choices: {reason}", numbers.len()),
        Err(TestError::Abort(reason)) => panic!("{reason}"),
    }
}

macro_rules! whole_numbers {
    ($($type:ident),*) => {$(
        pub fn $type(&mut self, range: Range<$type>) -> $type {
            range.start + (self.f64() * (range.end - range.start) as f64) as $type
        }
    )*};
}

impl Choices {
    /// From 0 up to 1.
    pub fn f64(&mut self) -> f64 {
        f64::from(self.0.next().unwrap_or(0)) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn f32(&mut self) -> f32 {
        self.f64() as f32
    }

    pub fn bool(&mut self) -> bool {
        self.f64() >= 0.5
    }

    whole_numbers!(u8, i32, u64, usize);

    pub fn choice<I: IntoIterator<IntoIter: ExactSizeIterator>>(&mut self, among: I) -> Option<I::Item> {
        let mut among = among.into_iter();
        among.nth(self.usize(0..among.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "shrunk to 1 choices: 300 and 0")]
    fn a_failure_shrinks_to_the_simplest_one() {
        for_cases(50, |random| {
            let [first, second] = [(); 2].map(|()| random.i32(0..1000));
            assert!(first < 300, "{first} and {second}");
        });
    }
}
