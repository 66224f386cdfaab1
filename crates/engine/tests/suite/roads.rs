//! Roads that find their way.

use std::sync::Arc;

use hillwright_engine::checks::FixScope;
use hillwright_engine::grid::{Motion, OnMap, Point, Segment};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::kinds::gate::WallGate;
use hillwright_engine::map::kinds::road;
use hillwright_engine::map::{Element, Map};
use hillwright_engine::planning::{Rerouting, RoadPlanner, Works, snap};
use hillwright_engine::shaping;
use hillwright_engine::terrain::{Bridge, Road};
use hillwright_testkit::*;
use serde_json::{Value, json};

const WEST: Point = Point::new(0.0, 40.0);
const EAST: Point = Point::new(80.0, 40.0);

fn with_road(map: &Arc<Map>, stops: &[Point]) -> Arc<Map> {
    let mut works = Works::default();
    let planner = RoadPlanner::new(Arc::new(Landscape::new(map.clone(), palette())));
    let course = planner.course(stops, |_| false, &mut works);
    built_on(map, works.into_snippets().chain([road::new(&course, map.grid)]))
}

fn across(keys: Value) -> Arc<Map> {
    with_road(&map(&square(81, keys)), &[WEST, EAST])
}

fn course(map: &Map) -> &[Point] {
    &map.all::<Road>().last().unwrap().1.course
}

fn passes(map: &Map, point: Point) -> bool {
    Segment::along(course(map)).any(|stretch| stretch.distance(point) <= 1.0)
}

fn river() -> Value {
    json!({"rivers": [{"start": [40, 0], "end": [40, 80], "width": 6}]})
}

fn wall() -> Value {
    json!({"structures": [{"type": "wall_segment", "start": [40, 0], "end": [40, 80], "player_id": 1}]})
}

fn blocked_roads(map: &Arc<Map>) -> Vec<String> {
    all_remarks(map.clone()).into_iter().filter(|remark| remark.starts_with("road-blocked")).collect()
}

#[test]
fn on_open_ground_a_road_is_straight() {
    assert_eq!(course(&across(json!({}))), [WEST, EAST]);
}

#[test]
fn it_goes_round_what_is_in_its_way_in_few_points() {
    for keys in [
        json!({"terrain": [{"type": "hill", "x": 40, "z": 40, "radius": 12, "entrances": [{"x": 40, "z": 28}]}]}),
        json!({"terrain": [{"type": "mountain", "x": 40, "z": 40, "radius": 8, "height": 6}]}),
        json!({"lakes": [{"x": 40, "z": 40, "width": 24, "depth": 24}]}),
        json!({"structures": [{"type": "temple", "x": 40, "z": 40}]}),
    ] {
        let map = across(keys.clone());
        assert_eq!(blocked_roads(&map), [""; 0], "{keys}");
        assert!((3..=8).contains(&course(&map).len()) && map.elements.len() == 2, "{keys}: {:?}", course(&map));
    }
}

#[test]
fn it_lays_a_bridge_or_a_gate_where_it_must_and_uses_one_that_is_there() {
    for keys in [river(), wall()] {
        let count = |map: &Map| map.all::<Bridge>().count() + map.all::<WallGate>().count();
        let first = across(keys);
        let second = with_road(&first, &[WEST.with_y(20.0), EAST.with_y(25.0)]);
        assert_eq!([count(&first), count(&second)], [1, 1]);
        assert!(passes(&second, Point::splat(40.0)), "{:?}", course(&second));
        assert_eq!(blocked_roads(&second), [""; 0]);
        assert_eq!(listed(&checked(second, None)), [""; 0]);
    }
}

#[test]
fn a_bridge_or_gate_that_is_moved_takes_its_road_along() {
    for keys in [river(), wall()] {
        let before = across(keys);
        let is_passage = |element: &&Element| element.get::<Bridge>().is_some() || element.get::<WallGate>().is_some();
        let passage = before.elements.iter().find(is_passage).unwrap();
        let after = edited(&before, &shaping::transform(&before, &[passage], Motion::Shift(Point::new(0.0, 16.0))));
        assert!(passes(&after, Point::new(40.0, 56.0)) && passes(&after, WEST) && passes(&after, EAST));
        assert_eq!(blocked_roads(&after), [""; 0]);
    }
}

