//! The colour of each pixel of the shaded relief.

use glam::{Vec2, Vec3A};
use hillwright_engine::grid::{Cell, Grid, Layer, Rect};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::map::{Flag, Painting};
use hillwright_engine::terrain::Class;

use super::colour::{self, Rgb};
use super::patterns::{self, DETAILED, Pattern};
use super::swatch::{self, Border, FloatRgb, Material, Swatch, float};
use super::{Colouring, Raster, Tint};

/// Beyond this many pixels a cell, borders follow the cells' own edges.
const TRUE_CELLS: f32 = 16.0;
const SHADOW: Rgb = [58, 52, 62];
const SUNLIGHT: Rgb = [255, 250, 226];

#[inline]
fn mix(from: FloatRgb, to: Rgb, share: f32) -> FloatRgb {
    from + (float(to) - from) * share.clamp(0.0, 1.0)
}

/// A pixel before tiles, tints and light.
#[derive(Clone, Copy)]
struct Fill {
    colour: FloatRgb,
    material: Material,
    /// The share of it that is water.
    water: f32,
}

impl Fill {
    #[inline]
    fn plain(colour: FloatRgb, material: Material) -> Self {
        Self { colour, material, water: material.is_wet().into() }
    }
}

/// Where a column of pixels lies among the cells.
#[derive(Clone, Copy)]
struct Column {
    position: f32,
    cell: i32,
    /// The swatch whose centre is next to the west, and how far it is from there to the next.
    west: usize,
    across: f32,
}

/// Paints the pixels of one strip of a raster.
pub(super) struct Painter<'a> {
    raster: Raster,
    landscape: &'a Landscape,
    tints: &'a Layer<Tint>,
    swatches: Grid<Swatch>,
    columns: Vec<Column>,
    has_tiles: bool,
}

impl<'a> Painter<'a> {
    pub fn new(raster: Raster, pixels: Rect, landscape: &'a Landscape, tints: &'a Layer<Tint>) -> Self {
        let [first, last] = [pixels.first(), pixels.last()]
            .map(|pixel| raster.position(pixel))
            .map(|at| Cell::new(nearest(at.x), nearest(at.y)));
        let area = Rect::between(first, last).grown(1);
        let swatches = swatch::swatches(raster, area, landscape);
        let Painting { hexagrams, flags } = &landscape.map.painting;
        let has_tiles =
            hexagrams.has_any_in(area.rows()) || Flag::ALL.iter().any(|&flag| flags[flag].has_any_in(area.rows()));
        let column = |pixel: i32| {
            let position = raster.position(Cell::new(pixel, 0)).x;
            let west = nearest(position - 0.5);
            let cell = nearest(position).min(landscape.area().east - 1);
            Column { position, cell, west: (west - area.west) as usize, across: position - west as f32 }
        };
        Self { raster, landscape, tints, swatches, columns: pixels.columns().map(column).collect(), has_tiles }
    }

    pub fn paint_row(&self, first: Cell, out: &mut [[u8; 4]]) {
        let map = self.landscape.area();
        let area = self.swatches.area();
        let scale = self.raster.scale;
        let start = self.raster.position(first);
        let z = nearest(start.y).min(map.south - 1);
        let above = nearest(start.y - 0.5);
        let [own, north, south] = [z, above, above + 1].map(|z| self.swatches.stretch(z, area.columns()));
        // Blended from north to south once a cell, which leaves each pixel only west to east.
        let down = start.y - above as f32;
        let row: Vec<Swatch> =
            north.iter().zip(south).filter(|_| scale > 1.0).map(|(north, south)| north.towards(south, down)).collect();

        let is_plain = |(north, south): (&[Swatch], &[Swatch])| {
            [&north[1], &south[0], &south[1]].iter().all(|corner| corner.material == north[0].material)
        };
        let is_plain: Vec<bool> = north.windows(2).zip(south.windows(2)).take(row.len()).map(is_plain).collect();

        let tints = self.tints.row(z);
        let is_natural = matches!(self.raster.colouring, Colouring::Natural(_));
        for (&Column { position, cell, west, across }, out) in self.columns.iter().zip(out) {
            let (at, cell) = (Vec2::new(position, start.y), Cell::new(cell, z));
            let (Fill { mut colour, water, .. }, light) = if scale <= 1.0 {
                let swatch = &own[(cell.x - area.west) as usize];
                (Fill::plain(swatch.paint, swatch.material), swatch.relief.x)
            } else {
                let ends = &row[west..west + 2];
                let fill = if is_plain[west] {
                    Fill::plain(ends[0].paint.lerp(ends[1].paint, across), ends[0].material)
                } else {
                    let corners = [&north[west], &north[west + 1], &south[west], &south[west + 1]];
                    self.by_border(corners, Vec2::new(across, down))
                };
                let pattern = if is_natural { 0.0 } else { patterns::of_material(fill.material, at, scale) };
                (fill, with_contours(ends[0].relief.lerp(ends[1].relief, across), scale) + pattern)
            };
            if self.has_tiles {
                colour = self.tile(colour, cell, at);
            }
            let tint = tints[cell.x as usize];
            if tint.strength > 0 {
                let share = match tint.pattern {
                    Pattern::Wash => 1.0,
                    // Seen in perspective, stripes would make moiré.
                    _ if self.raster.colouring != Colouring::Relief => 0.6,
                    pattern if pattern.covers(at, scale) => 1.0,
                    _ => 0.23,
                };
                colour = mix(colour, tint.colour, share * f32::from(tint.strength) / 255.0);
            }
            *out = lit(colour, light, if is_natural { 255.0 * (1.0 - water) } else { 255.0 });
        }
    }

