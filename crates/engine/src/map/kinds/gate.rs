//! A gate in a wall. Like a wall it is measured in cells, as the game's router has it.

use std::sync::Arc;

use crate::grid::{Direction, MapGrid, OnMap, Point, Rect};
use crate::map::fields::{
    FACING, Field, GROUP, ID, NATION, PLAYER, POPULATION, STRUCTURE_TYPE, STRUCTURES, STYLE, TEAM, X, Z,
};
use crate::map::{
    Block, BlockKind, Element, ElementData, Entry, Extent, Frame, Handle, Kind, Map, MapLayer, Outline, Player,
    Snippet, Symbol, post_number, schema,
};

pub const KIND: &Kind = &Kind {
    only_type: Some(TYPE_NAME),
    is_default: false,
    fields: &[STRUCTURE_TYPE, X, Z, FACING, PLAYER, TEAM, NATION, POPULATION, STYLE, ID, GROUP],
    required: &[X, Z],
    constraints: |catalog| schema::restrict_style(TYPE_NAME, catalog),
    pick_order: 1,
    validate: |validator| validator.check_style(),
    ..Kind::new("gate", STRUCTURES, MapLayer::Structures, read)
};

const TYPE_NAME: &str = "wall_gate";
/// Of its footprint: along its run, and across.
const HALF_SIZE: Point = Point::new(4.5, 1.5);
const MARGIN: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WallGate {
    pub centre: Point,
    /// East or south, like the wall that it stands in. A gate is never oblique.
    pub run: Direction,
}

pub fn new(gate: WallGate, player: Option<Player>, grid: MapGrid) -> Snippet {
    let mut snippet = Snippet::blank(KIND);
    gate.write(&mut snippet, grid);
    snippet.owned_by(player)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    let runs_south = (45.0..135.0).contains(&FACING.number(entry.node).rem_euclid(180.0));
    Some(Arc::new(WallGate {
        centre: entry.given_centre()?,
        run: if runs_south { Direction::South } else { Direction::East },
    }))
}

impl WallGate {
    /// One that runs as nearly along `direction` as a gate can.
    pub fn along(centre: Point, direction: Point) -> Self {
        Self { centre, run: if direction.x.abs() >= direction.y.abs() { Direction::East } else { Direction::South } }
    }

    /// The way through it: south or east.
    pub fn across(self) -> Direction {
        if self.run == Direction::East { Direction::South } else { Direction::East }
    }

    pub fn turned(self) -> Self {
        Self { run: self.across(), ..self }
    }

    /// How far a point is from the centre: along the run, and across it.
    pub fn offset(self, point: Point) -> Point {
        let offset = point - self.centre;
        Point::new(offset.dot(self.run.vector()), offset.dot(self.across().vector()))
    }

    /// The line of cells through it, `reach` to each side of its middle.
    pub fn passage(self, reach: i32) -> Rect {
        let aside = self.across().vector() * f64::from(reach);
        let middle = self.centre.round();
        Rect::between((middle - aside).cell(), (middle + aside).cell())
    }

    pub fn block(self) -> Block {
        let half_size = self.run.vector() * HALF_SIZE.x + self.across().vector() * HALF_SIZE.y;
        let post = post_number(self.centre);
        Block {
            margin: MARGIN,
            posts: Rect::between(post.step(self.run), post.step(self.run.opposite())),
            ..Block::new(BlockKind::Gate, Extent { centre: self.centre, half_size })
        }
    }

    /// Leaves a rotation that gives the same run as it is.
    pub fn write(self, snippet: &mut Snippet, grid: MapGrid) {
        let written = grid.written(self.centre);
        snippet.set_number(X, written.x);
        snippet.set_number(Z, written.y);
        if snippet.read(grid).and_then(|element| element.get::<Self>().copied()).is_none_or(|gate| gate.run != self.run)
        {
            snippet.set_number(FACING, self.facing());
        }
    }

    fn facing(self) -> f64 {
        if self.run == Direction::East { 0.0 } else { 90.0 }
    }
}

impl ElementData for WallGate {
    fn outline(&self, _: &Element, _: &Map) -> Outline {
        Outline::Box(self.block().footprint.into())
    }

    fn uses(&self, field: Field) -> bool {
        field != POPULATION
    }

    fn name(&self) -> Option<String> {
        Some(TYPE_NAME.into())
    }

    fn blocks(&self, _: MapGrid) -> Vec<Block> {
        vec![self.block()]
    }

    /// The game forgets to turn it.
    fn plots(&self, _: MapGrid) -> Vec<Extent> {
        vec![Extent { centre: self.centre, half_size: HALF_SIZE }]
    }

    fn is_fortification(&self) -> bool {
        true
    }

    /// Halfway between two runs, the mirrored angle would count as the other one.
    fn flip(&self, snippet: &mut Snippet, _: MapGrid) {
        if snippet.number(FACING).is_some_and(|degrees| degrees.rem_euclid(90.0) == 45.0) {
            snippet.set_number(FACING, self.facing());
        }
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        vec![Symbol::Gate(Frame { centre: self.centre, half_size: HALF_SIZE, turn: self.run.vector() })]
    }

    fn handles(&self, _: &Element, _: &Map, gap: f64) -> Vec<Handle> {
        vec![Frame::from(self.block().footprint).rotation_handle(gap)]
    }
}
