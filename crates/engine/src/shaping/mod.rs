//! What a map maker does, as edits: move, turn, mirror, paint, place, paste and resize.

pub mod clipboard;
pub mod ground;
pub mod hill;
mod new_map;
mod pivot;
mod presets;
mod resize;
pub mod roads;
mod selection;
mod skirmish;
mod stamp;
mod symmetry;
mod town;
pub mod typed;
mod view_settings;
pub mod walls;

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};

pub use new_map::{SUGGESTED_SIDES, Template, new_custom_map, new_map};
pub use pivot::{create_reflection, create_rotation};
pub use presets::HillPreset;
pub use resize::{resize, resize_shift};
pub use selection::GroundSelection;
pub use stamp::Stamp;
pub use symmetry::{Image, Images, make_symmetric, set_symmetry};
pub use town::walled_town;

pub use crate::grid::Symmetry;
use crate::grid::{Motion, Point, Segment};
use crate::map::fields::{ID, PLAYER};
use crate::map::kinds::gate::WallGate;
use crate::map::kinds::{bridge, gate, river, wall};
use crate::map::text::{Change, Edit, JsonPath};
use crate::map::{Element, Map, Player, Snippet};
use crate::shaping::roads::Passage;
use crate::terrain::{Bridge, Ford, Water};

/// Names an edit after what it is done to: "Move ridge", "Move 12 elements".
pub fn title(verb: &str, elements: &[&Element]) -> String {
    match elements {
        [only] => format!("{verb} {}", only.name),
        many => format!("{verb} {} elements", many.len()),
    }
}

/// The motion nearest to the one asked for that keeps these elements' walls and gates on even cells, and so together.
pub fn keeping_walls_whole<'a>(elements: impl IntoIterator<Item = &'a Element> + Clone, motion: Motion) -> Motion {
    let has = |kind| elements.clone().into_iter().any(|element| element.kind == kind);
    match motion {
        Motion::Shift(by) if has(wall::KIND) || has(gate::KIND) => Motion::Shift((by / 2.0).round() * 2.0),
        Motion::Turn { degrees, pivot } if has(wall::KIND) && degrees % 90.0 == 0.0 => {
            Motion::Turn { degrees, pivot: pivot::round_to_quarter_turn_pivot(pivot, 1.0) }
        }
        Motion::Shift(_) | Motion::Turn { .. } | Motion::Mirror(..) => motion,
    }
}

/// A gate that is moved by itself is lined up with the wall that it comes to.
pub fn transform(map: &Map, elements: &[&Element], motion: Motion) -> Edit {
    if let ([only], Motion::Shift(by)) = (elements, motion)
        && let Some(gate) = only.get::<WallGate>()
        && let Some((_, fitted)) = walls::gate_near(map, gate.centre + by)
    {
        return Edit::new(title(motion.verb(), elements), walls::gate_moved(map, only, fitted));
    }
    transform_exactly(map, elements, keeping_walls_whole(elements.iter().copied(), motion))
}

/// For a position that has been typed.
pub fn transform_exactly(map: &Map, elements: &[&Element], motion: Motion) -> Edit {
    let moved =
        |element: &&Element| Change::Set(element.path.clone(), Snippet::of(map, element).moved(motion, map.grid).json);
    let mut edit = Edit::new(title(motion.verb(), elements), elements.iter().map(moved));
    if matches!(motion, Motion::Shift(_)) && elements.iter().all(|element| element.kind != wall::KIND) {
        let gates = elements.iter().filter_map(|element| element.get::<WallGate>());
        let moves: Vec<_> = gates.map(|&gate| [gate, WallGate { centre: motion.point(gate.centre), ..gate }]).collect();
        edit.changes.extend(walls::gaps_moved(map, &moves));
    }
    if pivot::is_whole_map(map, elements) {
        edit.changes.extend(view_settings::transform_view_settings(map, motion, map.grid));
    }
    edit.changes.extend(roads::following(map, &passages_moved(map, elements, motion), elements));
    edit
}

