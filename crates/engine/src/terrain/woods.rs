//! Woods, and the roads that lead through them.

use std::f64::consts::TAU;

use super::noise::hash;
use super::outlines::Ripples;
use super::{Class, Dressing, TerrainCell};
use crate::grid::{DirtyRegion, Grid, MapGrid, OnMap, Point, Rect, Segment};
use crate::terrain::{Feature, Inset, Wood};

/// The most that a wood's edge strays from its circle, as a share of the radius.
const WANDER: f64 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub struct WoodOutline {
    centre: Point,
    radius: f64,
    ripples: Ripples<3>,
}

impl WoodOutline {
    pub fn of(wood: &Wood) -> Self {
        let bits = hash((wood.written * 4.0).cell());
        let bits = (bits ^ bits >> 13).wrapping_mul(1_540_483_477);
        let phase = TAU * f64::from((bits ^ bits >> 15) & 0xFFFF) / 65536.0;
        let ripples = Ripples::new([(2, 0.10, phase), (3, 0.06, 2.0 * phase + 1.3), (5, 0.04, 3.0 * phase + 2.1)]);
        Self { centre: wood.centre, radius: wood.radius, ripples }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around([self.centre], self.radius * (1.0 + WANDER))
    }

    pub fn contains(&self, point: Point) -> bool {
        let out = point.distance(self.centre) / self.radius - 1.0;
        out < -WANDER || out <= WANDER && out <= self.ripples.at((point - self.centre).normalize_or(Point::X))
    }
}

/// One straight piece of road, in cells.
#[derive(Clone, Copy, PartialEq)]
struct Paving {
    line: Segment,
    half_width: f64,
}

/// Woods and the roads that cut through them, ready to be laid on the land.
#[derive(Default)]
pub struct Woods {
    woods: Vec<WoodOutline>,
    roads: Vec<Paving>,
}

impl Woods {
    pub fn lay(features: &[Feature], grid: MapGrid) -> Self {
        // The game compares a road's world position with cells, without the tile size. They agree only at size 1.
        let misread = |point: Point| grid.world(point) + grid.middle();
        let mut laid = Self::default();
        for feature in features {
            match *feature {
                Feature::Wood(wood) => laid.woods.push(WoodOutline::of(wood)),
                Feature::Road(road) => laid.roads.extend(Segment::along(&road.course).map(|line| Paving {
                    line: Segment { start: misread(line.start), end: misread(line.end) },
                    half_width: road.width / 2.0,
                })),
                Feature::Hill(_)
                | Feature::Mountain(_)
                | Feature::Flat(_)
                | Feature::Scrub(_)
                | Feature::Pond(_)
                | Feature::Lake(_)
                | Feature::River(_)
                | Feature::Ford(_)
                | Feature::Bridge(_) => {}
            }
        }
        laid
    }

    pub fn add_differences(&self, old: &Self, stale: &mut DirtyRegion) {
        stale.add_differences(&old.woods, &self.woods, WoodOutline::bounds);
        stale.add_differences(&old.roads, &self.roads, |road| road.line.bounds(road.half_width + Inset::REACH));
    }

    /// Whether a point is within `reach` cells of a road's edge.
    pub fn is_by_road(&self, point: Point, reach: f64) -> bool {
        self.roads.iter().any(|road| road.line.distance(point) <= road.half_width + reach)
    }

    pub fn plant(&self, cells: &mut Grid<TerrainCell>) {
        let area = cells.area();
        // Far quicker than asking each road for its rows.
        let near = |Paving { line, half_width }: &&Paving| {
            let reach = half_width + Inset::REACH;
            line.start.y.min(line.end.y) - reach <= area.south.into()
                && line.start.y.max(line.end.y) + reach >= area.north.into()
        };
        for road in self.roads.iter().filter(near) {
            for row in road.line.rows_within(road.half_width + Inset::REACH, area) {
                cells.update(row, |at, cell| {
                    let inset = road.half_width - road.line.distance(at.centre());
                    // Over water only a deck is a way.
                    if !matches!(cell.class, Class::Water | Class::Ford) {
                        cell.in_way.unite(inset);
                    }
                    if cell.class != Class::Ford && inset >= 0.0 {
                        cell.dressing = Dressing::Road;
                    }
                });
            }
        }
        for wood in &self.woods {
            cells.update(wood.bounds(), |at, cell| {
                let takes_trees = matches!(cell.class, Class::Ground | Class::Crown | Class::Ford)
                    && matches!(cell.dressing, Dressing::None | Dressing::Scrub);
                if takes_trees && wood.contains(at.centre()) {
                    cell.class = Class::Wood;
                }
            });
        }
    }
}
