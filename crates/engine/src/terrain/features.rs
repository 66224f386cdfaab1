//! What the terrain is built from. Positions are in cells; sizes are in world units unless they say otherwise.

use crate::grid::{CellSet, Point, Segment};

/// One thing that shapes the terrain.
#[derive(Clone, Copy)]
pub enum Feature<'a> {
    Hill(&'a Hill),
    Mountain(&'a Mountain),
    Flat(&'a Flat),
    Scrub(&'a Footprint),
    Pond(&'a Footprint),
    Lake(&'a Lake),
    River(&'a River),
    Ford(&'a Ford),
    Bridge(&'a Bridge),
    Road(&'a Road),
    Wood(&'a Wood),
}

/// The outline of a hill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Shape {
    Blob,
    Corridor,
    Arc,
    Elbow,
    Ring,
    Path,
    Mask,
}

/// The place and size that all `terrain` entries have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    pub centre: Point,
    pub radius: f64,
    pub width: Option<f64>,
    pub depth: Option<f64>,
    /// Degrees.
    pub rotation: f64,
}

impl Footprint {
    /// Width and depth, twice the radius standing in for one that is absent.
    pub fn size(&self) -> Point {
        Point::new(self.width.unwrap_or(2.0 * self.radius), self.depth.unwrap_or(2.0 * self.radius))
    }
}

/// A raised crown inside a blocked rim, which its entrances open.
#[derive(Clone, Debug, PartialEq)]
pub struct Hill {
    pub body: Body,
    pub entrances: Vec<Entrance>,
}

/// All of a hill but its entrances.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub footprint: Footprint,
    pub shape: Shape,
    pub height: f64,
    pub exact_height: bool,
    pub crown: Option<f64>,
    pub thickness: Option<f64>,
    pub arc: Option<f64>,
    pub arc_start: Option<f64>,
    pub taper: f64,
    pub points: Vec<Point>,
    pub cells: CellSet,
}

/// Where a ramp is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entrance {
    /// Its place in the hill's `entrances`.
    pub index: usize,
    pub centre: Point,
    /// As the file has them: the game spreads a wide entrance before it converts to cells.
    pub written: Point,
    pub written_radius: f64,
}

/// High ground that nobody crosses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mountain {
    pub footprint: Footprint,
    pub height: f64,
}

/// An ellipse of ground brought to one height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flat {
    pub footprint: Footprint,
    pub height: f64,
    pub taper: f64,
    pub raise: bool,
    pub fields: bool,
}

/// Standing water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lake {
    pub centre: Point,
    pub size: Point,
    pub rotation: f64,
    pub level: Option<f64>,
    pub shape: LakeShape,
}

/// The outline of a lake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum LakeShape {
    /// An ellipse whose shore wanders.
    Natural,
    Round,
    /// A rectangle with slightly rounded corners.
    Basin,
}

/// A stretch of a river that can be waded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ford {
    pub centre: Point,
    /// Along the river.
    pub length: f64,
    pub depth: f64,
}

/// Running water along a line, or round a ring.
#[derive(Clone, Debug, PartialEq)]
pub struct River {
    pub course: Vec<Point>,
    pub width: f64,
    pub level: Option<f64>,
    pub is_ring: bool,
    /// The depth of the water, if all of it can be waded.
    pub ford_depth: Option<f64>,
}

/// A bridge as written, before the game fits it to its river.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bridge {
    pub span: Segment,
    pub width: f64,
}

/// A way that clears woods.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    pub course: Vec<Point>,
    pub width: f64,
}

/// Trees that stop heavy troops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wood {
    pub centre: Point,
    /// Cells.
    pub radius: f64,
    /// The position as the file has it, which seeds the outline.
    pub written: Point,
}
