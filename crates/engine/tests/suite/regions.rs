//! Regions and chokes, held against plain searches.

use std::collections::BTreeSet;
use std::sync::Arc;

use hillwright_engine::analysis::{Choke, ChokeKind, Regions, WIDEST_CHOKE};
use hillwright_engine::grid::{Cell, CellSet, Grid, OnMap, Point, Rect};
use hillwright_engine::movement::Movement;
use hillwright_testkit::*;
use serde_json::{Value, json};

fn regions_of(map: &Value) -> Regions {
    Regions::of(&movement(map, "light"), WIDEST_CHOKE)
}

fn widths(regions: &Regions) -> Vec<u32> {
    let mut widths: Vec<u32> = regions.chokes.iter().map(|choke| choke.width).collect();
    widths.sort_unstable();
    widths
}

fn flagged(area: Rect, is_solid: impl Fn(Cell) -> bool) -> Value {
    let spans = CellSet::of_grid(&Grid::from_fn(area, is_solid), |&is_solid| is_solid);
    let no_pass: Vec<[i32; 3]> = spans.iter().map(|span| [span.z, span.from, span.to]).collect();
    json!({"grid": {"width": area.width(), "height": area.depth()}, "no_pass": no_pass})
}

/// Four rooms in solid rock, turned by any angle, with a door in each inner wall. Gives each door's middle and width.
fn rooms(random: &mut Choices) -> (Value, Vec<(Point, f64)>) {
    let area = Rect::sized(random.i32(104..110), random.i32(104..110));
    let turn = Point::towards(if random.u8(0..4) == 0 { 0.0 } else { 90.0 * random.f64() });
    let middle = area.centre() + Point::new(random.f64(), random.f64());
    let half_wall = 1.0 + 1.5 * random.f64();
    let room = f64::from(random.i32(26..35));
    let door = |along: Point| (along * (14.0 + (room - 26.0) * random.f64()), f64::from(random.i32(3..13)));
    let doors = [Point::X, Point::Y, -Point::X, -Point::Y].map(door);
    let map = flagged(area, |cell| {
        let at = (cell.centre() - middle).rotate_back(turn);
        let in_door = |&(door, width): &(Point, f64)| (at - door).dot(door.normalize()).abs() < width / 2.0;
        at.abs().max_element() > room || at.abs().min_element() < half_wall && !doors.iter().any(in_door)
    });
    (map, doors.map(|(door, width)| (middle + door.rotate(turn), width)).into())
}

#[test]
fn every_door_is_one_choke_of_its_width_at_any_angle_and_nothing_else_is() {
    for_cases(150, |random| {
        let (map, doors) = rooms(random);
        let regions = regions_of(&map);
        assert_eq!((regions.regions.len(), regions.chokes.len()), (4, 4), "{:?}", regions.chokes);
        for (middle, width) in doors {
            let choke = regions.chokes.iter().find(|choke| choke.cell().centre().distance(middle) < 4.5).unwrap();
            assert!((f64::from(choke.width) - width).abs() <= 1.0, "{choke:?} in a door {width} wide");
        }
    });
}

#[test]
fn trees_and_houses_make_no_choke() {
    for_cases(40, |random| {
        let (rooms, doors) = rooms(random);
        let mut place = |of_type: &str| {
            let mut points = std::iter::repeat_with(|| at(random.i32(20..85), random.i32(20..85))).take(40);
            let cell = points.find(|cell| doors.iter().all(|(door, _)| door.distance(cell.centre()) > 12.0))?;
            Some(json!({"type": of_type, "x": cell.x, "z": cell.z}))
        };
        let trees: Vec<Value> = (0..12).filter_map(|_| place("pine_tree")).collect();
        let houses: Vec<Value> = (0..2).filter_map(|_| place("home")).collect();
        let furnished = with(rooms.clone(), json!({"world_props": trees, "structures": houses}));
        assert_eq!(widths(&regions_of(&furnished)), widths(&regions_of(&rooms)));
    });
}

fn caves(random: &mut Choices) -> (Rect, CellSet) {
    let area = Rect::sized(random.i32(50..70), random.i32(50..70));
    let ridge = |_| {
        let [start, end] = [(); 2].map(|()| at(random.i32(-5..75), random.i32(-5..75)));
        let thickness = 1.0 + 3.0 * random.f64();
        start.line_to(end).map(|cell| CellSet::disc(cell.centre(), thickness)).collect::<CellSet>()
    };
    (area, (0..6).map(ridge).collect())
}

#[test]
fn mirror_images_give_the_same_answer() {
    for_cases(100, |random| {
        let (area, rock) = caves(random);
        let answer = |signs: Point| {
            let mirrored = |point: Point| area.centre() + (point - area.centre()) * signs;
            let regions = regions_of(&flagged(area, |cell| rock.contains(mirrored(cell.centre()).cell())));
            let chokes = regions.chokes.iter().map(|choke| {
                (choke.cells.cells().map(|cell| mirrored(cell.centre()).cell()).collect::<BTreeSet<_>>(), choke.width)
            });
            (
                chokes.collect::<BTreeSet<_>>(),
                regions.regions.iter().map(|region| region.cells.count()).collect::<Vec<_>>(),
            )
        };
        for signs in [Point::new(-1.0, 1.0), Point::new(1.0, -1.0), Point::NEG_ONE] {
            assert_eq!(answer(signs), answer(Point::ONE), "{signs}");
        }
    });
}

