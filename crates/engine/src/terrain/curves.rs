//! Easing, one value at a time. `simd` has the same for eight.

/// From 0 to 1, level at both ends.
#[inline]
pub fn smooth(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

#[inline]
pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}
