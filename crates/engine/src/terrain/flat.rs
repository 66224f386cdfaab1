//! The plain ellipses among `terrain` entries: flats, scrub and ponds.

use super::curves::{lerp, smooth};
use super::erosion::Wear;
use super::land::{Access, Cover, LandCell};
use crate::grid::{Cell, Grid, MapGrid, OnMap, Point, Rect};
use crate::terrain::{Flat, Footprint};

/// In cells.
pub fn half_axes(footprint: &Footprint, grid: MapGrid) -> Point {
    let half =
        |side: Option<f64>| side.map_or((footprint.radius / grid.tile).max(1.0), |side| side / (2.0 * grid.tile));
    Point::new(half(footprint.width), half(footprint.depth))
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filling {
    Flat(Flat),
    Scrub,
    Pond,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ellipse {
    centre: Point,
    half_axes: Point,
    turn: Point,
    filling: Filling,
    pub bounds: Rect,
}

impl Ellipse {
    pub fn new(footprint: &Footprint, filling: Filling, grid: MapGrid) -> Self {
        let centre = footprint.centre;
        let half_axes = half_axes(footprint, grid);
        let turn = Point::towards(footprint.rotation);
        let reach = Point::new((half_axes * turn).length(), (half_axes * turn.perp()).length());
        let bounds = Rect::around([centre - reach, centre + reach], 0.0).intersection(grid.area());
        Self { centre, half_axes, turn, filling, bounds }
    }

    pub fn lay(&self, land: &mut Grid<LandCell>, bedrock: impl Fn(Cell) -> Option<f32>) {
        let lift = bedrock(self.centre.cell());
        land.update(self.bounds, |cell, land| {
            let out = ((cell.centre() - self.centre).rotate_back(self.turn) / self.half_axes).length();
            match self.filling {
                _ if out > 1.0 => {}
                Filling::Flat(flat) => level(&flat, out, lift.is_some(), land),
                Filling::Scrub if land.cover == Cover::Ground && !land.farmland => land.cover = Cover::Scrub,
                Filling::Scrub => {}
                Filling::Pond => {
                    *land = LandCell {
                        cover: Cover::Water,
                        height: 0.0,
                        lift: lift.unwrap_or(0.0),
                        wear: Wear::default(),
                        ..*land
                    }
                }
            }
        });
    }
}

/// `out` runs from 0 at the flat's centre to 1 at its edge.
fn level(flat: &Flat, out: f64, has_bedrock: bool, land: &mut LandCell) {
    let weight = smooth((1.0 - out) / flat.taper);
    let present = f64::from(land.height);
    let lift = f64::from(land.lift);
    let top = if flat.raise {
        (present + lift).max(lerp(lift, flat.height, weight))
    } else {
        lerp(present + lift, flat.height, weight)
    };
    // On a heightmap it becomes the ground itself, so that hills rise from it and water lies on it.
    let height = if has_bedrock { (1.0 - weight) * present } else { top };
    land.height = height as f32;
    land.lift = (top - height) as f32;
    land.wear = land.wear.times(1.0 - weight);
    // Even with `raise`: that is how a flat cuts a way through a rim or a mountain.
    if weight >= 0.5 {
        land.cover = Cover::Ground;
        land.access = Access::None;
        land.wear = Wear::default();
    }
    land.farmland |= flat.fields && out <= 1.0 - flat.taper;
}
