//! Twins: making them, and keeping them alike.

use std::collections::BTreeSet;
use std::sync::Arc;

use hillwright_engine::grid::{Direction, Motion, OnMap, Point};
use hillwright_engine::map::kinds::gate::WallGate;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Element, Map, Player, Snippet, kinds};
use hillwright_engine::shaping::{self, Images, Symmetry, Template, make_symmetric, walled_town};
use hillwright_engine::terrain::Class;
use hillwright_testkit::*;
use serde_json::{Value, json};
use strum::VariantArray;

fn with_twins(map: &Map, symmetry: Symmetry, snippets: Vec<Snippet>) -> Arc<Map> {
    let twins = Images::of(Some(symmetry), map).twins(&snippets, &[], map.grid);
    built_on(map, [snippets, twins].concat())
}

fn archer(x: i32, z: i32) -> Snippet {
    Snippet::new(kinds::spawn::KIND, json!({"type": "archer", "x": x, "z": z, "player_id": 1}))
}

/// Each as x, z and player.
fn troops(map: &Map) -> Vec<[i32; 3]> {
    map.spawns()
        .map(|(troop, _)| [troop.centre.x as i32, troop.centre.y as i32, troop.player.unwrap().0 as i32])
        .collect()
}

#[test]
fn each_symmetry_hands_its_twins_to_the_next_players() {
    let empty = map(&square(101, json!({})));
    let twins = |symmetry| troops(&with_twins(&empty, symmetry, vec![archer(10, 20)]))[1..].to_vec();
    assert_eq!(twins(Symmetry::LeftRight), [[90, 20, 2]]);
    assert_eq!(twins(Symmetry::FallingDiagonal), [[20, 10, 2]]);
    assert_eq!(twins(Symmetry::RisingDiagonal), [[80, 90, 2]]);
    assert_eq!(twins(Symmetry::BothAxes), [[90, 20, 2], [90, 80, 3], [10, 80, 4]]);
    assert_eq!(twins(Symmetry::QuarterTurns), [[80, 10, 2], [90, 80, 3], [20, 90, 4]]);
}

#[test]
fn players_follow_their_barracks_wherever_they_sit() {
    let seated = map(&square(
        101,
        json!({"structures": [barracks(20, 20, 1), barracks(80, 20, 4), barracks(80, 80, 2), barracks(20, 80, 3)]}),
    ));
    let twins = troops(&with_twins(&seated, Symmetry::QuarterTurns, vec![archer(10, 20)]));
    assert_eq!(twins, [[10, 20, 1], [80, 10, 4], [90, 80, 2], [20, 90, 3]]);
}

#[test]
fn what_lies_on_an_axis_is_its_own_twin() {
    let empty = map(&square(101, json!({})));
    assert_eq!(troops(&with_twins(&empty, Symmetry::BothAxes, vec![archer(50, 20)])).len(), 2);
    assert_eq!(troops(&with_twins(&empty, Symmetry::QuarterTurns, vec![archer(50, 50)])).len(), 1);
}

#[test]
fn a_hill_in_the_middle_is_the_same_on_all_sides() {
    let empty = map(&square(101, json!({})));
    let images = Images::of(Some(Symmetry::QuarterTurns), &empty);
    let mound = images.frozen(hill_presets()[4].at(Point::splat(50.0), empty.grid), empty.grid);
    let checked = checked(with_twins(&empty, Symmetry::QuarterTurns, vec![mound]), None);
    let [(.., raised)] = checked.hills().collect::<Vec<_>>()[..] else { panic!("it has twins") };
    assert_eq!((raised.ramps.len(), &images.cells(&raised.body.footprint)), (4, &raised.body.footprint));
}

#[test]
fn things_that_stand_close_together_each_get_a_twin() {
    let empty = map(&square(101, json!({})));
    assert_eq!(troops(&with_twins(&empty, Symmetry::BothAxes, vec![archer(20, 20), archer(21, 20)])).len(), 8);
}

