//! Painting, moving, mirroring, pasting and resizing.

use std::sync::Arc;

use hillwright_engine::grid::{CellSet, Coordinates, MapGrid, Mirror, Motion, OnMap, Point};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Element, Grip, Map, Snippet, fields, kinds};
use hillwright_engine::shaping::{self, clipboard, ground, hill, typed};
use hillwright_engine::terrain::{RaisedHill, Terrain};
use hillwright_testkit::{random, *};
use serde_json::{Value, json};
use strum::VariantArray;

const PLAIN: MapGrid = MapGrid { width: 100, depth: 100, tile: 1.0, coordinates: Coordinates::Cells };

fn holding(snippets: impl IntoIterator<Item = Snippet>, grid: MapGrid) -> Map {
    let empty = shaping::new_map("", grid).unwrap();
    empty.edited(&shaping::place(&empty, "", snippets).0).unwrap()
}

fn preset(name: &str, grid: MapGrid) -> Snippet {
    hill_presets().iter().find(|preset| preset.name == name).unwrap().at(grid.middle().map(f64::floor), grid)
}

fn first_hill(map: &Map) -> (&Element, RaisedHill) {
    map.hills().next().map(|(element, hill)| (element, RaisedHill::new(hill, map.grid, None))).unwrap()
}

fn copied(source: &Map, target: MapGrid) -> Vec<Snippet> {
    let text = clipboard::copy(source, &source.elements.iter().collect::<Vec<_>>(), &source.painting).unwrap();
    clipboard::paste(&text, target, None).unwrap().snippets
}

fn first_json(map: &Map) -> Value {
    map.json(&map.elements[0].path)
}

fn painted(map: &Map, cells: &CellSet) -> Map {
    let (element, raised) = first_hill(map);
    map.edited(&Edit::new("", hill::paint_body(map, element, &raised, cells))).unwrap()
}

#[test]
fn cells_painted_are_the_cells_saved_and_the_footprint_after_reopening() {
    for_cases(150, |random| {
        let grid = random::grid(random, 20..140);
        let mut map = holding([random.choice(hill_presets()).unwrap().at(random::point(random, grid), grid)], grid);
        let mut cells = first_hill(&map).1.body.footprint.clone();
        for corner in [grid.area().first(), grid.area().last(), random::point(random, grid).cell()] {
            cells = cells
                .erased(&random::blot(random, grid))
                .painted(&random::blot(random, grid))
                .painted(&CellSet::disc(corner.centre(), 2.5).within(grid.area()));
            map = Map::parse(painted(&map, &cells).text()).unwrap();
            assert_eq!(*first_hill(&map).1.body.painted(), cells, "{grid:?}");
            assert_eq!(first_hill(&map).1.body.footprint, cells, "{grid:?}");
        }
    });
}

#[test]
fn an_untouched_body_keeps_its_shape_and_a_painted_one_its_size() {
    let map = holding([preset("Boomerang", PLAIN)], PLAIN);
    let footprint = first_hill(&map).1.body.footprint.clone();
    assert_eq!(painted(&map, &footprint).text(), map.text());
    assert_eq!(painted(&map, &CellSet::default()).text(), map.text());

    let mut mask = first_json(&painted(&map, &footprint.painted(&[at(1, 1)].into_iter().collect())));
    assert_eq!(mask["cells"][0], json!([1, 1, 1]));
    mask["cells"] = Value::Null;
    mask["entrances"].as_array_mut().unwrap().truncate(2);
    let kept = json!({"type": "hill", "shape": "mask", "x": 49, "z": 49, "width": 40, "depth": 40, "height": 3, "entrances": [{"x": 57, "z": 49}, {"x": 70, "z": 49}]});
    assert_eq!(mask, with(kept, json!({"crown": 0.9, "cells": null})));
    let large = MapGrid { width: 128, ..PLAIN };
    assert_eq!(preset("Ring", large).frozen(large).json["crown"], 0.86);
}

