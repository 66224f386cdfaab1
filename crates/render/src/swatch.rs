//! What the painter needs of each cell, and where the border between unlike cells runs.

use glam::{Vec2, Vec3, Vec3A};
use hillwright_engine::grid::{Around, Cell, Direction, Grid, Rect};
use hillwright_engine::landscape::Landscape;
use hillwright_engine::terrain::{Class, Dressing, TerrainCell};

use crate::colour::{self, Rgb};
use crate::{Colouring, Raster};

/// A colour from 0 to 255, in a form that is quick to blend.
pub type FloatRgb = Vec3A;

#[inline]
pub fn float([red, green, blue]: Rgb) -> FloatRgb {
    Vec3A::new(red.into(), green.into(), blue.into())
}

/// Cells of one material blend into one another, and have a border with all others.
#[derive(Clone, Copy, PartialEq)]
pub struct Material(pub Class, pub Dressing);

impl Material {
    #[inline]
    fn of(cell: TerrainCell) -> Self {
        Self(
            cell.class,
            if matches!(cell.class, Class::Ground | Class::Crown) { cell.dressing } else { Dressing::None },
        )
    }

    pub fn is_wet(self) -> bool {
        matches!(self.0, Class::Water | Class::Ford)
    }

    pub fn is_way(self) -> bool {
        self.0 == Class::Bridge || self.1 == Dressing::Road
    }
}

#[derive(Clone, Copy)]
pub struct Swatch {
    pub paint: FloatRgb,
    /// The light, which is 1 on level ground; the height in contour intervals; and how many of those a cell climbs.
    pub relief: Vec3A,
    pub material: Material,
    /// In cells from its centre: to the shore, to the edge of a way, and to any other border.
    to_shore: f32,
    to_verge: f32,
    to_border: f32,
}

/// The two materials that meet nearest to a pixel.
pub struct Border<'a> {
    pub own: &'a Swatch,
    pub other: &'a Swatch,
    /// In cells.
    pub distance: f32,
}

pub fn swatches(raster: Raster, area: Rect, landscape: &Landscape) -> Grid<Swatch> {
    let tile = landscape.map.grid.tile as f32;
    let interval = tile * if landscape.map.grid.is_large() { 2.0 } else { 0.75 };
    let sun = Vec3::new(-0.5, -0.62, 0.85).normalize();
    let is_relief = raster.colouring == Colouring::Relief;
    let seen = |at: Cell| match landscape.terrain.cells.nearest(at) {
        // In the 3D view a deck is a slab of its own, over what lies under it.
        cell if cell.class == Class::Bridge && !is_relief && cell.in_water.cells() >= 0.0 => {
            TerrainCell { class: Class::Water, in_way: Default::default(), ..cell }
        }
        cell if cell.class == Class::Bridge && !is_relief => {
            TerrainCell { class: Class::Ground, dressing: Dressing::Road, ..cell }
        }
        cell => cell,
    };
    Grid::from_fn(area.grown(1), seen).map_around(|at, around| {
        let cell: TerrainCell = around.centre();
        let material = Material::of(cell);
        let rise = |way: Direction| (around.towards(way).height - around.towards(way.opposite()).height) / 2.0;
        let rise = if cell.class == Class::Bridge {
            Vec2::ZERO
        } else {
            Vec2::new(rise(Direction::East), rise(Direction::South))
        };
        let light =
            if is_relief && rise != Vec2::ZERO { (-rise / tile).extend(1.0).normalize().dot(sun) / sun.z } else { 1.0 };
        let (paint, has_contours) = match raster.colouring {
            Colouring::Natural(biome) => (biome.colour(at, cell, rise.length() / tile), false),
            Colouring::Relief | Colouring::Classes => (colour::of_terrain(cell), !material.is_wet()),
        };
        let mut swatch = Swatch {
            paint: float(paint),
            relief: Vec3A::new(
                light,
                cell.height / interval,
                if has_contours { rise.length() / interval } else { 0.0 },
            ),
            material,
            to_shore: 0.5,
            to_verge: 0.5,
            to_border: 0.5,
        };
        if raster.scale > 1.0 {
            swatch.measure_borders(around);
        } else if is_relief {
            swatch.soften(cell);
        }
        swatch
    })
}

