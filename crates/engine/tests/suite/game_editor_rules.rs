//! Our own maps, checked by the rules under which the game's editor warns. Every map here has a tile size of 1.

use hillwright_engine::game::my_maps;
use hillwright_engine::grid::{MapGrid, OnMap, Point, Segment};
use hillwright_engine::map::kinds::building::Building;
use hillwright_engine::map::kinds::landmark;
use hillwright_engine::map::{Map, MapLayer};
use hillwright_engine::shaping::{SUGGESTED_SIDES, Template};
use hillwright_engine::terrain::{Bridge, Ford, Lake, River, Road, Wood};
use hillwright_testkit::*;
use pathfinding::undirected::connected_components::connected_components;
use serde_json::json;

const JOIN_DISTANCE: f64 = 1.75;

/// A road, a bridge or a river.
struct Line {
    points: Vec<Point>,
    width: f64,
}

impl Line {
    fn distance(&self, point: Point) -> f64 {
        Segment::along(&self.points).map(|segment| segment.distance(point)).fold(f64::MAX, f64::min)
    }

    /// None for a closed line.
    fn list_ends(&self) -> Vec<Point> {
        let ends = [self.points[0], self.points[self.points.len() - 1]];
        if ends[0] == ends[1] { Vec::new() } else { ends.into() }
    }

    fn list_crossings(&self, other: &Self) -> Vec<Point> {
        let cross = |own: Segment, other: Segment| {
            let [along, across, offset] = [own.end - own.start, other.end - other.start, other.start - own.start];
            let shares = [offset.perp_dot(across), offset.perp_dot(along)].map(|area| area / along.perp_dot(across));
            shares.iter().all(|share| (0.0..=1.0).contains(share)).then(|| own.at(shares[0]))
        };
        let pairs =
            Segment::along(&self.points).flat_map(|own| Segment::along(&other.points).map(move |other| (own, other)));
        pairs.filter_map(|(own, other)| cross(own, other)).collect()
    }

    fn joins(&self, other: &Self) -> bool {
        let touches = |one: &Self, other: &Self| one.points.iter().any(|&point| other.distance(point) <= JOIN_DISTANCE);
        touches(self, other) || touches(other, self) || !self.list_crossings(other).is_empty()
    }
}

fn count_groups(count: usize, are_linked: impl Fn(usize, usize) -> bool) -> usize {
    let indices = Vec::from_iter(0..count);
    connected_components(&indices, |&one| Vec::from_iter((0..count).filter(|&other| are_linked(one, other)))).len()
}

