use crate::grid::{MapGrid, OnMap, Point};
use crate::terrain::noise::{Variation, lattice_value};
use crate::terrain::{Body, Scale, Shape};

/// How a body is built. A path or mask with too little to go on is built as a mound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Mound,
    Band,
    Mask,
}

/// The sizes that the game works out from a hill's numbers. Lengths are in cells.
#[derive(Clone, Copy, Debug)]
pub struct Proportions {
    pub family: Family,
    pub centre: Point,
    pub half_extents: Point,
    /// The unit vector of the hill's own x axis.
    pub turn: Point,
    /// In world units, as built.
    pub height: f64,
    pub scale: &'static Scale,
    crown_share: f64,
    longest_slope: f64,
}

/// On a large map a round mound is drawn out by this much, in a direction that depends on where it stands.
const ROUND_MOUND_STRETCH: f64 = 1.18;
const WIDEST_CROWN: f64 = 0.9;

impl Proportions {
    pub fn of(body: &Body, grid: MapGrid) -> Self {
        let footprint = body.footprint;
        let scale = Scale::of(grid);
        let mut extents = (footprint.size() / grid.tile).map(|side| side.max(1.0));
        let mut rotation = if body.shape == Shape::Mask { 0.0 } else { footprint.rotation };
        let is_round =
            footprint.radius > 0.0 && (footprint.size() - 2.0 * footprint.radius).map(f64::abs).max_element() <= 0.01;
        if grid.is_large() && body.shape == Shape::Blob && is_round {
            extents.x *= ROUND_MOUND_STRETCH;
            rotation += 180.0 * lattice_value(footprint.centre.cell(), 33255);
        }
        let mut height = scale.hill_height * body.height;
        if grid.is_large() && !body.exact_height {
            height = height.max(scale.least_height_share * grid.tile * extents.min_element());
        }
        Self {
            family: match body.shape {
                Shape::Mask if !body.cells.is_empty() => Family::Mask,
                Shape::Path if body.points.len() >= 2 => Family::Band,
                Shape::Blob | Shape::Mask | Shape::Path => Family::Mound,
                Shape::Corridor | Shape::Arc | Shape::Elbow | Shape::Ring => Family::Band,
            },
            centre: footprint.centre,
            half_extents: extents.map(|side| (side / 2.0).max(2.0)),
            turn: Point::towards(rotation),
            height,
            scale,
            crown_share: body.crown.map_or(scale.crown_share, |share| share.min(WIDEST_CROWN)),
            longest_slope: scale.shortest_slope.max(scale.slope_per_height * height / grid.tile),
        }
    }

    /// How much of a half-extent is crown.
    pub fn crown_of(&self, half_extent: f64) -> f64 {
        (self.crown_share * half_extent).max(half_extent - self.longest_slope).max(1.5)
    }

    pub fn local(&self, point: Point) -> Point {
        (point - self.centre).rotate_back(self.turn)
    }

    pub fn on_map(&self, local: Point) -> Point {
        self.centre + local.rotate(self.turn)
    }

    pub(super) fn variation(&self) -> Variation {
        Variation::of_hill(self.centre, self.height)
    }
}