/// The ways over the bridges and fords and through the gates among `elements`, before and after a shift.
fn passages_moved(map: &Map, elements: &[&Element], motion: Motion) -> Vec<[Passage; 2]> {
    let water = LazyCell::new(|| Water::in_plan(&map.features(), map.grid));
    let moved = |element: &&Element| match (element.get::<WallGate>(), element.get::<Bridge>()) {
        (Some(&gate), _) => Some([gate, WallGate { centre: motion.point(gate.centre), ..gate }].map(Passage::through)),
        (_, Some(&bridge)) => {
            let from = Passage::over(water.refitted(&bridge));
            let shifted = |line: Segment| Segment { start: motion.point(line.start), end: motion.point(line.end) };
            // With its river it moves as it is, and without it the game fits it anew.
            let has_river = elements.iter().any(|other| other.kind == river::KIND);
            let to = if has_river {
                Passage(shifted(from.0))
            } else {
                Passage::over(water.refitted(&Bridge { span: shifted(bridge.span), ..bridge }))
            };
            Some([from, to])
        }
        _ => {
            let &ford = element.get::<Ford>()?;
            let way = |centre| water.shallows(&Ford { centre, ..ford }).map(|shallows| Passage::across(&shallows));
            Some([way(ford.centre)?, way(motion.point(ford.centre))?])
        }
    };
    let is_shift = matches!(motion, Motion::Shift(by) if by != Point::ZERO);
    elements.iter().filter(|_| is_shift).filter_map(moved).collect()
}

pub fn delete(elements: &[&Element]) -> Edit {
    Edit::new(title("Delete", elements), elements.iter().map(|element| Change::Remove(element.path.clone())))
}

/// Places new elements so that they work: a bridge as the game refits it, and a gate let into its wall, whose owner it takes.
/// Gates that come with walls of their own are left as they are, and roads are led through them.
pub fn build(map: &Map, name: impl Into<String>, mut snippets: Vec<Snippet>) -> Edit {
    let has_walls = snippets.iter().any(|snippet| snippet.kind == wall::KIND);
    let mut gates = Vec::new();
    for snippet in snippets.iter_mut().filter(|snippet| [bridge::KIND, gate::KIND].contains(&snippet.kind)) {
        let Some(element) = snippet.read(map.grid) else { continue };
        if let Some(bridge) = element.get() {
            snippet.set_ends(Water::in_plan(&map.features(), map.grid).refitted(bridge), map.grid);
        } else if has_walls {
            gates.extend(element.get::<WallGate>());
        } else if let Some((wall, gate)) = walls::gate_near(map, element.centre) {
            gate.write(snippet, map.grid);
            if let Some(Player(id)) = wall.player {
                snippet.set(PLAYER, id);
            }
            gates.push(gate);
        }
    }
    let (mut edit, _) = place(map, name, snippets);
    edit.changes.extend(if has_walls { roads::through_gates(map, &gates) } else { walls::cuts(map, &gates) });
    edit
}

/// The edit that adds the snippets to the map, and the paths that they will have.
pub fn place(map: &Map, name: impl Into<String>, snippets: impl IntoIterator<Item = Snippet>) -> (Edit, Vec<JsonPath>) {
    // Missions refer to elements by id, so a copy must not take the id of its original.
    let mut taken: Option<HashSet<String>> = None;
    let mut changes = Vec::new();
    let mut paths = Vec::new();
    let mut lengths = BTreeMap::new();
    for mut snippet in snippets {
        if let Some(id) = snippet.json[ID.key].as_str() {
            let taken = taken.get_or_insert_with(|| map.elements.iter().map(|element| element.name.clone()).collect());
            let mut ids = [id.to_owned()].into_iter().chain((2..).map(|copy| format!("{id}_{copy}")));
            let free = ids.find(|id| taken.insert(id.clone()));
            snippet.set(ID, free);
        }
        let length = lengths.entry(snippet.list.clone()).or_insert_with(|| map.list_length(&snippet.list));
        paths.push(snippet.list.index(*length));
        *length += 1;
        changes.push(Change::Append(snippet.list, snippet.json));
    }
    (Edit::new(name, changes), paths)
}
