//! Agreement with the grid on which Standard of Iron's router works, with everything that stands on the terrain.

use std::path::Path;
use std::sync::Arc;

use hillwright_engine::landscape::Landscape;
use hillwright_engine::movement::Buildings;
use hillwright_engine::{Cell, Movement};
use hillwright_testkit::{built_in_profiles, data, landscape_of, maps_in, open_as_older_revision, palette, shipped};

// The shades of the game's grids. Any other is blocked.
const OPEN: u8 = 0;
const TERRAIN: u8 = 1;
const WOOD: u8 = 2;
const LEAF: u8 = 9;
const NOT_COMPARED: u8 = u8::MAX;

struct Agreement {
    /// How many cells have an obstacle or a gate's leaf on them in either grid.
    compared: usize,
    /// With the game's shade.
    wrong: Vec<(Cell, u8)>,
    wrong_on_obstacles: usize,
}

fn agreement(path: &Path, suffix: &str) -> Agreement {
    let landscape = Arc::new(Landscape::new(open_as_older_revision(path), palette()));
    let profiles = built_in_profiles();
    let [light, heavy] = ["light", "heavy"]
        .map(|name| Movement::new(landscape.clone(), profiles.get(name).unwrap().clone(), Buildings::Block));
    let shades = image::open(path.with_extension(suffix)).unwrap().into_luma8();
    assert_eq!(shades.len(), landscape.area().area());

    let mut agreement = Agreement { compared: 0, wrong: Vec::new(), wrong_on_obstacles: 0 };
    let obstacles = &landscape.obstacles;
    for (cell, &shade) in landscape.area().cells().zip(shades.iter()).filter(|(_, shade)| **shade != NOT_COMPARED) {
        let agrees = match shade {
            OPEN => light.can_stand(cell) && heavy.can_stand(cell) && !obstacles.leaves.contains(cell),
            WOOD => light.can_stand(cell) && !heavy.can_stand(cell),
            LEAF => obstacles.leaves.contains(cell),
            _ => !light.can_stand(cell) && !heavy.can_stand(cell),
        };
        let is_ours = obstacles.blocked.contains(cell) && landscape.terrain.is_walkable(cell);
        let is_obstacle = is_ours || ![OPEN, TERRAIN, WOOD].contains(&shade);
        agreement.compared += usize::from(is_obstacle);
        agreement.wrong_on_obstacles += usize::from(is_obstacle && !agrees);
        agreement.wrong.extend((!agrees).then_some((cell, shade)));
    }
    agreement
}

#[test]
fn troops_can_stand_on_just_the_cells_that_the_games_router_lets_them() {
    let maps = maps_in(&data("obstacles"));
    assert_eq!(maps.len(), 18);
    let wrong = maps.iter().map(|path| (path.file_stem().unwrap(), agreement(path, "nav.png").wrong));
    let wrong: Vec<_> = wrong.filter(|(_, cells)| !cells.is_empty()).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn troops_start_where_the_game_puts_them() {
    for path in maps_in(&data("obstacles")) {
        let theirs = std::fs::read_to_string(path.with_extension("starts.txt")).unwrap_or_default();
        let landscape = Landscape::new(open_as_older_revision(&path), palette());
        let ours: Vec<String> =
            landscape.obstacles.starts.iter().map(|cell| format!("{} {}", cell.x, cell.z)).collect();
        assert_eq!(ours, theirs.lines().collect::<Vec<_>>(), "{path:?}");
    }
}

#[test]
fn fords_lie_as_deep_as_in_the_game() {
    let path = data("obstacles/fords.json");
    let heights = image::open(path.with_extension("height.png")).unwrap().into_luma16();
    let landscape = landscape_of(&path);
    let cells = landscape.terrain.cells.values().zip(heights.iter());
    let errors = cells.map(|(ours, &height)| (f64::from(height) / 256.0 - 64.0 - f64::from(ours.height)).abs());
    let worst = errors.fold(0.0, f64::max);
    assert!(worst < 0.02, "{worst}");
}

#[test]
#[ignore = "needs the game's maps"]
fn the_obstacles_of_every_shipped_map_agree_with_the_game() {
    for path in maps_in(&shipped()) {
        let Agreement { compared, wrong_on_obstacles, .. } = agreement(&path, "obstacles.png");
        println!("{}: {wrong_on_obstacles} of {compared} obstacle cells differ", path.display());
        assert!(1000 * wrong_on_obstacles <= compared, "{path:?}");
    }
}
