//! What the window needs that knows nothing of the open map.

mod canvas_painter;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub mod heap;
pub mod icons;
mod job;
mod pacing;
pub mod study;
pub mod theme;
pub mod widgets;

pub use canvas_painter::{CanvasPainter, WHOLE, square_lines};
pub use job::{Job, JobHandle, NO_ROOM, Progress, StoppableThreads, guarded, in_turn};
pub use pacing::InputPacer;