#[test]
fn making_a_skirmish_symmetric_keeps_nations_commanders_and_ids_and_fills_empty_seats() {
    let skirmish = |seats| Template::Skirmish { seats }.map("", square_grid(121), &palette()).unwrap();
    let mut json = skirmish(4).json(&JsonPath::ROOT);
    json["undead_zones"] = json!([20, 100].map(|x| json!({"id": format!("zone {x}"), "x": x, "z": 60})));
    let four = map(&json);
    let after = edited(&four, &make_symmetric(&four, Symmetry::BothAxes, Direction::NorthWest, true));
    let forces = |map: &Map| {
        map.elements
            .iter()
            .map(|element| (element.name.clone(), element.player, map.json(&element.path)["nation"].to_string()))
            .collect::<BTreeSet<_>>()
    };
    assert_eq!(forces(&after), forces(&four));
    let two = skirmish(2);
    let after = edited(&two, &make_symmetric(&two, Symmetry::QuarterTurns, Direction::NorthWest, true));
    assert_eq!((after.bases().count(), after.seats().len()), (4, 4));
}

#[test]
fn a_line_that_is_its_own_twin_stays_so() {
    let wall = json!({"type": "wall_segment", "start": [20, 60], "end": [100, 60], "player_id": 1});
    let before = map(&square(121, json!({"structures": [wall], "roads": [{"start": [20, 10], "end": [100, 10]}]})));
    let images = Images::of(Some(Symmetry::LeftRight), &before);
    let followed = |edit| edited(&before, &images.followed(&before, edit));
    let dragged = followed(Edit::new(
        "",
        [Change::Set(JsonPath::of("roads").index(0), json!({"start": [30, 14], "end": [100, 10]}))],
    ));
    assert_eq!(dragged.json(&JsonPath::of("roads"))[0]["end"], json!([90, 14]));
    let gate = kinds::gate::new(WallGate::along(Point::new(40.0, 60.0), Point::X), None, before.grid);
    let gated = checked(followed(shaping::build(&before, "", vec![gate])), None);
    assert_eq!((gated.map().all::<WallGate>().count(), listed(&gated)), (2, vec![]));
}

#[test]
fn nothing_is_built_into_its_own_twin() {
    let empty = map(&square(121, json!({})));
    let images = Images::of(Some(Symmetry::BothDiagonals), &empty);
    let town = |from: [f64; 2]| walled_town(&empty, [from.into(), Point::from(from) + 30.0], Some(Player(1)));
    assert_eq!([[44.0, 44.0], [44.0, 4.0]].map(|from| images.clear_of(&town(from), empty.grid).iter().len()), [0, 3]);
    assert_eq!(images.snapped(Point::new(62.0, 59.0), 6.0), Point::splat(60.0));
}

#[test]
fn twins_follow_a_move_and_a_deletion_and_keep_what_is_their_own() {
    let empty = map(&square(101, json!({})));
    let mut json =
        with_twins(&empty, Symmetry::QuarterTurns, vec![archer(10, 20), archer(30, 30)]).json(&JsonPath::ROOT);
    json["spawns"][2]["id"] = "sentry".into();
    let before = map(&json);
    let images = Images::of(Some(Symmetry::QuarterTurns), &before);
    let followed = |edit| edited(&before, &images.followed(&before, edit));
    let moved = followed(shaping::transform(&before, &[&before.elements[0]], Motion::Shift(Point::new(5.0, 0.0))));
    assert_eq!([0, 2, 4, 6].map(|index| troops(&moved)[index]), [[15, 20, 1], [80, 15, 2], [85, 80, 3], [20, 85, 4]]);
    assert_eq!(moved.elements[2].name, "sentry");
    assert_eq!(
        troops(&followed(shaping::delete(&[&before.elements[0]]))),
        [[30, 30, 1], [70, 30, 2], [70, 70, 3], [30, 70, 4]]
    );
}

