//! The step rule, on small grids. `support::drawn` has the letters.

use hillwright_engine::Direction::{East, North, South, West};
use hillwright_engine::ground::Grade;
use hillwright_engine::movement::Buildings;
use hillwright_engine::{Level, Movement, Obstacle, Refusal};
use hillwright_testkit::*;
use serde_json::{Value, json};

fn light(picture: &str) -> Movement {
    movement(&drawn(picture), "light")
}

fn custom(map: &Value, keys: &str) -> Movement {
    Movement::new(landscape(map), profiles(keys).first().clone(), Buildings::Block)
}

fn both_ways(movement: &Movement, one: (i32, i32), other: (i32, i32)) -> Result<f64, Refusal> {
    let one = at(one.0, one.1);
    let other = at(other.0, other.1);
    assert_eq!(movement.step(one, other), movement.step(other, one));
    movement.step(one, other)
}

/// `o` where the unit can stand.
fn standing(movement: &Movement, width: i32, depth: i32) -> String {
    let row = |z| (0..width).map(|x| if movement.can_stand(at(x, z)) { 'o' } else { '-' }).collect::<String>();
    (0..depth).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn cells_of_one_level_meet_and_a_cliff_parts_two() {
    let map = light("..##~~");
    assert_eq!([0, 2, 4].map(|x| both_ways(&map, (x, 0), (x + 1, 0))), [Ok(1.0); 3]);
    assert_eq!([1, 3].map(|x| both_ways(&map, (x, 0), (x + 1, 0))), [Err(Refusal::LevelBlocked); 2]);
    assert_eq!(map.step(at(0, 0), at(-1, 0)), Err(Refusal::OutOfBounds));
    assert_eq!(map.step(at(0, 0), at(2, 0)), Err(Refusal::NotNeighbours));
}

#[test]
fn a_ramp_is_entered_by_its_ends_and_not_its_flanks() {
    for picture in ["..# .^# ..#", "..# .v# ..#", "..~ .v~ ..~"] {
        let map = light(picture);
        assert_eq!([both_ways(&map, (0, 1), (1, 1)), both_ways(&map, (1, 1), (2, 1))], [Ok(1.0); 2], "{picture}");
        assert_eq!([0, 2].map(|z| both_ways(&map, (1, z), (1, 1))), [Err(Refusal::LevelBlocked); 2], "{picture}");
    }
}

#[test]
fn ramps_side_by_side_make_a_wide_one_only_if_they_rise_alike() {
    assert_eq!(both_ways(&light(".^# .^#"), (1, 0), (1, 1)), Ok(1.0));
    assert_eq!(both_ways(&light(".^# #^."), (1, 0), (1, 1)), Err(Refusal::LevelBlocked));
    assert_eq!(both_ways(&light(".^# ~^."), (1, 0), (1, 1)), Err(Refusal::LevelBlocked));
}

#[test]
fn a_diagonal_needs_four_cells_of_one_level_and_no_ramp() {
    assert_eq!(both_ways(&light("## ##"), (0, 0), (1, 1)), Ok(std::f64::consts::SQRT_2));
    for picture in [".# ..", ".^# ...", ".^ .."] {
        assert_eq!(both_ways(&light(picture), (0, 0), (1, 1)), Err(Refusal::LevelBlocked), "{picture}");
    }
}

#[test]
fn corners_are_never_cut() {
    for picture in [".X ..", ".. !."] {
        assert_eq!(both_ways(&light(picture), (0, 0), (1, 1)), Err(Refusal::Corner), "{picture}");
    }
    assert_eq!(light(".X XX").step(at(0, 0), at(1, 1)), Err(Refusal::Blocked(Obstacle::Crag)));
}

#[test]
fn a_ramp_takes_its_axis_from_its_neighbours() {
    let grade = |picture| landscape(&drawn(picture)).ground.cells[at(1, 1)].grade;
    assert_eq!(grade("... .^# ..."), Grade::Ramp { up: East, low: Level(0) });
    assert_eq!(grade("... #^. ..."), Grade::Ramp { up: West, low: Level(0) });
    assert_eq!(grade("... .^. .~."), Grade::Ramp { up: North, low: Level(-1) });
    assert_eq!(
        [North, East, South].map(|side| grade("... .^. .~.").edge_level(side)),
        [Some(Level(0)), None, Some(Level(-1))]
    );
    for dead in ["... .^. ...", "... ~^# ...", "... ^^# ...", "... #^# ..."] {
        assert_eq!(grade(dead), Grade::Dead, "{dead}");
    }
    assert_eq!(landscape(&drawn("^#")).ground.cells[at(0, 0)].grade, Grade::Dead);
    assert_eq!(grade(".#. .^# ..."), Grade::Ambiguous);
}

#[test]
fn dead_and_ambiguous_ramps_lie_flat_at_level_zero() {
    assert_eq!(both_ways(&light(".^."), (0, 0), (1, 0)), Ok(1.0));
    let ambiguous = light(".#. .^# ...");
    assert_eq!([(0, 1), (1, 2)].map(|ground| both_ways(&ambiguous, ground, (1, 1))), [Ok(1.0); 2]);
    assert_eq!([(1, 0), (2, 1)].map(|top| both_ways(&ambiguous, top, (1, 1))), [Err(Refusal::LevelBlocked); 2]);
}

#[test]
fn changing_a_cell_derives_its_neighbours_again_and_touches_no_other_row() {
    let before = landscape(&drawn("... ... .^. ... ..."));
    let after = before.after(map(&drawn("... ... .^# ... ...")));
    assert_eq!(
        (before.ground.cells[at(1, 2)].grade, after.ground.cells[at(1, 2)].grade),
        (Grade::Dead, Grade::Ramp { up: East, low: Level(0) })
    );
    assert!([0, 1, 3, 4].into_iter().all(|z| std::ptr::eq(before.ground.cells.row(z), after.ground.cells.row(z))));
}

#[test]
fn a_cliff_is_crossed_only_by_a_ramp() {
    assert_eq!(light("...## ...## ...##").route(at(0, 0), at(4, 0)).unwrap_err().reason, Refusal::LevelBlocked);
    let route = light("...## ...## ..^##").route(at(2, 0), at(3, 0)).unwrap();
    assert!(route.cells.contains(&at(2, 2)));
}

#[test]
fn standing_height_adds_the_level_and_takes_off_the_sink() {
    let map = with(drawn("~v.^#b"), json!({"level_height": 3, "grid": {"width": 6, "height": 1, "tile_size": 2}}));
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|x| landscape(&map).standing_height(at(x, 0)).unwrap()),
        [-3.0, -1.5, 0.0, 1.5, 3.0, -0.4]
    );
}

