//! Calling off work that is under way. The work unwinds from its next checkpoint, so none of it has to pass an error up.

use std::any::Any;
use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

thread_local! {
    static SWITCH: OnceCell<StopSwitch> = const { OnceCell::new() };
}

/// While it is on, work is called off on the threads that obey it.
#[derive(Clone, Default)]
pub struct StopSwitch(Arc<AtomicBool>);

impl StopSwitch {
    pub fn set(&self, is_on: bool) {
        self.0.store(is_on, Ordering::Relaxed);
    }

    pub fn is_on(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Makes the calling thread obey it for good.
    pub fn obey(&self) {
        SWITCH.with(|own| _ = own.set(self.clone()));
    }
}

/// What a checkpoint unwinds with.
struct Interruption;

/// `None` if the work was called off, and then whatever it was changing may be half changed.
pub fn unless_stopped<T>(work: impl FnOnce() -> T) -> Option<T> {
    unless_unwound(|cause| cause.is::<Interruption>(), work)
}

/// `None` if the work unwound for an expected cause. Any other goes on unwinding.
pub(crate) fn unless_unwound<T>(is_expected: fn(&dyn Any) -> bool, work: impl FnOnce() -> T) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => Some(result),
        Err(cause) if is_expected(&*cause) => None,
        Err(panic) => resume_unwind(panic),
    }
}

/// A place where long work can be called off. On a thread that obeys no switch it does nothing.
pub fn checkpoint() {
    if SWITCH.with(|own| own.get().is_some_and(StopSwitch::is_on)) {
        resume_unwind(Box::new(Interruption));
    }
}
