//! The maps that one begins from.

use serde_json::{Value, json};

use crate::game::my_maps;
use crate::grid::{Cell, CellSet, MapGrid, OnMap, Rect, Spans};
use crate::ground::{Heading, Hexagram, Palette};
use crate::map::fields::{NAME, STRUCTURES, TARGET, TERRAIN};
use crate::map::kinds::{building, spawn};
use crate::map::text::{Edit, number, pretty};
use crate::map::{Map, MapError, Target};
use crate::shaping::{ground, skirmish};

/// In cells: any smaller, and a seat has no room for its farms.
pub const SMALLEST_SKIRMISH: i32 = 61;
/// Odd, so that there is a middle row and column, about which walls mirror exactly.
pub const SUGGESTED_SIDES: [i32; 4] = [121, 201, 301, 401];

/// What a new map has on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// Playable as it is, by 2, 3 or 4 seats.
    Skirmish {
        seats: u8,
    },
    /// A plateau with its ramp, for the tile layer of another game.
    Tiles,
    Empty,
}

impl Template {
    pub fn usual_side(self) -> i32 {
        match self {
            Self::Skirmish { seats: 2 } | Self::Empty => 121,
            Self::Skirmish { .. } => 201,
            Self::Tiles => 49,
        }
    }

    pub fn smallest_side(self) -> i32 {
        if matches!(self, Self::Skirmish { .. }) { SMALLEST_SKIRMISH } else { 8 }
    }

    pub fn map(self, name: &str, grid: MapGrid, palette: &Palette) -> Result<Map, MapError> {
        match self {
            Self::Empty => new_map(name, grid),
            Self::Tiles => {
                let map = new_custom_map(name, grid)?;
                map.edited(&Edit::new("", [ground::paint(&plateau_with_ramp(grid, palette))]))
            }
            Self::Skirmish { seats } => {
                let map = with_keys(name, grid, skirmish_settings(seats, grid))?;
                map.edited(&super::place(&map, "", skirmish::elements(seats, grid)).0)
            }
        }
    }
}

pub fn new_map(name: &str, grid: MapGrid) -> Result<Map, MapError> {
    with_keys(name, grid, json!({}))
}

/// An empty map for the user's own game.
pub fn new_custom_map(name: &str, grid: MapGrid) -> Result<Map, MapError> {
    with_keys(name, grid, json!({TARGET.key: Target::Custom.name()}))
}

fn with_keys(name: &str, grid: MapGrid, settings: Value) -> Result<Map, MapError> {
    let mut map = json!({NAME.key: name});
    for (key, value) in [grid.header(), settings].iter().filter_map(Value::as_object).flatten() {
        map[key] = value.clone();
    }
    for list in [TERRAIN, spawn::LIST, STRUCTURES] {
        map[list.key] = json!([]);
    }
    Map::parse(pretty(&map) + "\n")
}

fn skirmish_settings(seats: u8, grid: MapGrid) -> Value {
    use crate::map::settings::*;
    let side = f64::from(grid.width.max(grid.depth)) * grid.tile;
    json!({
        PLAYER_MAP_VERSION.key: my_maps::VERSION,
        DESCRIPTION.key: format!("A skirmish for {seats} players."),
        STARTING_RESOURCES.key: {GOLD.key: 200, FOOD.key: 150, WOOD.key: 150, STONE.key: 100, IRON.key: 100},
        VICTORY.key: {GOAL.key: "elimination", KEY_STRUCTURES.key: [building::BARRACKS], DEFEAT.key: USUAL_DEFEATS},
        RAIN.key: {RAINS.key: false},
        CAMERA.key: {CAMERA_CENTRE.key: [0, 0, 0], DISTANCE.key: number((0.4 * side).round()), FAR.key: number((2.5 * side).round())},
    })
}

fn plateau_with_ramp(grid: MapGrid, palette: &Palette) -> Spans<Hexagram> {
    let middle = grid.middle().floor().cell();
    let plateau = Rect::of(middle).grown((grid.width.min(grid.depth) / 8).clamp(1, 6));
    let ramp = Rect::of(Cell::new(middle.x, plateau.south)).grown(1).row(plateau.south);
    let tiles = [palette.plateau(), palette.ramp(Heading::Up)];
    let [plateau, ramp] =
        [(plateau, tiles[0]), (ramp, tiles[1])].map(|(cells, tile)| CellSet::of_rect(cells).filter_map(|()| tile));
    plateau.painted(&ramp)
}
