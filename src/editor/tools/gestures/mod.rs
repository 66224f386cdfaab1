//! The gestures that several tools share. Each makes a [`Tool`](super::Tool) of a type that only says what comes of it.

pub mod ends;
pub mod ink;
pub mod paint;
pub mod place;
pub mod trace;
