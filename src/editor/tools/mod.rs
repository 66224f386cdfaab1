//! Tools: small state machines that turn the pointer into drafts and edits. They never touch the document.

pub mod all;
mod gestures;
mod hill_stroke;
mod options;
mod outlines;
mod pick;
mod proposal;
mod stroke;
mod tool;
mod toolset;

pub use all::in_group;
pub use hill_stroke::{HillLayer, hill_draft};
pub use proposal::Proposal;
pub use stroke::{BrushStroke, brush_at};
pub use tool::{Pointer, PointerContext, Tool};
pub use toolset::Toolset;
