//! Hill presets and stamps.

use hillwright_engine::grid::Point;
use hillwright_engine::map::{Element, Player};
use hillwright_engine::shaping::{HillPreset, Stamp, new_map};
use hillwright_engine::terrain::Class;
use hillwright_testkit::*;
use serde_json::json;

#[test]
fn every_preset_works_wherever_it_is_put() {
    for_cases(40, |random| {
        let grid = random::grid(random, 90..170);
        let centre = grid.middle().map(f64::floor) + at(random.i32(-8..8), random.i32(-8..8)).centre();
        for preset in hill_presets() {
            let map = built_on(&new_map("", grid).unwrap(), [preset.at(centre, grid)]);
            assert_eq!(listed(&checked(map, None)), [""; 0], "{} on {grid:?}", preset.name);
        }
    });
}

#[test]
fn at_any_size_and_angle_a_preset_has_a_crown_and_two_ways_up() {
    for_cases(24, |random| {
        let side = random.choice([64, 121, 201, 301, 650]).unwrap();
        let grid = square_grid(side);
        let reach = random.bool().then(|| random.f64() * f64::from(side) / 4.0);
        let degrees = f64::from(15 * random.i32(0..24));
        for preset in hill_presets() {
            let what = format!("{} of {reach:?} at {degrees}° on {side}", preset.name);
            let placed = preset.placed(grid.middle().floor(), reach, degrees, grid);
            let map = built_on(
                &new_map("", grid).unwrap(),
                [if random.bool() { placed.frozen_plainly(grid) } else { placed }],
            );
            assert_eq!(all_remarks(map.clone()), [""; 0], "{what}");
            let checked = checked(map, None);
            let (.., raised) = checked.hills().next().unwrap();
            let is_top = |&cell: &_| matches!(checked.landscape.terrain.cells[cell].class, Class::Crown | Class::Ramp);
            let share =
                raised.body.footprint.cells().filter(is_top).count() as f64 / raised.body.footprint.count() as f64;
            assert!(raised.ramps.len() >= 2 && share > 0.3, "{what}: {share}");
        }
    });
}

#[test]
fn a_preset_grows_with_the_map_and_the_drag_but_ones_own_stays_as_it_was_saved() {
    let width = |preset: &HillPreset, reach, side| {
        preset.placed(Point::splat(50.0), reach, 0.0, square_grid(side)).json["width"].clone()
    };
    let ridge = &hill_presets()[0];
    assert_eq!([width(ridge, None, 121), width(ridge, None, 650), width(ridge, Some(27.0), 121)], [36, 117, 54]);
    let saved = json!({"name": "Mine", "hill": {"type": "hill", "x": 0, "z": 0, "width": 20, "depth": 12}});
    assert_eq!(width(&serde_json::from_value(saved).unwrap(), None, 650), 20);
}

#[test]
fn the_built_in_stamps_are_sound_at_any_place_and_angle() {
    for_cases(20, |random| {
        let grid = square_grid(random.i32(120..124));
        let centre = at(random.i32(50..70), random.i32(50..70)).centre();
        let degrees = f64::from(15 * random.i32(0..24));
        for stamp in stamps() {
            let map = built_on(&new_map("", grid).unwrap(), stamp.at(centre, degrees, Some(Player(3)), grid).unwrap());
            assert_eq!(map.seats(), [Player(3)].into());
            let mut remarks = all_remarks(map);
            remarks.retain(|remark| !remark.starts_with("not-playable"));
            assert_eq!(remarks, [""; 0], "{} at {centre} and {degrees}°", stamp.name);
        }
    });
}

#[test]
fn a_stamp_is_placed_turned_and_with_another_owner() {
    let source = map(&square(
        60,
        json!({
            "spawns": [{"type": "archer", "x": 10, "z": 20, "player_id": 1, "team_id": 1, "nation": "carthage"}],
            "world_props": [{"type": "pine_tree", "x": 20, "z": 20}],
        }),
    ));
    let stamp = Stamp::of("Post", &source, &source.elements.iter().collect::<Vec<&Element>>());
    let stamp: Stamp = serde_json::from_str(&serde_json::to_string(&stamp).unwrap()).unwrap();
    let placed = stamp.at(Point::splat(40.0), 90.0, Some(Player(2)), source.grid).unwrap();
    assert_eq!(placed[0].json, json!({"type": "archer", "x": 40, "z": 35, "player_id": 2}));
    assert_eq!(
        [&placed[1].json["x"], &placed[1].json["z"], &placed[1].json["player_id"]],
        [&json!(40), &json!(45), &json!(null)]
    );
}