    fn by_border(&self, corners: [&Swatch; 4], within: Vec2) -> Fill {
        let Raster { scale, colouring, .. } = self.raster;
        let is_square = scale > TRUE_CELLS && colouring == Colouring::Relief;
        let Border { own, other, distance } =
            if is_square { Border::square(corners, within) } else { Border::smooth(corners, within) };
        let pixels_in = distance * scale;
        let share = (0.5 - pixels_in).max(0.0);
        let either = |test: fn(Material) -> bool| test(own.material) != test(other.material);
        let (ink, strength) = match colouring {
            Colouring::Natural(_) => (colour::INK, 0.0),
            _ if either(Material::is_wet) => (colour::SHORE, 0.7),
            _ if scale < DETAILED => (colour::INK, 0.0),
            // A line where walking stops, which is what a map maker looks for.
            _ if either(|material| material.0.is_walkable()) => (colour::INK, 0.4),
            _ if either(|material| material.is_way() || material.0 == Class::Ramp) => (colour::EARTH, 0.4),
            _ => (colour::INK, 0.0),
        };
        let wet = |swatch: &Swatch| f32::from(swatch.material.is_wet());
        Fill {
            colour: mix(own.paint.lerp(other.paint, share), ink, strength * (1.1 - pixels_in).min(1.0)),
            material: own.material,
            water: wet(own) + (wet(other) - wet(own)) * share,
        }
    }

    /// Hexagrams, their emblems, cliffs and flags.
    fn tile(&self, mut colour: FloatRgb, cell: Cell, at: Vec2) -> FloatRgb {
        let ground = &self.landscape.ground.cells;
        let scale = self.raster.scale;
        let within = at - Vec2::new(cell.x as f32, cell.z as f32);
        if let Some((mut tile, cover)) = colour::of_tile(self.landscape, cell) {
            let art = self.landscape.ground.palette.art.as_ref().filter(|_| scale >= DETAILED);
            if let Some((art, hexagram)) = art.zip(ground[cell].hexagram) {
                let [red, green, blue, alpha] = art.at(hexagram, (within + 0.5).into());
                tile = colour::mix(tile, [red, green, blue], f32::from(alpha) / 255.0);
            }
            colour = mix(mix(colour, tile, cover), colour::INK, 0.85 * patterns::emblem(ground[cell], within, scale));
        }
        let cliffs = self.landscape.surface[cell].cliffs();
        if !cliffs.is_empty() && self.raster.colouring == Colouring::Relief {
            for side in cliffs.each() {
                let from_edge = (0.5 - within.dot(patterns::axis(side))) * scale;
                let is_top = ground[cell].grade.middle_level() > ground[cell.step(side)].grade.middle_level();
                if is_top {
                    if from_edge < (0.14 * scale).max(1.0) {
                        colour = mix(colour, colour::LIP, 0.9);
                    }
                } else if from_edge < (0.1 * scale).max(1.0) {
                    colour = mix(colour, colour::INK, 0.8);
                } else {
                    colour = mix(colour, colour::EARTH, 0.75 - 1.7 * from_edge / scale);
                }
            }
        }
        if ground[cell].flags.no_pass {
            colour =
                mix(colour, colour::of_flag(Flag::NoPass), if Pattern::Mesh.covers(at, scale) { 0.8 } else { 0.2 });
        }
        if ground[cell].flags.no_pass_human {
            colour = mix(
                colour,
                colour::of_flag(Flag::NoPassHuman),
                if Pattern::Upright.covers(at, scale) { 0.8 } else { 0.2 },
            );
        }
        colour
    }
}

/// The light, darkened on a contour line.
#[inline]
fn with_contours(relief: Vec3A, scale: f32) -> f32 {
    let [light, _, climb] = relief.to_array();
    // How far off the line it is, in pixels, times the climb.
    let off = (0.5 - (relief - relief.round()).y.abs()) * scale;
    if climb <= 1e-3 || off >= climb {
        return light;
    }
    // Contours fade where they would crowd.
    light - 0.26 * (1.0 - off / climb) * (1.3 - 3.5 * climb / scale).clamp(0.0, 1.0)
}

/// Shadows go towards blue and light towards cream, which keeps the colours clean.
#[inline]
fn lit(colour: FloatRgb, light: f32, alpha: f32) -> [u8; 4] {
    let (towards, share) = if light < 1.0 {
        (SHADOW, (0.55 * (1.0 - light)).min(0.6))
    } else {
        (SUNLIGHT, (0.8 * (light - 1.0)).min(0.45))
    };
    let channels = wide::f32x4::from(mix(colour, towards, share).extend(alpha).to_array()).fast_round_int();
    let channels = wide::i16x8::from_i32x8_saturate(bytemuck::cast([channels; 2]));
    bytemuck::cast::<_, [[u8; 4]; 4]>(wide::u8x16::narrow_i16x8(channels, channels))[0]
}

/// The nearest whole number. Positions are never far below zero, so the offset makes the cast round down.
#[inline]
fn nearest(position: f32) -> i32 {
    (position + 8.5) as i32 - 8
}
