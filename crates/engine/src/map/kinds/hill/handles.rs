//! A hill's handles, and what dragging each does.

use super::{ENTRANCES, POINTS, SWEEP, SWEEP_START, TAPER, THICKNESS, frame};
use crate::grid::{MapGrid, OnMap, Point, Segment};
use crate::map::{Grip, Handle, HandleDrag, HandleStyle, Snippet};
use crate::terrain::hill::{Family, Proportions, Spine};
use crate::terrain::{Hill, Shape};

/// With no taper, its handle is this many half-thicknesses from the spine.
const TAPER_HANDLE_OUT: f64 = 1.3;

fn band(hill: &Hill, grid: MapGrid) -> Option<(Proportions, Spine)> {
    let size = Proportions::of(&hill.body, grid);
    (size.family == Family::Band).then(|| (size, Spine::of(&hill.body, &size, grid)))
}

/// The way from the spine's first end to the taper's handle.
fn outwards(spine: &Spine) -> Point {
    Segment { start: spine.vertices[0], end: spine.vertices[1] }.direction().perp() * -1.0
}

pub fn of(hill: &Hill, grid: MapGrid, gap: f64) -> Vec<Handle> {
    let frame = frame(hill, grid);
    let shape = hill.body.shape;
    let is_drawn = matches!(shape, Shape::Path | Shape::Mask);
    let mut handles = if is_drawn { vec![frame.rotation_handle(gap)] } else { frame.size_and_rotation_handles(gap) };
    handles.extend(hill.entrances.iter().map(|entrance| Handle {
        at: entrance.centre,
        grip: Grip::Item(ENTRANCES, entrance.index),
        style: HandleStyle::Entrance,
    }));
    if shape == Shape::Path {
        handles.extend(Handle::on_line(&hill.body.points, POINTS, 0));
    }
    let Some((size, spine)) = band(hill, grid) else { return handles };
    let mut add = |field, local| handles.push(Handle::of_field(field, HandleStyle::Shape, size.on_map(local)));
    let last = spine.vertices.len() - 1;
    if let Some(stretch) = Segment::along(&spine.vertices).nth(last * 3 / 4) {
        add(THICKNESS, stretch.at(0.75) + stretch.direction().perp() * spine.half_thickness);
    }
    let is_open = spine.sweep < 359.0 || shape == Shape::Path;
    if is_open {
        add(
            TAPER,
            spine.vertices[0] + outwards(&spine) * (spine.half_thickness * (TAPER_HANDLE_OUT - hill.body.taper)),
        );
    }
    if matches!(shape, Shape::Arc | Shape::Ring | Shape::Elbow) {
        add(SWEEP, spine.vertices[last]);
    }
    if is_open && matches!(shape, Shape::Arc | Shape::Ring) {
        add(SWEEP_START, spine.vertices[0]);
    }
    handles
}

pub fn drag(hill: &Hill, drag: &HandleDrag, snippet: &mut Snippet, grid: MapGrid) {
    match (drag.field, band(hill, grid)) {
        (THICKNESS, Some((size, spine))) => {
            let to = size.local(drag.to);
            snippet.set_number(THICKNESS, (2.0 * to.distance(spine.nearest_point(to))).max(2.5).round() * grid.tile);
        }
        (TAPER, Some((size, spine))) => {
            let out = (size.local(drag.to) - spine.vertices[0]).dot(outwards(&spine)) / spine.half_thickness;
            snippet.set_hundredths(TAPER, (TAPER_HANDLE_OUT - out).clamp(0.0, 1.0));
        }
        (SWEEP, Some((size, spine))) if hill.body.shape == Shape::Elbow => {
            let opening = (size.local(drag.to) - spine.vertices[1]).degrees().rem_euclid(360.0);
            snippet.set_number(SWEEP, drag.stepped(opening).clamp(15.0, 345.0));
        }
        (SWEEP | SWEEP_START, Some((size, spine))) => {
            let angle = drag.stepped((size.local(drag.to) / spine.inner.map(|axis| axis.max(0.1))).degrees());
            let start = if drag.field == SWEEP { spine.sweep_start } else { angle };
            let end = if drag.field == SWEEP { angle } else { spine.sweep_start + spine.sweep };
            let sweep = (end - start).rem_euclid(360.0);
            snippet.set_number(SWEEP_START, start);
            snippet.set_number(SWEEP, if sweep >= 5.0 { sweep } else { 360.0 });
        }
        _ => resize(hill, drag, snippet, grid),
    }
}

/// Entrances keep their place at the foot.
fn resize(hill: &Hill, drag: &HandleDrag, snippet: &mut Snippet, grid: MapGrid) {
    let frame = frame(hill, grid);
    let growth = frame.resize(drag, snippet, grid);
    for entrance in &hill.entrances {
        let share = (frame.local(entrance.centre) / frame.half_size).map(|share| share.clamp(-1.0, 1.0));
        let shift = (share * growth).rotate(frame.turn).map(f64::round);
        if shift != Point::ZERO {
            snippet.move_item(ENTRANCES, entrance.index, entrance.centre + shift, grid);
        }
    }
}
