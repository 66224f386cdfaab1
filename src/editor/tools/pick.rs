//! What is under the pointer.

use hillwright_engine::grid::{OnMap, Point};
use hillwright_engine::map::{Element, Handle, Map};

use crate::editor::state::EditorContext;

/// In pixels: how near counts as on something small, and how far a handle stands off.
const REACH: f64 = 7.0;
const HANDLE_GAP: f64 = 12.0;

/// Small things win over what they stand on, then the nearer, and among equals the later one, which lies on top.
pub fn element_at<'a>(editor: &EditorContext<'a>, at: Point, pixel: f64) -> Option<&'a Element> {
    let editable = editor.map().elements.iter().rev().filter(|element| editor.view.can_edit(element));
    let pixels_away =
        |element| (0..REACH as u8).find(|&pixels| is_under(editor, element, at, f64::from(pixels) * pixel));
    editable
        .filter(|element| is_under(editor, element, at, REACH * pixel))
        .min_by_key(|element| (element.kind.pick_order, pixels_away(element).unwrap_or(u8::MAX)))
}

fn is_under(editor: &EditorContext, element: &Element, at: Point, reach: f64) -> bool {
    match element.get().and_then(|hill| editor.open_map.built_hill(hill)) {
        Some(hill) => {
            hill.body.footprint.contains(at.cell()) || hill.ramps.iter().any(|ramp| ramp.lane.contains(at.cell()))
        }
        None => element.data.is_at(element, editor.map(), at, reach),
    }
}

/// The handles of the selection, if that is one element of `map`.
pub fn handles(editor: &EditorContext, map: &Map, pixel: f64) -> Vec<Handle> {
    let element = editor.open_map.only_selected().and_then(|element| map.element(&element.path));
    element
        .filter(|element| editor.view.can_edit(element))
        .map_or_else(Vec::new, |element| element.data.handles(element, map, HANDLE_GAP * pixel))
}

pub fn handle_at(editor: &EditorContext, at: Point, pixel: f64) -> Option<Handle> {
    let near =
        handles(editor, editor.map(), pixel).into_iter().filter(|handle| handle.at.distance(at) <= REACH * pixel);
    near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
}