/// Stricter than the game: a road that ends on itself and a river that ends in a lake are reported too.
fn list_warnings(map: &Map) -> Vec<String> {
    let roads =
        Vec::from_iter(map.all::<Road>().map(|(_, road)| Line { points: road.course.clone(), width: road.width }));
    let rivers =
        Vec::from_iter(map.all::<River>().map(|(_, river)| Line { points: river.course.clone(), width: river.width }));
    let bridges = map
        .all::<Bridge>()
        .map(|(_, bridge)| Line { points: vec![bridge.span.start, bridge.span.end], width: bridge.width });
    let bridges = Vec::from_iter(bridges);
    let ways = Vec::from_iter(roads.iter().chain(&bridges));
    let edge_distance = |point: Point| point.min(map.grid.area().last().centre() - point).min_element();
    let is_destination = |end: Point| {
        let is_at_door = |building: &Building| {
            let (sides, _) = building.shape.body.unwrap_or((building.shape.footprint, Point::ZERO));
            building.centre.distance(end) <= sides.length() / 2.0 + 4.0
        };
        map.all::<Building>().any(|(_, building)| is_at_door(building))
            || map.all::<Wood>().any(|(_, wood)| wood.centre.distance(end) <= wood.radius + 1.0)
            || map.elements.iter().any(|element| element.kind == landmark::KIND && element.centre.distance(end) <= 12.0)
    };

    let mut warnings = Vec::new();
    if count_groups(ways.len(), |one, other| ways[one].joins(ways[other])) > 1 {
        warnings.push("roads in several networks".to_owned());
    }
    for road in &roads {
        for end in road.list_ends() {
            let meets = |other: &&Line| {
                !std::ptr::eq(*other, road)
                    && other.distance(end) <= other.width / 2.0 + JOIN_DISTANCE.max(road.width / 2.0)
            };
            if edge_distance(end) > road.width.max(2.0) && !ways.iter().any(meets) && !is_destination(end) {
                warnings.push(format!("road leads nowhere at {}", end.cell()));
            }
        }
    }
    for river in &rivers {
        for end in river.list_ends() {
            let meets =
                |other: &Line| !std::ptr::eq(other, river) && other.distance(end) <= other.width / 2.0 + JOIN_DISTANCE;
            if edge_distance(end) > river.width.max(2.0) && !rivers.iter().any(meets) {
                warnings.push(format!("river ends inland at {}", end.cell()));
            }
        }
        for crossing in roads.iter().flat_map(|road| road.list_crossings(river)) {
            let is_bridged = bridges.iter().any(|bridge| bridge.distance(crossing) <= bridge.width / 2.0 + 2.0);
            let is_forded =
                map.all::<Ford>().any(|(_, ford)| ford.centre.distance(crossing) <= ford.length / 2.0 + river.width);
            warnings.extend((!is_bridged && !is_forded).then(|| format!("road through river at {}", crossing.cell())));
        }
    }
    for (element, hill) in map.hills() {
        let reach = (0.12 * hill.body.footprint.size().min_element()).max(2.5);
        let are_near =
            |one: usize, other: usize| hill.entrances[one].centre.distance(hill.entrances[other].centre) <= reach;
        warnings.extend(
            (count_groups(hill.entrances.len(), are_near) < 2).then(|| format!("one approach to {}", element.path)),
        );
    }
    for (element, lake) in map.all::<Lake>() {
        let radius = lake.size.max_element() / 2.0;
        if edge_distance(lake.centre) > radius + 1.0
            && roads.iter().all(|road| road.distance(lake.centre) > radius + 3.0)
        {
            warnings.push(format!("no purpose for {}", element.path));
        }
    }
    let is_bounded = |layer: MapLayer| ![MapLayer::Roads, MapLayer::Water, MapLayer::Markers].contains(&layer);
    let outside =
        map.elements.iter().filter(|element| is_bounded(element.kind.layer) && edge_distance(element.centre) < -0.5);
    warnings.extend(outside.map(|element| format!("{} is outside the map", element.path)));
    warnings
}

#[test]
fn each_rule_reports_a_map_that_breaks_it() {
    let broken = json!({
        "terrain": [mound(json!([{"x": 30, "z": 42}, {"x": 31, "z": 42}]))],
        "rivers": [{"start": [70, 0], "end": [70, 60]}],
        "roads": [{"start": [99, 10], "end": [60, 10]}, {"start": [0, 90], "end": [99, 90]}],
        "lakes": [{"x": 30, "z": 65, "radius": 5}],
        "spawns": [{"type": "archer", "x": 100, "z": 5}],
    });
    let expected = [
        "roads in several networks",
        "road leads nowhere at (60, 10)",
        "river ends inland at (70, 60)",
        "road through river at (70, 10)",
        "one approach to terrain[0]",
        "no purpose for lakes[0]",
        "spawns[0] is outside the map",
    ];
    assert_eq!(list_warnings(&map(&square(100, broken))), expected);
}

#[test]
fn examples_are_listed_in_my_maps_and_give_no_warning() {
    let problems = maps_in(&data("../../assets/maps")).into_iter().flat_map(|path| {
        let map = open(&path);
        let violations = my_maps::find_violations(&map).into_iter().map(|violation| violation.cause);
        Vec::from_iter(violations.chain(list_warnings(&map)).map(|problem| format!("{}: {problem}", map.name)))
    });
    assert_eq!(Vec::from_iter(problems), [""; 0]);
}

#[test]
fn new_skirmishes_are_listed_in_my_maps_and_give_no_warning() {
    let squares = SUGGESTED_SIDES.map(square_grid);
    let oblongs = [(61, 61), (61, 250), (300, 80), (120, 121), (1000, 1000)]
        .map(|(width, depth)| MapGrid { depth, ..square_grid(width) });
    for grid in squares.into_iter().chain(oblongs) {
        for seats in 2..=4 {
            let map = Template::Skirmish { seats }.map("Test", grid, &palette()).unwrap();
            assert_eq!((my_maps::find_violations(&map), list_warnings(&map)), (vec![], vec![]), "{seats} on {grid:?}");
        }
    }
}
