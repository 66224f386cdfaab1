//! The ground under everything else.

use std::sync::Arc;

use hillwright_engine::landscape::{Assets, Landscape};
use hillwright_engine::map::text::JsonPath;
use hillwright_engine::terrain::{Class, Heightmap};
use hillwright_testkit::*;
use serde_json::{Value, json};

fn assets(width: u32, pixels: Vec<u16>) -> Assets {
    let heights = image::ImageBuffer::from_raw(width, pixels.len() as u32 / width, pixels).unwrap();
    Assets { heightmap: Some(Arc::new(Heightmap(heights))), ..palette().into() }
}

/// It rises from 10 in the west to 30 in the east, by a quarter for each cell.
fn on_slope(keys: Value) -> Landscape {
    let map = map(&with(square(81, json!({"heightmap": {"file": "a.png", "range": [10, 30]}})), keys));
    Landscape::new(map, assets(2, vec![0, u16::MAX]))
}

fn height(landscape: &Landscape, x: i32, z: i32) -> f32 {
    (landscape.standing_height(at(x, z)).unwrap() * 100.0).round() / 100.0
}

#[test]
fn it_is_stretched_with_its_corner_pixels_on_the_corner_cells() {
    let map = map(&square(5, json!({"heightmap": {"file": "a.png", "range": [-4, 12]}})));
    let landscape = Landscape::new(map, assets(2, vec![0, 0, 0, u16::MAX]));
    assert_eq!(
        [(0, 0), (4, 0), (2, 2), (4, 1), (4, 4)].map(|(x, z)| height(&landscape, x, z)),
        [-4.0, -4.0, 0.0, 0.0, 12.0]
    );
    assert_eq!(on_slope(json!({})).surface[at(40, 40)].degrees, 14);
}

#[test]
fn hills_and_levels_rise_from_it_with_their_classes_unchanged() {
    let keys = json!({"terrain": [mound(json!([{"x": 30, "z": 43}]))], "hexagrams": [[70, 60, 62, 52]]});
    let [level, sloping] = [Landscape::new(map(&square(81, keys.clone())), palette()), on_slope(keys)];
    for cell in level.area().cells() {
        assert_eq!(level.terrain.cells[cell].class, sloping.terrain.cells[cell].class);
        assert!(
            (sloping.surface[cell].height - level.surface[cell].height - 10.0 - cell.x as f32 / 4.0).abs() < 1e-3,
            "{cell}"
        );
    }
}

#[test]
fn flats_and_lakes_are_level_and_a_river_follows_the_ground() {
    let landscape = on_slope(json!({
        "terrain": [{"type": "flat", "x": 20, "z": 12, "radius": 10, "height": 15}],
        "lakes": [{"x": 60, "z": 12, "width": 16, "depth": 12}],
        "rivers": [{"start": [0, 60], "end": [80, 60], "width": 4}],
    }));
    assert_eq!([15, 25].map(|x| height(&landscape, x, 12)), [15.0; 2]);
    assert_eq!([55, 65].map(|x| height(&landscape, x, 12)), [22.9; 2]);
    assert_eq!([20, 60].map(|x| height(&landscape, x, 60)), [14.9, 24.9]);
    assert_eq!(landscape.terrain.cells[at(60, 60)].class, Class::Water);
}

#[test]
fn a_vehicle_cannot_climb_what_it_makes_steep() {
    let map = map(&square(21, json!({"heightmap": {"file": "a.png", "range": [0, 10]}})));
    let route = |profile| {
        checked_with(map.clone(), assets(5, vec![0, 0, u16::MAX, u16::MAX, u16::MAX]), Some(profile))
            .movement()
            .route(at(1, 9), at(19, 9))
    };
    assert!(route("light").is_ok() && route("vehicle").unwrap_err().to_string().contains("too steep to climb"));
}

#[test]
fn following_edits_gives_what_building_afresh_does() {
    for_cases(12, |random| {
        let assets = assets(4, (0..16).map(|_| random.i32(0..65536) as u16).collect());
        let json = with(
            random::map(random, 40..70, 8).json(&JsonPath::ROOT),
            json!({"heightmap": {"file": "a", "range": [0, 9]}}),
        );
        let mut landscape = Landscape::new(map(&json), assets.clone());
        for _ in 0..12 {
            landscape = landscape.after(edited(&landscape.map, &random::edit(random, &landscape.map)));
            assert!(landscape.surface == Landscape::new(landscape.map.clone(), assets.clone()).surface);
        }
    });
}

#[test]
fn one_with_no_range_is_an_error() {
    assert_eq!(loose_ends(&square(9, json!({"heightmap": {"file": "a.png"}}))), ["error[bad-value] heightmap"]);
}

#[test]
fn hills_rise_from_a_flat_and_water_lies_on_it() {
    let flat = json!({"type": "flat", "x": 40, "z": 40, "radius": 38, "height": 20});
    let hill = json!({"type": "hill", "x": 40, "z": 25, "radius": 9, "height": 3});
    let sloping = on_slope(json!({
        "terrain": [flat, hill],
        "lakes": [{"x": 25, "z": 40, "width": 8, "depth": 8}],
        "rivers": [{"start": [0, 55], "end": [80, 55], "width": 3}],
    }));
    assert_eq!([(25, 40), (40, 55)].map(|(x, z)| height(&sloping, x, z)), [19.9; 2]);
    let on_level_ground = landscape(&square(81, json!({"terrain": [hill]})));
    assert!(height(&on_level_ground, 40, 25) > 2.0);
    assert!((height(&sloping, 40, 25) - height(&on_level_ground, 40, 25) - 20.0).abs() < 0.02);
}

#[test]
fn a_lake_stays_level_where_a_river_runs_into_it() {
    let river = json!({"start": [78, 40], "end": [40, 40], "width": 4});
    let landscape = on_slope(json!({"lakes": [{"x": 40, "z": 40, "radius": 12}], "rivers": [river]}));
    assert_eq!([32, 40, 49].map(|x| height(&landscape, x, 40)), [16.9; 3]);
}

#[test]
fn a_lake_with_a_height_does_not_lift_its_river_twice() {
    let river = json!({"start": [40, 12], "end": [40, 68], "width": 3});
    let lakes = [12, 68].map(|z| json!({"x": 40, "z": z, "radius": 8, "height": 20}));
    let landscape = on_slope(json!({"lakes": lakes, "rivers": [river]}));
    assert_eq!([12, 40, 68].map(|z| height(&landscape, 40, z)), [19.9; 3]);
}

#[test]
fn a_long_ford_follows_an_edit_beside_its_middle() {
    let waypoints: Vec<_> = (4..160).step_by(4).map(|x| [x, 50]).collect();
    let json = square(
        160,
        json!({
            "heightmap": {"file": "a.png", "range": [20, 20]},
            "grid": {"width": 160, "height": 160, "tile_size": 0.25},
            "rivers": [{"start": [0, 50], "waypoints": waypoints, "end": [159, 50], "width": 1}],
            "fords": [{"position": [22, 50], "length": 80}],
        }),
    );
    let lowered =
        map(&with(json.clone(), json!({"terrain": [{"type": "flat", "x": 22, "z": 50, "radius": 1, "height": 10}]})));
    let after = Landscape::new(map(&json), assets(1, vec![0])).after(lowered.clone());
    assert_eq!(after.terrain.class(at(130, 50)), Some(Class::Ford));
    assert!(after.surface == Landscape::new(lowered, assets(1, vec![0])).surface);
}
