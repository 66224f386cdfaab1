//! The ground that structures take up. Everything is in cells.

use crate::grid::{Cell, OnMap, Point, Rect};

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub centre: Point,
    pub half_size: Point,
}

impl Extent {
    pub fn square(centre: Point, half_side: f64) -> Self {
        Self { centre, half_size: Point::splat(half_side) }
    }

    /// The cells that it overlaps. One whose edge it only meets is not among them.
    pub fn touched(self) -> Rect {
        let reach = self.half_size + 0.4999;
        cells_from((self.centre - reach).floor() + 1.0, (self.centre + reach).ceil() - 1.0)
    }

    /// The cells whose centres are in it, or on its edge.
    pub fn covered(self) -> Rect {
        cells_from((self.centre - self.half_size).ceil(), (self.centre + self.half_size).floor())
    }

    pub fn grown(self, by: f64) -> Self {
        Self { half_size: self.half_size + by, ..self }
    }

    /// The smallest that holds both.
    pub fn union(self, other: Self) -> Self {
        let low = (self.centre - self.half_size).min(other.centre - other.half_size);
        let high = (self.centre + self.half_size).max(other.centre + other.half_size);
        Self { centre: low.midpoint(high), half_size: (high - low) / 2.0 }
    }

    pub fn distance(self, point: Point) -> f64 {
        ((point - self.centre).abs() - self.half_size).max(Point::ZERO).length()
    }
}

fn cells_from(first: Point, last: Point) -> Rect {
    if first.cmple(last).all() { Rect::between(first.cell(), last.cell()) } else { Rect::EMPTY }
}

/// What a structure, or one part of one, puts in the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub kind: BlockKind,
    /// Nothing reopens a cell that this touches, not even a ramp or a deck.
    pub footprint: Extent,
    /// Where it reaches beyond its footprint.
    pub body: Option<Extent>,
    /// Kept clear round the footprint.
    pub margin: f64,
    /// The posts that its owner holds by it, counted in posts.
    pub posts: Rect,
}

/// What stands on blocked cells. Where several do, the last of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum BlockKind {
    Prop,
    Building,
    Tower,
    Wall,
    Gate,
}

impl Block {
    pub fn new(kind: BlockKind, footprint: Extent) -> Self {
        Self { kind, footprint, body: None, margin: 0.0, posts: Rect::EMPTY }
    }

    /// Its footprint and its body together.
    pub fn core(&self) -> Extent {
        self.body.map_or(self.footprint, |body| body.union(self.footprint))
    }

    /// The cells that it blocks, until some are reopened.
    pub fn cells(&self) -> Rect {
        Self { footprint: self.footprint.grown(self.margin), ..*self }.core().touched()
    }

    /// Whether the game takes any notice of it on a map with these cells.
    pub fn is_on(&self, map: Rect) -> bool {
        let Extent { centre, half_size } = self.footprint.grown(self.margin);
        (centre + half_size).cmpge(map.first().centre()).all() && (centre - half_size).cmple(map.last().centre()).all()
    }
}

/// The nearest of the even cells, on which the game stands the blocks of a wall. An odd one goes away from zero.
pub fn post_at(point: Point) -> Point {
    (point.round() / 2.0).round() * 2.0
}

/// Counted in posts, so that neighbours differ by one.
pub fn post_number(point: Point) -> Cell {
    (post_at(point) / 2.0).cell()
}
