//! What stands on a map stays together when it is moved.

use std::sync::Arc;

use hillwright_engine::checks::FixScope;
use hillwright_engine::grid::{Mirror, Motion, OnMap, Point};
use hillwright_engine::map::kinds::gate::{self, WallGate};
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::map::{Element, Map, Player};
use hillwright_engine::movement::Buildings;
use hillwright_engine::{Movement, shaping};
use hillwright_testkit::*;
use serde_json::{Value, json};
use strum::VariantArray;

/// A yard with a working gate, on a square map.
fn town(side: i32) -> Arc<Map> {
    let corners = [[14, 14], [34, 14], [34, 34], [14, 34], [14, 14]];
    let wall = |ends: &[[i32; 2]]| json!({"type": "wall_segment", "start": ends[0], "end": ends[1], "player_id": 1});
    let gate = json!({"type": "wall_gate", "x": 24, "z": 34, "player_id": 1});
    let structures: Vec<Value> = corners.windows(2).map(wall).chain([gate]).collect();
    let spawns = json!([{"type": "archer", "x": 24, "z": 24, "player_id": 1}]);
    let sealed = checked(map(&square(side, json!({"structures": structures, "spawns": spawns}))), None);
    sealed.fix_all(FixScope::new(false, false), || true).checked.map().clone()
}

fn moved(map: &Map, motion: Motion) -> Map {
    let all: Vec<&Element> = map.elements.iter().collect();
    map.edited(&shaping::transform(map, &all, motion)).unwrap()
}

/// Its gate works, and nothing else lets anyone out.
fn assert_sound(map: Map, what: &str) {
    let checked = checked(Arc::new(map), None);
    assert_eq!(listed(&checked), [""; 0], "{what}");
    let inside = checked.landscape.obstacles.starts[0];
    let way_out = checked.movement().route(inside, at(0, 0)).unwrap();
    assert!(way_out.cells.iter().any(|&cell| checked.landscape.obstacles.leaves.contains(cell)), "{what}");
    let gates_shut =
        Movement::new(checked.landscape.clone(), checked.movement().profile().clone(), Buildings::BlockAll);
    assert!(gates_shut.route(inside, at(0, 0)).is_err(), "{what}");
}

#[test]
fn walls_and_gates_stay_together_on_a_map_of_any_size() {
    for side in 60..64 {
        let town = town(side);
        let mirrors = Mirror::VARIANTS.iter().map(|mirror| mirror.across(town.grid));
        let others = [Motion::Shift(Point::new(3.0, 1.0)), Motion::Turn { degrees: 90.0, pivot: town.grid.middle() }];
        for motion in mirrors.chain(others) {
            assert_sound(moved(&town, motion), &format!("{motion:?} on {side}"));
        }
        for grown in 1..5 {
            let resize = shaping::resize(&town, side + grown, side + 2 * grown, Point::splat(0.5));
            assert_sound(town.edited(&resize).unwrap(), &format!("{side} grown by {grown}"));
        }
    }
}

#[test]
fn each_angle_turns_in_its_own_unit_and_positions_go_along() {
    let before = map(&square(
        61,
        json!({
            "world_props": [{"type": "tent", "x": 40, "z": 30, "rotation": 0}],
            "structures": [{"type": "home", "x": 20, "z": 30, "rotation": 0}],
            "fords": [{"position": [50, 30]}],
            "undead_zones": [{"x": 10, "z": 30}],
        }),
    ));
    let after = moved(&before, Motion::Turn { degrees: 90.0, pivot: Point::splat(30.0) }).json(&JsonPath::ROOT);
    let number = |pointer: &str| after.pointer(pointer).and_then(Value::as_f64).unwrap();
    assert!((number("/world_props/0/rotation") + std::f64::consts::FRAC_PI_2).abs() < 1e-2, "{after}");
    assert_eq!(number("/structures/0/rotation").rem_euclid(360.0), 270.0);
    let rows = ["/world_props/0/z", "/structures/0/z", "/fords/0/position/1", "/undead_zones/0/z"].map(number);
    assert_eq!(rows, [40.0, 20.0, 50.0, 10.0]);
}

