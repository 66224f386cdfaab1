//! Terrain, levels and ramps of a tactical map, and where each kind of unit can go on it.
//!
//! This is the library behind the Hillwright editor, and gives the answers that the editor shows. With
//! `default-features = false` it brings no window and no GPU dependency.
//!
//! ```
//! use hillwright::{Battlefield, Cell, Direction, Level, Refusal};
//!
//! // A plateau over the two eastern columns, with a ramp up to it at (2, 1).
//! let map = r#"{
//!     "grid": {"width": 5, "height": 3},
//!     "hexagrams": [[0, 3, 4, 52], [1, 2, 2, 53], [1, 3, 4, 52], [2, 3, 4, 52]]
//! }"#;
//! let field = Battlefield::parse(map)?.refuse_errors()?;
//!
//! let ramp = Cell::new(2, 1);
//! assert!(field.is_ramp(ramp));
//! assert_eq!(field.edge_level(ramp, Direction::East), Some(Level(1)));
//! assert_eq!(field.standing_height(ramp), Some(0.5));
//!
//! let infantry = field.movement("infantry").expect("a built-in profile");
//! assert!(infantry.can_step(ramp, Cell::new(3, 1)));
//! assert_eq!(infantry.step(Cell::new(2, 0), Cell::new(3, 0)), Err(Refusal::LevelBlocked));
//!
//! let (foot, top) = (Cell::new(0, 1), Cell::new(4, 1));
//! assert_eq!(infantry.route(foot, top)?.cost, 4.0);
//! assert_eq!(infantry.reach(foot).cost(top), Some(4.0));
//! assert_eq!(infantry.flow(top).direction(foot), Some(Direction::East));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Work on a very large map panics with "there is not enough memory" if the system would not grant what it needs.
//!
//! What is documented here is the whole of the supported interface. The hidden modules serve the editor and its tests,
//! and change without notice.

// Each module imports only from those above it.
mod presets;

#[doc(hidden)]
pub mod disk;

mod assets;

mod profiles;

mod battlefield;

mod tactics;

#[doc(hidden)]
pub mod reports;

#[cfg(not(target_family = "wasm"))]
mod game;

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "gui")]
#[doc(hidden)]
pub mod editor;

pub use battlefield::{Battlefield, Error};
#[doc(inline)]
pub use hillwright_engine::Cell;
#[doc(inline)]
pub use hillwright_engine::Direction;
#[doc(inline)]
pub use hillwright_engine::FileError;
#[doc(inline)]
pub use hillwright_engine::Finding;
#[doc(inline)]
pub use hillwright_engine::Flow;
#[doc(inline)]
pub use hillwright_engine::Level;
#[doc(inline)]
pub use hillwright_engine::MapError;
#[doc(inline)]
pub use hillwright_engine::Movement;
#[doc(inline)]
pub use hillwright_engine::NoRoute;
#[doc(inline)]
pub use hillwright_engine::Obstacle;
#[doc(inline)]
pub use hillwright_engine::PatherError;
#[doc(inline)]
pub use hillwright_engine::Profile;
#[doc(inline)]
pub use hillwright_engine::Reach;
#[doc(inline)]
pub use hillwright_engine::Refusal;
#[doc(inline)]
pub use hillwright_engine::Route;
#[doc(inline)]
pub use hillwright_engine::Severity;
#[doc(hidden)]
pub use profiles::ProfileChoice;
pub use profiles::Profiles;
pub use tactics::{Base, Choke, Pair, Region, Tactics};