impl Swatch {
    #[inline]
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        Self { paint: self.paint.lerp(other.paint, share), relief: self.relief.lerp(other.relief, share), ..*self }
    }

    fn measure_borders(&mut self, around: Around<TerrainCell>) {
        const WEIGHTS: [f32; 3] = [0.25, 0.5, 0.25];
        let like = |(row, weight): (&&[TerrainCell; 3], f32)| {
            let own = row.iter().zip(WEIGHTS).filter(|(cell, _)| Material::of(**cell) == self.material);
            weight * own.map(|(_, weight)| weight).sum::<f32>()
        };
        // The more a cell sticks out, the nearer the border passes, which irons out the stairs of a slanted edge.
        self.to_border = (2.0 * around.0.iter().zip(WEIGHTS).map(like).sum::<f32>() - 1.0).max(0.1);
        // An outline counts only where the cell agrees with it: a margin, for one, stops at a ramp.
        let agreed = |inset: f32, is_inside: bool| match if is_inside { inset } else { -inset } {
            ..-0.02 => self.to_border,
            distance => distance.max(0.01),
        };
        let cell = around.centre();
        self.to_shore = agreed(cell.in_water.cells(), self.material.is_wet());
        self.to_verge = agreed(cell.in_way.cells(), self.material.is_way());
    }

    /// Where a cell is one pixel, an outline that runs through it shares it out.
    fn soften(&mut self, cell: TerrainCell) {
        let outlines = [
            (cell.in_way, self.material.is_way(), colour::ROAD),
            (cell.in_water, self.material.is_wet(), colour::of_class(Class::Water)),
        ];
        for (inset, is_inside, inner) in outlines {
            let share = 0.5 - inset.cells().abs();
            if share > 0.0 && cell.class != Class::Bridge {
                self.paint =
                    self.paint.lerp(float(if is_inside { colour::of_class(Class::Ground) } else { inner }), share);
            }
        }
    }
}

impl<'a> Border<'a> {
    /// A smooth line between four centres, each of which keeps its own colour. They are in the order of reading, and
    /// `within` is from the first.
    pub fn smooth(corners: [&'a Swatch; 4], within: Vec2) -> Self {
        let divides = |test: fn(Material) -> bool| {
            corners.iter().any(|corner| test(corner.material) != test(corners[0].material))
        };
        let distances = match (divides(Material::is_way), divides(Material::is_wet)) {
            (true, _) => corners.map(|corner| corner.to_verge),
            (_, true) => corners.map(|corner| corner.to_shore),
            _ => corners.map(|corner| corner.to_border),
        };
        let [east, south] = within.to_array();
        let weights = [(1.0 - east) * (1.0 - south), east * (1.0 - south), (1.0 - east) * south, east * south];
        let claim = |swatch: &Swatch| {
            let like = (0..4).filter(|&index| corners[index].material == swatch.material);
            like.map(|index| weights[index] * distances[index]).sum::<f32>()
        };
        let strongest = |except| {
            let claims = corners
                .into_iter()
                .filter(|corner| Some(corner.material) != except)
                .map(|corner| (claim(corner), corner));
            claims.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, corners[0]))
        };
        let (own_claim, own) = strongest(None);
        let (other_claim, other) = strongest(Some(own.material));
        Self { own, other, distance: own_claim - other_claim }
    }

    /// Along the edges of the cells.
    pub fn square(corners: [&'a Swatch; 4], within: Vec2) -> Self {
        let nearest = usize::from(within.x >= 0.5) + 2 * usize::from(within.y >= 0.5);
        let own = corners[nearest];
        let gap = (within - 0.5).abs();
        let beside = [(nearest ^ 1, gap.x), (nearest ^ 2, gap.y), (nearest ^ 3, gap.max_element())];
        let unlike = beside.into_iter().filter(|&(index, _)| corners[index].material != own.material);
        let (other, distance) = unlike.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((nearest, 1.0));
        Self { own, other: corners[other], distance }
    }
}
