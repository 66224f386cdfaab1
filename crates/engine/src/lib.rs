//! Maps, their terrain, and where each kind of unit can go on them.
//!
//! Everything here is a pure function of its [`Inputs`]: it opens no file, reads no clock and keeps nothing between calls.
//! Large jobs are split up with rayon, on whatever pool the caller runs them in.

// Each module imports only from those above it.
pub mod words;

pub mod interruption;

pub mod memory;

pub mod files;

pub mod grid;

pub mod terrain;

pub mod map;

pub mod game;

pub mod ground;

pub mod shaping;

pub mod landscape;

pub mod movement;

pub mod planning;

pub mod analysis;

pub mod checks;

pub mod comparison;

pub use checks::{Finding, Inputs, Severity};
pub use files::FileError;
pub use grid::{Cell, Direction};
pub use ground::Level;
pub use map::MapError;
pub use movement::{Flow, Movement, NoRoute, Obstacle, PatherError, Profile, ProfileSet, Reach, Refusal, Route};
