//! The bases, troops and roads of a new skirmish. Offsets are in cells, towards the middle of the map.

use crate::grid::{Cell, MapGrid, Point, Rect};
use crate::map::fields::NATION;
use crate::map::kinds::{building, prop, road, spawn};
use crate::map::{Player, Snippet};

/// Each seat's nation and commander, in turn.
const ARMIES: [(&str, &str); 2] =
    [("roman_republic", "roman_field_commander"), ("carthage", "carthage_sword_commander")];
/// Each stands on both sides of the line to the middle, so that the seats are twins under every symmetry.
const TROOPS: [(&str, [f64; 2]); 3] = [("swordsman", [12.0, 4.0]), ("archer", [9.0, 2.0]), ("spearman", [15.0, 6.0])];
const COMMANDER: Point = Point::splat(11.0);
const BUILDER: Point = Point::splat(6.0);
const ORE: [f64; 2] = [-9.0, 3.0];

/// Where a seat's roads meet. The game's editor warns of a road that ends more than 10.3 from a barracks.
const FORECOURT: Point = Point::splat(7.0);

struct Seat {
    base: Point,
    /// The signs of the way to the middle.
    inwards: Point,
}

impl Seat {
    fn at(&self, offset: Point) -> Point {
        self.base + offset * self.inwards
    }
}

pub(super) fn elements(count: u8, grid: MapGrid) -> Vec<Snippet> {
    let seats = seats(count, grid);
    let mut elements = Vec::new();
    for ((seat, number), (nation, commander)) in seats.iter().zip(1..).zip(ARMIES.into_iter().cycle()) {
        let player = Some(Player(number));
        let both_sides = |[along, across]: [f64; 2]| [Point::new(along, across), Point::new(across, along)];
        let troops = TROOPS.into_iter().flat_map(|(name, offset)| both_sides(offset).map(|offset| (name, offset)));
        let troops = [(commander, COMMANDER), ("builder", BUILDER)].into_iter().chain(troops);
        let barracks = building::new(building::BARRACKS, seat.base, player, grid);
        for mut force in troops.map(|(name, offset)| spawn::new(name, seat.at(offset), player, grid)).chain([barracks])
        {
            force.set(NATION, nation);
            elements.push(force);
        }
        elements.extend(both_sides(ORE).map(|offset| prop::new(prop::IRON_ORE, seat.at(offset), 1.0, grid)));
    }
    let stops: Vec<Point> = seats.iter().map(|seat| seat.at(FORECOURT)).collect();
    let roads: Vec<[Point; 2]> = match stops[..] {
        [one, other] => vec![[one, other]],
        // On a wide map three seats sit in a row, and a ring would run through the middle one.
        [_, _, _] => stops.iter().map(|&stop| [stop, grid.middle().floor()]).collect(),
        _ => stops.iter().zip(stops.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]).collect(),
    };
    elements.extend(roads.iter().map(|ends| road::new(ends, grid)));
    elements
}

/// Clockwise from the north-west.
fn seats(count: u8, grid: MapGrid) -> Vec<Seat> {
    let last = grid.area().last().centre();
    let inset = (0.13 * last).round().max(Point::splat(14.0));
    let corner = |east: f64, south: f64| {
        let inwards = Point::new(east, south);
        Seat { base: grid.middle() - (grid.middle() - inset) * inwards, inwards }
    };
    match count {
        0..=2 => vec![corner(1.0, 1.0), corner(-1.0, -1.0)],
        3 => {
            let north = Point::new(grid.middle().x.floor(), inset.y);
            let rows = (inset.y as i32..=(last.y - inset.y) as i32).map(f64::from);
            let error = |row: &f64| {
                (share_of_first([north, inset.with_y(*row), Point::new(last.x - inset.x, *row)], last) - 1.0 / 3.0)
                    .abs()
            };
            let row = rows
                .rev()
                .map(|row| (error(&row), row))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(inset.y, |(_, row)| row);
            let southern = |seat: Seat| Seat { base: seat.base.with_y(row), ..seat };
            vec![Seat { base: north, inwards: Point::ONE }, southern(corner(-1.0, -1.0)), southern(corner(1.0, -1.0))]
        }
        _ => vec![corner(1.0, 1.0), corner(-1.0, 1.0), corner(-1.0, -1.0), corner(1.0, -1.0)],
    }
}

/// Of a bare map whose last cell is `last`: about the share that is fewer steps from the first base than from the others.
fn share_of_first(bases: [Point; 3], last: Point) -> f64 {
    const SAMPLES: i32 = 64;
    let is_first = |sample: &Cell| {
        let steps = bases.map(|base| {
            let run = ((sample.centre() + 0.5) / f64::from(SAMPLES) * last - base).abs();
            run.max_element() + (std::f64::consts::SQRT_2 - 1.0) * run.min_element()
        });
        steps[0] < steps[1].min(steps[2])
    };
    Rect::sized(SAMPLES, SAMPLES).cells().filter(is_first).count() as f64 / f64::from(SAMPLES * SAMPLES)
}