#[test]
fn slope_is_measured_only_among_cells_that_meet() {
    let landscape = landscape(&with(drawn("..^##."), json!({"level_height": 2})));
    assert_eq!([0, 1, 2, 3, 4, 5].map(|x| landscape.surface[at(x, 0)].degrees), [0, 26, 45, 26, 0, 0]);
    assert_eq!(landscape.surface[at(2, 0)].band().number(), 7);
}

#[test]
fn up_and_down_have_tables_of_their_own() {
    // The ramp is at 45°, band 7, and the cells at its ends are in band 4.
    let map = with(drawn("..^##"), json!({"level_height": 2}));
    let unit =
        custom(&map, "{SlopeDown 0 0 0 0 0.25  0 0 0.5 0 0  0 0 0 0 0} {SlopeUp 0 0 0 0 3  0 0 -1 0 0  0 0 0 0 0}");
    assert_eq!(unit.step(at(1, 0), at(2, 0)), Err(Refusal::TooSteep { uphill: true, degrees: 45 }));
    assert_eq!(
        [unit.step(at(3, 0), at(2, 0)), unit.step(at(2, 0), at(3, 0)), unit.step(at(0, 0), at(1, 0))],
        [Ok(1.5), Ok(4.0), Ok(1.25)]
    );
}

