use serde_json::json;

use super::ground;
use super::view_settings::transform_view_settings;
use crate::grid::{Coordinates, MapGrid, OnMap, Point};
use crate::map::fields::{GRID, GRID_DEPTH, GRID_WIDTH, HEIGHT_SIZE, HEIGHTMAP};
use crate::map::kinds::gate::WallGate;
use crate::map::kinds::wall::Wall;
use crate::map::text::{Change, Edit, JsonPath};
use crate::map::{HeightmapLink, Map};
use crate::shaping::{Motion, Snippet};
use crate::terrain::Heightmap;

/// How many cells everything moves in a resize.
pub fn resize_shift(map: &Map, new: MapGrid, anchor: Point) -> Point {
    // The game puts walls on even cells, so after an odd shift they would part from their gates.
    let step = if map.all::<Wall>().next().is_some() || map.all::<WallGate>().next().is_some() { 2.0 } else { 1.0 };
    let growth = Point::new((new.width - map.grid.width).into(), (new.depth - map.grid.depth).into());
    (growth * anchor / step).map(f64::trunc) * step
}

/// `anchor` is the point that stays put, from (0, 0) for the north-west corner to (1, 1) for the south-east. Whatever
/// ends up off the map stays in the file.
pub fn resize(map: &Map, width: i32, depth: i32, anchor: Point) -> Edit {
    let old = map.grid;
    let new = MapGrid { width, depth, ..map.grid };
    let shift = resize_shift(map, new, anchor);
    let grid = JsonPath::of(GRID);
    let mut changes = match map.source.root().find(&grid) {
        Some(_) => {
            vec![Change::Set(grid.key(GRID_WIDTH), width.into()), Change::Set(grid.key(GRID_DEPTH), depth.into())]
        }
        None => vec![Change::Set(grid, json!({GRID_WIDTH.key: width, GRID_DEPTH.key: depth}))],
    };
    if shift != Point::ZERO || old.coordinates == Coordinates::World {
        let carried = |element| Snippet::of(map, element).carried(Motion::Shift(shift), old, new).json;
        changes.extend(map.elements.iter().map(|element| Change::Set(element.path.clone(), carried(element))));
    }
    changes.extend(ground::set_painting(map, &map.painting.moved(Motion::Shift(shift))));
    changes.extend(map.accepted.iter().filter_map(|acceptance| acceptance.shifted(shift.cell())));

    let has_only_the_grids_size = |link: &&HeightmapLink| {
        link.layout.size.is_none() && old.width != old.depth && Heightmap::is_raw(link.file.as_ref())
    };
    if map.links.heightmap.as_ref().filter(has_only_the_grids_size).is_some() {
        changes.push(Change::Set(JsonPath::of(HEIGHTMAP).key(HEIGHT_SIZE), json!([old.width, old.depth])));
    }

    changes.extend(transform_view_settings(map, Motion::Shift(shift), new));
    Edit::new(format!("Resize to {width} × {depth}"), changes)
}