/// The cells that can be walked to from `starts` without setting foot on a `shut` one, or cutting its corner.
pub fn walked(movement: &Movement, starts: impl IntoIterator<Item = Cell>, shut: &CellSet) -> BTreeSet<Cell> {
    let mut seen: BTreeSet<Cell> = starts.into_iter().collect();
    let mut pending = Vec::from_iter(seen.clone());
    while let Some(cell) = pending.pop() {
        pending.extend(
            cell.sides()
                .into_iter()
                .filter(|&next| !shut.contains(next) && movement.can_step(cell, next) && seen.insert(next)),
        );
    }
    seen
}

pub fn any_ground(random: &mut Choices) -> Movement {
    if random.bool() {
        let (area, rock) = caves(random);
        return movement(&flagged(area, |cell| rock.contains(cell)), "light");
    }
    let profile = random.choice(["light", "heavy"]);
    Movement::clone(checked(Arc::new(random::map(random, 40..70, 30)), profile).movement())
}

#[test]
fn taking_out_the_chokes_leaves_exactly_the_regions() {
    for_cases(200, |random| {
        let movement = any_ground(random);
        let regions = Regions::of(&movement, random.choice([30, 6, 12]).unwrap());
        let shut: CellSet = regions.chokes.iter().map(|choke| choke.cells.clone()).collect();
        for region in &regions.regions {
            let walked: CellSet = walked(&movement, [region.centre], &shut).into_iter().collect();
            let strays = [walked.erased(&region.cells), region.cells.erased(&walked)];
            assert!(walked == region.cells, "{strays:?} on {}", movement.landscape.map.text());
        }
        for choke in &regions.chokes {
            assert!(choke.regions.len() >= 2 && choke.width > 0, "{choke:?}");
        }
    });
}

#[test]
fn a_gap_wider_than_the_limit_or_nearly_as_wide_as_its_rooms_is_no_choke() {
    let hall = |gap: i32| flagged(Rect::sized(90, 40), |cell| (44..47).contains(&cell.x) && cell.z >= gap);
    let count = |gap: i32, widest: u32| Regions::of(&movement(&hall(gap), "light"), widest).chokes.len();
    assert_eq!(
        [count(10, 10), count(10, 9), count(11, 11), count(11, 10), count(24, 30), count(30, 30)],
        [1, 0, 1, 0, 1, 0]
    );
}

#[test]
fn a_wide_unit_finds_the_same_width_in_the_doors_that_it_fits_through() {
    let map = flagged(Rect::sized(70, 50), |cell| {
        (34..37).contains(&cell.x) && !(8..10).contains(&cell.z) && !(30..38).contains(&cell.z)
    });
    assert_eq!(widths(&regions_of(&map)), [2, 8]);
    assert_eq!(widths(&Regions::of(&movement(&map, "vehicle"), WIDEST_CHOKE)), [8]);
}

#[test]
fn a_plateau_is_a_region_however_small_and_its_cliffs_make_chokes() {
    let regions = regions_of(&drawn(
        ".......
         ..^##..
         ..^##..
         .......",
    ));
    assert_eq!((regions.regions.len(), widths(&regions), regions.chokes[0].ends()), (2, vec![2], [at(2, 1), at(2, 2)]));
    let pass = regions_of(&drawn_large(
        "......#......
         ......#......
         .............
         ......#......
         ......#......",
        5,
    ));
    assert_eq!((pass.regions.len(), widths(&pass)), (4, vec![5]));
}

#[test]
fn a_crown_is_a_region_with_a_choke_for_each_ramp() {
    let regions = regions_of(&on_map(mound(json!([{"x": 18, "z": 30}, {"x": 30, "z": 42}]))));
    assert_eq!((regions.regions.len(), regions.at(at(30, 30))), (2, Some(1)));
    assert_eq!(
        regions.chokes.iter().map(|choke| choke.kind.clone()).collect::<Vec<_>>(),
        [const { ChokeKind::Entrance }; 2]
    );
}

#[test]
#[ignore = "needs the game's maps"]
fn the_rivers_of_trasimene_make_three_great_regions_joined_by_their_bridges() {
    let checked = checked(open(&shipped().join("map_battle_trasimene.json")), None);
    let regions = checked.analysis.regions(WIDEST_CHOKE);
    assert!(regions.size(&[2]) > 10 * regions.size(&[3]));
    let between_great: Vec<&Choke> =
        regions.chokes.iter().filter(|choke| choke.regions.iter().all(|&id| id < 3)).collect();
    assert!(between_great.iter().all(|choke| choke.kind == ChokeKind::Bridge && choke.width.abs_diff(8) <= 1));
    assert_eq!(between_great.len(), checked.landscape.terrain.decks().len());
}

#[test]
fn a_pier_between_two_doors_is_no_lone_obstacle_and_a_rock_in_a_room_is() {
    for side in 1..6 {
        let in_door = |z: i32| (0..3).any(|door| (0..4).contains(&(z - 10 - door * (4 + side))));
        let is_rock = |cell: Cell| Rect::between(at(8, 8), at(7 + side, 7 + side)).contains(cell);
        let map =
            flagged(Rect::sized(80, 50), |cell| (40..40 + side).contains(&cell.x) && !in_door(cell.z) || is_rock(cell));
        assert_eq!(widths(&regions_of(&map)), [4, 4, 4], "piers of {side}");
    }
}

#[test]
fn a_ramp_is_no_wider_than_its_open_foot() {
    assert_eq!(widths(&regions_of(&drawn("..X^## ...^## ..X^##"))), [1]);
}
