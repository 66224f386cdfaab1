//! Making sure of memory before much is taken. To run out ends the process, while a panic can be caught.

use std::panic;

use crate::interruption::unless_unwound;

/// What [`make_room`] panics with.
pub const NOT_ENOUGH: &str = "there is not enough memory";

/// In bytes. Less is taken without asking.
const LITTLE: usize = 8 << 20;
/// In bytes: what must be left for all that does not ask, such as a graphics driver.
const SPARE: usize = 192 << 20;

/// Before so many bytes are taken.
#[inline]
pub fn make_room(bytes: usize) {
    if bytes > LITTLE && !has_room(bytes) {
        panic::panic_any(NOT_ENOUGH);
    }
}

/// The trial is never written to, so this takes microseconds.
#[cold]
pub fn has_room(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_granted = trial.try_reserve_exact(bytes + SPARE).is_ok();
    std::hint::black_box(trial);
    is_granted
}

/// `None` if there was not enough memory for the work.
pub fn unless_short<T>(work: impl FnOnce() -> T) -> Option<T> {
    unless_unwound(has_run_out, work)
}

/// Whether a lack of memory is the cause of a panic.
pub fn has_run_out(panic: &dyn std::any::Any) -> bool {
    panic.downcast_ref() == Some(&NOT_ENOUGH)
}
