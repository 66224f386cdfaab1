use super::Proportions;
use super::body::RadialPositionBatch;
use crate::grid::{Cell, CellSet, Grid, OnMap, Point, Rect, distances};
use crate::terrain::curves::lerp;
use crate::terrain::simd::{Batch, WIDTH, all};

/// How far off the map a painting is followed, and the widest margin round it, so that work stays bounded.
const OFF_MAP: i32 = 256;

/// A body that is exactly its painted cells.
pub struct Mask {
    /// Distance to the painting's edge: negative inside it.
    field: Grid<f32>,
    pub rim: f64,
    pub painted: Rect,
}

impl Mask {
    pub fn new(cells: &CellSet, size: &Proportions, map: Rect) -> Self {
        let wanted_rim = Self::wanted_rim(size);
        let margin = margin(wanted_rim);
        let area = cells.bounds().grown(margin.min(OFF_MAP.into()) as i32).intersection(map.grown(OFF_MAP));
        let mut inside = Grid::filled(area, false);
        cells.draw(&mut inside, |inside, ()| *inside = true);

        let (mut field, depths) =
            rayon::join(|| distances(&inside, |&inside| inside), || distances(&inside, |&inside| !inside));
        let capped = |distance: f32| distance.min(margin as f32 + 1.0) - 0.5;
        field.combine(&depths, |_, distance, &depth| {
            *distance = if depth > 0.0 { -capped(depth) } else { capped(*distance) }
        });
        let deepest = field.values().iter().fold(0.0_f32, |deepest, distance| deepest.max(-distance));
        Self { field, rim: Self::rim(size, deepest.into()), painted: cells.bounds() }
    }

    /// Its width in cells, for a painting that is `deepest` cells deep. The game measures no deeper than its margin.
    pub fn rim(size: &Proportions, deepest: f64) -> f64 {
        const MOST_OF_DEPTH: f64 = 0.62;
        let wanted = Self::wanted_rim(size);
        wanted.min((MOST_OF_DEPTH * deepest.min(margin(wanted) + 0.5)).max(1.0))
    }

    /// It comes from the hill's width and depth, and not from the painting.
    fn wanted_rim(size: &Proportions) -> f64 {
        let narrow = size.half_extents.min_element();
        (narrow - size.crown_of(narrow)).max(1.0)
    }

    /// How far inside the painting a cell is.
    pub fn depth(&self, cell: Cell) -> f64 {
        -self.distance(cell.centre())
    }

    fn distance(&self, at: Point) -> f64 {
        let area = self.field.area();
        let corner = at.map(f64::floor);
        if !area.contains(corner.cell()) || !area.contains(at.map(f64::ceil).cell()) {
            return self.rim + 2.0;
        }
        let value = |east, south| f64::from(self.field[area.nearest(corner.cell().offset(east, south))]);
        let share = at - corner;
        lerp(lerp(value(0, 0), value(1, 0), share.x), lerp(value(0, 1), value(1, 1), share.x), share.y)
    }

    pub fn radial_positions(&self, at: Point) -> RadialPositionBatch {
        self.radial_positions_at_distance(all(self.distance(at)))
    }

    /// Of a cell and the seven to the east of it.
    pub fn radial_positions_from(&self, first: Cell) -> RadialPositionBatch {
        let mut distances = [self.rim as f32 + 2.0; WIDTH];
        let known = self.field.stretch(first.z, first.x..first.x + WIDTH as i32);
        distances[..known.len()].copy_from_slice(known);
        self.radial_positions_at_distance(distances.into())
    }

    fn radial_positions_at_distance(&self, distance: Batch) -> RadialPositionBatch {
        let rims = distance / all(self.rim);
        RadialPositionBatch { foot: 1.0 + rims, crown: 2.0 + rims }
    }

    /// Where a ramp from `at` points: down the distance field until the crown.
    pub fn descend(&self, mut at: Point) -> Point {
        for _ in 0..64 {
            let fall = |half: Point| self.distance(at + half) - self.distance(at - half);
            let slope = Point::new(fall(Point::new(0.5, 0.0)), fall(Point::new(0.0, 0.5)));
            if self.distance(at) <= -self.rim || slope.length() < 1e-4 {
                break;
            }
            at -= slope.normalize_or(Point::X) * 0.75;
        }
        at
    }
}

/// How many cells round the painting the game looks at.
fn margin(wanted_rim: f64) -> f64 {
    wanted_rim.ceil() + 2.0
}