#[test]
fn a_mirror_keeps_the_run_of_a_gate_that_is_turned_halfway() {
    for degrees in [45, 135] {
        let before =
            map(&square(61, json!({"structures": [{"type": "wall_gate", "x": 20, "z": 20, "rotation": degrees}]})));
        let run = |map: &Map| map.all::<WallGate>().next().unwrap().1.run;
        for mirror in Mirror::VARIANTS.iter().map(|mirror| mirror.across(before.grid)) {
            let image = WallGate::along(Point::ZERO, Point::towards(mirror.heading(run(&before).vector().degrees())));
            assert_eq!(run(&moved(&before, mirror)), image.run, "{degrees} {mirror:?}");
        }
    }
}

#[test]
fn a_gate_placed_on_a_corner_slides_to_where_it_fits() {
    let town = town(60);
    for corner in [Point::new(14.0, 14.0), Point::new(34.0, 14.0), Point::new(33.0, 17.0)] {
        let gate = gate::new(WallGate::along(corner, Point::X), None, town.grid);
        assert_sound(town.edited(&shaping::build(&town, "Gate", vec![gate])).unwrap(), &format!("{corner}"));
    }
}

#[test]
fn a_gate_that_is_moved_takes_its_gap_along() {
    let town = town(60);
    let (gate, _) = town.all::<WallGate>().next().unwrap();
    for by in [[2.0, 0.0], [-4.0, 1.0], [0.0, 1.0], [10.0, -10.0], [-1.0, -20.0]] {
        let after = town.edited(&shaping::transform(&town, &[gate], Motion::Shift(by.into()))).unwrap();
        assert_eq!(after.elements.len(), town.elements.len(), "{by:?}");
        assert_sound(after, &format!("{by:?}"));
    }
    let typed = shaping::transform_exactly(&town, &[gate], Motion::Shift(Point::new(2.0, 0.0)));
    assert_sound(town.edited(&typed).unwrap(), "typed");
    let away = town.edited(&shaping::transform(&town, &[gate], Motion::Shift(Point::new(0.0, 14.0)))).unwrap();
    assert_eq!(listed(&checked(Arc::new(away), None)), ["warning[walled-in] spawns[0]"]);
}

#[test]
fn the_guess_for_a_gate_on_a_corner_leaves_no_hole() {
    let town = town(60);
    let on_corner = gate::new(WallGate::along(Point::new(34.0, 14.0), Point::X), Some(Player(1)), town.grid);
    let faulty = checked(Arc::new(town.edited(&shaping::place(&town, "", [on_corner]).0).unwrap()), None);
    let mended = faulty.fix_all(FixScope::new(true, true), || true).checked;
    assert_sound(Map::parse(mended.map().text()).unwrap(), mended.map().text());
}

#[test]
fn a_facing_in_words_and_the_sides_of_fog_turn_too() {
    let keys = json!({
        "settlements": [{"x": 20, "z": 30, "facing": "east"}],
        "fog_zones": [{"x": 10, "z": 30, "width": 24}],
    });
    let before = map(&square(61, keys));
    let turned = moved(&before, Motion::Turn { degrees: 90.0, pivot: Point::splat(30.0) }).json(&JsonPath::ROOT);
    assert_eq!(turned["settlements"][0]["facing"], "south");
    assert_eq!(turned["fog_zones"][0], json!({"x": 30, "z": 10, "height": 24}));
    let mirrored = moved(&before, Mirror::LeftRight.across(before.grid)).json(&JsonPath::ROOT);
    assert_eq!(mirrored["settlements"][0]["facing"], "west");
    assert_eq!(mirrored["fog_zones"][0], json!({"x": 50, "z": 30, "width": 24}));
}
