use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::grid::{Coordinates, MapGrid, OnMap, Point};
use crate::map::kinds::hill;
use crate::map::{Element, Map};
use crate::shaping::{ID, Motion, Snippet};
use crate::terrain::Hill;
use crate::terrain::hill::Proportions;

/// A hill ready to place. It is written in cells, around (0, 0), for a tile size of 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HillPreset {
    pub name: String,
    hill: Value,
    /// Whether it grows with the map. The user's own are placed as they were saved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    fits_map: bool,
}

impl HillPreset {
    const GRID: MapGrid = MapGrid { width: 1, depth: 1, tile: 1.0, coordinates: Coordinates::Cells };

    pub fn from_hill(name: impl Into<String>, map: &Map, hill: &Element) -> Self {
        let to_origin = Motion::Shift(hill.centre.cell().centre() * -1.0);
        let mut snippet = Snippet::of(map, hill).carried(to_origin, map.grid, Self::GRID);
        snippet.remove(ID);
        Self { name: name.into(), hill: snippet.json, fits_map: false }
    }

    /// At its usual size, which covers the same cells whatever the tile size.
    pub fn at(&self, centre: Point, grid: MapGrid) -> Snippet {
        self.placed(centre, None, 0.0, grid)
    }

    /// Turned by `degrees`, and if a `reach` is given, so many cells from its middle to its end.
    pub fn placed(&self, centre: Point, reach: Option<f64>, degrees: f64, grid: MapGrid) -> Snippet {
        let saved = Snippet::new(hill::KIND, self.hill.clone());
        let scale = saved.read(Self::GRID).and_then(|element| self.scale(element.get()?, reach, grid)).unwrap_or(1.0);
        let sized = if scale == 1.0 { saved } else { saved.scaled(scale, Self::GRID) };
        let mut placed = sized.carried(Motion::Shift(centre), Self::GRID, grid);
        if degrees != 0.0 {
            placed = placed.moved(Motion::Turn { degrees, pivot: centre }, grid);
        }
        if self.fits_map || scale != 1.0 { placed.with_entrances_at_foot(grid) } else { placed }
    }

    /// `None` for a mask, whose cells are its size.
    fn scale(&self, hill: &Hill, reach: Option<f64>, grid: MapGrid) -> Option<f64> {
        let side = f64::from(grid.width.min(grid.depth));
        // A large map gives a hill a wide rim and wide ramps, which would leave a small one no crown.
        let (usual, least) = match (self.fits_map, grid.is_large()) {
            (false, _) => (1.0, 0.5),
            (true, false) => ((side / 90.0).clamp(0.7, 1.0), 0.7),
            (true, true) => ((side / 200.0).clamp(1.5, 4.0), 1.5),
        };
        let half_length = Proportions::of(&hill.body, Self::GRID).half_extents.max_element();
        let scale =
            reach.map_or(usual, |reach| (reach / half_length).clamp(least, least.max(side / (2.0 * half_length))));
        hill.body.cells.is_empty().then_some((scale * 20.0).round() / 20.0)
    }
}