#[test]
fn painted_entrances_are_sorted_and_untouched_ones_stay_as_written() {
    let text = r#"{"terrain": [{"type": "hill", "x": 20, "z": 20, "entrances": [{"z": 20.30, "x": 9.80}, {"x": 30, "z": 20, "radius": 1}]}]}"#;
    let map = parse(text);
    let (element, source) = map.hills().next().unwrap();
    let cells = hill::entrance_cells(source, map.grid)
        .erased(&[at(30, 20)].into_iter().collect())
        .painted(&[at(5, 9), at(4, 30), at(5, 2)].into_iter().collect());
    let after = map.edited(&Edit::new("", hill::paint_entrances(&map, element, source, &cells))).unwrap();
    let written: Vec<_> =
        after.hills().next().unwrap().1.entrances.iter().map(|entrance| entrance.centre.cell()).collect();
    assert_eq!(written, [at(4, 30), at(5, 2), at(5, 9), at(10, 20), at(29, 20), at(30, 19), at(30, 21), at(31, 20)]);
    assert!(after.text().contains(r#"{"z": 20.30, "x": 9.80}"#));
}

#[test]
fn painting_keeps_spans_that_it_cannot_read_or_see() {
    let map = map(&square(9, json!({"hexagrams": [[1, 1, 2, 99], [40, 1, 2, 52], [2, 2, 2, 52]]})));
    let after = map.edited(&Edit::new("", [ground::erase(&[at(2, 2)].into_iter().collect())])).unwrap();
    assert_eq!(after.json(&JsonPath::of("hexagrams")), json!([[1, 1, 2, 99], [40, 1, 2, 52]]));
}

#[test]
fn moving_takes_everything_along_and_writes_short_numbers() {
    let hill = json!({"type": "hill", "x": 126.88999938964844, "z": 0.10000000149, "points": [{"x": 1, "z": 2}], "cells": [[5, 1, 3]], "entrances": [{"x": 7.1, "z": 8}]});
    let moved = Snippet::new(kinds::hill::KIND, hill).moved(Motion::Shift(Point::new(1.0, 0.0)), PLAIN).json;
    assert_eq!(
        moved,
        json!({"type": "hill", "x": 127.89, "z": 0.10000000149, "points": [{"x": 2, "z": 2}], "cells": [[5, 2, 4]], "entrances": [{"x": 8.1, "z": 8}]})
    );
}

#[test]
fn a_mirrored_band_follows_the_mirrored_spine() {
    for_cases(120, |random| {
        let grid = random::grid(random, 90..110);
        let mirror = random.choice(Mirror::VARIANTS.iter().copied()).unwrap();
        let mut snippet = preset(random.choice(["Ridge", "Boomerang", "Elbow", "Ring"]).unwrap(), grid);
        for (key, value) in [
            ("rotation", random.i32(-180..180)),
            ("arc", random.i32(40..300)),
            ("arc_start", random.i32(-90..90)),
            ("depth", random.i32(24..50)),
        ] {
            snippet.json[key] = value.into();
        }
        let spine = |snippet: Snippet| {
            let body = first_hill(&holding([snippet], grid)).1.body;
            body.spine().unwrap().vertices.iter().map(|&vertex| body.size.on_map(vertex)).collect::<Vec<_>>()
        };
        let twin = spine(snippet.clone().moved(mirror.across(grid), grid));
        for wanted in spine(snippet.clone()).into_iter().map(|vertex| mirror.across(grid).point(vertex)) {
            assert!(twin.iter().any(|vertex| vertex.distance(wanted) < 0.01), "{mirror:?} of {}", snippet.json);
        }
    });
}

#[test]
fn a_frozen_hill_mirrors_exactly() {
    for_cases(30, |random| {
        let mirror = random.choice(Mirror::VARIANTS.iter().copied()).unwrap();
        let mut grid = random::grid(random, 100..150);
        if matches!(mirror, Mirror::FallingDiagonal | Mirror::RisingDiagonal) {
            grid.depth = grid.width;
        }
        let frozen = random.choice(hill_presets()).unwrap().at(Point::new(44.0, 46.0), grid).frozen(grid);
        let motion = mirror.across(grid);
        let [own, twin] = [frozen.clone(), frozen.moved(motion, grid)]
            .map(|snippet| Terrain::build(grid, &holding([snippet], grid).features()).cells);
        assert!(
            own.area().cells().all(|cell| own[cell].class == twin[motion.point(cell.centre()).cell()].class),
            "{mirror:?} on {grid:?}"
        );
    });
}

#[test]
fn turning_a_mask_turns_its_cells_and_entrances() {
    let mask = json!({"type": "hill", "shape": "mask", "x": 10, "z": 10, "cells": [[10, 10, 14]], "entrances": [{"x": 16, "z": 10}]});
    let turned = Snippet::new(kinds::hill::KIND, mask)
        .moved(Motion::Turn { degrees: 90.0, pivot: Point::new(10.0, 10.0) }, PLAIN)
        .json;
    assert_eq!(turned["cells"], json!((10..=14).map(|z| [z, 10, 10]).collect::<Vec<_>>()));
    assert_eq!((&turned["entrances"], &turned["rotation"]), (&json!([{"x": 10, "z": 16}]), &Value::Null));
}

#[test]
fn each_handle_sets_its_own_value() {
    use kinds::hill::{ENTRANCES, SWEEP, SWEEP_START, TAPER, THICKNESS};
    let map = holding([preset("Boomerang", PLAIN)], PLAIN);
    let dragged = |grip: Grip, to: &dyn Fn(Point) -> Point| {
        let handle = map.elements[0]
            .data
            .handles(&map.elements[0], &map, 2.0)
            .into_iter()
            .find(|handle| handle.grip == grip)
            .unwrap();
        handle.drag(&map.elements[0], &map, to(handle.at), 1.0).json
    };
    let centre = Point::new(49.0, 49.0);
    let about_centre = |degrees: f64| move |at: Point| centre + (at - centre).rotate(Point::towards(degrees));
    let wider = dragged(Grip::Field(fields::WIDTH), &|at| at - Point::new(5.0, 3.0));
    assert_eq!([&wider["width"], &wider["depth"], &wider["entrances"][0]["x"]], [50, 40, 59]);
    assert_eq!(dragged(Grip::Field(fields::ROTATION), &about_centre(40.0))["rotation"], 40);
    assert_eq!(dragged(Grip::Field(THICKNESS), &|at| at.lerp(centre, 0.2))["thickness"], 14);
    let [longer, shorter] = [SWEEP, SWEEP_START].map(Grip::Field).map(|grip| dragged(grip, &about_centre(30.0)));
    assert_eq!([&longer["arc_start"], &longer["arc"], &shorter["arc_start"], &shorter["arc"]], [-60, 150, -30, 90]);
    assert_eq!(dragged(Grip::Field(TAPER), &|at| at)["taper"], 0.35);
    assert_eq!(dragged(Grip::Field(TAPER), &|at| at.lerp(centre, 0.5))["taper"], 1);
    assert_eq!(dragged(Grip::Item(ENTRANCES, 0), &|_| Point::new(3.0, 4.0))["entrances"][0], json!({"x": 3, "z": 4}));
}

#[test]
fn a_copy_lands_on_the_same_cells_in_a_map_of_other_coordinates() {
    let source = parse(SHOWCASE);
    let target = MapGrid { coordinates: Coordinates::World, ..source.grid };
    let pasted = holding(copied(&source, target), target);
    let centres =
        |map: &Map| map.elements.iter().map(|element| (element.name.clone(), element.centre)).collect::<Vec<_>>();
    assert_eq!(centres(&pasted), centres(&source));
    assert!(pasted.hills().zip(source.hills()).all(|((_, pasted), (_, source))| pasted.body == source.body));
}

#[test]
fn a_hill_cut_from_a_text_editor_can_be_pasted_and_gets_an_id_of_its_own() {
    let source = parse(SHOWCASE);
    let snippets =
        clipboard::paste(r#"{"type": "hill", "id": "ridge", "x": 1, "z": 1}"#, source.grid, Some(Point::new(9.0, 8.0)))
            .unwrap();
    let (edit, paths) = shaping::place(&source, "", snippets.snippets);
    assert_eq!(source.edited(&edit).unwrap().json(&paths[0]), json!({"type": "hill", "id": "ridge_2", "x": 9, "z": 8}));
    assert!(clipboard::paste("hello", PLAIN, None).is_err() && clipboard::paste("{\"a\": 1}", PLAIN, None).is_err());
}

#[test]
fn resizing_keeps_everything_in_place_against_its_anchor() {
    for_cases(30, |random| {
        let before = random::map(random, 30..60, 20);
        let after = before
            .edited(&shaping::resize(&before, before.grid.width + 10, before.grid.depth + 8, Point::new(1.0, 0.5)))
            .unwrap();
        assert_eq!(after.painting.hexagrams, before.painting.hexagrams.shifted(at(10, 4)));
        for (old, new) in before.elements.iter().zip(&after.elements) {
            assert!(new.centre.distance(old.centre + Point::new(10.0, 4.0)) < 0.01, "{}", old.title());
        }
    });
}

#[test]
fn typed_json_is_judged_with_the_line_of_the_text() {
    let map = parse(SHOWCASE);
    let hill = JsonPath::of("terrain").index(2);
    let fault = |path: &JsonPath, text: &str| {
        typed::edit(&map, path, true, text).map_err(|error| format!("{}: {}", error.line, error.cause)).unwrap_err()
    };
    assert_eq!(fault(&hill, "{\n\"x\": 1\n\"z\": 2}"), "2: expected comma");
    assert_eq!(fault(&hill, "\n{\n\"x\": \"1\"}"), "3: x is \"1\", which is not read: it must be a number.");
    assert_eq!(fault(&hill, "[1]"), "1: this must be an object, in { and }");
    assert!(fault(&hill, "{\n\"x\": 1,\n}").starts_with("2: The game refuses a file with trailing commas"));
    assert!(fault(&JsonPath::ROOT, "{\n\n\"grid\": {\"width\": 0}}").starts_with("3: grid.width is 0"));

    for path in [hill, JsonPath::ROOT] {
        let same = typed::edit(&map, &path, true, &typed::text(&map, &path).unwrap()).unwrap();
        assert_eq!(map.edited(&same).unwrap().text(), SHOWCASE);
    }
    let renamed =
        typed::edit(&map, &JsonPath::ROOT, true, r#"{"name": "Other", "grid": {"width": 126, "height": 126}}"#)
            .unwrap();
    let after = Arc::new(map.edited(&renamed).unwrap());
    assert_eq!(
        (&*after.name, after.elements.len(), &after.painting.hexagrams),
        ("Other", map.elements.len(), &map.painting.hexagrams)
    );
    assert!(renamed.changes.contains(&Change::Remove(JsonPath::of("level_height"))));
}

#[test]
fn strokes_keep_the_spans_sorted_and_merged_with_one_map_row_to_a_line() {
    for_cases(30, |random| {
        let map = random::map(random, 20..40, 60);
        let afresh = holding([], map.grid);
        let afresh = afresh.edited(&Edit::new("", ground::set_hexagrams(&afresh, &map.painting.hexagrams))).unwrap();
        let spelling = |map: &Map| map.source.root().get("hexagrams").map(|list| map.source.spelling(list).to_owned());
        assert_eq!(spelling(&map), spelling(&afresh));
    });
}

#[test]
fn mistyped_cells_and_entrances_outlive_painting_and_moving() {
    let map = map(&square(
        40,
        json!({"terrain": [{"type": "hill", "shape": "mask", "cells": [[5, 5, 9], ["3", 4, 9]], "entrances": [[10, 20]]}]}),
    ));
    let (element, source) = map.hills().next().unwrap();
    let moved = Snippet::of(&map, element).moved(Motion::Shift(Point::new(1.0, 0.0)), map.grid);
    assert_eq!(moved.json["cells"], json!([[5, 6, 10], ["3", 4, 9]]));
    let painted = map
        .edited(&Edit::new("", hill::paint_entrances(&map, element, source, &[at(1, 1)].into_iter().collect())))
        .unwrap();
    assert_eq!(first_json(&painted)["entrances"], json!([{"x": 1, "z": 1}, [10, 20]]));
}

#[test]
fn a_paste_covers_as_many_cells_at_another_tile_size() {
    let source = holding([preset("Ridge", PLAIN)], PLAIN);
    let pasted = &copied(&source, MapGrid { tile: 2.0, ..PLAIN })[0].json;
    assert_eq!([&pasted["width"], &pasted["depth"], &pasted["x"]], [72, 20, 49]);
}

#[test]
fn resizing_keeps_walls_and_their_gate_together() {
    let before = parse(&harmful("resize_wall.json"));
    let built = |map: Arc<Map>| Landscape::new(map, palette()).obstacles.blocked.clone();
    for (width, depth, anchor) in [(60, 62, 0.5), (63, 67, 1.0), (57, 54, 0.5)] {
        let after =
            Arc::new(before.edited(&shaping::resize(&before, width, depth, Point::new(anchor, anchor))).unwrap());
        let shift = (after.elements[0].centre - before.elements[0].centre).cell();
        assert_eq!(built(after), built(before.clone()).shifted(shift), "{width} × {depth}");
    }
}

#[test]
fn a_move_leaves_lists_of_other_things_than_positions_alone() {
    let waves = json!([{"trigger": "initial", "units": {"skeleton_swordsman": 2}}]);
    let before = map(&square(60, json!({"undead_zones": [{"x": 20, "z": 20, "waves": waves}]})));
    let after =
        edited(&before, &shaping::transform(&before, &[&before.elements[0]], Motion::Shift(Point::new(5.0, 3.0))));
    assert_eq!(first_json(&after), json!({"x": 25, "z": 23, "waves": waves}));
}

#[test]
fn what_the_game_keeps_upright_has_its_sides_exchanged_by_a_quarter_turn() {
    for (list, rest, [one, other]) in [
        ("terrain", json!({"type": "river"}), ["width", "depth"]),
        ("terrain", json!({"type": "forest"}), ["width", "depth"]),
        ("rivers", json!({"shape": "ring"}), ["radius", "radius_z"]),
        ("fog_zones", json!({}), ["width", "height"]),
    ] {
        let before = map(&square(61, json!({list: [with(rest, json!({"x": 30, "z": 30, one: 20, other: 8}))]})));
        for (degrees, sides) in [(90.0, [8, 20]), (180.0, [20, 8])] {
            let turn = Motion::Turn { degrees, pivot: before.grid.middle() };
            let turned = Snippet::of(&before, &before.elements[0]).moved(turn, before.grid).json;
            assert_eq!([&turned[one], &turned[other]], sides, "{turned}");
        }
    }
}

#[test]
fn a_pasted_zone_covers_as_many_cells_in_other_coordinates() {
    let grid = json!({"width": 100, "height": 100, "tile_size": 2});
    let source = json!({"coord_system": "world", "grid": grid, "scouted_areas": [{"x": 0, "z": 0, "radius": 20}]});
    assert_eq!(clipboard::paste(&source.to_string(), PLAIN, None).unwrap().snippets[0].json["radius"], 10);
}