#[test]
fn on_a_suggested_size_towns_mirror_exactly() {
    let empty = map(&square(121, json!({})));
    for &symmetry in Symmetry::VARIANTS {
        let corners =
            if symmetry == Symmetry::BothDiagonals { [[44.0, 6.0], [70.0, 28.0]] } else { [[6.0, 34.0], [28.0, 54.0]] };
        let map = with_twins(&empty, symmetry, walled_town(&empty, corners.map(Point::from), Some(Player(1))));
        let checked = checked(map.clone(), None);
        assert_eq!(listed(&checked), [""; 0], "{symmetry:?}");
        for image in Images::of(Some(symmetry), &map).iter() {
            let stands = |point: Point| checked.movement().can_stand(point.cell());
            let odd =
                map.grid.area().cells().find(|cell| stands(cell.centre()) != stands(image.motion.point(cell.centre())));
            assert_eq!(odd, None, "{symmetry:?}");
        }
    }
}

#[test]
fn making_a_map_symmetric_copies_one_part_over_the_rest() {
    let keys = json!({
        "terrain": [{"type": "hill", "x": 25, "z": 22, "radius": 10, "entrances": [{"x": 25, "z": 33}]}, {"type": "hill", "x": 70, "z": 60, "radius": 9}],
        "spawns": [archer(8, 40).json, archer(77, 7).json],
        "roads": [{"start": [0, 45], "end": [100, 45]}],
        "hexagrams": [[5, 5, 8, 26], [90, 60, 70, 26]],
    });
    let before = map(&square(101, keys));
    let after = edited(&before, &make_symmetric(&before, Symmetry::QuarterTurns, Direction::NorthWest, true));
    assert_eq!(troops(&after), [[8, 40, 1], [60, 8, 2], [92, 60, 3], [40, 92, 4]]);
    let ends: Vec<Value> = (0..4).map(|index| after.json(&JsonPath::of("roads").index(index))["end"].clone()).collect();
    assert_eq!(ends, [[50, 45], [55, 50], [50, 55], [45, 50]].map(|end| json!(end)));
    let landscape = &checked(after, None).landscape;
    let look =
        |point: Point| (landscape.terrain.cells[point.cell()].class, landscape.ground.cells[point.cell()].is_crag);
    let turn = Motion::Turn { degrees: 90.0, pivot: Point::splat(50.0) };
    assert_eq!(landscape.area().cells().find(|cell| look(cell.centre()) != look(turn.point(cell.centre()))), None);
    assert_eq!(
        [look(Point::new(78.0, 25.0)), look(Point::new(95.0, 5.0))],
        [(Class::Ramp, false), (Class::Ground, true)]
    );
}

#[test]
fn after_making_any_map_symmetric_everything_has_its_twins() {
    for_cases(40, |random| {
        let side = random.i32(50..70);
        let before = random::map(random, side..side + 1, 12);
        let symmetry = random.choice(Symmetry::VARIANTS.iter().copied()).unwrap();
        let after =
            edited(&before, &make_symmetric(&before, symmetry, *random.choice(symmetry.parts()).unwrap(), true));
        let images = Images::of(Some(symmetry), &after);
        let painted = after.painting.hexagrams.filter_map(|_| Some(()));
        assert_eq!(images.cells(&painted), painted);
        for (element, image) in
            after.elements.iter().flat_map(|element| images.iter().map(move |image| (element, image)))
        {
            let is_twin = |other: &&Element| {
                other.kind == element.kind && other.centre.distance(image.motion.point(element.centre)) < 4.5
            };
            let is_line = element.data.course().is_some();
            assert!(
                is_line || after.elements.iter().any(|other| is_twin(&other)),
                "{} by {symmetry:?}",
                element.title()
            );
        }
    });
}

#[test]
fn zones_and_ranges_have_their_twins_in_their_own_list_alone() {
    let [west, east] = [20, 80].map(|x| json!({"x": x, "z": 50, "radius": 5}));
    let wildlife = json!({"wolves": {"spawn_areas": [east]}, "sheep": {"spawn_areas": [west, east]}});
    let map = map(&square(101, json!({"fog_zones": [west], "scouted_areas": [east], "wildlife": wildlife})));
    let images = Images::of(Some(Symmetry::LeftRight), &map);
    let twins = map.elements.iter().flat_map(|element| images.twins_of(&map, element));
    let twins: Vec<String> = twins.map(|(_, twin)| twin.path.to_string()).collect();
    assert_eq!(twins, ["wildlife.sheep.spawn_areas[1]", "wildlife.sheep.spawn_areas[0]"]);
}
