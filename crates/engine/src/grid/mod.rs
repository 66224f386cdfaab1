//! Cells, rectangles and the containers that hold a value per cell. Knows nothing of what is on a map.

mod cell;
mod distance;
mod layer;
mod map_grid;
mod motion;
mod patch;
mod pieces;
mod point;
mod rect;
mod region;
mod row;
mod shapes;
mod spans;
mod sparse;
mod symmetry;

pub use cell::{Cell, Direction, Directions};
pub use distance::distances;
pub use layer::Layer;
pub use map_grid::{Coordinates, LONGEST_SIDE, MapGrid};
pub use motion::{Mirror, Motion};
pub use patch::{Around, Grid};
pub use point::{OnMap, Point, Segment};
pub use rect::Rect;
pub use region::DirtyRegion;
pub use spans::{CellSet, Span, Spans};
pub(crate) use sparse::SparseGrid;
pub use symmetry::Symmetry;
