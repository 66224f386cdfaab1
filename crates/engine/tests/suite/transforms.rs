//! Resize, rotation, reflection, move, symmetry and paste convert every position and length of the game's format.
//!
//! Positions are found here from the shape of the JSON alone, so that a key which the field tables lack is noticed.

use std::collections::BTreeMap;
use std::sync::Arc;

use hillwright_engine::grid::{Direction, Mirror, Motion, OnMap, Point};
use hillwright_engine::map::kinds::wall::Wall;
use hillwright_engine::map::text::{JsonPath, Step};
use hillwright_engine::map::{Element, Map, Painting};
use hillwright_engine::shaping::{self, Symmetry, clipboard};
use hillwright_testkit::*;
use serde_json::{Value, json};
use strum::VariantArray;

const PAIR_KEYS: [&str; 10] =
    ["start", "end", "from", "to", "barracks", "market", "temple", "position", "release", "target"];
const PAIR_LIST_KEYS: [&str; 4] = ["waypoints", "polygon", "gates", "path"];

/// Every position of `map`, in cells.
fn collect_positions(map: &Map) -> BTreeMap<JsonPath, Point> {
    fn visit(value: &Value, path: &JsonPath, found: &mut BTreeMap<JsonPath, Point>) {
        let is_pair = match path.steps() {
            [.., Step::Key(key)] => PAIR_KEYS.contains(&&**key),
            [.., Step::Key(key), Step::Index(_)] => PAIR_LIST_KEYS.contains(&&**key),
            _ => false,
        };
        let axes = match value {
            Value::Array(axes) if is_pair => axes.first().zip(axes.last()),
            _ => value.get("x").zip(value.get("z")),
        };
        found.extend(axes.and_then(|(x, z)| Some((path.clone(), Point::new(x.as_f64()?, z.as_f64()?)))));
        for (key, member) in value.as_object().into_iter().flatten() {
            visit(member, &path.key(key.clone()), found);
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            visit(item, &path.index(index), found);
        }
    }
    let json = map.json(&JsonPath::ROOT);
    let mut positions = BTreeMap::new();
    visit(&json, &JsonPath::ROOT, &mut positions);
    positions.values_mut().for_each(|position| *position = map.grid.in_cells(*position));
    if let Some([x, _, z]) = json["camera"]["center"].as_array().map(Vec::as_slice) {
        let world = Point::new(x.as_f64().unwrap(), z.as_f64().unwrap());
        positions.insert(JsonPath::of("camera"), world / map.grid.tile + map.grid.middle());
    }
    positions
}

fn assert_positions_follow(before: &Map, after: &Map, motion: Motion) {
    let moved = collect_positions(after);
    for (path, position) in collect_positions(before) {
        let owner = before.owner(&path);
        // The mirror image of an elbow is an elbow with its arms exchanged, which has another centre.
        if motion.flips() && before.json(&path.key("shape")) == "elbow" {
            continue;
        }
        // A wall may be written where the game builds it, which is up to 1.5 cells away on each axis.
        let tolerance = if owner.is_some_and(|owner| owner.get::<Wall>().is_some()) { 2.2 } else { 0.01 };
        assert!(moved[&path].distance(motion.point(position)) <= tolerance, "{}: {path} by {motion:?}", before.name);
    }
    for (old, new) in before.elements.iter().zip(&after.elements) {
        let [old_cells, new_cells] = [old, new].map(|element| element.data.cells().map(|(_, cells)| cells));
        assert!(old_cells.map(|cells| motion.cells(cells)).as_ref() == new_cells, "{}: {}", before.name, old.path);
    }
}

/// Compares numbers within `tolerance`, and angles modulo a full turn. An absent number counts as 0.
fn assert_same_values(expected: &Value, actual: &Value, path: &JsonPath, tolerance: f64) {
    match (expected, actual) {
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys()) {
                assert_same_values(&expected[key], &actual[key], &path.key(key.clone()), tolerance);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_same_values(old, new, &path.index(index), tolerance);
            }
        }
        (Value::Number(_) | Value::Null, Value::Number(new)) => {
            let difference = expected.as_f64().unwrap_or(0.0) - new.as_f64().unwrap();
            let error = match path.steps().last().and_then(Step::key) {
                Some("rotation" | "arc_start" | "yaw" | "wind_direction") => {
                    let full_turn =
                        if path.starts_with(&JsonPath::of("world_props")) { std::f64::consts::TAU } else { 360.0 };
                    difference - (difference / full_turn).round() * full_turn
                }
                _ => difference,
            };
            assert!(error.abs() <= tolerance, "{path}: {expected} became {actual}");
        }
        _ => assert_eq!(expected, actual, "{path}"),
    }
}