#[test]
fn terrain_speeds_set_the_cost_and_a_road_overrides_them() {
    let unit = |map| custom(map, r#"{Terrain "ground" 0.5  "swamp" 0.25  "road" 4  "shallow_water" 0}"#);
    let plain = drawn("..m.b");
    assert_eq!([unit(&plain).step(at(0, 0), at(1, 0)), unit(&plain).step(at(1, 0), at(2, 0))], [Ok(2.0), Ok(4.0)]);
    assert_eq!(unit(&plain).step(at(3, 0), at(4, 0)), Err(Refusal::Blocked(Obstacle::Closed("shallow_water"))));
    let paved = with(plain.clone(), json!({"roads": [{"start": [0, 0], "end": [4, 0]}]}));
    assert_eq!([unit(&paved).step(at(1, 0), at(2, 0)), unit(&paved).step(at(3, 0), at(4, 0))], [Ok(1.0); 2]);
}

#[test]
fn woods_stop_heavy_troops_only() {
    let map = square(20, json!({"forests": [{"x": 10, "z": 10, "radius": 4}]}));
    assert_eq!(["light", "heavy"].map(|name| movement(&map, name).can_stand(at(10, 10))), [true, false]);
}

#[test]
fn no_pass_spares_only_a_profile_that_lists_it_and_does_not_forbid_it() {
    let passes = |terrain: &str| custom(&drawn(".!"), &format!("{{Terrain {terrain}}}")).can_step(at(0, 0), at(1, 0));
    assert!(passes(r#""no_pass" 1"#));
    assert!(
        !passes(r#""ground" 1"#)
            && !passes(r#""no_pass" 0"#)
            && !passes(r#""no_pass" 1 {forbidden_flags "no_dig no_pass"}"#)
    );
}

#[test]
fn a_wide_unit_keeps_clear_of_obstacles_and_cliffs_but_not_of_the_border() {
    let crag = drawn("..... ..... ..X.. ..... .....");
    assert_eq!(standing(&movement(&crag, "vehicle"), 5, 5), "ooooo o---o o---o o---o ooooo");
    assert_eq!(standing(&custom(&crag, "{Radius 1.2}"), 5, 5), "ooooo oo-oo o---o oo-oo ooooo");
    assert_eq!(standing(&custom(&crag, "{Radius 1}"), 5, 5), "ooooo ooooo oo-oo ooooo ooooo");
    assert_eq!(standing(&movement(&drawn("...###"), "vehicle"), 6, 1), "oo--oo");
    assert_eq!(standing(&custom(&drawn("...###"), "{Radius 2.5}"), 6, 1), "o----o");
    assert_eq!(movement(&crag, "vehicle").step(at(0, 2), at(1, 2)), Err(Refusal::TooNarrow));
}

#[test]
fn a_vehicle_needs_a_ramp_three_cells_wide() {
    let climbs = |picture| movement(&drawn(picture), "vehicle").route(at(0, 2), at(4, 2)).is_ok();
    assert!(climbs("...## ..^## ..^## ..^## ...##"));
    assert!(!climbs("...## ...## ..^## ..^## ...##"));
}

#[test]
fn buildings_and_walls_block_and_a_gate_opens_only_a_wall_that_is_cut_for_it() {
    let home = square(13, json!({"structures": [{"type": "barracks", "x": 6, "z": 5}]}));
    assert_eq!(standing(&movement(&home, "light"), 13, 2), "ooooooooooooo o-----------o");
    let wall = json!({"type": "wall_segment", "start": [0, 10], "end": [19, 10]});
    let crosses =
        |structures| movement(&square(20, json!({"structures": structures})), "light").route(at(3, 2), at(3, 18));
    assert_eq!(crosses(json!([wall])).unwrap_err().reason, Refusal::Blocked(Obstacle::Building));
    let gate = json!({"type": "wall_gate", "x": 12, "z": 10, "player_id": 1});
    assert!(crosses(json!([wall, gate])).is_err());
    let [west, east] =
        [[0, 8], [16, 20]].map(|[from, to]| with(wall.clone(), json!({"start": [from, 10], "end": [to, 10]})));
    assert!(crosses(json!([west, east, gate])).unwrap().cells.contains(&at(12, 10)));
}
