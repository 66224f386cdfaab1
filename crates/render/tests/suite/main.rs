//! One test program, so that the crates are linked once.

// A helper that fails should fail the test that called it.
#![allow(clippy::unwrap_used)]

mod incremental;
mod legibility;
mod mesh;