fn assert_restored(original: &Map, restored: &Map) {
    // Walls are compared where the game builds them, and masks by their cells.
    let normalize = |map: &Map| {
        let mut json = map.json(&JsonPath::ROOT);
        for element in &map.elements {
            let [Step::Key(list), Step::Index(index)] = element.path.steps() else { continue };
            if let Some(line) = element.get::<Wall>().map(Wall::line) {
                json[&**list][index]["start"] = json!(line.start.to_array());
                json[&**list][index]["end"] = json!(line.end.to_array());
            } else if let Some((field, cells)) = element.data.cells() {
                json[&**list][index][field.key] = json!(Vec::from_iter(cells.cells()));
            } else if let Some(hill) = json[&**list][index]
                .as_object_mut()
                .filter(|hill| hill.get("shape").is_some_and(|shape| shape == "elbow"))
            {
                hill.remove("radius");
            }
        }
        json
    };
    assert_same_values(&normalize(original), &normalize(restored), &JsonPath::ROOT, 0.001);
}

/// Applies the motion that the editor would choose for the elements that `is_selected` picks by index.
fn transform(
    map: &Map,
    is_selected: impl Fn(usize) -> bool,
    choose: impl Fn(&Map, &[&Element]) -> Motion,
) -> (Arc<Map>, Motion) {
    let elements = Vec::from_iter(
        map.elements.iter().enumerate().filter(|&(index, _)| is_selected(index)).map(|(_, element)| element),
    );
    let motion = choose(map, &elements);
    (edited(map, &shaping::transform(map, &elements, motion)), motion)
}

fn assert_transforms_are_complete_and_invertible(map: &Map) {
    let (width, depth) = (map.grid.width, map.grid.depth);
    let larger = edited(map, &shaping::resize(map, width + 20, depth + 40, Point::ONE));
    assert_positions_follow(map, &larger, Motion::Shift(Point::new(20.0, 40.0)));
    assert_restored(map, &edited(&larger, &shaping::resize(&larger, width, depth, Point::ONE)));

    type Choice<'a> = &'a dyn Fn(&Map, &[&Element], f64) -> Motion;
    let choices: [Choice; 4] = [
        &|_, _, sign| Motion::Shift(Point::new(6.0, -4.0) * sign),
        &|map, elements, sign| shaping::create_rotation(map, elements, 90.0 * sign),
        &|map, elements, _| shaping::create_reflection(map, elements, Mirror::LeftRight),
        &|map, elements, _| shaping::create_reflection(map, elements, Mirror::TopBottom),
    ];
    for choose in choices {
        let (forward, motion) = transform(map, |_| true, |map, elements| choose(map, elements, 1.0));
        assert_positions_follow(map, &forward, motion);
        assert_restored(map, &transform(&forward, |_| true, |map, elements| choose(map, elements, -1.0)).0);
    }
}

#[test]
fn transforms_move_every_position_and_their_inverses_restore_it() {
    for name in ["positions_left_behind.json", "resize_positions.json", "dressing_line.json", "paste_world_tile2.json"]
    {
        assert_transforms_are_complete_and_invertible(&parse(&harmful(name)));
    }
}

#[test]
#[ignore = "needs the game's maps"]
fn transforms_of_the_games_maps_move_every_position_and_their_inverses_restore_it() {
    for path in list_game_maps() {
        println!("{}", path.display());
        assert_transforms_are_complete_and_invertible(&open(&path));
    }
}

