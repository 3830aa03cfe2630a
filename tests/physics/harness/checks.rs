//! Tolerances and assertions.

use quda::*;
use std::fmt::Debug;

/// The relative error allowed to a few operations in a precision.
pub fn tolerance(precision: Precision) -> f64 {
    match precision {
        Precision::Double => 1e-13,
        Precision::Single => 1e-6,
        Precision::Half => 2e-4,
    }
}

#[track_caller]
pub fn assert_below(error: f64, limit: f64, what: impl Debug) {
    assert!(error <= limit, "{error:e} exceeds {limit:e} for {what:?}");
}

/// The call failed, with a message that holds each of `words` in either case.
#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &[&str]) {
    let Err(error) = result else { panic!("accepted, but should have named {words:?}") };
    let message = error.to_string().to_lowercase();
    for word in words {
        assert!(message.contains(&word.to_lowercase()), "\"{error}\" does not name \"{word}\"");
    }
}

/// The largest difference between two arrays; infinite if either holds a NaN.
pub fn largest_difference(got: &[f64], expected: &[f64]) -> f64 {
    assert_eq!(got.len(), expected.len());
    let difference = |(a, b): (&f64, &f64)| (a - b).abs().min(f64::INFINITY);
    got.iter().zip(expected).map(difference).fold(0.0, f64::max)
}
