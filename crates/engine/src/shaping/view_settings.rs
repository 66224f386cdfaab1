//! The positions and directions in a map's settings, which follow a transform of the whole map.

use crate::grid::{MapGrid, Motion, Point};
use crate::map::Map;
use crate::map::settings::{CAMERA, CAMERA_CENTRE, RAIN, WIND_DIRECTION, YAW, YAW_ALIAS};
use crate::map::text::{Change, JsonPath, number};

/// The changes that apply `motion` to the camera and the wind, for a map whose grid becomes `new_grid`.
pub(super) fn transform_view_settings(map: &Map, motion: Motion, new_grid: MapGrid) -> Vec<Change> {
    let root = map.source.root();
    let mut changes = Vec::new();
    let mut set = |path: JsonPath, old: f64, new: f64| {
        changes.extend(((old - new).abs() > 1e-9).then(|| Change::Set(path, number(new))));
    };
    // A world point, whatever the map's coordinates.
    let centre = JsonPath::of(CAMERA).key(CAMERA_CENTRE);
    if let Some([x, _, z]) = root.find(&centre).and_then(|node| node.numbers()) {
        let moved = new_grid.world(motion.point(Point::new(x, z) / map.grid.tile + map.grid.middle()));
        set(centre.index(0), x, moved.x);
        set(centre.index(2), z, moved.y);
    }
    for (object, field) in [(CAMERA, YAW), (CAMERA, YAW_ALIAS), (RAIN, WIND_DIRECTION)] {
        let path = JsonPath::of(object).key(field);
        if !matches!(motion, Motion::Shift(_))
            && let Some((unit, angle)) = field.unit().zip(root.find(&path).and_then(|node| node.number()))
            && let Some(heading) = unit.heading(angle)
        {
            set(path, angle, unit.angle(motion.heading(heading)).rem_euclid(360.0));
        }
    }
    changes
}
