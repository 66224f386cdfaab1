//! The maps that one begins from.

use hillwright_engine::grid::{MapGrid, OnMap};
use hillwright_engine::map::Map;
use hillwright_engine::shaping::{Images, SUGGESTED_SIDES, Symmetry, Template};
use hillwright_testkit::*;

fn skirmish(seats: u8, grid: MapGrid) -> Map {
    Template::Skirmish { seats }.map("Test", grid, &palette()).unwrap()
}

#[test]
fn a_skirmish_of_any_size_has_its_seats_and_nothing_to_remark_on() {
    for_cases(45, |random| {
        let seats = random.u8(2..5);
        let sides = Template::Skirmish { seats }.smallest_side()..260;
        let grid = MapGrid { depth: random.i32(sides.clone()), ..square_grid(random.i32(sides)) };
        let map = skirmish(seats, grid);
        assert_eq!(map.seats().len(), usize::from(seats));
        assert_eq!(all_remarks(map), [""; 0], "{seats} on {grid:?}");
    });
    for (side, seats) in SUGGESTED_SIDES.into_iter().flat_map(|side| [2, 3, 4].map(|seats| (side, seats))) {
        assert_eq!(all_remarks(skirmish(seats, square_grid(side))), [""; 0], "{seats} on {side}");
    }
}

#[test]
fn the_seats_of_a_skirmish_are_twins() {
    use Symmetry::*;
    for (seats, symmetries) in
        [(2, &[HalfTurn, RisingDiagonal][..]), (4, &[LeftRight, HalfTurn, BothAxes, QuarterTurns])]
    {
        let map = skirmish(seats, square_grid(121));
        for &symmetry in symmetries {
            let images = Images::of(Some(symmetry), &map);
            for element in &map.elements {
                let twins = images.twins_of(&map, element);
                assert_eq!(twins.len(), images.iter().len(), "{} by {symmetry:?}", element.title());
            }
        }
    }
}

#[test]
fn a_tile_area_has_a_plateau_that_can_be_climbed() {
    for side in [8, 9, 49, 200] {
        let grid = square_grid(side);
        let checked = checked(Template::Tiles.map("", grid, &palette()).unwrap().into(), None);
        let top = grid.middle().floor().cell();
        assert_eq!(checked.landscape.standing_height(top), Some(1.0));
        assert!(checked.findings.is_empty() && checked.movement().route(at(0, 0), top).is_ok(), "{side}");
    }
}

#[test]
fn the_four_player_example_draws_no_remark() {
    assert_eq!(all_remarks(open(&data("../../assets/maps/four_fords.json"))), [""; 0]);
}
