//! A straight stretch of wall. It is measured in cells, as the game's router has it.

use std::sync::Arc;

use crate::grid::{MapGrid, Motion, Point, Rect, Segment};
use crate::map::fields::{
    END, Field, GROUP, ID, NATION, PLAYER, POPULATION, START, STRUCTURE_TYPE, STRUCTURES, STYLE, TEAM, fields,
};
use crate::map::{
    Block, BlockKind, Element, ElementData, Entry, Extent, Frame, Handle, Kind, Map, MapLayer, OldList, Outline,
    Player, Snippet, Symbol, post_at, post_number, schema,
};

fields! {
    WIDTH = "width", "Width", Number(Size, Some(2.0)), "Keeps troops from starting so near. It blocks nothing more.";
}

pub const KIND: &Kind = &Kind {
    only_type: Some(TYPE_NAME),
    is_default: false,
    fields: &[STRUCTURE_TYPE, START, END, WIDTH, PLAYER, TEAM, NATION, POPULATION, STYLE, ID, GROUP],
    required: &[START, END],
    constraints: |catalog| schema::restrict_style(TYPE_NAME, catalog),
    old_list: Some(OldList { key: "walls", is_refused: true }),
    pick_order: 2,
    validate: |validator| validator.check_style(),
    ..Kind::new("wall", STRUCTURES, MapLayer::Structures, read)
};

const TYPE_NAME: &str = "wall_segment";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    /// As written.
    pub span: Segment,
    width: f64,
}

pub fn new(span: Segment, player: Option<Player>, grid: MapGrid) -> Snippet {
    Snippet::blank(KIND).between(span, grid).owned_by(player)
}

fn read(entry: Entry) -> Option<Arc<dyn ElementData>> {
    Some(Arc::new(Wall { span: entry.span()?, width: WIDTH.number(entry.node) }))
}

/// Then a wall along it is made of pieces that stand where they fall, and not of blocks on even cells.
pub fn is_slanted(span: Segment) -> bool {
    const MOST_DEGREES_OFF_AXIS: f64 = 0.5;
    span.length() > 2.0 && span.direction().abs().min_element() > MOST_DEGREES_OFF_AXIS.to_radians().sin()
}

impl Wall {
    pub fn is_slanted(&self) -> bool {
        is_slanted(self.span)
    }

    /// Its middle line, where the game builds it.
    pub fn line(&self) -> Segment {
        if self.is_slanted() {
            return self.span;
        }
        let start = post_at(self.span.start);
        let end = post_at(self.span.end);
        let run = (end - start).abs();
        Segment { start, end: if run.x >= run.y { end.with_y(start.y) } else { end.with_x(start.x) } }
    }

    fn frame(&self) -> Frame {
        let line = self.line();
        // A block covers the cells beside its own.
        Frame { centre: line.at(0.5), half_size: Point::new(line.length() / 2.0 + 1.5, 1.5), turn: line.direction() }
    }
}

/// Squares at the ends of `steps` even steps along a line, less those that are far off the map.
fn squares(line: Segment, steps: f64, half_side: f64, map: Rect) -> impl Iterator<Item = Extent> {
    let nearest = (line.nearest_share(map.centre()) * steps) as i64;
    let reach = i64::from(map.width() + map.depth());
    let near = (nearest - reach).max(0)..=(nearest + reach).min(steps as i64);
    near.map(move |step| Extent::square(line.at(step as f64 / steps), half_side))
}

/// A row of squares that touch, along one axis, as one box.
fn row(line: Segment, half_side: f64) -> Extent {
    Extent::square(line.start, half_side).union(Extent::square(line.end, half_side))
}

impl ElementData for Wall {
    fn outline(&self, _: &Element, _: &Map) -> Outline {
        Outline::Box(self.frame())
    }

    fn middle(&self) -> Option<Point> {
        Some(self.span.at(0.5))
    }

    fn blocks(&self, grid: MapGrid) -> Vec<Block> {
        /// In cells, at most.
        const BETWEEN_PIECES: f64 = 1.9;
        let line = self.line();
        if !self.is_slanted() {
            let posts = Rect::between(post_number(line.start), post_number(line.end));
            return vec![Block { posts, ..Block::new(BlockKind::Wall, row(line, 1.0)) }];
        }
        let half_side = line.direction().abs().element_sum();
        let pieces = squares(line, (line.length() / BETWEEN_PIECES).ceil(), half_side, grid.area());
        pieces.map(|piece| Block::new(BlockKind::Wall, piece)).collect()
    }

    fn plots(&self, grid: MapGrid) -> Vec<Extent> {
        let half_side = self.width.max(2.0) / 2.0;
        if self.span.start.cmpeq(self.span.end).any() {
            return vec![row(self.span, half_side)];
        }
        squares(self.span, (self.span.length() / 2.0).ceil().max(1.0), half_side, grid.area()).collect()
    }

    fn uses(&self, field: Field) -> bool {
        field != POPULATION
    }

    fn course(&self) -> Option<Vec<Point>> {
        Some(vec![self.line().start, self.line().end])
    }

    fn is_fortification(&self) -> bool {
        true
    }

    fn settle(&self, snippet: &mut Snippet, motion: Motion, grid: MapGrid) {
        let transform = |line: Segment| Segment { start: motion.point(line.start), end: motion.point(line.end) };
        let line_if_unrounded = Self { span: transform(self.span), ..*self }.line();
        if self.line() != self.span && line_if_unrounded != transform(self.line()) {
            snippet.set_ends(self.line(), grid);
        }
    }

    fn symbols(&self, _: MapGrid) -> Vec<Symbol> {
        vec![Symbol::Wall(self.frame())]
    }

    fn handles(&self, _: &Element, _: &Map, _: f64) -> Vec<Handle> {
        Handle::at_ends(self.span).into()
    }
}