#[test]
fn rivers_side_by_side_each_get_a_bridge() {
    let river = |x| json!({"start": [x, 0], "end": [x, 80], "width": 4});
    let map = across(json!({"rivers": [river(30), river(48)]}));
    assert_eq!((map.all::<Bridge>().count(), blocked_roads(&map)), (2, vec![]));
}

#[test]
fn a_ford_takes_its_road_along_and_a_road_that_joins_it_stays_joined() {
    let roads = json!([{"start": [20, 80], "end": [20, 40]}, {"start": [0, 40], "end": [80, 40]}]);
    let before =
        map(&square(81, with(river(), json!({"fords": [{"position": [40, 40], "length": 10}], "roads": roads}))));
    let ford = before.elements.iter().find(|element| element.name == "ford").unwrap();
    let after = edited(&before, &shaping::transform(&before, &[ford], Motion::Shift(Point::new(0.0, -20.0))));
    assert!(passes(&after, Point::new(40.0, 20.0)));
    assert_eq!(all_remarks(after), [""; 0]);
}

#[test]
fn rerouting_leaves_a_ring_a_ring() {
    let ring =
        map(&square(81, json!({"roads": [{"start": [10, 10], "waypoints": [[70, 10], [70, 70]], "end": [10, 10]}]})));
    let edit = RoadPlanner::new(Arc::new(Landscape::new(ring.clone(), palette()))).reroute(
        "",
        &[&ring.elements[0]],
        Rerouting::Whole,
    );
    assert_eq!(edited(&ring, &edit).text(), ring.text());
}

#[test]
fn a_stop_snaps_to_what_a_road_leads_to() {
    let keys = json!({
        "roads": [{"start": [10, 60], "end": [30, 60]}],
        "bridges": [{"start": [35, 20], "end": [45, 20]}],
        "structures": [{"type": "wall_gate", "x": 60, "z": 10}],
        "terrain": [{"type": "hill", "x": 62, "z": 50, "radius": 9, "entrances": [{"x": 62, "z": 60}]}],
    });
    let landscape = landscape(&square(81, with(river(), keys)));
    let snapped = |x, z, reach| snap(&landscape, at(x, z).centre(), reach).map(|(place, name)| (place.cell(), name));
    assert_eq!(snapped(29, 62, 3.0), Some((at(30, 60), "junction")));
    assert_eq!(snapped(20, 62, 3.0), Some((at(20, 60), "junction")));
    assert_eq!(snapped(61, 12, 3.0), Some((at(60, 10), "gate")));
    assert_eq!(snapped(2, 30, 3.0), Some((at(0, 30), "edge")));
    assert_eq!([snapped(31, 21, 4.0), snapped(62, 68, 12.0)].map(|place| place.unwrap().1), ["bridge", "ramp"]);
    assert_eq!(snapped(20, 40, 3.0), None);
}

#[test]
fn rerouting_is_the_fix_for_a_blocked_road() {
    let keys = json!({"roads": [{"start": [0, 40], "end": [80, 40]}], "lakes": [{"x": 20, "z": 40, "width": 14, "depth": 14}]});
    let blocked = map(&square(81, with(river(), keys)));
    assert_eq!(blocked_roads(&blocked).len(), 1);
    let mended =
        checked(blocked, None).fix_all(FixScope { advice: true, ..FixScope::new(false, true) }, || true).checked;
    assert_eq!(all_remarks(mended.map().clone()), [""; 0]);
    assert!(passes(mended.map(), WEST) && passes(mended.map(), EAST));
}

#[test]
#[ignore = "needs the game's maps"]
fn rerouting_all_the_roads_of_a_shipped_map_blocks_none_and_makes_no_error() {
    for path in maps_in(&shipped()) {
        let before = checked(open(&path), None);
        let roads: Vec<&Element> = before.map().all::<Road>().map(|(element, _)| element).collect();
        let edit = RoadPlanner::new(before.landscape.clone()).reroute("", &roads, Rerouting::Whole);
        let after = edited(before.map(), &edit);
        assert_eq!(blocked_roads(&after), [""; 0], "{path:?}");
        assert!(checked(after, None).errors().count() <= before.errors().count(), "{path:?}");
    }
}
