//! Marks that tell things apart without colour. Positions are in cells, and `scale` is pixels to a cell.

use glam::Vec2;
use hillwright_engine::grid::Direction;
use hillwright_engine::ground::{Grade, GroundCell};
use hillwright_engine::terrain::{Class, Dressing};

use crate::swatch::Material;

/// From this many pixels a cell there is room for outlines and patterns.
pub const DETAILED: f32 = 3.0;

#[inline]
pub fn fraction(value: f32) -> f32 {
    let fraction = value - value as i32 as f32;
    if fraction < 0.0 { fraction + 1.0 } else { fraction }
}

pub fn axis(way: Direction) -> Vec2 {
    Vec2::new(way.offset().0 as f32, way.offset().1 as f32)
}

/// How a tint or a flag is laid on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    #[default]
    Wash,
    Rising,
    Falling,
    Upright,
    Mesh,
    Dots,
}

impl Pattern {
    #[inline]
    pub fn covers_pixel(self, x: i32, y: i32) -> bool {
        let on_stripe = |slant: i32| (x + slant * y).rem_euclid(7) < 2;
        match self {
            Self::Wash => true,
            Self::Rising => on_stripe(1),
            Self::Falling => on_stripe(-1),
            Self::Upright => on_stripe(0),
            Self::Mesh => on_stripe(1) || on_stripe(-1),
            Self::Dots => x.rem_euclid(5) < 2 && y.rem_euclid(5) < 2,
        }
    }

    /// Counted from the map's corner, so that it runs on from one raster to the next.
    #[inline]
    pub(crate) fn covers(self, at: Vec2, scale: f32) -> bool {
        let pixel = ((at + 0.5) * scale).as_ivec2();
        self.covers_pixel(pixel.x, pixel.y)
    }
}

/// How much lighter or darker a material is at a position.
#[inline]
pub fn of_material(Material(class, dressing): Material, at: Vec2, scale: f32) -> f32 {
    match (class, dressing) {
        (Class::Wood, _) => treetops(at / if scale >= 6.0 { 1.7 } else { 3.4 }),
        _ if scale < DETAILED => 0.0,
        (Class::Water, _) => ripples(at, scale),
        (Class::Ford, _) => stones(at),
        (_, Dressing::Farmland) => -0.08 * f32::from(fraction(at.y) < 0.35),
        _ => 0.0,
    }
}

/// A round crown, lit from the north-west, in each square of a staggered grid.
fn treetops(at: Vec2) -> f32 {
    let row = (at.y + 8.0) as i32;
    let at = Vec2::new(at.x + 0.5 * (row % 2) as f32, at.y);
    let jitter =
        ((at.x + 8.0) as i32).wrapping_mul(7919).wrapping_add(row.wrapping_mul(104_729)).wrapping_mul(0x2545_F491);
    let centre = 0.5 + Vec2::new((jitter >> 28) as f32, (jitter << 4 >> 28) as f32) / 90.0;
    let from_centre = Vec2::new(fraction(at.x), fraction(at.y)) - centre;
    let inside = ((0.42 - from_centre.length()) * 9.0).clamp(0.0, 1.0);
    -0.18 + inside * (0.22 - 0.45 * (from_centre.x + from_centre.y))
}

/// A pebble in every other cell.
fn stones(at: Vec2) -> f32 {
    let from_centre = Vec2::new(fraction(at.x + 0.5), fraction(at.y + 0.5)) - 0.5;
    let has_stone = ((at.x + 8.5) as i32 + (at.y + 8.5) as i32) % 2 == 0;
    if has_stone && from_centre.length() < 0.24 { -0.3 } else { 0.0 }
}

/// Short waves on every other row.
fn ripples(at: Vec2, scale: f32) -> f32 {
    let wave = (at.y + 0.14 * (2.4 * at.x).sin()) / 2.0;
    let is_dash = fraction(at.x / 5.0 + 0.37 * (wave + 8.0) as i32 as f32) < 0.45;
    if is_dash { 0.3 * (1.0 - (fraction(wave) - 0.5).abs() * 2.0 * scale).max(0.0) } else { 0.0 }
}

/// The ink, from 0 to 1, of a ramp's arrow, a broken ramp's cross or a crag's peak. `within` is from the cell's centre.
pub fn emblem(ground: GroundCell, within: Vec2, scale: f32) -> f32 {
    let stroke = |distance: f32| (0.07 * scale + 0.7 - distance * scale).clamp(0.0, 1.0);
    match ground.grade {
        _ if scale < DETAILED => 0.0,
        Grade::Ramp { up, .. } => {
            let ahead = within.dot(axis(up));
            let aside = within.perp_dot(axis(up)).abs();
            let head = stroke((ahead + aside - 0.3).abs() * 0.7) * f32::from(aside < 0.3);
            head.max(stroke(aside) * f32::from(ahead.abs() < 0.3))
        }
        Grade::Dead | Grade::Ambiguous => {
            stroke((within.x.abs() - within.y.abs()).abs() * 0.7) * f32::from(within.x.abs() < 0.3)
        }
        Grade::Flat(_) if ground.is_crag => {
            stroke((within.y + 0.28 - 1.6 * within.x.abs()).abs() * 0.5) * f32::from(within.y < 0.28)
        }
        Grade::Flat(_) => 0.0,
    }
}
