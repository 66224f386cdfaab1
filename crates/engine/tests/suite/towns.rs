//! Rings of walls that are dragged out.

use hillwright_engine::grid::{OnMap, Point};
use hillwright_engine::map::Player;
use hillwright_engine::map::kinds::gate::WallGate;
use hillwright_engine::movement::{Buildings, Movement};
use hillwright_engine::shaping::walled_town;
use hillwright_testkit::*;
use serde_json::json;

#[test]
fn a_town_is_closed_but_for_its_gates_and_its_roads_go_through_those() {
    for_cases(80, |random| {
        let side = random.i32(90..94);
        let middle = at(random.i32(25..65), random.i32(25..65)).centre();
        let corners = [-1.0, 1.0].map(|way| middle + way * at(random.i32(9..40), random.i32(9..40)).centre());
        let road = |_| {
            let edge = random.i32(0..side);
            let start = random.choice([[edge, 0], [0, edge], [edge, side - 1], [side - 1, edge]]).unwrap();
            json!({"start": start, "end": [middle.x, middle.y]})
        };
        let roads: Vec<_> = (0..side % 3).map(road).collect();
        let bare = map(&square(side, json!({"roads": roads})));
        let checked = checked(built_on(&bare, walled_town(&bare, corners, Some(Player(1)))), None);
        let what = format!("{corners:?} with {roads:?}");
        assert_eq!(listed(&checked), [""; 0], "{what}");
        let shut = Movement::new(checked.landscape.clone(), checked.movement().profile().clone(), Buildings::BlockAll);
        assert!(checked.movement().route(middle.cell(), at(0, 0)).is_ok(), "{what}");
        assert!(shut.route(middle.cell(), at(0, 0)).is_err(), "{what}");
        let is_about_walls = |rule: &str| ["wall-leak", "road-blocked"].contains(&rule);
        let advice = checked.advice().findings.into_iter().find(|finding| is_about_walls(finding.rule));
        assert_eq!(advice.map(|finding| finding.message), None, "{what}");
    });
}

#[test]
fn a_gate_stands_where_each_road_crosses() {
    let bare =
        map(&square(81, json!({"roads": [{"start": [0, 40], "end": [80, 40]}, {"start": [36, 40], "end": [36, 80]}]})));
    let town = built_on(&bare, walled_town(&bare, [Point::splat(20.0), Point::splat(60.0)], None));
    let gates: Vec<_> = town.all::<WallGate>().map(|(_, gate)| gate.centre.cell()).collect();
    assert_eq!(gates, [at(60, 40), at(36, 60), at(20, 40)]);
}
