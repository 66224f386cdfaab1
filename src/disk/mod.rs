//! Files: reading what the engine is given, and writing what it makes.

mod file;

pub use file::{Disk, holds, is_same, open_map, read_map};

#[cfg(not(target_family = "wasm"))]
pub mod export;
#[cfg(not(target_family = "wasm"))]
pub mod links;
#[cfg(not(target_family = "wasm"))]
mod tiled;
#[cfg(not(target_family = "wasm"))]
mod write;

#[cfg(not(target_family = "wasm"))]
pub use tiled::open_tiled;
#[cfg(not(target_family = "wasm"))]
pub use write::write;
#[cfg(feature = "gui")]
pub use write::write_with;