#[test]
fn any_selection_returns_to_its_place_after_a_quarter_turn_or_a_reflection_and_its_inverse() {
    for_cases(60, |random| {
        let count = random.usize(1..5);
        let mut create_structure = || match (random.usize(0..3), random.i32(20..30), random.i32(20..30)) {
            (0, x, z) => json!({"type": "home", "x": x, "z": z}),
            (1, x, z) => json!({"type": "defense_tower", "x": x, "z": z}),
            (_, x, z) => {
                json!({"type": "wall_segment", "start": [2 * x, 2 * z], "end": [2 * x + 2 * random.i32(1..5), 2 * z]})
            }
        };
        let original = map(&square(200, json!({"structures": Vec::from_iter((0..count).map(|_| create_structure()))})));
        let rotate =
            |map: &Map, degrees| transform(map, |_| true, |map, all| shaping::create_rotation(map, all, degrees)).0;
        let mirror =
            |map: &Map| transform(map, |_| true, |map, all| shaping::create_reflection(map, all, Mirror::LeftRight)).0;
        for restored in [
            rotate(&rotate(&original, 90.0), -90.0),
            rotate(&rotate(&original, -90.0), 90.0),
            mirror(&mirror(&original)),
        ] {
            assert_restored(&original, &restored);
        }
    });
}

#[test]
fn a_quarter_turn_rotates_directions_and_relative_sizes() {
    let plan = json!({"size": [20, 10], "offset": [30, 0]});
    let original = map(&square(
        101,
        json!({
            "camera": {"yaw": 0}, "rain": {"wind_direction": 90},
            "settlements": [{"x": 10, "z": 10, "facing": "east", "plan_options": plan}],
            "farmland": [{"x": 90, "z": 90}],
            "world_props": [{"type": "tent", "x": 50, "z": 50}],
        }),
    ));
    let json =
        transform(&original, |_| true, |map, all| shaping::create_rotation(map, all, 90.0)).0.json(&JsonPath::ROOT);
    assert_eq!(
        json["settlements"][0],
        json!({"x": 90, "z": 10, "facing": "south", "plan_options": {"size": [10, 20], "offset": [0, 30]}})
    );
    let angles = [
        &json["camera"]["yaw"],
        &json["rain"]["wind_direction"],
        &json["farmland"][0]["rotation"],
        &json["world_props"][0]["rotation"],
    ];
    assert_eq!(json!(angles).to_string(), "[270,0,90,-1.5708]");
}

#[test]
fn make_symmetric_mirrors_every_position_and_is_remembered() {
    let original = parse(&harmful("positions_left_behind.json"));
    let symmetric =
        edited(&original, &shaping::make_symmetric(&original, Symmetry::TopBottom, Direction::North, false));
    assert_eq!(symmetric.symmetry, Some(Symmetry::TopBottom));
    let mut positions = collect_positions(&symmetric);
    positions.remove(&JsonPath::of("camera"));
    let cells = Vec::from_iter(positions.values().map(|position| position.cell()));
    assert!(cells.len() > 20 && cells.iter().all(|cell| cells.contains(&at(cell.x, 63 - cell.z))), "{positions:?}");
    for &symmetry in Symmetry::VARIANTS {
        assert_eq!(map(&square(9, json!({"symmetry": symmetry.key()}))).symmetry, Some(symmetry));
    }
}

#[test]
fn paste_converts_every_length_to_cover_the_same_cells() {
    let paste = |source: &Map| {
        let text = clipboard::copy(source, &Vec::from_iter(&source.elements), &Painting::default()).unwrap();
        let target = map(&square(41, json!({})));
        let snippets = clipboard::paste(&text, target.grid, None).unwrap().snippets;
        edited(&target, &shaping::place(&target, "", snippets).0).json(&JsonPath::ROOT)
    };
    let pasted = paste(&parse(&harmful("paste_world_tile2.json")));
    for (pointer, expected) in [
        ("/farmland/0/width", 8),
        ("/farmland/0/depth", 4),
        ("/ambience_zones/0/radius", 6),
        ("/ambience_zones/0/fade", 4),
        ("/scouted_areas/0/radius", 6),
        ("/fog_zones/0/height", 4),
        ("/wildlife/monkeys/spawn_areas/0/radius", 4),
        ("/undead_zones/0/leash_radius", 6),
        ("/terrain/0/entrances/0/radius", 2),
    ] {
        assert_eq!(pasted.pointer(pointer), Some(&json!(expected)), "{pointer}");
    }
    let defaults = json!({"coord_system": "world", "grid": {"width": 41, "height": 41, "tile_size": 2}, "forests": [{"x": 0, "z": 0}]});
    assert_eq!(paste(&map(&defaults))["forests"][0], json!({"x": 20, "z": 20, "radius": 4}));
}
