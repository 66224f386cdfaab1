//! Random maps and edits for the property tests.

use hillwright_engine::grid::{CellSet, Coordinates, MapGrid, Mirror, Motion, OnMap, Point, Rect};
use hillwright_engine::ground::Hexagram;
use hillwright_engine::map::text::{Change, Edit, JsonPath};
use hillwright_engine::map::{Flag, Map, Snippet, kinds};
use hillwright_engine::shaping::{self, ground, hill};
use hillwright_engine::terrain::RaisedHill;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::{Choices, at, hill_presets};

pub fn grid(random: &mut Choices, sides: std::ops::Range<i32>) -> MapGrid {
    let coordinates = random.choice([Coordinates::Cells, Coordinates::World]).unwrap();
    let tile = random.choice([1.0, 1.0, 2.0, 0.5, 1.3]).unwrap();
    MapGrid { width: random.i32(sides.clone()), depth: random.i32(sides), tile, coordinates }
}

pub fn point(random: &mut Choices, grid: MapGrid) -> Point {
    at(random.i32(0..grid.width), random.i32(0..grid.depth)).centre()
}

pub fn blot(random: &mut Choices, grid: MapGrid) -> CellSet {
    let corner = point(random, grid);
    let cells = if random.bool() {
        CellSet::disc(corner, 6.0 * random.f64())
    } else {
        CellSet::of_rect(Rect::between(corner.cell(), corner.cell().offset(random.i32(0..9), random.i32(0..9))))
    };
    cells.within(grid.area())
}

pub fn snippet(random: &mut Choices, grid: MapGrid) -> Snippet {
    let centre = point(random, grid);
    let [start, bend, end] = [(); 3].map(|()| grid.pair(point(random, grid)));
    let size = |random: &mut Choices| f64::from(random.i32(4..24)) * grid.tile;
    let placed = |kind, keys: Value| Snippet::new(kind, crate::with(grid.position(centre), keys));
    match random.u8(0..16) {
        0 | 1 => random.choice(hill_presets()).unwrap().at(centre, grid),
        2 => placed(kinds::mountain::KIND, json!({"type": "mountain", "radius": size(random) / 3.0, "height": 5})),
        3 | 4 => {
            let keys = json!({"type": "flat", "width": size(random), "depth": size(random), "height": random.i32(-4..7), "taper": 0.8, "raise": random.bool()});
            placed(kinds::flat::KIND, keys)
        }
        5 => placed(kinds::lake::KIND, json!({"width": size(random) / 2.0, "depth": size(random) / 2.0})),
        6 => Snippet::new(kinds::river::KIND, json!({"start": start, "waypoints": [bend], "end": end, "width": 2})),
        7 => Snippet::new(kinds::bridge::KIND, json!({"start": start, "end": end})),
        8 => Snippet::new(kinds::road::KIND, json!({"start": start, "end": end})),
        9 => placed(kinds::wood::KIND, json!({"radius": 4})),
        10 => placed(
            kinds::spawn::KIND,
            json!({"type": random.choice(["archer", "spearman"]), "player_id": random.u8(1..3)}),
        ),
        11 => placed(kinds::building::KIND, json!({"type": "barracks", "rotation": random.i32(0..4) * 30})),
        12 => placed(kinds::gate::KIND, json!({"type": "wall_gate", "player_id": random.u8(1..3)})),
        13 => placed(kinds::prop::KIND, json!({"type": "ruins", "rotation": random.i32(0..4)})),
        14 => placed(kinds::raft::KIND, json!({})),
        _ => Snippet::new(kinds::wall::KIND, json!({"type": "wall_segment", "start": start, "end": end})),
    }
}

/// Something that a map maker might do.
pub fn edit(random: &mut Choices, map: &Map) -> Edit {
    let grid = map.grid;
    let element = random.choice(&map.elements);
    let hills: Vec<_> = map.hills().collect();
    let cells = blot(random, grid);
    let hill = random.choice(&hills);
    let paint = |king_wen: u8, cells: &CellSet| {
        Edit::new("Paint", [ground::paint(&cells.filter_map(|()| Hexagram::new(king_wen)))])
    };
    match (random.u8(0..14), element, hill) {
        (0, Some(element), _) => shaping::delete(&[element]),
        (1, Some(element), _) => {
            shaping::transform(map, &[element], Motion::Shift(at(random.i32(-6..6), random.i32(-6..6)).centre()))
        }
        (2, Some(element), _) => {
            let motions = [
                Motion::Turn { degrees: 30.0, pivot: element.centre },
                random.choice(Mirror::VARIANTS.iter().copied()).unwrap().across(grid),
            ];
            shaping::transform(map, &[element], random.choice(motions).unwrap())
        }
        (3, _, Some((element, hill))) => {
            let raised = RaisedHill::new(hill, grid, None);
            let body = &raised.body;
            Edit::new(
                "Paint body",
                hill::paint_body(
                    map,
                    element,
                    &raised,
                    &if random.bool() { body.painted().painted(&cells) } else { body.painted().erased(&cells) },
                ),
            )
        }
        (4, _, Some((element, hill))) => {
            Edit::new("Paint entrances", hill::paint_entrances(map, element, hill, &cells.cells().take(3).collect()))
        }
        (5, Some(element), _) => Edit::new("Reorder", [Change::Reorder(element.path.clone(), 0)]),
        (6, ..) => paint(random.choice([52, 52, 29, 58, 26, 51]).unwrap(), &cells),
        (7, ..) => {
            let edges = map.painting.hexagrams.filter_map(|king_wen| [52, 29].contains(&king_wen).then_some(()));
            let sites: Vec<_> = edges.grown().erased(&edges).within(grid.area()).cells().collect();
            paint(53, &sites.into_iter().skip(random.usize(0..20)).take(random.usize(1..6)).collect())
        }
        (8, ..) => Edit::new("Erase", [ground::erase(&cells)]),
        (9, ..) => Edit::new("Flag", ground::set_flags(map, Flag::NoPass, &cells.cells().take(6).collect())),
        (10, ..) => Edit::new(
            "Level height",
            [Change::Set(JsonPath::of("level_height"), random.choice([0.5, 1.0, 1.6]).into())],
        ),
        _ => shaping::place(map, "Place", [snippet(random, grid)]).0,
    }
}

pub fn map(random: &mut Choices, sides: std::ops::Range<i32>, edits: usize) -> Map {
    (0..edits).fold(shaping::new_map("Random", grid(random, sides)).unwrap(), |map, _| {
        map.edited(&edit(random, &map)).unwrap()
    })
}
