//! Agreement with grids made by Standard of Iron's own terrain code, as closely as the manual claims.

use std::path::Path;

use hillwright_engine::movement::{Buildings, Movement};
use hillwright_engine::terrain::Class;
use hillwright_testkit::{
    built_in_profiles, checked, data, landscape_of, maps_in, open, open_as_older_revision, shipped,
};
use strum::VariantArray;

/// In per cent, of the cells that are not plain ground.
#[derive(Debug)]
struct Agreement {
    walkable: f64,
    class: f64,
    /// Root mean square, against the highest point.
    height_error: f64,
}

fn agreement(path: &Path) -> Agreement {
    let terrain = &landscape_of(path).terrain;
    let kinds = image::open(path.with_extension("kind.png")).unwrap().into_luma8();
    let heights = image::open(path.with_extension("height.png")).unwrap().into_luma16();
    assert_eq!(kinds.len(), terrain.cells.area().area());

    let mut classes = Vec::new();
    let mut squared_errors = Vec::new();
    let mut peak = 1.0_f64;
    for (ours, (&kind, &height)) in terrain.cells.values().zip(kinds.iter().zip(heights.iter())) {
        let class = Class::VARIANTS[usize::from(kind)];
        let height = f64::from(height) / 256.0 - 64.0;
        peak = peak.max(height);
        let is_shaped = class != Class::Ground || ours.class != Class::Ground;
        if is_shaped {
            classes.push((class, ours.class));
        }
        // Flats leave the class alone, so raised ground counts for height too.
        if (is_shaped || height > 0.5) && class != Class::Bridge {
            squared_errors.push((height - f64::from(ours.height)).powi(2));
        }
    }
    let share_not = |differs: fn(&&(Class, Class)) -> bool| {
        100.0 - 100.0 * classes.iter().filter(differs).count() as f64 / classes.len().max(1) as f64
    };
    let mean_square = squared_errors.iter().sum::<f64>() / squared_errors.len().max(1) as f64;
    let agreement = Agreement {
        walkable: share_not(|(theirs, ours)| theirs.is_walkable() != ours.is_walkable()),
        class: share_not(|(theirs, ours)| theirs != ours),
        height_error: 100.0 * mean_square.sqrt() / peak,
    };
    println!("{}: {agreement:.3?}", path.display());
    agreement
}

#[test]
fn every_shape_agrees_with_the_game() {
    for path in maps_in(&data("shapes")) {
        let found = agreement(&path);
        assert!(found.walkable == 100.0 && found.class == 100.0 && found.height_error <= 3.3, "{path:?}: {found:?}");
    }
}

#[test]
fn light_troops_can_stand_on_just_the_cells_that_the_game_lets_them() {
    let light = built_in_profiles().get("light").unwrap().clone();
    let maps = maps_in(&data("shapes"));
    assert_eq!(maps.len(), 32);
    for path in maps {
        // These grids are of the terrain alone.
        let movement = Movement::new(landscape_of(&path), light.clone(), Buildings::Ignored);
        let walkable = image::open(path.with_extension("walk.png")).unwrap().into_luma8();
        let area = movement.landscape.area();
        assert_eq!(walkable.len(), area.area());
        let mut cells = area.cells().zip(walkable.iter());
        assert_eq!(cells.find(|&(cell, &shade)| movement.can_stand(cell) != (shade == u8::MAX)), None, "{path:?}");
    }
}

#[test]
#[ignore = "needs the game's maps"]
fn every_shipped_map_agrees_with_the_game() {
    let all: Vec<Agreement> = maps_in(&shipped()).iter().map(|path| agreement(path)).collect();
    assert!(all.iter().all(|own| own.walkable >= 99.97 && own.class >= 99.95 && own.height_error < 2.95), "{all:#?}");
}

#[test]
#[ignore = "needs the game's maps"]
fn the_shipped_maps_have_just_the_errors_that_they_are_known_to_have() {
    let mut errors = Vec::new();
    for path in maps_in(&shipped()) {
        let checked = checked(open_as_older_revision(&path), None);
        assert!(checked.findings.iter().all(|finding| finding.rule != "sealed-hill"));
        let name = path.file_stem().unwrap().to_string_lossy();
        errors.extend(
            checked.errors().map(|error| format!("{name} {} {} {}", error.rule, error.path(), error.cell.unwrap())),
        );
    }
    assert_eq!(
        errors,
        [
            "map_battle_ticino short-bridge bridges[3] (354, 424)",
            "map_battle_ticino short-bridge bridges[6] (366, 429)",
            "map_battle_ticino cut-off structures[32] (280, 598)",
        ]
    );
}

#[test]
fn of_the_shapes_only_two_have_a_shut_crown() {
    let is_sealed =
        |path: &std::path::PathBuf| checked(open(path), None).errors().any(|error| error.rule == "sealed-hill");
    let sealed: Vec<_> = maps_in(&data("shapes")).into_iter().filter(is_sealed).collect();
    assert_eq!(sealed, ["entrance_off_map.json", "mask_far_entrance.json"].map(|name| data("shapes").join(name)));
}
