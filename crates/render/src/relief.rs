use glam::{FloatExt, Vec3};
use hillwright_engine::grid::{Cell, OnMap, Point};
use hillwright_engine::ground::Grade;
use hillwright_engine::landscape::Landscape;
use hillwright_engine::terrain::Class;

/// In tile sizes, on average.
const CRAG_HEIGHT: f32 = 1.1;

/// The surface that the 3D view and the `.glb` show. At the centre of every cell but a crag it is the standing height.
///
/// It has two parts. The land runs smoothly from centre to centre. On it each cell has a step of its own, level or a ramp's
/// plane, so that a cliff is an upright wall on the edge between two cells.
#[derive(Clone, Copy)]
pub struct Relief<'a>(pub &'a Landscape);

/// What the tile layer adds to the land on one cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Step {
    centre: f32,
    /// For each cell to the east and to the south.
    pub slope: Point,
}

impl Step {
    pub fn at(self, from_centre: Point) -> f32 {
        self.centre + from_centre.dot(self.slope) as f32
    }
}

impl Relief<'_> {
    /// Of the nearest cell of the map. It passes under a deck.
    #[inline]
    pub(super) fn land(&self, cell: Cell) -> f32 {
        let Landscape { terrain, surface, ground, map, .. } = self.0;
        let own = terrain.cells.nearest(cell);
        if own.class != Class::Bridge {
            return own.height;
        }
        let rise = ground.rise(ground.cells.nearest(cell), map);
        let deck = surface.nearest(cell).height - rise;
        if rise == 0.0 { own.height.min(deck) } else { deck }
    }

    /// Of the nearest cell of the map.
    #[inline]
    pub(super) fn step(&self, cell: Cell) -> Step {
        let Landscape { ground, map, .. } = self.0;
        let own = ground.cells.nearest(cell);
        if own.hexagram.is_none() {
            return Step::default();
        }
        let mut step = Step { centre: ground.rise(own, map), slope: Point::ZERO };
        if let Grade::Ramp { up, .. } = own.grade {
            step.slope = up.vector() * map.level_height;
        } else if own.is_crag {
            let Cell { x, z } = self.0.area().nearest(cell);
            let mut random = fastrand::Rng::with_seed((x as u64) << 32 | z as u64);
            step.centre += CRAG_HEIGHT * map.grid.tile as f32 * (0.75 + 0.5 * random.f32());
            step.slope = (Point::new(random.f64(), random.f64()) - 0.5) * (0.7 * map.grid.tile);
        }
        step
    }

    /// Between the four nearest centres.
    pub(super) fn land_at(&self, point: Point) -> f32 {
        let corner = point.floor();
        let share = (point - corner).as_vec2();
        let in_row =
            |south| self.land(corner.cell().offset(0, south)).lerp(self.land(corner.cell().offset(1, south)), share.x);
        in_row(0).lerp(in_row(1), share.y)
    }

    /// The height of the mesh; `None` off the map.
    pub fn height_at(&self, point: Point) -> Option<f32> {
        let cell = point.cell();
        Some(match self.0.terrain.class(cell)? {
            Class::Bridge => self.0.surface[cell].height,
            _ => self.land_at(point) + self.step(cell).at(point - cell.centre()),
        })
    }

    /// In world units with Y up, from a position in cells and a height.
    pub fn world(&self, point: Point, height: f32) -> Vec3 {
        let world = self.0.map.grid.world(point);
        Vec3::new(world.x as f32, height, world.y as f32)
    }

    /// The point of the mesh above or below a position, or at its edge for one off the map.
    pub fn on_surface(&self, point: Point) -> Vec3 {
        let height = self.height_at(point).or_else(|| self.height_at(self.0.area().nearest(point.cell()).centre()));
        self.world(point, height.unwrap_or_default())
    }

    pub fn position_of(&self, world: Vec3) -> Point {
        let grid = self.0.map.grid;
        Point::new(world.x.into(), world.z.into()) / grid.tile + grid.middle()
    }

    /// Where the straight line from `from` to `to` first goes under the mesh.
    pub fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Point> {
        const STEPS_TO_A_CELL: f32 = 8.0;
        let steps = (from.distance(to) / self.0.map.grid.tile as f32 * STEPS_TO_A_CELL).clamp(1.0, 1e5) as u32;
        (1..=steps).map(|step| from.lerp(to, step as f32 / steps as f32)).find_map(|at| {
            let point = self.position_of(at);
            self.height_at(point).is_some_and(|ground| ground > at.y).then_some(point)
        })
    }
}
