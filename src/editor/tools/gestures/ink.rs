//! What a stroke does with the ink in hand.

use hillwright_engine::grid::{Cell, CellSet, OnMap, Point, Rect, Span, Spans};
use hillwright_engine::map::text::Edit;
use hillwright_engine::map::{ByFlag, Painting};
use hillwright_engine::shaping::ground;

use crate::editor::state::{Draft, EditorContext, Ink};
use crate::editor::tools::{BrushStroke, Proposal};

pub fn propose(stroke: &BrushStroke, editor: &EditorContext) -> Proposal {
    let map = editor.map().clone();
    let palette = editor.open_map.palette().clone();
    let images = editor.images();
    let ink = editor.settings.tools.ink.clone();
    let stamped = editor.settings.tools.stamped();
    let stroke = stroke.clone();
    Proposal::of(Draft::new(move || {
        let mirrored = stroke.on_map(map.grid, &images);
        let cells = &mirrored.cells;
        match &ink {
            &Ink::Flag(flag) => {
                let verb = if stroke.erases { "Clear" } else { "Flag" };
                let changes = ground::set_flags(&map, flag, &mirrored.applied_to(&map.painting.flags[flag]));
                Edit::new(format!("{verb} {}", flag.field().label.to_lowercase()), changes)
            }
            _ if stroke.erases => {
                let outlined = stamped.map(|shape| images.cells(&swept(&stroke.cells, shape).within(map.grid.area())));
                Edit::new("Erase hexagrams", [ground::erase(outlined.as_ref().unwrap_or(cells))])
            }
            &Ink::Hexagram(hexagram) => Edit::new(
                format!("Paint {}", palette[hexagram].name),
                [ground::paint(&cells.filter_map(|()| Some(hexagram)))],
            ),
            Ink::Mix(mix) => {
                // A cell and its twins draw the same lot.
                let lot = |cell: Cell| images.points(cell.centre()).map(Point::cell).fold(cell, Cell::min);
                Edit::new(
                    format!("Paint {}", mix.name),
                    [ground::paint(&mix.lay(&palette, cells, &map.painting.hexagrams, stroke.seed, lot))],
                )
            }
            Ink::Pattern(pattern) => {
                let shape = stamped.unwrap_or(Rect::of(Cell::default()));
                let cells = swept(&stroke.cells, shape).within(map.grid.area());
                let corner =
                    stamped.map_or(cells.bounds().first(), |shape| stroke.first.offset(shape.west, shape.north));
                let laid = images.painting(&repeated(pattern, corner, &cells));
                Edit::new("Paint a pattern", ground::set_painting(&map, &map.painting.painted(&laid)))
            }
        }
    }))
}

/// The cells that a shape round (0, 0) covers from each of these.
pub fn swept(cells: &CellSet, shape: Rect) -> CellSet {
    let covered = |span: Span| {
        Rect::between(
            span.bounds().first().offset(shape.west, shape.north),
            span.bounds().last().offset(shape.last().x, shape.last().z),
        )
    };
    cells.iter().map(|span| CellSet::of_rect(covered(span))).collect()
}

/// On `cells`, with one of the copies beginning at `corner`.
fn repeated(pattern: &Painting, corner: Cell, cells: &CellSet) -> Painting {
    fn layer<T: Copy + PartialEq>(own: &Spans<T>, cells: &CellSet, source: impl Fn(Cell) -> Cell) -> Spans<T> {
        cells.cells().filter_map(|cell| Some(Span::of(cell, own.get(source(cell))?))).collect()
    }
    let size = pattern.cells().bounds();
    let source = |cell: Cell| {
        Cell::new((cell.x - corner.x).rem_euclid(size.width()), (cell.z - corner.z).rem_euclid(size.depth()))
    };
    Painting {
        hexagrams: layer(&pattern.hexagrams, cells, source),
        flags: ByFlag::from_fn(|flag| layer(&pattern.flags[flag], cells, source)),
    }
}
